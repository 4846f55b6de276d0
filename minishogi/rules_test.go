package minishogi

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

func position(t testing.TB, sfen string) Position {
	t.Helper()
	p, err := ParseSFEN(sfen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func play(g *Game, moves string) error {
	for _, text := range strings.Fields(moves) {
		m, err := ParseMove(text)
		if err == nil {
			err = g.Play(m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func TestPerft(t *testing.T) {
	for _, row := range testenv.Table(t, "testdata/perft.tsv") {
		depth, _ := strconv.Atoi(row["depth"])
		if testing.Short() && depth > 5 {
			continue
		}
		p := position(t, row["sfen"])
		if got := strconv.FormatUint(p.Perft(depth), 10); got != row["nodes"] {
			t.Errorf("%s (%s) depth %d: got %s, want %s", row["sfen"], row["exercises"], depth, got, row["nodes"])
		}
	}
}

func TestSlidesMatchWalking(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		s, occupied := Square(random.IntN(Squares)), Bitboard(random.Uint32()&random.Uint32())&allSquares
		if rookSlides.from(s, occupied) != walk(s, occupied, straight...) ||
			bishopSlides.from(s, occupied) != walk(s, occupied, diagonal...) {
			t.Fatalf("from %v among %025b", s, occupied)
		}
	}
}

// Every shortcut must agree with the full move list, and every incremental field
// with one parsed afresh.
func TestRandomGames(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	sorted := func(moves []Move) []Move { return slices.Sorted(slices.Values(moves)) }
	for range 40 {
		p := Start()
		for range 120 {
			if again := position(t, p.String()); again != p {
				t.Fatalf("%v: incremental %+v\nparsed %+v", p, p, again)
			}
			checkControl(t, &p)
			legal := sorted(p.LegalMoves(nil))
			if parts := sorted(p.Quiets(p.Captures(nil))); !slices.Equal(parts, legal) {
				t.Fatalf("%v: captures and quiets %v, legal %v", p, parts, legal)
			}
			var accepted, checks []Move
			for m := range Move(2048) {
				if !p.IsLegal(m) {
					continue
				}
				accepted = append(accepted, m)
				next := p
				next.MakeLegal(m)
				if m.IsDrop() && next.InCheck() {
					checks = append(checks, m)
				}
				if parsed, err := ParseMove(m.String()); parsed != m {
					t.Fatalf("%v reads back as %v, %v", m, parsed, err)
				}
			}
			if !slices.Equal(accepted, legal) || !slices.Equal(sorted(p.checkingDrops(nil)), checks) {
				t.Fatalf("%v: IsLegal %v, legal %v; checking drops %v, want %v",
					p, accepted, legal, p.checkingDrops(nil), checks)
			}
			if len(legal) == 0 {
				break
			}
			p.MakeLegal(legal[random.IntN(len(legal))])
		}
	}
}

// checkControl compares the attacks found all at once with those of each piece in turn.
func checkControl(t *testing.T, p *Position) {
	once, twice := p.Control()
	for _, c := range []Color{Sente, Gote} {
		for s := range Square(32) {
			var want Bitboard
			for from, piece := range p.Board() {
				if p.Pieces(c).Has(Square(from)) && Attacks(piece, Square(from), p.Occupied()).Has(s) {
					want |= Square(from).Bit()
				}
			}
			got := p.Attackers(s, c, p.Occupied())
			if got != want || once[c].Has(s) != (want != 0) || twice[c].Has(s) != (want.Count() > 1) {
				t.Fatalf("%v: %v attacks square %d from %b, not %b; control %b, %b",
					p, c, s, want, got, once[c], twice[c])
			}
		}
	}
}

func TestEndings(t *testing.T) {
	thrice := func(moves string) string { return strings.Repeat(moves+" ", 3) }
	for _, c := range []struct {
		name, sfen, moves string
		winner            Color
		ending            Ending
	}{
		{"mate by a gold drop", "4k/5/4G/5/K4 b G 1", "G*1b", Sente, Checkmate},
		{"mate by a pawn move", "4k/2G2/3GP/5/K4 b - 1", "1c1b", Sente, Checkmate},
		{"no move, no check", "4k/2G2/5/4G/K4 b - 1", "1d1c", Sente, Stalemate},
		{"sente repeats", StartSFEN, thrice("1e1d 5a5b 1d1e 5b5a"), Gote, Repetition},
		{"gote repeats", "rbsgk/4p/5/P4/KGSBR w - 1", thrice("5a5b 1e1d 5b5a 1d1e"), Gote, Repetition},
		{"sente checks for ever", "4k/5/5/3R1/K4 b - 1", thrice("2d1d 1a2a 1d2d 2a1a"), Gote, PerpetualCheck},
		{"gote checks for ever", "4k/1r3/5/5/K4 w - 1", thrice("4b5b 5e4e 5b4b 4e5e"), Sente, PerpetualCheck},
		{"gote checks from a checked start", "4k/r4/5/5/K4 b - 1",
			thrice("5e4e 5b4b 4e5e 4b5b"), Sente, PerpetualCheck},
		{"one quiet round spoils the perpetual", "4k/1r3/5/5/K4 w - 1",
			"1a2a 5e5d 2a1a 5d5e 4b5b 5e4e 5b4b 4e5e 4b5b 5e4e 5b4b 4e5e", Gote, Repetition},
	} {
		g := NewGame(position(t, c.sfen))
		if err := play(g, c.moves); err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		if winner, ending := g.Result(); winner != c.winner || ending != c.ending {
			t.Errorf("%s: %v wins by %v", c.name, winner, ending)
		}
		if err := play(g, "5e4d"); err == nil || !strings.Contains(err.Error(), "ended") {
			t.Errorf("%s: a move after the end gave %v", c.name, err)
		}
		g.Undo()
		if _, ending := g.Result(); ending != NotOver {
			t.Errorf("%s: one move sooner it had ended by %v", c.name, ending)
		}
	}
}

func TestIllegalMovesSayWhy(t *testing.T) {
	for _, c := range []struct{ sfen, move, reason string }{
		{StartSFEN, "3c3b", "no piece on 3c"},
		{StartSFEN, "1b1c", "no piece on 1b"},
		{StartSFEN, "1e1a", "cannot reach"},
		{StartSFEN, "5d5c+", "only on entering"},
		{StartSFEN, "4e4d+", "cannot promote"},
		{StartSFEN, "G*3c", "no gold in hand"},
		{StartSFEN, "K*3c", "not a minishogi move"},
		{StartSFEN, "7g7f", "not a minishogi move"},
		{"4k/P4/5/5/K4 b - 1", "5b5a", "must promote"},
		{"4k/5/5/P4/K4 b P 1", "P*5b", "already has a pawn"},
		{"4k/5/5/5/K4 b P 1", "P*3a", "far rank"},
		{"4k/5/5/5/K4 b G 1", "G*1a", "occupied"},
		{"4k/2G2/4G/5/K4 b P 1", "P*1b", "cannot give mate"},
		{"r3k/5/5/S4/K4 b - 1", "5d4c", "in check"},
		{"r3k/5/5/5/K4 b G 1", "G*3c", "in check"},
	} {
		g := NewGame(position(t, c.sfen))
		err := play(g, c.move)
		if err == nil || !strings.Contains(err.Error(), c.reason) || g.Position().String() != c.sfen {
			t.Errorf("%s %s: got %v, want %q", c.sfen, c.move, err, c.reason)
		}
	}
}

func TestPerftAllocatesNothing(t *testing.T) {
	p := position(t, "4k/3R1/s3B/G1K2/s4 b RBGPp 29")
	if n := testing.AllocsPerRun(1, func() { p.Perft(3) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkPerft(b *testing.B) {
	for p := Start(); b.Loop(); {
		p.Perft(6)
	}
}
