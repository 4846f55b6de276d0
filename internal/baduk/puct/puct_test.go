package puct

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/game"
)

// newEngine has a network that knows nothing, and the least memory.
func newEngine(t *testing.T, threads int) *Engine {
	n, err := network.Load(networktest.File(t, 8))
	if err != nil {
		t.Fatal(err)
	}
	return New(n, game.EngineOptions{Threads: threads, MemoryMB: 1})
}

func start(t *testing.T, rows, rules string, moves ...string) *baduk.Game {
	setup := baduk.Setup{First: baduk.Black, Komi: 0.5}
	setup.Board, _ = baduk.ParseBoard(rows)
	setup.Rules, _ = baduk.ParseRules(rules)
	g, err := baduk.NewGame(setup)
	if err != nil {
		t.Fatal(err)
	}
	play(t, g, moves...)
	return g
}

func play(t *testing.T, g *baduk.Game, moves ...string) {
	t.Helper()
	for _, move := range moves {
		p, _ := baduk.ParsePoint(move)
		if err := g.Play(baduk.Move{Color: g.ToMove(), Point: p}); err != nil {
			t.Fatalf("%v: %v", moves, err)
		}
	}
}

// checkTree holds that every node is either in the tree once or free, and at rest.
func checkTree(t *testing.T, tr *tree) {
	t.Helper()
	seen := make([]int, len(tr.nodes))
	var walk func(i index)
	walk = func(i index) {
		seen[i]++
		below := 0.0
		for _, e := range tr.edges(i) {
			if e.child != root {
				below += tr.nodes[e.child].visits
				walk(e.child)
			}
		}
		if n := tr.nodes[i]; n.underWay != 0 || n.visits <= below {
			t.Fatalf("node %d has %v visits, %v below it and %d under way", i, n.visits, below, n.underWay)
		}
	}
	walk(root)
	for _, i := range tr.free {
		seen[i]++
	}
	if i := slices.IndexFunc(seen, func(n int) bool { return n != 1 }); i >= 0 {
		t.Fatalf("node %d is in %d places", i, seen[i])
	}
}

const empty = "..../..../..../...."

func TestAFullTreeIsThinned(t *testing.T) {
	e, g := newEngine(t, 3), start(t, empty, "aga")
	a := e.Search(t.Context(), g, baduk.Black, game.Limits{Nodes: 8000, Interval: time.Millisecond}, func(game.Analysis) {})
	if checkTree(t, &e.tree); a.Nodes != 8000 || len(e.tree.nodes) != cap(e.tree.nodes) || len(e.tree.nodes) > 3000 {
		t.Errorf("%d visits left %d nodes of %d", a.Nodes, len(e.tree.nodes), cap(e.tree.nodes))
	}
}

func TestTheTreeIsKeptOnlyAlongTheGame(t *testing.T) {
	e, g := newEngine(t, 1), start(t, empty, "chinese")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	kept := func(g *baduk.Game, side baduk.Color, only ...string) uint64 {
		defer checkTree(t, &e.tree)
		return e.Search(stopped, g, side, game.Limits{Only: only}, nil).Nodes
	}
	grow := func() game.Analysis { return e.Search(t.Context(), g, g.ToMove(), game.Limits{Nodes: 300}, nil) }

	best := grow().Candidates[0]
	if n := kept(g, baduk.Black); n != 300 {
		t.Errorf("the same position kept %d visits", n)
	}
	if n := kept(g, baduk.Black, best.Move); n != best.Visits+1 {
		t.Errorf("confined to a move of %d visits, it kept %d", best.Visits, n)
	}
	if play(t, g, best.Move); kept(g, baduk.White) != best.Visits {
		t.Errorf("the move played did not keep its %d visits", best.Visits)
	}
	for name, other := range map[string]func() uint64{
		"the other side": func() uint64 { return kept(g, baduk.Black) },
		"other rules":    func() uint64 { return kept(start(t, empty, "japanese", best.Move), baduk.White) },
		"a move undone":  func() uint64 { return kept(start(t, empty, "chinese"), baduk.Black) },
		"another board":  func() uint64 { return kept(start(t, "../..", "chinese"), baduk.Black) },
		"a new game":     func() uint64 { e.NewGame(); return kept(g, baduk.White) },
	} {
		if grow(); other() != 1 {
			t.Errorf("visits were kept for %s", name)
		}
	}
}

func TestLinesAreLegalUnderEveryRule(t *testing.T) {
	for _, rules := range baduk.RuleNames() {
		e, g := newEngine(t, 2), start(t, ".../...", rules)
		for range 25 {
			a := e.Search(t.Context(), g, g.ToMove(), game.Limits{Nodes: 60}, nil)
			for _, c := range a.Candidates {
				play(t, g.Clone(), c.PV...)
			}
			checkTree(t, &e.tree)
			play(t, g, a.Candidates[len(a.Candidates)-1].Move)
		}
	}
}

func TestAnExactCountNeedsNoKnowledge(t *testing.T) {
	rows := strings.Repeat("..xo./", 5)
	for first, passes := range map[baduk.Color]bool{baduk.White: true, baduk.Black: false} {
		g := start(t, rows, "tromp-taylor")
		if err := g.Play(baduk.Move{Color: first}); err != nil {
			t.Fatal(err)
		}
		a := newEngine(t, 1).Search(t.Context(), g, g.ToMove(), game.Limits{Nodes: 200, Lines: 20}, nil)
		pass := a.Candidates[slices.IndexFunc(a.Candidates, func(c game.Candidate) bool { return c.Move == game.Pass })]
		if (a.Best == game.Pass) != passes || *pass.Lead != map[bool]float64{true: 4.5, false: -4.5}[passes] {
			t.Errorf("Black leads by 4.5, and after %v's pass the choice is %s, with %v for passing", first, a.Best, *pass.Lead)
		}
	}
}
