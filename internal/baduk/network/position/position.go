// Package position is a game of Go as KataGo's networks see it. Once warm, it plays,
// takes back and describes positions without allocating.
//
// Start at [Position.Describe] in input.go, which lists the networks' inputs. They
// need ladders (ladder.go) and unconditional life (life.go), which are read on the
// board of board.go. The inputs are those of Wu, "Accelerating self-play learning in
// Go" (2019), in the seventh version, which KataGo's cpp/neuralnet/nninputs.cpp defines.
package position

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/baduk"
)

// Move is a point, counted by rows from the top left. The one after the last is a pass.
type Move int16

// MaxPoints is the number of points on the largest board.
const MaxPoints = baduk.MaxSize * baduk.MaxSize

// Position is a game with a side to move. Load one before any other use.
type Position struct {
	board
	width, height int
	points        []cell // by Move
	setup         baduk.Setup
	toMove        baduk.Color
	// pasts has the state before each of the board's changes, and then the present.
	pasts []past
	// used counts the stones ever put on each cell: only these can repeat a position.
	used [cells]int32

	planes [cells]uint32
	ladder ladder
	life   life
}

// past is what the moves up to some point amount to.
type past struct {
	situation   uint64 // the key that a superko rule compares
	stones      int32  // Black's less White's, on the first board or played since
	passes      int32  // in a row
	firstPasser baduk.Color
	// shown is how many of the moves the network may see: it has never been shown a
	// game that goes on after its end.
	shown int32
	ended bool
}

// whiteKey marks a situation in which White is to move.
const whiteKey = 0x9e3779b97f4a7c15

// Load copies a game, and gives the move to a side.
func (p *Position) Load(g *baduk.Game, toMove baduk.Color) {
	p.setup = g.Setup()
	p.width, p.height = p.setup.Board.Size()
	p.points, p.changes, p.taken, p.key, p.ko = p.points[:0], p.changes[:0], p.taken[:0], 0, 0
	p.ladder.board, p.ladder.longest = &p.board, p.width*p.height*3/2
	for at := range p.color {
		p.color[at], p.used[at] = wall, 0
	}
	var first past
	for point := range p.setup.Board.Points() {
		m := len(p.points)
		at, c := cell((m/p.width+1)*stride+m%p.width+1), p.setup.Board.At(point)
		p.points, p.color[at] = append(p.points, at), baduk.Empty
		if c != baduk.Empty {
			p.set(at, c)
			p.used[at]++
			first.stones += Sign(c)
		}
	}
	first.situation = p.situation(p.setup.First)
	p.pasts = append(p.pasts[:0], first)
	for _, m := range g.Moves() {
		p.toMove = m.Color
		p.Play(p.MoveAt(m.Point))
	}
	p.toMove = toMove
	if toMove != g.ToMove() {
		now := &p.pasts[len(p.pasts)-1]
		p.ko, now.passes, now.ended = 0, 0, false
	}
}

// Sign is 1 for Black, -1 for White and 0 for neither.
func Sign(c baduk.Color) int32 { return [...]int32{baduk.Black: 1, baduk.White: -1}[c] }

// ToMove returns the side to move.
func (p *Position) ToMove() baduk.Color { return p.toMove }

// Pass returns the move that passes, which is also the number of points.
func (p *Position) Pass() Move { return Move(len(p.points)) }

// Passes returns how many passes in a row led to the position.
func (p *Position) Passes() int { return int(p.now().passes) }

// MovesPlayed returns how many moves led to the position.
func (p *Position) MovesPlayed() int { return len(p.changes) }

// LastPoint returns where the opponent has just played, or a pass if it has not.
func (p *Position) LastPoint() baduk.Point {
	n := len(p.changes)
	if n == 0 || p.changes[n-1].at == 0 || p.changes[n-1].mover == p.toMove {
		return baduk.Pass
	}
	at := int(p.changes[n-1].at)
	return baduk.Pt(at%stride-1, p.height-at/stride)
}

// Board returns the stones.
func (p *Position) Board() baduk.Board {
	b := p.setup.Board
	for m, at := range p.points {
		_ = b.Set(p.Point(Move(m)), p.color[at]) // the point is on the board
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

func (p *Position) now() past { return p.pasts[len(p.pasts)-1] }

func (p *Position) situation(toMove baduk.Color) uint64 {
	if toMove == baduk.White && p.setup.Rules.Ko != baduk.PositionalSuperko {
		return p.key ^ whiteKey
	}
	return p.key
}

// Play makes a legal move.
func (p *Position) Play(m Move) {
	next, at := p.now(), cell(0)
	if n := len(p.changes); n > 0 && p.changes[n-1].mover == p.toMove {
		next.passes, next.ended = 0, false
	}
	if next.ended {
		next.shown = 1
	}
	if m == p.Pass() {
		next.passes, next.ended = next.passes+1, next.passes > 0 || p.passedHereBefore()
		next.firstPasser = cmp.Or(next.firstPasser, p.toMove)
	} else {
		at = p.points[m]
		next.passes, next.ended, next.stones = 0, false, next.stones+Sign(p.toMove)
	}
	p.play(at, p.toMove)
	p.used[at]++
	p.toMove = p.toMove.Other()
	next.situation, next.shown = p.situation(p.toMove), next.shown+1
	p.pasts = append(p.pasts, next)
}

// Undo takes back a move made by Play.
func (p *Position) Undo() {
	last := p.changes[len(p.changes)-1]
	p.undo()
	p.used[last.at]--
	p.toMove, p.pasts = last.mover, p.pasts[:len(p.pasts)-1]
}

// passedHereBefore reports whether a pass would close a cycle that no superko rule
// forbids. In the networks' games that ends the game.
func (p *Position) passedHereBefore() bool {
	same := func(c change) bool { return c.at == 0 && c.key == p.key && c.mover == p.toMove }
	return p.setup.Rules.Ko == baduk.SimpleKo && p.used[0] > 0 && slices.ContainsFunc(p.changes, same)
}

// check reports whether a stone may go on an empty cell, and if not, whether it is a
// ko rule that forbids it.
func (p *Position) check(at cell) (legal, ko bool) {
	superko := p.setup.Rules.Ko != baduk.SimpleKo
	if at == p.ko {
		return false, true
	}
	if p.beside(at, baduk.Empty) > 0 && (p.used[at] == 0 || !superko) {
		return true, false
	}
	suicide := p.play(at, p.toMove)
	after := p.situation(p.toMove.Other())
	p.undo()
	if suicide == 1 || suicide > 1 && !p.setup.Rules.Suicide {
		return false, false
	}
	ko = superko && slices.ContainsFunc(p.pasts, func(earlier past) bool { return earlier.situation == after })
	return !ko, ko
}

// Legal reports whether the side to move may make a move.
func (p *Position) Legal(m Move) bool {
	if m == p.Pass() {
		return true
	}
	if p.color[p.points[m]] != baduk.Empty {
		return false
	}
	legal, _ := p.check(p.points[m])
	return legal
}

// Safe reports whether a stone on an empty point is legal and is not in atari.
func (p *Position) Safe(m Move) bool {
	at := p.points[m]
	if !p.Legal(m) {
		return false
	}
	defer p.undo()
	return p.play(at, p.toMove) == 0 && p.liberties(at, 2) == 2
}

// bonus returns White's points beyond the board, with the button once somebody has taken it.
func (p *Position) bonus() float64 {
	if !p.setup.Rules.Button {
		return p.setup.Bonus()
	}
	return p.setup.Bonus() - float64(Sign(p.now().firstPasser))/2
}

// CountAllAlive returns the lead in area of the side to move, with no stone taken for dead.
func (p *Position) CountAllAlive() float64 {
	var lead int32
	for c := baduk.Black; c <= baduk.White; c++ {
		p.divide(c, false)
		if len(p.life.eyes) == 1 {
			continue
		}
		for _, at := range p.points {
			if p.color[at] == c || p.color[at] == baduk.Empty && !p.life.regions[p.life.label[at]].invaded {
				lead += Sign(c)
			}
		}
	}
	return float64(Sign(p.toMove)) * (float64(lead) - p.bonus())
}
