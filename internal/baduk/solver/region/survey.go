package region

import (
	"maps"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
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

func (s points) remove(list ...baduk.Point) {
	for _, p := range list {
		delete(s, p)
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
	openLiberties     int  // liberties in the open
	passAlive         bool // by Benson's algorithm
}

// survey is what can be said of a board before a target is chosen.
type survey struct {
	board   baduk.Board
	flooder *board.Board // the same stones
	chains  []*chain
	at      map[baduk.Point]*chain
	open    points // the wide empty part of the board
}

// minOpen is how many empty 3x3 squares, each a step from the next, make open space.
const minOpen = 6

func newSurvey(stones baduk.Board) *survey {
	s := &survey{board: stones, flooder: board.New(&stones), at: map[baduk.Point]*chain{}, open: points{}}
	centresEmptySquare := func(p baduk.Point) bool {
		around := grid.Adjacent(&s.board, p, grid.AllAround)
		return s.empty(p) && s.line(p) > 1 && !slices.ContainsFunc(around, s.occupied)
	}
	for _, area := range s.areas(centresEmptySquare) {
		if len(area) >= minOpen {
			s.open.add(area...)
			s.open.add(grid.Border(&s.board, area, grid.AllAround)...)
		}
	}

	for p := range stones.Points() {
		if s.empty(p) || s.at[p] != nil {
			continue
		}
		c := &chain{color: stones.At(p), stones: stones.Chain(p), liberties: grid.Liberties(&stones, p)}
		c.openLiberties = s.open.count(c.liberties)
		s.chains = append(s.chains, c)
		for _, stone := range c.stones {
			s.at[stone] = c
		}
	}

	var life board.Life
	for color := baduk.Black; color <= baduk.White; color++ {
		life.Find(s.flooder, color, false)
		for _, c := range s.chains {
			c.passAlive = c.passAlive || life.Alive(c.stones[0])
		}
	}
	return s
}

func (s *survey) empty(p baduk.Point) bool    { return s.board.At(p) == baduk.Empty }
func (s *survey) occupied(p baduk.Point) bool { return !s.empty(p) }

// line returns 1 for a point on the edge, 2 for one beside it, and so on.
func (s *survey) line(p baduk.Point) int { return grid.Line(&s.board, p) }

func (s *survey) neighbours(p baduk.Point) []baduk.Point {
	return grid.Adjacent(&s.board, p, grid.Orthogonal)
}

// border returns the points beside a list that are not in it.
func (s *survey) border(list []baduk.Point) []baduk.Point {
	return grid.Border(&s.board, list, grid.Orthogonal)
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
func (s *survey) areas(test func(baduk.Point) bool) [][]baduk.Point {
	return s.flooder.Components(test)
}

// distances returns the steps from some stones to each empty point within a limit,
// through empty points.
func (s *survey) distances(stones []baduk.Point, limit int) map[baduk.Point]int {
	steps := map[baduk.Point]int{}
	for n := 1; n <= limit; n++ {
		stones = slices.DeleteFunc(s.border(stones), func(p baduk.Point) bool {
			return s.occupied(p) || steps[p] > 0
		})
		for _, p := range stones {
			steps[p] = n
		}
	}
	return steps
}

func stonesOf(chains []*chain) (stones []baduk.Point) {
	for _, c := range chains {
		stones = append(stones, c.stones...)
	}
	return stones
}
