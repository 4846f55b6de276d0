package puct

import (
	"context"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/baduk/network/position"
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

// checkGraph holds that every node is either under its key once or free, that the root
// reaches no free node, and that all are at rest. It returns how many have several parents.
func checkGraph(t *testing.T, g *graph) (shared int) {
	t.Helper()
	free := map[index]bool{}
	for i := g.freeList; i != none; i = g.nodes[i].next {
		free[i] = true
	}
	for i := range g.nodes[1:] {
		i := index(i + 1)
		if free[i] == (g.find(g.nodes[i].key) == i) {
			t.Fatalf("node %d is free: %v, and its key finds %d", i, free[i], g.find(g.nodes[i].key))
		}
	}
	if g.used+len(free) != len(g.nodes) {
		t.Fatalf("of %d nodes %d are used and %d free", len(g.nodes), g.used, len(free))
	}
	parents := map[index]int{}
	var walk func(i index)
	walk = func(i index) {
		var below uint32
		for _, e := range g.edges(i) {
			if e.child == none {
				continue
			}
			if e.child == pending || free[e.child] || e.visits == 0 || e.visits > g.nodes[e.child].visits {
				t.Fatalf("node %d has the edge %+v", i, e)
			}
			below += e.visits
			parents[e.child]++
			switch parents[e.child] {
			case 1:
				walk(e.child)
			case 2:
				shared++
			}
		}
		n := g.nodes[i]
		if n.inFlight != 0 || n.visits <= below || !(math.Abs(n.mean.value) <= 1.001) {
			t.Fatalf("node %d has %v visits, %v below it, %d in flight and %+v", i, n.visits, below, n.inFlight, n.mean)
		}
	}
	walk(root)
	return shared
}

const empty = "..../..../..../...."

func TestAFullGraphIsCollected(t *testing.T) {
	e, g := newEngine(t, 3), start(t, empty, "aga")
	limits := game.Limits{Nodes: 8000, Interval: time.Millisecond}
	a := e.Search(t.Context(), g, baduk.Black, limits, func(game.Analysis) {})
	shared := checkGraph(t, &e.graph)
	// Each playout in flight keeps room for its leaf, so the last few nodes may go unused.
	unused := cap(e.graph.nodes) - len(e.graph.nodes)
	if a.Nodes != 8000 || unused > 3*network.BatchSize(4, 4) || len(e.graph.nodes) > 3000 || shared == 0 {
		t.Errorf("%d visits left %d nodes of %d, and %d transpositions",
			a.Nodes, len(e.graph.nodes), cap(e.graph.nodes), shared)
	}
}

func TestVisitsAreKeptOnlyForTheSamePosition(t *testing.T) {
	e, g := newEngine(t, 1), start(t, empty, "chinese")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	kept := func(g *baduk.Game, side baduk.Color, only ...string) uint64 {
		defer checkGraph(t, &e.graph)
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
	play(t, g, best.Move)
	if kept(g, baduk.White) != best.Visits {
		t.Errorf("the move played did not keep its %d visits", best.Visits)
	}
	for name, other := range map[string]func() uint64{
		"the other side": func() uint64 { return kept(g, baduk.Black) },
		"other rules":    func() uint64 { return kept(start(t, empty, "japanese", best.Move), baduk.White) },
		"a move undone":  func() uint64 { return kept(start(t, empty, "chinese"), baduk.Black) },
		"another board":  func() uint64 { return kept(start(t, "../..", "chinese"), baduk.Black) },
		"a new game":     func() uint64 { e.NewGame(); return kept(g, baduk.White) },
	} {
		grow()
		if other() != 1 {
			t.Errorf("visits were kept for %s", name)
		}
	}
}

// counting is an evaluator that counts the positions that it is asked about.
type counting struct {
	network.Evaluator
	positions int
}

func (c *counting) Evaluate(inputs []position.Input, outputs []network.Output) {
	c.positions += len(inputs)
	c.Evaluator.Evaluate(inputs, outputs)
}

func TestGoingBackAMoveReusesWhatWasFound(t *testing.T) {
	e := newEngine(t, 1)
	evaluator := &counting{Evaluator: e.workers[0].evaluator}
	e.workers[0].evaluator = evaluator
	e.Search(t.Context(), start(t, empty, "chinese"), baduk.Black, game.Limits{Nodes: 300}, nil)
	e.Search(t.Context(), start(t, empty, "chinese", "B2"), baduk.White, game.Limits{Nodes: 2}, nil)
	first := evaluator.positions
	e.Search(t.Context(), start(t, empty, "chinese"), baduk.Black, game.Limits{Nodes: 300}, nil)
	if again := evaluator.positions - first; again > first/3 {
		t.Errorf("the search took %d evaluations, and %d the second time", first, again)
	}
}

func TestAPatternsErrorIsSharedWithinOneSearch(t *testing.T) {
	table := biasTable{entries: make([]biasEntry, 8), generation: 1}
	one, same := biasContribution{pattern: 5}, biasContribution{pattern: 5}
	other := biasContribution{pattern: 6}
	table.record(&one, 0.9, 7)
	table.record(&one, 0.2, 1)
	table.record(&same, 0.4, 1)
	table.record(&other, 1, 1)
	if mean := table.meanError(&one); math.Abs(mean-0.3) > 1e-6 || table.meanError(&other) != 0 {
		t.Errorf("the means are %v and %v", mean, table.meanError(&other))
	}
	table.generation++
	table.record(&one, 0.1, 1)
	if mean := table.meanError(&same); math.Abs(mean-0.1) > 1e-6 {
		t.Errorf("the next search has a mean of %v", mean)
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
			checkGraph(t, &e.graph)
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
		lead := -4.5
		if passes {
			lead = 4.5
		}
		if (a.Best == game.Pass) != passes || *pass.Lead != lead {
			t.Errorf("Black leads by 4.5, and after %v's pass the choice is %s, with %v for passing",
				first, a.Best, *pass.Lead)
		}
	}
}

// In the heap, the graph would let as much garbage again pile up during a long analysis.
func TestTheGraphIsOutsideTheHeap(t *testing.T) {
	e := newEngine(t, 1)
	e.options.MemoryMB = 256
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	e.Search(t.Context(), start(t, empty, "chinese"), baduk.Black, game.Limits{Nodes: 50}, nil)
	runtime.ReadMemStats(&after)
	if grown := (after.TotalAlloc - before.TotalAlloc) >> 20; grown > 32 {
		t.Errorf("the search took %d MB of the heap", grown)
	}
	runtime.GC()
	checkGraph(t, &e.graph)
	runtime.KeepAlive(e)
}
