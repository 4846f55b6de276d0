package amateur

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// What a trait adds to a move's log-odds, beyond the masters' policy. The numbers are a
// conditional logit's, fitted to 905 moves of kyu players, less the traits that made no clear difference.
const (
	nearLastMove  = 0.7 // for each unit of -log(distance)
	nearOwnMove   = 0.3 // likewise
	solidAppeal   = 0.35
	atariAppeal   = 0.65
	captureAppeal = 0.9
	rescueAppeal  = 1.05
	centreAppeal  = -0.2 // above the fourth line
)

// player is somebody of a style, looking at a position.
type player struct {
	Style
	seed   uint64
	side   baduk.Color
	stones baduk.Board
	board  *board.Board
	// last is the opponent's move, and own the one before it. Either may be a pass.
	last, own  baduk.Point
	moveNumber int
}

func newPlayer(g *baduk.Game, side baduk.Color, style Style, seed uint64) *player {
	moves := g.Moves()
	ago := func(n int) baduk.Point {
		if n > len(moves) {
			return baduk.Pass
		}
		return moves[len(moves)-n].Point
	}
	stones := g.Board()
	return &player{
		Style:      style.towards(openingStyle, openingShare(&stones)),
		seed:       seed,
		side:       side,
		stones:     stones,
		board:      board.New(&stones),
		last:       ago(1),
		own:        ago(2),
		moveNumber: len(moves),
	}
}

// move is what a player sees of a move at a glance.
type move struct {
	point baduk.Point
	line  int
	// contact and solid say that it touches an opposing stone, and one of its own.
	contact, solid bool
	// atari says that it gives one without entering one.
	atari, selfAtari  bool
	fillsEye, suicide bool
	// captured counts the stones that it takes, and saved those that it brings out of atari.
	captured, saved int
	// liberties are those of its chain, counted up to three.
	liberties int
}

func (p *player) describe(point baduk.Point) move {
	b := p.board
	m := move{
		point:    point,
		line:     grid.Line(&p.stones, point),
		contact:  b.CountNeighbours(point, p.side.Other()) > 0,
		solid:    b.CountNeighbours(point, p.side) > 0,
		fillsEye: b.IsEye(point, p.side),
	}
	endangered := p.longestInAtari(point, p.side)

	m.suicide = b.Play(point, p.side) > 0
	defer b.Undo()
	if m.suicide {
		return m
	}
	m.captured = len(b.Captured())
	m.liberties = b.Liberties(point, 3)
	m.selfAtari = m.liberties == 1 && m.captured == 0
	if m.liberties > 1 {
		m.saved = endangered
		m.atari = p.longestInAtari(point, p.side.Other()) > 0
	}
	return m
}

// longestInAtari returns the size of a colour's largest chain in atari beside a point, or 0.
func (p *player) longestInAtari(point baduk.Point, c baduk.Color) (size int) {
	for _, n := range grid.Neighbours(point) {
		if p.board.At(n) == c && p.board.Liberties(n, 2) == 1 {
			chain, _ := p.board.Found()
			size = max(size, len(chain))
		}
	}
	return size
}

// appeal returns how much more a kyu player likes a move than a master does, in log-odds.
func (p *player) appeal(m move) float64 {
	const highestSideLine = 4
	total := -nearLastMove*math.Log(Distance(m.point, p.last)) - nearOwnMove*math.Log(Distance(m.point, p.own))
	add := func(has bool, appeal float64) {
		if has {
			total += appeal
		}
	}
	add(m.solid, solidAppeal)
	add(m.atari, atariAppeal)
	add(m.captured > 0, captureAppeal)
	add(m.saved > 0, rescueAppeal)
	add(m.line > highestSideLine, centreAppeal)
	return total
}

// Distance is Euclidean and at least 1, which it also is from a pass.
func Distance(p, q baduk.Point) float64 {
	if p == baduk.Pass || q == baduk.Pass {
		return 1
	}
	px, py := p.XY()
	qx, qy := q.XY()
	return max(math.Hypot(float64(px-qx), float64(py-qy)), 1)
}
