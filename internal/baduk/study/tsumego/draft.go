package tsumego

import (
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

const boardSize = 19

// draft is a problem in the making, along the edge where y is 0.
type draft struct {
	board    baduk.Board
	defender baduk.Color
	inner    []baduk.Point // the eye space and the group's outline, where stones may be changed
	corner   bool
	kind     kind
	rivals   []baduk.Point // in a race, a stone of each of its two chains
}

// newDraft draws what games leave behind: a group on the second to the fourth line
// around so much eye space, inside a wall that stops short of the edge.
func newDraft(rng *rand.Rand, defender baduk.Color, room int) *draft {
	d := &draft{defender: defender, corner: rng.IntN(3) > 0}
	d.board, _ = baduk.NewBoard(boardSize, boardSize) // a size that exists
	x := 6
	depth := 1 + rng.IntN(2)
	if d.corner {
		x = 0
		depth = 1 + rng.IntN(3)
	}

	for ; len(d.inner) < room; x++ {
		for y := range depth {
			d.inner = append(d.inner, baduk.Pt(x, y))
		}
		if depth == 1 && (rng.IntN(2) == 0 && x != 0 || len(d.inner) > 4 && room > 8) {
			depth++
		} else if depth > 1 && rng.IntN(7-2*depth+1) == 0 {
			depth--
		}
	}

	outline := d.ring(d.inner, grid.Orthogonal)
	for _, p := range d.ring(d.inner, grid.AllAround) {
		if !slices.Contains(outline, p) && rng.IntN(2) == 0 {
			outline = append(outline, p)
		}
	}
	d.inner = append(d.inner, outline...)
	for _, p := range outline {
		if !onEdge(p) || rng.IntN(4) == 0 {
			d.put(p, defender)
		}
	}
	d.wallIn(rng)
	return d
}

// wallIn surrounds the inner points, with the odd cutting point and outside liberty.
func (d *draft) wallIn(rng *rand.Rand) {
	attacker := d.defender.Other()
	touching := d.ring(d.inner, grid.Orthogonal)
	for _, p := range d.ring(d.inner, grid.AllAround) {
		if slices.Contains(touching, p) && (!onEdge(p) || rng.IntN(6) == 0) {
			d.put(p, attacker)
		} else if !onEdge(p) && rng.IntN(2) == 0 {
			d.put(p, attacker)
		}
	}

	if gap := touching[rng.IntN(len(touching))]; !onEdge(gap) && rng.IntN(2) == 0 {
		d.put(gap, baduk.Empty)
		for _, p := range d.ring([]baduk.Point{gap}, grid.Orthogonal) {
			if !slices.Contains(d.inner, p) && !onEdge(p) {
				d.put(p, attacker)
			}
		}
	}

	// A lone stone of the wall gets a friend behind it, or the fight would be about the wall.
	fenced := slices.Concat(d.inner, touching)
	for _, p := range touching {
		behind := slices.DeleteFunc(grid.Adjacent(&d.board, p, grid.Orthogonal), func(q baduk.Point) bool {
			return slices.Contains(fenced, q) || onEdge(q)
		})
		if d.board.At(p) == attacker && len(d.board.Chain(p)) == 1 && len(behind) > 0 {
			d.put(behind[rng.IntN(len(behind))], attacker)
		}
	}
}

func (d *draft) put(p baduk.Point, c baduk.Color) { _ = d.board.Set(p, c) } // ring yields only points of the board

func onEdge(p baduk.Point) bool {
	x, y := p.XY()
	return x == 0 || y == 0
}

// ring returns the points one step from some.
func (d *draft) ring(points []baduk.Point, steps []grid.Step) []baduk.Point {
	return grid.Border(&d.board, points, steps)
}

// favour changes one inner point to a side's advantage, and reports whether it found
// a change that looks natural.
func (d *draft) favour(rng *rand.Rand, side baduk.Color) bool {
	for _, i := range rng.Perm(len(d.inner)) {
		p := d.inner[i]
		was := d.board.At(p)
		now := side
		if was == side || was == baduk.Empty && onEdge(p) && rng.IntN(2) == 0 {
			continue
		}
		if was != baduk.Empty && rng.IntN(3) > 0 {
			now = baduk.Empty
		}
		d.put(p, now)
		if d.natural() {
			return true
		}
		d.put(p, was)
	}
	return false
}

const maxOnEdge = 4

// natural reports whether players might have left the position: it has no chain in
// atari, no solid block of four, and few stones on the first line.
func (d *draft) natural() bool {
	edge := 0
	for p := range d.board.Points() {
		color := d.board.At(p)
		if color == baduk.Empty {
			continue
		}
		if onEdge(p) {
			edge++
		}
		x, y := p.XY()
		own := func(dx, dy int) bool { return d.board.At(baduk.Pt(x+dx, y+dy)) == color }
		block := own(1, 0) && own(0, 1) && own(1, 1)
		if block || len(grid.Liberties(&d.board, p)) < 2 {
			return false
		}
	}
	isLone := func(p baduk.Point) bool { return len(d.board.Chain(p)) < 2 }
	return edge <= maxOnEdge && len(d.target()) >= 4 && !slices.ContainsFunc(d.rivals, isLone)
}

// target returns the defender's stones, but for those that stand alone and may be given up.
// In a race it is the two chains.
func (d *draft) target() []baduk.Point {
	if d.kind == race {
		return slices.Concat(d.board.Chain(d.rivals[0]), d.board.Chain(d.rivals[1]))
	}
	return slices.DeleteFunc(slices.Clone(d.inner), func(p baduk.Point) bool {
		return d.board.At(p) != d.defender || len(d.board.Chain(p)) == 1
	})
}

// transform returns a point's image on the board.
func transform(p baduk.Point, s grid.Symmetry) baduk.Point { return s.Point(p, boardSize, boardSize) }

// cornerReach is the furthest line, from 0, on which a group feels an edge.
const cornerReach = 3

// shapeKey is the same for points near an edge that differ only by a symmetry or a shift along the edge.
func shapeKey(groups ...[]baduk.Point) string {
	var keys []string
	for _, symmetry := range grid.Symmetries {
		left, bottom := boardSize, boardSize
		for _, p := range slices.Concat(groups...) {
			x, y := transform(p, symmetry).XY()
			left = min(left, x)
			bottom = min(bottom, y)
		}
		if bottom > cornerReach {
			continue // it lies along another edge
		}
		var key []byte
		for _, group := range groups {
			var cells []int
			for _, p := range group {
				x, y := transform(p, symmetry).XY()
				x -= max(left-cornerReach-1, 0)
				cells = append(cells, y*boardSize+x)
			}
			slices.Sort(cells)
			for _, cell := range cells {
				key = append(key, byte('a'+cell%boardSize), byte('a'+cell/boardSize))
			}
			key = append(key, '/')
		}
		keys = append(keys, string(key))
	}
	return slices.Min(keys)
}
