package mcts

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/game"
)

func begin(t testing.TB, rows string, setup baduk.Setup, moves string) *baduk.Game {
	t.Helper()
	var err error
	if setup.Board, err = baduk.ParseBoard(rows); err != nil {
		t.Fatal(err)
	}
	if setup.First == baduk.Empty {
		setup.First = baduk.Black
	}
	g, err := baduk.NewGame(setup)
	if err != nil {
		t.Fatal(err)
	}
	playAll(t, g, moves)
	return g
}

func playAll(t testing.TB, g *baduk.Game, moves string) {
	t.Helper()
	for move := range strings.FieldsSeq(moves) {
		p, _ := baduk.ParsePoint(move)
		if err := g.Play(baduk.Move{Color: g.ToMove(), Point: p}); err != nil {
			t.Fatal(move, err)
		}
	}
}

func blank(width, height int) string { return strings.Repeat(strings.Repeat(".", width)+"/", height) }

func small(threads int) *Engine {
	return New(game.EngineOptions{Threads: threads, MemoryMB: 1}, Knowledge{})
}

// inherited returns the visits that a search of a game starts with.
func inherited(t *testing.T, e *Engine, g *baduk.Game, limits game.Limits) uint64 {
	limits.Nodes = 200
	if a := e.Search(t.Context(), g, g.ToMove(), limits, nil); a.Nodes != limits.Nodes {
		t.Errorf("asked for %d playouts, and got %d", limits.Nodes, a.Nodes)
	}
	return e.workers[0].inherited
}

func TestTreeIsKeptOnlyWhereItApplies(t *testing.T) {
	e, g := small(1), begin(t, blank(7, 7), baduk.Setup{Komi: 9}, "D4")
	a := e.Search(t.Context(), g, g.ToMove(), game.Limits{Nodes: 500}, nil)
	playAll(t, g, a.Best)
	if got := inherited(t, e, g, game.Limits{}); got != a.Candidates[0].Visits {
		t.Errorf("the move had %d visits, and the next search began with %d", a.Candidates[0].Visits, got)
	}
	if root := len(e.workers[0].ranked()); root != 48 {
		t.Errorf("the new root has %d of the 47 moves and a pass", root)
	}
	for i, change := range []func() game.Limits{
		func() game.Limits { return game.Limits{Only: []string{"A1", "G7"}} },
		func() game.Limits { return game.Limits{} }, // since the last root lacked moves
		func() game.Limits { g.Undo(); return game.Limits{} },
		func() game.Limits { e.NewGame(); return game.Limits{} },
		func() game.Limits { g = begin(t, blank(7, 7), baduk.Setup{Komi: 8}, "D4"); return game.Limits{} },
		func() game.Limits { g = begin(t, blank(7, 7), baduk.Setup{Komi: 8}, "C3"); return game.Limits{} },
	} {
		if limits := change(); inherited(t, e, g, limits) != 0 {
			t.Errorf("change %d left the tree in use", i)
		}
	}
}

// countdown is a context that ends after it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestPonderingServesTheNextSearch(t *testing.T) {
	e, g := small(1), begin(t, blank(7, 7), baduk.Setup{Komi: 9}, "D4")
	e.Ponder(&countdown{t.Context(), 500}, g, g.ToMove())
	s := e.workers[0].search
	playAll(t, g, s.start.To(s.ranked()[0].move).String())
	if got := inherited(t, e, g, game.Limits{}); got < 50 {
		t.Errorf("500 playouts of pondering left %d for the expected move", got)
	}
}

// reachable counts the blocks below a link, and fails at one that it has met before.
func reachable(t *testing.T, tree *tree, place uint32, seen map[uint32]bool) {
	if place < firstPlace {
		return
	}
	if seen[place] {
		t.Fatalf("block %d is linked twice", place)
	}
	seen[place] = true
	for i := range tree.blocks[place].all() {
		reachable(t, tree, tree.blocks[place].nodes[i].children.Load(), seen)
	}
	reachable(t, tree, tree.blocks[place].next.Load(), seen)
}

func TestFullTreeIsRecycled(t *testing.T) {
	e, g := small(3), begin(t, blank(6, 6), baduk.Setup{Komi: 4}, "")
	e.Search(t.Context(), g, g.ToMove(), game.Limits{Nodes: 1}, nil)
	e.tree.blocks = e.tree.blocks[:60]
	for range 3 {
		a := e.Search(t.Context(), g, g.ToMove(), game.Limits{Nodes: 600}, nil)
		seen := map[uint32]bool{}
		for _, place := range append(slices.Clone(e.tree.discarded), e.tree.root.children.Load()) {
			reachable(t, e.tree, place, seen)
		}
		if len(seen) != len(e.tree.blocks)-firstPlace || a.Nodes < 600 || a.Depth < 3 {
			t.Fatalf("%d blocks are accounted for after %d playouts, to depth %d", len(seen), a.Nodes, a.Depth)
		}
		playAll(t, g, a.Best)
	}
}

// Black sends two stones at A1 and B1, and takes one back. Every line of the tree must be legal to its end.
func TestTreeKnowsSuperko(t *testing.T) {
	for rule, moves := range map[baduk.KoRule][2]string{baduk.PositionalSuperko: {"A1", "C1"}, baduk.SituationalSuperko: {"A1 C1 B1", "pass"}} {
		e, g := small(1), begin(t, "..../ooxx/.x.x", baduk.Setup{Rules: baduk.Rules{Ko: rule}}, moves[0])
		e.Search(t.Context(), g, g.ToMove(), game.Limits{Nodes: 1000, Only: moves[1:]}, nil)
		s, refused := e.workers[0].search, 0
		var walk func(n *node)
		walk = func(n *node) {
			b, present := new(playout.Board), map[playout.Point]bool{}
			for child := range s.tree.childrenOf(n) {
				if err := g.Play(baduk.Move{Color: g.ToMove(), Point: s.start.To(child.move)}); err != nil {
					t.Fatalf("after %v the tree has %v: %v", g.Moves(), s.start.To(child.move), err)
				}
				walk(child)
				g.Undo()
				present[child.move] = true
			}
			b.Load(g, g.ToMove())
			for _, p := range b.Empties() {
				if n != s.root && len(present) > 0 && !present[p] && b.Legal(p) && !b.IsEye(p) {
					if refused++; g.Check(baduk.Move{Color: g.ToMove(), Point: b.To(p)}) == nil {
						t.Fatalf("after %v the tree lacks %v", g.Moves(), b.To(p))
					}
				}
			}
		}
		if walk(s.root); refused == 0 {
			t.Errorf("under rule %d the search met no cycle", rule)
		}
	}
}

func TestDynamicKomi(t *testing.T) {
	const fourStones = "........./........./..x...x../........./........./........./..x...x../........./........."
	e, g := small(1), begin(t, fourStones, baduk.Setup{First: baduk.White, Komi: 0.5, Handicap: 4}, "")
	a := e.Search(t.Context(), g, baduk.White, game.Limits{Nodes: 600}, nil)
	s := e.workers[0].search
	if best := a.Candidates[0]; s.extra < 10 || s.ranked()[0].own.winrate() < best.Winrate+0.1 || *best.Lead > -10 || a.Resign {
		t.Errorf("with %g points of dynamic komi the tree has %.2f, and the report is %+v", s.extra, s.ranked()[0].own.winrate(), a)
	}
	if e.Search(&countdown{t.Context(), 20}, g, baduk.White, game.Limits{}, nil); e.workers[0].extra != 0 {
		t.Error("analysis must use the true komi")
	}
	for want, g := range map[int]*baduk.Game{
		1: begin(t, blank(9, 9), baduk.Setup{}, "C3 G7 C7"),
		3: begin(t, blank(9, 9), baduk.Setup{}, "C3 pass G7 pass C7 G3 E5"),
		4: begin(t, fourStones, baduk.Setup{First: baduk.White}, "E5 E4"),
		0: begin(t, "xx./.../..o", baduk.Setup{}, ""),
	} {
		if got := handicap(g); got != want {
			t.Errorf("%v after %v has a handicap of %d, not %d", g.Board(), g.Moves(), got, want)
		}
	}
}

func TestEveryKindOfBoard(t *testing.T) {
	e := small(2)
	for _, size := range [][2]int{{2, 2}, {25, 25}, {2, 25}, {25, 2}, {3, 3}, {16, 8}, {11, 11}, {4, 7}} {
		g := begin(t, blank(size[0], size[1]), baduk.Setup{Rules: baduk.Rules{Ko: baduk.PositionalSuperko}}, "")
		for range 6 {
			playAll(t, g, e.Search(t.Context(), g, g.ToMove(), game.Limits{Nodes: 12}, nil).Best)
		}
	}
}
