package gogame

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/game"
)

// Strengths implements [game.Game]. A network's policy is already a strong player's,
// so most levels do not search, and differ in how widely they draw from it.
func (Game) Strengths(s game.State) [game.Levels - 1]game.Strength {
	stones := s.(*state).game.Board()
	if width, height := stones.Size(); width*height <= smallArea {
		return smallLevels
	}
	return largeLevels
}

const (
	// smallArea is the most points of a board that has the levels of 9x9.
	smallArea = 11 * 11
	passNodes = 32
)

// The levels as set on 9x9 and on 19x19. In a long game a loose choice costs more, and a
// brief search gains less.
var (
	smallLevels = [game.Levels - 1]game.Strength{
		{Lines: 34, Temperature: 9, Locality: 3, PassNodes: passNodes},
		{Lines: 23, Temperature: 4.8, Locality: 3, PassNodes: passNodes},
		{Lines: 17, Temperature: 3.3, Locality: 2.4, PassNodes: passNodes},
		{Lines: 12, Temperature: 2.4, Locality: 2, PassNodes: passNodes},
		{Lines: 9, Temperature: 1.55, Locality: 1.2, PassNodes: passNodes},
		{Lines: 6, Temperature: 1, Locality: 0.5, PassNodes: passNodes},
		{Lines: 3, Temperature: 0.35, PassNodes: passNodes},
		{Nodes: 10, PassNodes: passNodes},
		{Nodes: 64},
	}
	largeLevels = [game.Levels - 1]game.Strength{
		{Lines: 34, Temperature: 9, Locality: 3, PassNodes: passNodes},
		{Lines: 25, Temperature: 5.4, Locality: 3, PassNodes: passNodes},
		{Lines: 20, Temperature: 3.9, Locality: 2.7, PassNodes: passNodes},
		{Lines: 15, Temperature: 3, Locality: 2.3, PassNodes: passNodes},
		{Lines: 11, Temperature: 2.2, Locality: 1.8, PassNodes: passNodes},
		{Lines: 8, Temperature: 1.5, Locality: 1.1, PassNodes: passNodes},
		{Lines: 6, Temperature: 0.9, Locality: 0.4, PassNodes: passNodes},
		{Nodes: 10, PassNodes: passNodes},
		{Nodes: 64},
	}
)

const (
	// Until one point in openingShare holds a stone, a person plays on the first
	// line only in a fight, and on the second only near other stones.
	openingShare = 3
	// nearby is how many steps away a stone is near.
	nearby = 2
	// smallBoard is the widest board that is all edge.
	smallBoard = 6
)

// PlausibleMoves implements [game.MoveFilter]. Nobody considers filling an eye, or the edge in
// the opening. Nobody is tempted to pass, to enter atari or to fill territory.
func (s *state) PlausibleMoves() (considered, tempting []string) {
	stones := s.game.Board()
	b := board.New(&stones)
	territory := s.count().Territory
	opening := isOpening(&stones)
	for _, p := range b.Points() {
		if s.game.Check(baduk.Move{Color: s.toMove, Point: p}) != nil || b.IsEye(p, s.toMove) {
			continue
		}
		if !b.Try(p, s.toMove) {
			continue // a suicide, which the rules may allow
		}
		selfAtari := len(b.Captured()) == 0 && b.Liberties(p, 2) < 2
		b.Undo()

		line := grid.Line(&stones, p)
		inEyeSpace := len(b.Chain(p)) <= eyeSpace
		idleEdge := line == 1 && !inEyeSpace && !inFight(b, p, s.toMove)
		if opening && (idleEdge || line == 2 && isLonely(b, p)) {
			continue
		}
		considered = append(considered, p.String())

		settled := territory.At(p) != baduk.Empty && (!opening || inEyeSpace)
		contact := b.CountNeighbours(p, s.toMove.Other()) > 0
		if !selfAtari && !settled && (!idleEdge || contact) {
			tempting = append(tempting, p.String())
		}
	}
	return append(considered, game.Pass), tempting
}

func isOpening(b *baduk.Board) bool {
	stones := 0
	for p := range b.Points() {
		if b.At(p) != baduk.Empty {
			stones++
		}
	}
	width, height := b.Size()
	return stones*openingShare < width*height && min(width, height) > smallBoard
}

// isLonely reports whether no stone is near p.
func isLonely(b *board.Board, p baduk.Point) bool {
	return !slices.ContainsFunc(b.Points(), func(q baduk.Point) bool {
		return b.At(q) != baduk.Empty && grid.Distance(p, q) <= nearby
	})
}

// inFight reports whether a stone on p would capture, give atari or run from one.
func inFight(b *board.Board, p baduk.Point, mover baduk.Color) bool {
	for _, n := range grid.Neighbours(p) {
		if b.At(n) == mover && b.Liberties(n, 2) == 1 || b.At(n) == mover.Other() && b.Liberties(n, 3) <= 2 {
			return true
		}
	}
	return false
}

// eyeSpace is the largest enclosed region whose shape decides life and death.
const eyeSpace = 7
