package tsumego

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/sgf"
)

// setFormat has an SGF collection as its body.
var setFormat = disk.Format{Name: "a set of problems", Command: "kishi go compose", Header: "kishi problems %d\n"}

// FormatSet returns problems as an SGF collection, the easiest first, in grades (DI)
// of equal size. KN has the effort.
func FormatSet(problems []Composed) []byte {
	problems = slices.Clone(problems)
	slices.SortStableFunc(problems, func(a, b Composed) int { return cmp.Compare(a.Effort, b.Effort) })
	values := func(points ...baduk.Point) (values []string) {
		for _, p := range points {
			x, y := p.XY()
			values = append(values, fmt.Sprintf("%c%c", 'a'+x, 'a'+boardSize-1-y))
		}
		return values
	}

	var roots []*sgf.Node
	for i, c := range problems {
		root := &sgf.Node{Children: []*sgf.Node{{}}}
		root.Set("SZ", strconv.Itoa(boardSize))
		root.Set("DI", strconv.Itoa(1+i*problem.Grades/len(problems)))
		root.Set("KN", strconv.FormatUint(c.Effort, 10))
		root.Set("AB", values(c.Black...)...)
		root.Set("AW", values(c.White...)...)
		root.Set("TR", values(c.Target...)...)
		root.Children[0].Set("B", values(c.Answer)...)
		roots = append(roots, root)
	}
	return setFormat.Seal([]byte(sgf.Format(roots...)))
}

// builtInProblems reads the built-in set back, without its efforts.
func builtInProblems() (problems []Composed) {
	roots, _ := sgf.Parse(string(setFormat.Unchecked(builtInText))) // FormatSet wrote it
	points := func(n *sgf.Node, id string) (points []baduk.Point) {
		for _, value := range n.Values(id) {
			points = append(points, baduk.Pt(int(value[0]-'a'), boardSize-1-int(value[1]-'a')))
		}
		return points
	}
	for _, root := range roots {
		problems = append(problems, Composed{
			Black:  points(root, "AB"),
			White:  points(root, "AW"),
			Target: points(root, "TR"),
			Answer: points(root.Children[0], "B")[0],
		})
	}
	return problems
}
