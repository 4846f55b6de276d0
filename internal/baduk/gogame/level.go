package gogame

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/playout"
	"github.com/kishi/kishi/internal/game"
)

// Strengths implements [game.Game]. A network's policy is already a strong player's,
// so most levels only glance, and differ in how widely they draw from it.
func (Game) Strengths(s game.State) [game.Levels - 1]game.Strength {
	board := s.(*state).game.Board()
	if width, height := board.Size(); width*height <= smallArea {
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
		{Lines: 34, Doubt: 9, Myopia: 3, PassNodes: passNodes},
		{Lines: 23, Doubt: 4.8, Myopia: 3, PassNodes: passNodes},
		{Lines: 17, Doubt: 3.3, Myopia: 2.4, PassNodes: passNodes},
		{Lines: 12, Doubt: 2.4, Myopia: 2, PassNodes: passNodes},
		{Lines: 9, Doubt: 1.55, Myopia: 1.2, PassNodes: passNodes},
		{Lines: 6, Doubt: 1, Myopia: 0.5, PassNodes: passNodes},
		{Lines: 3, Doubt: 0.35, PassNodes: passNodes},
		{Nodes: 10, PassNodes: passNodes},
		{Nodes: 64},
	}
	largeLevels = [game.Levels - 1]game.Strength{
		{Lines: 34, Doubt: 9, Myopia: 3, PassNodes: passNodes},
		{Lines: 25, Doubt: 5.4, Myopia: 3, PassNodes: passNodes},
		{Lines: 20, Doubt: 3.9, Myopia: 2.7, PassNodes: passNodes},
		{Lines: 15, Doubt: 3, Myopia: 2.3, PassNodes: passNodes},
		{Lines: 11, Doubt: 2.2, Myopia: 1.8, PassNodes: passNodes},
		{Lines: 8, Doubt: 1.5, Myopia: 1.1, PassNodes: passNodes},
		{Lines: 6, Doubt: 0.9, Myopia: 0.4, PassNodes: passNodes},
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
	var b playout.Board
	b.Load(s.game, s.toMove)
	board, territory := s.game.Board(), s.count().Territory
	width, height := board.Size()
	opening := (b.Area()-len(b.Empties()))*openingShare < b.Area() && min(width, height) > smallBoard
	regions := smallRegions(&board)
	for p := range board.Points() {
		at := b.From(p)
		if board.At(p) != baduk.Empty || !b.Legal(at) || b.IsEye(at) {
			continue
		}
		edge := b.Line(at) == 1 && !inFight(&board, p, s.toMove) && !regions[p]
		if opening && (edge || b.Line(at) == 2 && b.Lonely(at, nearby)) {
			continue
		}
		considered = append(considered, p.String())
		settled := territory.At(p) != baduk.Empty && (!opening || regions[p])
		if b.Safe(at) && !settled && !(edge && !touches(&board, p, s.toMove.Other())) {
			tempting = append(tempting, p.String())
		}
	}
	return append(considered, game.Pass), tempting
}

// neighbours lists the points of a board beside p.
func neighbours(board *baduk.Board, p baduk.Point) (beside []baduk.Point) {
	width, height := board.Size()
	x, y := p.XY()
	for _, q := range [][2]int{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
		if q[0] >= 0 && q[0] < width && q[1] >= 0 && q[1] < height {
			beside = append(beside, baduk.Pt(q[0], q[1]))
		}
	}
	return beside
}

// touches reports whether a stone of colour c is beside p.
func touches(board *baduk.Board, p baduk.Point, c baduk.Color) bool {
	for _, q := range neighbours(board, p) {
		if board.At(q) == c {
			return true
		}
	}
	return false
}

// inFight reports whether a stone on p would capture, give atari or run from one.
func inFight(board *baduk.Board, p baduk.Point, mover baduk.Color) bool {
	for _, q := range neighbours(board, p) {
		if board.At(q) == baduk.Empty {
			continue
		}
		liberties := map[baduk.Point]bool{}
		for _, stone := range board.Chain(q) {
			for _, r := range neighbours(board, stone) {
				if board.At(r) == baduk.Empty {
					liberties[r] = true
				}
			}
		}
		if len(liberties) == 1 || len(liberties) == 2 && board.At(q) != mover {
			return true
		}
	}
	return false
}

// eyeSpace is the largest enclosed region whose shape decides life and death.
const eyeSpace = 7

// smallRegions returns the empty points that lie in regions of at most eyeSpace.
func smallRegions(board *baduk.Board) map[baduk.Point]bool {
	small := map[baduk.Point]bool{}
	for p := range board.Points() {
		if _, seen := small[p]; seen || board.At(p) != baduk.Empty {
			continue
		}
		region := []baduk.Point{p}
		small[p] = false
		for i := 0; i < len(region); i++ {
			for _, q := range neighbours(board, region[i]) {
				if _, seen := small[q]; !seen && board.At(q) == baduk.Empty {
					small[q], region = false, append(region, q)
				}
			}
		}
		for _, q := range region {
			small[q] = len(region) <= eyeSpace
		}
	}
	return small
}
