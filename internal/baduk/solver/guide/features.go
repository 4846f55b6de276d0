// Package guide is the two small learned networks that tell the proof search where to look first. They
// order moves and estimate effort; no proof depends on them. The quick one sees each move's surroundings,
// and serves every position. The deep one also passes messages between neighbouring points and chains, and
// serves the positions that take work. KataGo's policy costs hundreds of nodes a position, and knows no goal.
//
// features.go describes a move as a list of numbers, and graph.go adds what the deep network needs.
// network.go turns the lists of a position into an [Output], and train.go fits the weights to solved positions.
package guide

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// What a point near a move can be. A chain's kind is followed by one for each
// further liberty that is told apart.
const (
	offBoard = iota
	openPoint
	exitPoint
	farPoint
	fillablePoint
	falsePoint
	eyePoint
	wallStone
	friendStone
	targetStone
	spareStone = targetStone + 4
	innerStone = spareStone + 3
	kinds      = innerStone + 3
)

// window is the 5x5 square around a move, without its corners.
var window = func() (offsets [windowSize]grid.Step) {
	n := 0
	for y := -2; y <= 2; y++ {
		for x := -2; x <= 2; x++ {
			if x*x+y*y < 8 {
				offsets[n] = grid.Step{X: x, Y: y}
				n++
			}
		}
	}
	return offsets
}()

// The features, in groups of which one member is active.
const (
	windowSize = 21

	chainFeatures     = windowSize * kinds      // the move's chain: 5 counts of liberties by 4 sizes
	captureFeatures   = chainFeatures + 5*4     // 0 to 4 stones, a ko, a retaken ko
	changeFeatures    = captureFeatures + 7     // the change in possible eye cells, from -6 to 2
	piecesFeatures    = changeFeatures + 9      // after it: 0 to 3 separate eye spaces by 0 to 7 cells
	passFeature       = piecesFeatures + 4*8    // alone in place of all those above
	roomFeatures      = passFeature + 1         // from here on, of the position: 0 to 15 possible eye cells
	objectiveFeatures = roomFeatures + 16       // the objective, by whether there is a ko
	libertyFeatures   = objectiveFeatures + 2*4 // 0 to 7 liberties of the target
	exitFeatures      = libertyFeatures + 8     // steps to get out: 1, 2, 3, or more
	aimFeatures       = exitFeatures + 4        // the aim, or a race against 2 to 5 liberties
	reachFeatures     = aimFeatures + 8         // of a move again: see Extractor.reach
	nodeFeatures      = reachFeatures + 8       // of the other nodes of the graph: their kinds,
	sizeFeatures      = nodeFeatures + kinds    // 1 to 8 points,
	breathFeatures    = sizeFeatures + 8        // and 0 to 7 liberties
	featureCount      = breathFeatures + 8

	perMove     = windowSize + 5
	perPosition = 5
)

// Features describes a position and its moves.
type Features struct {
	turn     localboard.Side
	position [perPosition]uint16
	moves    [][perMove]uint16 // a pass has passFeature first, and nothing else
	graph    *graph            // nil unless the deep network is to be asked
}

// Extractor describes the positions of one local board. It is not safe for concurrent use.
type Extractor struct {
	local *localboard.Board
	// around indexes kinds: by cell, then past the cells by a kind that never changes.
	around [localboard.MaxCells][windowSize]uint8
	kinds  [256]uint8
	buffer [localboard.MaxMoves][perMove]uint16
	graph  graph
}

// NewExtractor returns one for a local board.
func NewExtractor(lb *localboard.Board) *Extractor {
	r := &Extractor{local: lb}
	for kind := range uint8(kinds) {
		r.kinds[localboard.MaxCells+kind] = kind
	}
	board := &lb.Layout.Board
	for c := range localboard.Cell(lb.All.Len()) {
		for i, offset := range window {
			p, onBoard := grid.Offset(board, lb.Point(c), offset)
			index := uint8(lb.Cell(p))
			switch {
			case index != localboard.MaxCells:
			case !onBoard:
				index += offBoard
			case board.At(p) == baduk.Empty:
				index += openPoint
			case board.At(p) == lb.Colors[localboard.Defender]:
				index += friendStone
			default:
				index += wallStone
			}
			r.around[c][i] = index
		}
	}
	return r
}

// Extract describes p and its moves, for the network of a depth. The result holds until the next call.
func (r *Extractor) Extract(p *localboard.Position, moves []localboard.Move, depth Depth) Features {
	lb := r.local
	space := lb.Space(p)
	r.classify(p, space)
	f := Features{turn: p.Turn, moves: r.buffer[:len(moves)]}

	target := lb.Flood(p.Target, p.Stones[localboard.Defender])
	empty := lb.Empty(p)
	objective := 2 * kindOfTerms(p.Terms)
	if p.Ko != localboard.Pass {
		objective++
	}
	steps := 0
	for reach := target; steps < 3; steps++ {
		reach = lb.Flood(reach|lb.Adjacent(reach)&empty, p.Stones[localboard.Defender])
		if reach&lb.Finish != 0 {
			break
		}
	}
	aim := int(lb.Layout.Aim)
	preyLiberties := lb.Adjacent(lb.Flood(lb.Prey, p.Stones[localboard.Attacker])) & empty
	if preyLiberties.Len() > 1 {
		aim = int(localboard.Flight) + min(preyLiberties.Len()-1, 4)
	}
	f.position = [perPosition]uint16{
		uint16(roomFeatures + min(space.Eyes.Len(), 15)),
		uint16(objectiveFeatures + objective),
		uint16(libertyFeatures + min((lb.Adjacent(target)&empty).Len(), 7)),
		uint16(exitFeatures + steps),
		uint16(aimFeatures + aim),
	}
	liberties := lb.Adjacent(target)
	for i := range moves {
		r.describe(p, space, &moves[i], &f.moves[i])
		f.moves[i][perMove-1] = uint16(reachFeatures + r.reach(p, moves[i].Cell, liberties, preyLiberties))
	}
	if depth == Deep {
		r.link(p, moves)
		f.graph = &r.graph
	}
	return f
}

// reach has a bit for each thing that a move touches: the target, the attacker's stones in a race,
// and what the mover would be safe beside.
func (r *Extractor) reach(p *localboard.Position, c localboard.Cell, liberties, preyLiberties localboard.Bitboard) int {
	safe := r.local.Finish
	if p.Turn == localboard.Attacker {
		safe = r.local.Anchor[localboard.Attacker]
	}
	return int(liberties>>c&1 | preyLiberties>>c&1<<1 | safe>>c&1<<2)
}

// kindOfTerms numbers the four kinds that the network tells apart.
func kindOfTerms(t localboard.Terms) int {
	switch {
	case t.Eyes:
		return 3
	case t.Threats < 0:
		return 2
	case t.Threats == 0:
		return 1
	}
	return 0
}

func (r *Extractor) classify(p *localboard.Position, space localboard.Space) {
	lb := r.local
	mark := func(s localboard.Bitboard, kind int) {
		for ; s != 0; s &= s - 1 {
			r.kinds[s.First()] = uint8(kind)
		}
	}
	empty := lb.Empty(p)
	border := lb.Adjacent(space.Core) & space.Fillable
	mark(empty&^space.Core&^border, farPoint)
	mark(border, fillablePoint)
	mark(empty&space.Core&^space.Eyes, falsePoint)
	mark(empty&space.Eyes, eyePoint)
	mark(empty&lb.Exits&lb.Finish, exitPoint)
	mark(space.Wall, wallStone)
	for side, stones := range p.Stones {
		for left := stones &^ space.Wall; left != 0; {
			chain := lb.Flood(left&-left, stones)
			left &^= chain
			spare := max((lb.Adjacent(chain)&empty).Len()-1, 0)
			switch {
			case localboard.Side(side) == localboard.Attacker:
				mark(chain, innerStone+min(spare, 2))
			case chain&lb.Anchor[localboard.Defender] != 0:
				mark(chain, friendStone)
			case chain&p.Target != 0:
				mark(chain, targetStone+min(spare, 3))
			default:
				mark(chain, spareStone+min(spare, 2))
			}
		}
	}
}

func (r *Extractor) describe(
	p *localboard.Position, before localboard.Space, m *localboard.Move, out *[perMove]uint16,
) {
	if m.Cell == localboard.Pass {
		out[0] = passFeature
		return
	}
	for i, index := range &r.around[m.Cell] {
		out[i] = uint16(i*kinds) + uint16(r.kinds[index])
	}

	lb := r.local
	next := &m.Next
	us := p.Turn
	chain := lb.Flood(m.Cell.Bit(), next.Stones[us])
	liberties := 0
	if chain&lb.Anchor[us] == 0 {
		liberties = min((lb.Adjacent(chain) & lb.Empty(next)).Len(), 4)
	}

	captures := min((p.Stones[us.Other()] &^ next.Stones[us.Other()]).Len(), 4)
	eyes := before.Eyes &^ (m.Cell.Bit() & next.Stones[localboard.Defender])
	if captures > 0 || us == localboard.Attacker && liberties == 0 {
		eyes = lb.Space(next).Eyes
	}
	if m.Cell == p.Ko {
		captures = 6
	} else if next.Ko != localboard.Pass {
		captures = 5
	}

	pieces := 0
	for left := eyes; left != 0 && pieces < 3; pieces++ {
		left &^= lb.Flood(left&-left, eyes)
	}
	out[windowSize] = uint16(chainFeatures + 4*liberties + min(chain.Len()-1, 3))
	out[windowSize+1] = uint16(captureFeatures + captures)
	out[windowSize+2] = uint16(changeFeatures + 6 + max(-6, min(eyes.Len()-before.Eyes.Len(), 2)))
	out[windowSize+3] = uint16(piecesFeatures + 8*pieces + min(eyes.Len(), 7))
}
