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

func randomBoard(random *rand.Rand) (b board.Board) {
	for range random.IntN(14) {
		if m := wudao.Point(random.IntN(5), random.IntN(5)); board.Full.Empty(b).Has(m) {
			b = b.Play(m)
		}
	}
	return b
}

func TestEntriesFitEveryImage(t *testing.T) {
	b, m := board.New(wudao.Point(1, 0).Bit(), wudao.Point(3, 2).Bit()), wudao.Point(0, 3)
	book, err := Decode(Encode([]Entry{{b, m}, {board.Full.Transform(b, 5), wudao.Point(2, 2)}}, nil))
	for symmetry := range board.Symmetries {
		found, ok := book.Find(board.Full.Transform(b, symmetry))
		if err != nil || !ok || found != board.Full.TransformMove(m, symmetry) {
			t.Errorf("symmetry %d: %+v, %v", symmetry, found, err)
		}
	}
	if _, ok := book.Find(0); ok || book.Len() != 1 {
		t.Error("it has entries that were not put in")
	}
	if _, err := Decode(builtIn[:len(builtIn)-1]); err == nil {
		t.Error("a cut file passed")
	}
}

func TestLostPositionsAreFoundAndNoOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	heights := map[board.Board]uint8{}
	var lost []Lost
	for len(lost) < blockPositions+1 {
		b := board.Full.Canonical(randomBoard(random))
		if _, seen := heights[b]; !seen {
			heights[b] = uint8(random.IntN(40))
			lost = append(lost, Lost{b, heights[b]})
		}
	}
	set := encodeLost(lost)
	for _, l := range lost {
		for _, b := range []board.Board{board.Full.Transform(l.Board, random.IntN(8)), randomBoard(random)} {
			want, isLost := heights[board.Full.Canonical(b)]
			if height, found := set.height(b); found != isLost || found && height != int(want) {
				t.Fatalf("the board %x has height %d, %v", b, height, found)
			}
		}
	}
}

func TestEveryFirstMoveIsProvedWithinTheSize(t *testing.T) {
	if wins := Default().Proved(emptyGame()).Wins; wins != board.Full.Points || len(builtIn) > 5e6 {
		t.Errorf("%d first moves win, in %d bytes", wins.Count(), len(builtIn))
	}
}

func TestTheProofSpeaksOnlyWhileItIsFollowed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	playAny := func(g *wudao.Game, moves wudao.Bitboard) {
		for range random.IntN(moves.Count()) {
			moves &= moves - 1
		}
		g.MakeLegal(moves.First())
	}
	for range 8 {
		g := emptyGame()
		proof := Default().Proved(g)
		for ; proof.Wins != 0; proof = Default().Proved(g) {
			if m, ok := Default().Move(g); !ok || !proof.Wins.Has(m) || proof.Losses != 0 {
				t.Fatalf("after %v, %v is not proved", g.Moves(), m)
			}
			playAny(g, proof.Wins)
			if white := Default().Proved(g); white != (Proof{Losses: g.LegalMoves()}) {
				t.Fatalf("after %v White is not lost", g.Moves())
			}
			playAny(g, g.LegalMoves())
		}
		if len(g.Moves()) < 8 || !proof.Won {
			t.Fatalf("the book ends after %v", g.Moves())
		}

		playAny(g, g.LegalMoves())
		playAny(g, g.LegalMoves())
		if proof := Default().Proved(g); proof != (Proof{}) {
			t.Fatalf("after %v it proves %+v", g.Moves(), proof)
		}
	}
}

// A position that is higher than an earlier one may have a proof that goes back through that.
func TestAProofOnlyDescends(t *testing.T) {
	g := emptyGame()
	var lost []Lost
	for i, m := range []wudao.Move{wudao.Point(1, 0), wudao.Point(4, 4), wudao.Point(2, 2)} {
		g.MakeLegal(m)
		if i%2 == 0 {
			lost = append(lost, Lost{board.Of(g.Position()), 9})
		}
	}
	for height, follows := range map[uint8]bool{8: true, 9: false} {
		lost[1].Height = height
		book, _ := Decode(Encode(nil, lost))
		before := g.Clone()
		before.Undo()
		if (book.Proved(before).Wins != 0) != follows || (book.Proved(g).Losses != 0) != follows {
			t.Errorf("height %d after 9 gives %+v", height, book.Proved(before))
		}
	}
}

// Any book offers and proves only legal moves.
func FuzzDecode(f *testing.F) {
	first := board.Board(0).Play(wudao.Point(1, 1))
	f.Add(format.Unchecked(Encode([]Entry{{first, wudao.Point(2, 2)}}, []Lost{{first, 3}})))
	f.Fuzz(func(t *testing.T, data []byte) {
		book, err := Decode(format.Seal(data))
		for g := emptyGame(); err == nil; {
			m, ok := book.Move(g)
			if proof := book.Proved(g); (proof.Wins|proof.Losses)&^g.LegalMoves() != 0 || ok && g.Play(m) != nil {
				t.Fatalf("it has an illegal move after %v", g.Moves())
			}
			if !ok {
				return
			}
		}
	})
}
