package opengame

import (
	"fmt"
	"slices"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// The size of a tree's graph does not depend on the size of its record. A record of up to maxGraphNodes
// is drawn whole. Of a larger one the graph is a window: the line shown, and the beginning of each
// variation that leaves it. The rest is folded, and unfolds when the line goes there. Drawn whole, a
// joseki dictionary would have its first moves tens of thousands of rows apart.
const (
	maxGraphNodes = 3000
	// maxFoldedLength is the most nodes that a window shows of a variation.
	maxFoldedLength = 8
	// A window on a very long line has this many of its nodes, and moves by a third of that.
	graphLineLength = 3 * graphLineStride
	graphLineStride = 300
	excerptLength   = 100 // characters of a comment
)

// TreeGraph is a record's variations, laid out with a column for each depth and a row for each line.
type TreeGraph struct {
	Revision int64 `json:"revision"`
	// Nodes has each node after its parent.
	Nodes []GraphNode `json:"nodes"`
	// Whole says that nothing is folded, so that the graph is the same from every node.
	Whole bool `json:"whole"`
}

// GraphNode is a node with its place in a [TreeGraph].
type GraphNode struct {
	Step
	// Parent is an index of the graph's Nodes, or -1.
	Parent int `json:"parent"`
	Column int `json:"column"`
	Row    int `json:"row"`
	// Folded counts the children that are left out.
	Folded  int    `json:"folded,omitempty"`
	Excerpt string `json:"excerpt,omitempty"`
}

// TreeGraph returns the graph of a node's record. Toward is as in a [NodeViewRequest].
func (og *Game) TreeGraph(node int, toward *int) (*TreeGraph, error) {
	og.mu.Lock()
	defer og.mu.Unlock()
	if !og.stored.exists(node) {
		return nil, badCommand("there is no node %d", node)
	}
	if err := og.openRecord(og.stored.indexOf(node)); err != nil {
		return nil, err
	}
	t := og.tree
	layout := graphLayout{og: og, cursor: t.record.Cursor()}
	first := t.record.Root
	whole := record.HasAtMost(first, maxGraphNodes)
	if !whole {
		node, line := t.shownLine(node, toward)
		at := slices.Index(line, t.node(node))
		start := max(at/graphLineStride-1, 0) * graphLineStride
		for _, n := range line[:start] {
			_ = layout.cursor.Enter(n) // these are not shown
		}
		first = line[start]
		layout.window = windowOn(line[start:min(start+graphLineLength, len(line))])
	}
	layout.addLine(first, -1, 0)
	return &TreeGraph{Revision: og.entry.Revision, Nodes: layout.nodes, Whole: whole}, nil
}

// windowOn returns the children to show of each node around a line.
func windowOn(line []*sgf.Node) map[*sgf.Node][]*sgf.Node {
	room := maxGraphNodes - len(line)
	widest := room
	for countChildren(line, widest)-len(line) > room {
		widest /= 2
	}
	variations := max(countChildren(line, widest)-len(line), 1)
	length := min(room/variations, maxFoldedLength)

	window := map[*sgf.Node][]*sgf.Node{}
	for i, n := range line {
		own := -1
		if i+1 < len(line) {
			own = slices.Index(n.Children, line[i+1])
		}
		// Of too many children, take those around the line's own.
		first := max(min(own-widest/2, len(n.Children)-widest), 0)
		window[n] = n.Children[first:min(first+widest, len(n.Children))]
		for j, variation := range window[n] {
			for shown := 1; first+j != own && shown < length && len(variation.Children) > 0; shown++ {
				window[variation] = variation.Children[:1]
				variation = variation.Children[0]
			}
		}
	}
	return window
}

// countChildren counts the children of a line's nodes, up to a limit for each.
func countChildren(line []*sgf.Node, limit int) (count int) {
	for _, n := range line {
		count += min(len(n.Children), limit)
	}
	return count
}

// graphLayout puts each line in the highest row that is below all the lines before it.
type graphLayout struct {
	og     *Game
	cursor *record.Cursor
	window map[*sgf.Node][]*sgf.Node // nil for the whole tree
	nodes  []GraphNode
	// freeRows has the first row of each column that is not yet taken.
	freeRows []int
}

func (l *graphLayout) children(n *sgf.Node) []*sgf.Node {
	if l.window == nil {
		return n.Children
	}
	return l.window[n]
}

// addLine adds a node, the line of first children that follows it, and that line's variations, the
// latest first. The cursor is at the node's parent, and is left there.
func (l *graphLayout) addLine(first *sgf.Node, parent, column int) {
	line := []*sgf.Node{first}
	for next := l.children(first); len(next) > 0; next = l.children(next[0]) {
		line = append(line, next[0])
	}
	// The edge from the parent comes down the parent's column, and the sign of a fold follows the line.
	end := column + len(line)
	if len(line[len(line)-1].Children) > 0 {
		end++
	}
	row := l.takeRow(max(column-1, 0), end)

	start := len(l.nodes)
	for i, n := range line {
		l.nodes = append(l.nodes, GraphNode{
			Step:    l.enter(n),
			Parent:  parent,
			Column:  column + i,
			Row:     row,
			Folded:  len(n.Children) - len(l.children(n)),
			Excerpt: excerpt(n),
		})
		parent = len(l.nodes) - 1
	}
	for i, n := range slices.Backward(line) {
		children := l.children(n)
		for _, variation := range children[min(1, len(children)):] {
			l.addLine(variation, start+i, column+i+1)
		}
		l.cursor.Leave()
	}
}

func (l *graphLayout) enter(n *sgf.Node) Step {
	s := l.og.step(l.og.tree.record, n, l.cursor.Moves())
	s.enter(l.cursor, n)
	return s
}

// takeRow takes the first row that is free in some columns, and all above it.
func (l *graphLayout) takeRow(start, end int) int {
	for len(l.freeRows) < end {
		l.freeRows = append(l.freeRows, 0)
	}
	row := slices.Max(l.freeRows[start:end])
	for column := start; column < end; column++ {
		l.freeRows[column] = row + 1
	}
	return row
}

func excerpt(n *sgf.Node) string {
	comment, _ := n.Get("C")
	return oneLine(fmt.Sprintf("%.*s", excerptLength, comment))
}
