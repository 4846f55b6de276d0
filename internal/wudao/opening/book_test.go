package opening

import (
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

func emptyGame() *wudao.Game {
	start, _ := wudao.Start(wudao.MaxSize, wudao.Black)
	return wudao.NewGame(start)
}

func TestEntriesFitEveryImage(t *testing.T) {
	b, m := board.New(wudao.Point(1, 0).Bit(), wudao.Point(3, 2).Bit()), wudao.Point(0, 3)
	book, err := Decode(Encode([]Entry{{b, m, true}, {board.Full.Transform(b, 5), wudao.Point(2, 2), false}}))
	for symmetry := range board.Symmetries {
		e, ok := book.Find(board.Full.Transform(b, symmetry))
		if err != nil || !ok || !e.Proved || e.Move != board.Full.TransformMove(m, symmetry) {
			t.Errorf("symmetry %d: %+v, %v", symmetry, e, err)
		}
	}
	if _, ok := book.Find(0); ok || book.Len() != 1 {
		t.Error("it has entries that were not put in")
	}
	if _, err := Decode(builtIn[:len(builtIn)-1]); err == nil {
		t.Error("a cut file passed")
	}
}

func TestTheProofSpeaksOnlyWhileItIsFollowed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		g := emptyGame()
		for m, ok := Default().Move(g); ok; m, ok = Default().Move(g) {
			if wins, losses := Default().Proved(g); !wins.Has(m) || losses != 0 {
				t.Fatalf("after %v, %v is not proved", g.Moves(), m)
			}
			g.MakeLegal(m)
			if wins, losses := Default().Proved(g); wins != 0 || losses != g.LegalMoves() {
				t.Fatalf("after %v White is not lost", g.Moves())
			}
			for g.Play(wudao.Point(random.IntN(5), random.IntN(5))) != nil {
			}
		}
		if len(g.Moves()) < 4 {
			t.Fatalf("the book ends after %v", g.Moves())
		}
	}
	g := emptyGame()
	g.MakeLegal(wudao.Point(0, 0))
	_, hasReply := Default().Move(g)
	if wins, losses := Default().Proved(g); wins|losses != 0 || !hasReply {
		t.Error("a1 should have a reply, and no proof")
	}
}

// If a position could come back, the cycle rule would bar the proof's move there.
func TestTheProofNeverRepeats(t *testing.T) {
	if testing.Short() {
		t.Skip("it walks the whole book")
	}
	onPath := map[board.Board]bool{} // false once done
	var walk func(b board.Board)
	walk = func(b board.Board) {
		b = board.Full.Canonical(b)
		if open, seen := onPath[b]; open {
			t.Fatalf("the board %x comes back", b)
		} else if seen {
			return
		}
		if e, _ := Default().Find(b); e.Proved {
			onPath[b] = true
			after := b.Play(e.Move)
			for moves := board.Full.Empty(after); moves != 0; moves &= moves - 1 {
				walk(after.Play(moves.First()))
			}
			onPath[b] = false
		}
	}
	walk(0)
	if len(onPath) < Default().Len()*9/10 {
		t.Errorf("only %d positions are reached", len(onPath))
	}
}

// Any book offers and proves only legal moves.
func FuzzDecode(f *testing.F) {
	first := wudao.Point(1, 1)
	f.Add(format.Unchecked(Encode([]Entry{{0, first, true}, {board.Board(0).Play(first), wudao.Point(2, 2), false}})))
	f.Fuzz(func(t *testing.T, words []byte) {
		book, err := Decode(format.Seal(words))
		for g := emptyGame(); err == nil; {
			m, ok := book.Move(g)
			if wins, losses := book.Proved(g); (wins|losses)&^g.LegalMoves() != 0 || ok && g.Play(m) != nil {
				t.Fatalf("it has an illegal move after %v", g.Moves())
			}
			if !ok {
				return
			}
		}
	})
}
