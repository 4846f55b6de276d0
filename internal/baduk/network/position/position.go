// Package position is a game of Go as KataGo's networks see it. Once warm, it plays,
// takes back and describes positions without allocating.
//
// This file has the game, on a [board.Board]. [Position.Describe] in input.go lists the
// networks' inputs, features.go fills in their planes, and count.go scores by ownership.
// The inputs are those of Wu, "Accelerating self-play learning in Go" (2019), in the
// seventh version, which KataGo's cpp/neuralnet/nninputs.cpp defines.
package position

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// Move is a point, counted by rows from the top left. The one after the last is a pass.
type Move int16

// MaxPoints is the number of points on the largest board.
const MaxPoints = baduk.MaxSize * baduk.MaxSize

// cell is a point of a position's board, which is the game's upside down: KataGo counts rows
// from the top, and the order in which a ladder's moves are tried can change the answer.
type cell = baduk.Point

// Position is a game with a side to move. Load one before any other use.
type Position struct {
	board         board.Board
	width, height int
	cells         []cell // by Move
	setup         baduk.Setup
	toMove        baduk.Color
	// states has the state before each move, and then the present one.
	states []state
	// timesPlayed counts the stones ever put on each cell: only these can repeat a position.
	timesPlayed [grid.Cells]int32

	planes  [grid.Cells]uint32
	ladders board.LadderReader
	life    board.Life
}

// state is what the moves up to some point amount to.
type state struct {
	situation   uint64 // the key that a superko rule compares
	stones      int32  // Black's less White's, on the board or captured
	passes      int32  // in a row
	firstPasser baduk.Color
	tookButton  bool // the first of the passes in a row did
	closedCycle bool // the last of them did
}

// endingPasses returns how many of the passes in a row count towards the end of the game. In
// the games of a network that knows of the button, the pass that takes it does not.
func (s state) endingPasses(view View) int32 {
	if s.tookButton && view.AllInputs {
		return s.passes - 1
	}
	return s.passes
}

// forgetPasses begins a new count of the passes in a row.
func (s *state) forgetPasses() {
	s.passes = 0
	s.tookButton = false
	s.closedCycle = false
}

// whiteKey marks a situation in which White is to move.
const whiteKey = 0x9e3779b97f4a7c15

// Load copies a game, and gives the move to a side.
func (p *Position) Load(g *baduk.Game, toMove baduk.Color) {
	p.setup = g.Setup()
	p.width, p.height = p.setup.Board.Size()
	p.board.Reset(p.width, p.height)
	p.cells = p.cells[:0]
	clear(p.timesPlayed[:])

	first := state{stones: int32(p.setup.Prisoners[baduk.White] - p.setup.Prisoners[baduk.Black])}
	for point := range p.setup.Board.Points() {
		at := p.flip(point)
		p.cells = append(p.cells, at)
		if c := p.setup.Board.At(point); c != baduk.Empty {
			p.board.Set(at, c)
			p.timesPlayed[at]++
			first.stones += Sign(c)
		}
	}
	first.situation = p.situation(p.setup.First)
	p.states = append(p.states[:0], first)

	for _, m := range g.Moves() {
		p.toMove = m.Color
		p.Play(p.MoveAt(m.Point))
	}
	p.toMove = toMove
	if toMove != g.ToMove() {
		p.board.Ko = baduk.Pass
		p.states[len(p.states)-1].forgetPasses()
	}
}

// flip converts a point of the game to a cell, or back.
func (p *Position) flip(point baduk.Point) baduk.Point {
	return grid.MirrorY.Point(point, p.width, p.height)
}

// Sign is 1 for Black, -1 for White and 0 for neither.
func Sign(c baduk.Color) int32 { return [...]int32{baduk.Black: 1, baduk.White: -1}[c] }

// ToMove returns the side to move.
func (p *Position) ToMove() baduk.Color { return p.toMove }

// Pass returns the move that passes, which is also the number of points.
func (p *Position) Pass() Move { return Move(len(p.cells)) }

// Passes returns how many passes in a row led to the position.
func (p *Position) Passes() int { return int(p.state().passes) }

// MovesPlayed returns how many moves led to the position.
func (p *Position) MovesPlayed() int { return len(p.board.History()) }

// LastPoint returns where the opponent has just played, or a pass if it has not.
func (p *Position) LastPoint() baduk.Point {
	last := p.lastMove()
	if last.Point == baduk.Pass || last.Color == p.toMove {
		return baduk.Pass
	}
	return p.flip(last.Point)
}

// lastMove returns the latest move with its cell, or the zero move if there is none.
func (p *Position) lastMove() baduk.Move {
	history := p.board.History()
	if len(history) == 0 {
		return baduk.Move{}
	}
	return history[len(history)-1].Move
}

// Board returns the stones.
func (p *Position) Board() baduk.Board {
	b := p.setup.Board
	for m, at := range p.cells {
		_ = b.Set(p.Point(Move(m)), p.board.At(at)) // the point is on the board
	}
	return b
}

// MoveAt returns the move on a point of the board, or the pass.
func (p *Position) MoveAt(point baduk.Point) Move {
	if point == baduk.Pass {
		return p.Pass()
	}
	x, y := point.XY()
	return Move((p.height-1-y)*p.width + x)
}

// Point is the inverse of MoveAt.
func (p *Position) Point(m Move) baduk.Point {
	if m == p.Pass() {
		return baduk.Pass
	}
	return baduk.Pt(int(m)%p.width, p.height-1-int(m)/p.width)
}

func (p *Position) state() state { return p.states[len(p.states)-1] }

func (p *Position) situation(toMove baduk.Color) uint64 {
	if toMove == baduk.White && p.setup.Rules.Ko != baduk.PositionalSuperko {
		return p.board.Key() ^ whiteKey
	}
	return p.board.Key()
}

// Play makes a legal move.
func (p *Position) Play(m Move) {
	next := p.state()
	if p.lastMove().Color == p.toMove {
		next.forgetPasses()
	}

	at := baduk.Pass
	if m == p.Pass() {
		next.closedCycle = p.passedHereBefore()
		next.tookButton = next.tookButton || p.hasButton()
		next.passes++
		next.firstPasser = cmp.Or(next.firstPasser, p.toMove)
	} else {
		at = p.cells[m]
		next.forgetPasses()
		next.stones += Sign(p.toMove)
	}

	p.board.Play(at, p.toMove)
	p.timesPlayed[at]++
	p.toMove = p.toMove.Other()
	next.situation = p.situation(p.toMove)
	p.states = append(p.states, next)
}

// Undo takes back a move made by Play.
func (p *Position) Undo() {
	last := p.lastMove()
	p.board.Undo()
	p.timesPlayed[last.Point]--
	p.toMove = last.Color
	p.states = p.states[:len(p.states)-1]
}

// passedHereBefore reports whether a pass would close a cycle that no superko rule
// forbids. In the networks' games that ends the game.
func (p *Position) passedHereBefore() bool {
	if p.setup.Rules.Ko != baduk.SimpleKo || p.timesPlayed[baduk.Pass] == 0 {
		return false
	}
	return slices.ContainsFunc(p.board.History(), func(turn board.Turn) bool {
		return turn.Point == baduk.Pass && turn.Color == p.toMove && turn.KeyBefore == p.board.Key()
	})
}

// check reports whether a stone may go on an empty cell, and if not, whether it is a
// ko rule that forbids it.
func (p *Position) check(at cell) (legal, ko bool) {
	if at == p.board.Ko {
		return false, true
	}
	superko := p.setup.Rules.Ko != baduk.SimpleKo
	mayRepeat := superko && p.timesPlayed[at] > 0
	if !mayRepeat && p.board.CountNeighbours(at, baduk.Empty) > 0 {
		return true, false
	}

	suicide := p.board.Play(at, p.toMove)
	after := p.situation(p.toMove.Other())
	p.board.Undo()
	if suicide == 1 || suicide > 1 && !p.setup.Rules.Suicide {
		return false, false
	}
	ko = superko && slices.ContainsFunc(p.states, func(earlier state) bool { return earlier.situation == after })
	return !ko, ko
}

// Legal reports whether the side to move may make a move.
func (p *Position) Legal(m Move) bool {
	if m == p.Pass() {
		return true
	}
	if p.board.At(p.cells[m]) != baduk.Empty {
		return false
	}
	legal, _ := p.check(p.cells[m])
	return legal
}

// Safe reports whether a stone on an empty point is legal and is not in atari.
func (p *Position) Safe(m Move) bool {
	at := p.cells[m]
	if !p.Legal(m) {
		return false
	}
	defer p.board.Undo()
	return p.board.Play(at, p.toMove) == 0 && p.board.Liberties(at, 2) == 2
}

// hasButton reports whether there is a button that nobody has taken.
func (p *Position) hasButton() bool {
	return p.setup.Rules.Button && p.state().firstPasser == baduk.Empty
}

// bonus returns White's points beyond the board, with the button once somebody has taken it.
func (p *Position) bonus() float64 {
	if !p.setup.Rules.Button {
		return p.setup.Bonus()
	}
	return p.setup.Bonus() - float64(Sign(p.state().firstPasser))/2
}

// CountAllAlive returns the lead in area of the side to move, with no stone taken for dead.
func (p *Position) CountAllAlive() float64 {
	var lead int32
	for c := baduk.Black; c <= baduk.White; c++ {
		p.life.Find(&p.board, c, false)
		for _, at := range p.cells {
			if p.board.At(at) == c || p.life.Surrounded(at) {
				lead += Sign(c)
			}
		}
	}
	return float64(Sign(p.toMove)) * (float64(lead) - p.bonus())
}
