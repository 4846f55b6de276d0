package opengame

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

// checkGraph looks for nodes that share a place, edges that cross a node, and children that are lost.
func checkGraph(t *testing.T, og *Game, graph *TreeGraph) {
	t.Helper()
	taken := map[[2]int]bool{}
	children := make([]int, len(graph.Nodes))
	for _, n := range graph.Nodes {
		if taken[[2]int{n.Column, n.Row}] {
			t.Fatalf("two nodes are at %d, %d", n.Column, n.Row)
		}
		taken[[2]int{n.Column, n.Row}] = true
	}
	for _, n := range graph.Nodes[1:] {
		parent := graph.Nodes[n.Parent]
		children[n.Parent]++
		if parent.ID != og.tree.parent(n.ID) || parent.Column != n.Column-1 || parent.Row > n.Row {
			t.Fatalf("%+v is drawn below %+v", n, parent)
		}
		for row := parent.Row + 1; row <= n.Row; row++ {
			if taken[[2]int{parent.Column, row}] {
				t.Fatalf("the edge to node %d crosses row %d", n.ID, row)
			}
		}
	}
	for i, n := range graph.Nodes {
		if want := len(og.tree.node(n.ID).Children); children[i]+n.Folded != want {
			t.Fatalf("node %d shows %d children and folds %d, of %d", n.ID, children[i], n.Folded, want)
		}
	}
}

func TestAGraphIsWholeOrAWindowOfBoundedSize(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
	r := newFixture(t)
	for _, c := range []struct {
		name, text string
		whole      bool
	}{
		{"small", testenv.JosekiDictionary(500), true},
		{"dictionary", testenv.JosekiDictionary(20_000), false},
		{"wide", "(;SZ[9]" + strings.Repeat("(;B[aa];W[bb])", 5000) + ")", false},
		{"long", "(;SZ[9]" + strings.Repeat(";B[];W[]", 2000) + ")", false},
	} {
		og := r.imported(c.text)
		random := rand.New(rand.NewPCG(1, 2))
		for range 10 {
			node := random.IntN(og.stored.nextNode())
			graph, err := og.TreeGraph(node, nil)
			r.check(err)
			checkGraph(t, og, graph)
			shown := slices.ContainsFunc(graph.Nodes, func(n GraphNode) bool { return n.ID == node })
			if !shown || graph.Whole != c.whole || len(graph.Nodes) > maxGraphNodes+1 {
				t.Fatalf("%s: %d nodes, whole %v, %d shown %v", c.name, len(graph.Nodes), graph.Whole, node, shown)
			}
		}
	}
}

func TestAGraphShowsWhatNodesSay(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[9];B[ee](;W[cc]BM[1]C[too\nlow];B[gg]FG[])(;W[gc]TR[aa]N[Correct])(;AB[aa]))")
	graph, err := og.TreeGraph(0, nil)
	r.check(err)
	var got []string
	for _, n := range graph.Nodes[2:] {
		got = append(got, fmt.Sprint(n.Column, n.Row, n.Marks, n.Setup, n.Figure, n.Annotation, n.Answer, n.Excerpt))
	}
	want := []string{
		"2 0 false false false?too low", "3 0 false false true", "2 1 true false falseCorrect", "2 2 false true false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
