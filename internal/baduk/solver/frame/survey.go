package frame

import (
	"maps"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
)

// points is a set of points.
type points map[baduk.Point]bool

func setOf(list []baduk.Point) points {
	s := points{}
	s.add(list...)
	return s
}

func (s points) add(list ...baduk.Point) {
	for _, p := range list {
		s[p] = true
	}
}

func (s points) sorted() []baduk.Point { return slices.Sorted(maps.Keys(s)) }

// count returns how many of a list are in s.
func (s points) count(list []baduk.Point) (n int) {
	for _, p := range list {
		if s[p] {
			n++
		}
	}
	return n
}

type chain struct {
	color             baduk.Color
	stones, liberties []baduk.Point
	exposure          int  // liberties in the open
	immortal          bool // alive even if its owner always passes
}

// survey is what can be said of a board before a target is chosen.
type survey struct {
	board  baduk.Board
	chains []*chain
	at     map[baduk.Point]*chain
	open   points // the wide empty part of the board
}

// minOpen is how many empty 3x3 squares, each a step from the next, make open space.
const minOpen = 6

func newSurvey(board baduk.Board) *survey {
	s := &survey{board: board, at: map[baduk.Point]*chain{}, open: points{}}
	around := slices.Concat(fight.Steps, fight.Corners)
	for _, area := range s.areas(func(p baduk.Point) bool {
		return s.empty(p) && s.line(p) > 1 && !slices.ContainsFunc(s.offsets(p, around), s.occupied)
	}) {
		for _, p := range area {
			if len(area) >= minOpen {
				s.open.add(append(s.offsets(p, around), p)...)
			}
		}
	}
	for p := range board.Points() {
		if s.empty(p) || s.at[p] != nil {
			continue
		}
		c := &chain{color: board.At(p), stones: board.Chain(p)}
		c.liberties = slices.DeleteFunc(s.border(c.stones), s.occupied)
		c.exposure = s.open.count(c.liberties)
		s.chains = append(s.chains, c)
		for _, stone := range c.stones {
			s.at[stone] = c
		}
	}
	s.findImmortal(baduk.Black)
	s.findImmortal(baduk.White)
	return s
}

func (s *survey) empty(p baduk.Point) bool    { return s.board.At(p) == baduk.Empty }
func (s *survey) occupied(p baduk.Point) bool { return !s.empty(p) }

// line returns 1 for a point on the edge, 2 for one beside it, and so on.
func (s *survey) line(p baduk.Point) int {
	x, y := p.XY()
	width, height := s.board.Size()
	return min(x+1, y+1, width-x, height-y)
}

func (s *survey) offsets(p baduk.Point, by [][2]int) []baduk.Point {
	list := make([]baduk.Point, 0, len(by)+1)
	for _, offset := range by {
		if q, onBoard := fight.Offset(&s.board, p, offset); onBoard {
			list = append(list, q)
		}
	}
	return list
}

func (s *survey) neighbours(p baduk.Point) []baduk.Point { return s.offsets(p, fight.Steps) }

// border returns the points beside a list that are not in it.
func (s *survey) border(list []baduk.Point) (border []baduk.Point) {
	seen := setOf(list)
	for _, p := range list {
		for _, q := range s.neighbours(p) {
			if !seen[q] {
				seen[q], border = true, append(border, q)
			}
		}
	}
	return border
}

// chainsAt returns the chains that hold any of some points, once each.
func (s *survey) chainsAt(list []baduk.Point) (chains []*chain) {
	for _, p := range list {
		if c := s.at[p]; c != nil && !slices.Contains(chains, c) {
			chains = append(chains, c)
		}
	}
	return chains
}

// areas returns the connected parts of the points that pass a test.
func (s *survey) areas(test func(baduk.Point) bool) (areas [][]baduk.Point) {
	left := points{}
	for p := range s.board.Points() {
		left[p] = test(p)
	}
	for p := range s.board.Points() {
		if !left[p] {
			continue
		}
		left[p] = false
		area := []baduk.Point{p}
		for i := 0; i < len(area); i++ {
			for _, q := range s.neighbours(area[i]) {
				if left[q] {
					left[q], area = false, append(area, q)
				}
			}
		}
		areas = append(areas, area)
	}
	return areas
}

// distances returns the steps from some stones to each empty point within a limit,
// through empty points.
func (s *survey) distances(stones []baduk.Point, limit int) map[baduk.Point]int {
	steps := map[baduk.Point]int{}
	for n := 1; n <= limit; n++ {
		stones = slices.DeleteFunc(s.border(stones), func(p baduk.Point) bool { return s.occupied(p) || steps[p] > 0 })
		for _, p := range stones {
			steps[p] = n
		}
	}
	return steps
}

// findImmortal marks the chains of one colour that pass Benson's test.
func (s *survey) findImmortal(color baduk.Color) {
	type region struct{ walls, vitalTo []*chain }
	var regions []region
	for _, area := range s.areas(func(p baduk.Point) bool { return s.board.At(p) != color }) {
		r := region{walls: s.chainsAt(s.border(area))}
		empty := setOf(slices.DeleteFunc(area, s.occupied))
		for _, c := range r.walls {
			c.immortal = true
			if empty.count(c.liberties) == len(empty) {
				r.vitalTo = append(r.vitalTo, c)
			}
		}
		regions = append(regions, r)
	}
	for before := -1; before != len(regions); {
		before = len(regions)
		eyes := map[*chain]int{}
		for _, r := range regions {
			for _, c := range r.vitalTo {
				eyes[c]++
			}
		}
		for _, c := range s.chains {
			c.immortal = c.immortal && (c.color != color || eyes[c] >= 2)
		}
		regions = slices.DeleteFunc(regions, func(r region) bool {
			return slices.ContainsFunc(r.walls, func(c *chain) bool { return !c.immortal })
		})
	}
}

func stonesOf(chains []*chain) (stones []baduk.Point) {
	for _, c := range chains {
		stones = append(stones, c.stones...)
	}
	return stones
}
