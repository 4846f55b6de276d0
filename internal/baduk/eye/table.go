package eye

import (
	_ "embed"
	"fmt"
	"sync"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// tableText has the verdicts of the spaces that do not simply live. Rebuild it with
//
//	go run ./cmd/kishi go eyes --write-table internal/baduk/eye/table.tsv
//
//go:embed table.tsv
var tableText string

// placement is a space as it lies on a board.
type placement struct {
	points Cells
	width  uint16
	edges  uint16
}

func place(s Shape, e grid.Edges) placement { return placement{s.Points, uint16(s.Width), uint16(e)} }

// table has tableText in every orientation.
var table = sync.OnceValue(func() map[placement]*Verdicts {
	listed, err := parseTable(tableText)
	if err != nil {
		panic(fmt.Sprintf("eye: the built-in table: %v", err))
	}
	all := make(map[placement]*Verdicts, len(listed)*grid.SymmetryCount)
	for s, verdicts := range listed {
		for _, by := range grid.Symmetries {
			image := verdicts
			for i, v := range verdicts {
				image[i].Attack = s.transformCells(v.Attack, by)
				image[i].Defence = s.transformCells(v.Defence, by)
			}
			all[place(s.transform(by), by.Edges(s.Place.edges()))] = &image
		}
	}
	return all
})

func (p placement) verdicts() *Verdicts {
	if v := table()[p]; v != nil {
		return v
	}
	return &alwaysAlive
}

// Verdicts returns what Solve does, from the table.
func (s Space) Verdicts() Verdicts { return *place(s.Shape, s.Place.edges()).verdicts() }

// Lookup returns the verdict on an eye space, given as its connected, empty
// points on a board of some size. Bit i of the vital points stands for points[i].
// It allocates nothing. There is no verdict on more than MaxSize points, on a
// space that joins opposite edges, or with more than MaxLiberties outside
// liberties unless fewer are enough to live.
//
// The verdict is a proof only with the solid wall of the package comment. If all
// the stones next to the space are one chain, then that chain does at least as
// well as the verdict with no outside liberties, whatever lies outside. It does
// no better than the verdict only if the attacker can fill each of its outside
// liberties at will, and it has no other eye, no way out and nothing to capture.
func Lookup(points []baduk.Point, width, height, liberties int) (v Verdict, ok bool) {
	if len(points) == 0 || len(points) > MaxSize {
		return Verdict{}, false
	}
	left, right := width, 0
	bottom, top := height, 0
	for _, p := range points {
		x, y := p.XY()
		left, right = min(left, x), max(right, x)
		bottom, top = min(bottom, y), max(top, y)
	}
	s := Shape{Width: right - left + 1, Height: top - bottom + 1}
	if s.Width == width || s.Height == height {
		return Verdict{}, false
	}
	var cells [MaxSize]int
	for i, p := range points {
		x, y := p.XY()
		cells[i] = (top-y)*s.Width + x - left
		s.Points |= 1 << cells[i]
	}
	e := grid.EdgesTouched(left, right, bottom, top, width, height)

	found := place(s, e).verdicts()[min(liberties, MaxLiberties)]
	if found == alive {
		return alive, true
	}
	if liberties > MaxLiberties {
		return Verdict{}, false
	}
	v.AttackerFirst = found.AttackerFirst
	v.DefenderFirst = found.DefenderFirst
	for i, cell := range cells[:len(points)] {
		v.Attack |= found.Attack >> cell & 1 << i
		v.Defence |= found.Defence >> cell & 1 << i
	}
	return v, true
}
