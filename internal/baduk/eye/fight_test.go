package eye

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
)

// onBoard puts a position with no outside liberties on a board of the rules, with
// Black defending. White surrounds the wall, with a row of liberties at the top.
func onBoard(t testing.TB, s Space, p position) (g *baduk.Game, at func(cell int) baduk.Point) {
	left, below := []int{1, 1, 0}[s.Place], []int{1, 0, 0}[s.Place]
	width := left + s.Width + 1
	rows := []string{strings.Repeat(".", width), strings.Repeat("o", width), strings.Repeat("x", width)}
	for y := range s.Height + below {
		row := []byte(strings.Repeat("x", width))
		for x := range s.Width {
			switch cell := y*s.Width + x; {
			case y == s.Height || !(s.Points | s.Islands()).Has(cell) || p.stones[Defender].Has(cell):
			case p.stones[Attacker].Has(cell):
				row[left+x] = 'o'
			default:
				row[left+x] = '.'
			}
		}
		rows = append(rows, string(row))
	}
	board, err := baduk.ParseBoard(strings.Join(rows, "/"))
	if err == nil {
		g, err = baduk.NewGame(baduk.Setup{Board: board, First: colors[p.toMove]})
	}
	if err != nil {
		t.Fatal(err)
	}
	return g, func(cell int) baduk.Point {
		x, y := s.XY(cell)
		return baduk.Pt(left+x, below+s.Height-1-y)
	}
}

var colors = [2]baduk.Color{Defender: baduk.Black, Attacker: baduk.White}

// capturable is the plain twin of twoEyes: it tries every run of the attacker's moves.
func capturable(r *rules, p position, seen map[Cells]bool) bool {
	p.toMove, p.ko = Attacker, Pass
	for cell := range r.empty(&p).All() {
		if next, ok := r.play(p, Move(cell)); ok && !seen[next.stones[Attacker]] {
			seen[next.stones[Attacker]] = true
			if next.captured || capturable(r, next, seen) {
				return true
			}
		}
	}
	return false
}

func TestRulesAgreeWithTheBoard(t *testing.T) {
	random, spaces := rand.New(rand.NewPCG(2, 2)), AllSpaces(7)
	for range 400 {
		s := spaces[random.IntN(len(spaces))]
		r, p := newRules(s, Role(random.IntN(2))), start(s, 0, Attacker)
		for range 14 {
			g, at := onBoard(t, s, p)
			if r.twoEyes(&p) == capturable(&r, p, map[Cells]bool{}) {
				t.Fatalf("%v: two eyes is %v", g.Board(), r.twoEyes(&p))
			}
			passed, _ := r.play(p, Pass)
			nexts := []position{passed}
			for cell := range r.empty(&p).All() {
				next, legal := r.play(p, Move(cell))
				if err := g.Play(baduk.Move{Color: colors[p.toMove], Point: at(cell)}); legal != (err == nil) {
					t.Fatalf("%v: %v at %v: %v", g.Board(), p.toMove, at(cell), err)
				}
				if !legal {
					continue
				}
				after := g.Board()
				width, height := after.Size()
				if next.captured != (after.At(baduk.Pt(width-1, height-3)) == baduk.Empty) {
					t.Fatalf("%v: captured is %v", after, next.captured)
				}
				if !next.captured {
					checkPosition(t, s, &r, next, g)
					nexts = append(nexts, next)
				}
				g.Undo()
			}
			p = nexts[random.IntN(len(nexts))]
		}
	}
}

func checkPosition(t *testing.T, s Space, r *rules, p position, g *baduk.Game) {
	fresh, at := onBoard(t, s, p)
	if fresh.Board() != g.Board() {
		t.Fatalf("got %v, want %v", fresh.Board(), g.Board())
	}
	for cell := range r.empty(&p).All() {
		m := baduk.Move{Color: colors[p.toMove], Point: at(cell)}
		if ko := g.Check(m) != nil && fresh.Check(m) == nil; (p.ko == Move(cell)) != (ko && p.toMove != r.koMaster) {
			t.Fatalf("%v: ko at %v is %v", g.Board(), at(cell), ko)
		}
	}
}

// Against any moves at all, the first option reaches what the search promised.
func TestBestOptionsKeepTheirPromise(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i, s := range AllSpaces(7) {
		if s.Verdicts() == alwaysAlive && i%20 != 0 || testing.Short() && s.Size() > 5 {
			continue
		}
		for trial := range 16 {
			us := Role(trial & 1)
			first := Role(trial >> 1 & 1)
			threats := Role(trial >> 2 & 1)
			f := NewFight(s, random.IntN(3), first, threats)
			n, _ := f.solvers[threats].solve(f.now[threats])
			result, played := playOut(t, f, func(options []Option) Move {
				if f.ToMove() == us || trial < 8 {
					return options[0].Move
				}
				return options[random.IntN(len(options))].Move
			})
			if us.prefer(result, n.outcome) > 0 || trial < 8 && result != n.outcome {
				t.Errorf("%v %v, %v first, %v's ko: the %v got %v, not %v, after %v",
					s.Place, s.Shape, first, threats, us, result, n.outcome, played)
			}
		}
	}
}

func playOut(t *testing.T, f *Fight, choose func([]Option) Move) (result Outcome, played []Move) {
	for len(played) < 100 {
		a, err := f.Assess()
		if err != nil {
			t.Fatal(err)
		}
		if a.Result != Unknown {
			return a.Result, played
		}
		played = append(played, choose(a.Options))
		if !f.Play(played[len(played)-1]) {
			t.Fatalf("illegal: %v", played)
		}
	}
	t.Fatalf("no end: %v", played)
	return Unknown, nil
}

func TestOnlyTheSideWithThreatsRetakesAKo(t *testing.T) {
	for threats := range Role(2) {
		f := NewFight(space(t, ".##/...", "corner"), 0, Attacker, threats)
		const a2, a1, b1 = 0, 3, 4
		if !f.Play(b1) || !f.Play(a1) || !f.Play(a2) {
			t.Fatal("the ko cannot be started")
		}
		a, _ := f.Assess()
		retakes := slices.ContainsFunc(a.Options, func(o Option) bool { return o.Retake })
		_, banned := f.Ko()
		if a.Outcome != Ko || retakes != (threats == Defender) || banned == retakes || f.Play(a1) != retakes {
			t.Errorf("with the %v's threats: %+v", threats, a)
		}
	}
}

func TestSearchOutOfRoomSaysSoAndCanGoOn(t *testing.T) {
	s := space(t, "..#/.../#..", "centre")
	search, p := newSearch(s, Attacker), start(s, 0, Attacker)
	if _, err := search.solveWithin(p, 100); !errors.Is(err, ErrTooLarge) {
		t.Errorf("with room for 100 positions: %v", err)
	}
	if n, err := search.solve(p); err != nil || n.outcome != Seki {
		t.Errorf("with more: %v, %v", n.outcome, err)
	}
}

// BenchmarkExpand sets these rules beside the general board, on what the search does at a
// node: play each move, and ask whether the wall then has two eyes.
func BenchmarkExpand(bench *testing.B) {
	s, _ := ParseSpace("..../....", "corner")
	p := start(s, 0, Defender)
	bench.Run("bits", func(bench *testing.B) {
		r := newRules(s, Defender)
		for bench.Loop() {
			for cell := range r.empty(&p).All() {
				next, _ := r.play(p, Move(cell))
				r.twoEyes(&next)
			}
		}
	})
	bench.Run("general", func(bench *testing.B) {
		g, at := onBoard(bench, s, p)
		b := board.New(new(g.Board()))
		var life board.Life
		for bench.Loop() {
			for cell := range s.Points.All() {
				b.Play(at(cell), baduk.Black)
				life.Find(b, baduk.Black, false)
				b.Undo()
			}
		}
	})
}
