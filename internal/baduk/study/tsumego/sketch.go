package tsumego

import (
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

const boardSize = 19

// sketch is a problem in the making, along the edge where y is 0.
type sketch struct {
	board    baduk.Board
	defender baduk.Color
	inner    []baduk.Point // the eye space and the group's outline, where stones may be changed
	corner   bool
}

// newSketch draws what games leave behind: a group on the second to the fourth line
// around so much eye space, inside a wall that stops short of the edge.
func newSketch(rng *rand.Rand, defender baduk.Color, room int) *sketch {
	k := &sketch{defender: defender, corner: rng.IntN(3) > 0}
	k.board, _ = baduk.NewBoard(boardSize, boardSize) // a size that exists
	x, depth := 6, 1+rng.IntN(2)
	if k.corner {
		x, depth = 0, 1+rng.IntN(3)
	}
	for ; len(k.inner) < room; x++ {
		for y := range depth {
			k.inner = append(k.inner, baduk.Pt(x, y))
		}
		if depth == 1 && (rng.IntN(2) == 0 && x != 0 || len(k.inner) > 4 && room > 8) {
			depth++
		} else if depth > 1 && rng.IntN(7-2*depth+1) == 0 {
			depth--
		}
	}
	outline := k.ring(k.inner, grid.Orthogonal)
	for _, p := range k.ring(k.inner, grid.AllAround) {
		if !slices.Contains(outline, p) && rng.IntN(2) == 0 {
			outline = append(outline, p)
		}
	}
	k.inner = append(k.inner, outline...)
	for _, p := range outline {
		if !onEdge(p) || rng.IntN(4) == 0 {
			k.put(p, defender)
		}
	}
	k.wallIn(rng)
	return k
}

// wallIn surrounds the inner points, with the odd cutting point and outside liberty.
func (k *sketch) wallIn(rng *rand.Rand) {
	attacker, touching := k.defender.Other(), k.ring(k.inner, grid.Orthogonal)
	for _, p := range k.ring(k.inner, grid.AllAround) {
		if slices.Contains(touching, p) && (!onEdge(p) || rng.IntN(6) == 0) {
			k.put(p, attacker)
		} else if !onEdge(p) && rng.IntN(2) == 0 {
			k.put(p, attacker)
		}
	}
	if gap := touching[rng.IntN(len(touching))]; !onEdge(gap) && rng.IntN(2) == 0 {
		k.put(gap, baduk.Empty)
		for _, p := range k.ring([]baduk.Point{gap}, grid.Orthogonal) {
			if !slices.Contains(k.inner, p) && !onEdge(p) {
				k.put(p, attacker)
			}
		}
	}
	// A lone stone of the wall gets a friend behind it, or the fight would be about the wall.
	fenced := slices.Concat(k.inner, touching)
	for _, p := range touching {
		behind := slices.DeleteFunc(grid.Adjacent(&k.board, p, grid.Orthogonal), func(q baduk.Point) bool {
			return slices.Contains(fenced, q) || onEdge(q)
		})
		if k.board.At(p) == attacker && len(k.board.Chain(p)) == 1 && len(behind) > 0 {
			k.put(behind[rng.IntN(len(behind))], attacker)
		}
	}
}

func (k *sketch) put(p baduk.Point, c baduk.Color) { _ = k.board.Set(p, c) } // ring yields only points of the board

func onEdge(p baduk.Point) bool {
	x, y := p.XY()
	return x == 0 || y == 0
}

// ring returns the points one step from some.
func (k *sketch) ring(points []baduk.Point, steps []grid.Step) []baduk.Point {
	return grid.Border(&k.board, points, steps)
}

// favour changes one inner point to a side's advantage, and reports whether it found
// a change that looks natural.
func (k *sketch) favour(rng *rand.Rand, side baduk.Color) bool {
	for _, i := range rng.Perm(len(k.inner)) {
		p := k.inner[i]
		was, now := k.board.At(p), side
		if was == side || was == baduk.Empty && onEdge(p) && rng.IntN(2) == 0 {
			continue
		}
		if was != baduk.Empty && rng.IntN(3) > 0 {
			now = baduk.Empty
		}
		k.put(p, now)
		if k.natural() {
			return true
		}
		k.put(p, was)
	}
	return false
}

const mostOnEdge = 4

// natural reports whether players might have left the position: it has no chain in
// atari, no solid block of four, and few stones on the first line.
func (k *sketch) natural() bool {
	edge := 0
	for p := range k.board.Points() {
		color := k.board.At(p)
		if color == baduk.Empty {
			continue
		}
		if onEdge(p) {
			edge++
		}
		x, y := p.XY()
		own := func(dx, dy int) bool { return k.board.At(baduk.Pt(x+dx, y+dy)) == color }
		block := own(1, 0) && own(0, 1) && own(1, 1)
		if block || len(grid.Liberties(&k.board, p)) < 2 {
			return false
		}
	}
	return edge <= mostOnEdge && len(k.target()) >= 4
}

// target returns the defender's stones, but for those that stand alone and may be given up.
func (k *sketch) target() []baduk.Point {
	return slices.DeleteFunc(slices.Clone(k.inner), func(p baduk.Point) bool {
		return k.board.At(p) != k.defender || len(k.board.Chain(p)) == 1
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
			left, bottom = min(left, x), min(bottom, y)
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
