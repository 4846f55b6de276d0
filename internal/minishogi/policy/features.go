package policy

import (
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// An action is a move without its squares: it moves one of ten kinds, promotes one of four, or drops one of five.
const actions = 19

// The actions by kind.
var (
	moveActions = [16]uint16{
		minishogi.Pawn: 0, minishogi.Silver: 1, minishogi.Bishop: 2, minishogi.Rook: 3, minishogi.Gold: 4,
		minishogi.King: 5, minishogi.Tokin: 6, minishogi.PromotedSilver: 7, minishogi.Horse: 8, minishogi.Dragon: 9,
	}
	promotionActions = [16]uint16{minishogi.Pawn: 10, minishogi.Silver: 11, minishogi.Bishop: 12, minishogi.Rook: 13}
	dropActions      = [16]uint16{
		minishogi.Pawn: 14, minishogi.Silver: 15, minishogi.Bishop: 16, minishogi.Rook: 17, minishogi.Gold: 18,
	}
)

const (
	// controlStates counts each side's attackers of a square, up to two.
	controlStates = 3 * 3
	// offsets is the places that a square can have relative to another.
	offsetFiles = 2*minishogi.Size - 1
	offsets     = offsetFiles * offsetFiles
	// A mover is a piece that is dropped, the king, or another piece.
	movers       = 3
	threatStates = 1 << 6
)

// The groups of rows after the position's. A move has one feature of each, and most are by its action.
const (
	destinationRows        = nnue.Features
	originRows             = destinationRows + actions*minishogi.Squares
	originControlRows      = originRows + actions*minishogi.Squares    // for a drop, how many are in hand
	destinationControlRows = originControlRows + actions*controlStates // out of check, and in check
	victimRows             = destinationControlRows + actions*2*controlStates
	enemyKingRows          = victimRows + actions*16
	ownKingRows            = enemyKingRows + actions*offsets // by mover
	threatRows             = ownKingRows + movers*offsets    // by mover

	// OutputRows is the first of the output's rows, of which there is one for each destination feature.
	OutputRows = threatRows + movers*threatStates
	// Rows is the size of a network.
	Rows = OutputRows + actions*minishogi.Squares
)

// MoveFeatures is a move's row in each group.
type MoveFeatures [8]uint16

// The places in MoveFeatures. A threat has a bit each for a check, for attacking a loose piece, a slider, a general
// and several pieces, and for landing on a guarded square.
const (
	destination = iota
	origin
	originControl
	destinationControl
	victim
	enemyKing
	ownKing
	threat
)

// OutputRow returns the row that gives the move's logit.
func (f *MoveFeatures) OutputRow() int { return int(f[destination]) + outputShift }

const outputShift = OutputRows - destinationRows

// View is a position as the side to move sees it.
type View struct {
	input    nnue.Input
	active   [len(nnue.Input{})]uint16
	position *minishogi.Position
	control  *nnue.Control
	squares  *[32]uint8
}

// Set looks at a position, whose control is c, and returns its active features.
func (v *View) Set(p *minishogi.Position, c *nnue.Control) []uint16 {
	perspective := nnue.PerspectiveOf(p.ToMove(), p.King(p.ToMove()))
	v.position = p
	v.control = c
	v.squares = &perspective.Squares
	v.input.Set(p, c)
	return perspective.Active(&v.input, &v.active)
}

// controlState returns three times the mover's attackers of a square, plus the opponent's.
func (v *View) controlState(s minishogi.Square) uint16 {
	us, c := v.position.ToMove()&1, v.control
	s &= 31
	return uint16(3*(c.Once[us]>>s&1+c.Twice[us]>>s&1) + c.Once[us^1]>>s&1 + c.Twice[us^1]>>s&1)
}

// spaced numbers squares so that the difference of two gives their offset.
var spaced = func() (table [32]uint16) {
	for s := range uint16(minishogi.Squares) {
		table[s] = s/minishogi.Size*offsetFiles + s%minishogi.Size
	}
	return table
}()

// Describe returns the features of some legal moves, in the buffer given.
func (v *View) Describe(moves []minishogi.Move, buffer *[minishogi.MaxMoves]MoveFeatures) []MoveFeatures {
	p := v.position
	us, them := p.ToMove()&1, p.ToMove().Other()&1
	king := p.King(them).Bit()
	guarded := v.control.Once[them]
	targets := p.Pieces(them) &^ king
	var sliders, pawns minishogi.Bitboard
	for b := targets; b != 0; b &= b - 1 {
		kind := p.At(b.First()).Kind().Unpromoted()
		sliders |= minishogi.Bitboard(isSlider[kind]) << b.First()
		pawns |= minishogi.Bitboard(isPawn[kind]) << b.First()
	}

	// Moves come in runs that differ only in their destinations. These hold for a whole run.
	run := ^minishogi.NoMove
	var first MoveFeatures
	var piece minishogi.Piece
	var occupied minishogi.Bitboard
	features := buffer[:len(moves)]
	for i, m := range moves {
		to := m.To()
		if withoutTo := m - minishogi.Move(to); withoutTo != run {
			run = withoutTo
			piece = minishogi.MakePiece(us, v.describeRun(run, &first))
			occupied = p.Occupied() &^ m.From().Bit()
		}

		square := v.squares[to]
		hits := minishogi.Attacks(piece, to, occupied)
		threats := hits & targets
		f := &features[i]
		f[destination] = first[destination] + uint16(square)
		f[origin] = first[origin]
		f[originControl] = first[originControl]
		f[destinationControl] = first[destinationControl] + v.controlState(to)
		f[victim] = first[victim] + uint16(p.At(to).Kind())
		f[enemyKing] = first[enemyKing] + spaced[square&31]
		f[ownKing] = first[ownKing] + spaced[square&31]
		f[threat] = first[threat] + anyOf(hits&king) + 2*anyOf(threats&^guarded) + 4*anyOf(threats&sliders) +
			8*anyOf(threats&^(sliders|pawns)) + 16*anyOf(threats&(threats-1)) + 32*anyOf(guarded&to.Bit())
	}
	return features
}

var (
	isSlider = [16]uint8{minishogi.Bishop: 1, minishogi.Rook: 1}
	isPawn   = [16]uint8{minishogi.Pawn: 1}
)

// anyOf returns 1 if there is a square and 0 if not, with no branch.
func anyOf(b minishogi.Bitboard) uint16 { return uint16(-b >> 31) }

// describeRun sets what a move's features have that does not depend on its destination, and
// returns the kind that stands there afterwards.
func (v *View) describeRun(m minishogi.Move, f *MoveFeatures) minishogi.Kind {
	p := v.position
	us := p.ToMove()
	var kind minishogi.Kind
	var action, mover, from, fromControl uint16
	if m.IsDrop() {
		kind = m.Dropped()
		action = dropActions[kind&15]
		fromControl = uint16(p.InHand(us, kind))
	} else {
		kind = p.At(m.From()).Kind()
		action = moveActions[kind]
		mover = 1 + anyOf(m.From().Bit()&p.King(us).Bit())
		from = uint16(v.squares[m.From()])
		fromControl = v.controlState(m.From())
		if m.Promotes() {
			action = promotionActions[kind]
			kind = kind.Promoted()
		}
	}

	f[destination] = destinationRows + action*minishogi.Squares
	f[origin] = originRows + action*minishogi.Squares + from
	f[originControl] = originControlRows + action*controlStates + fromControl
	f[destinationControl] = destinationControlRows + action*2*controlStates
	if p.InCheck() {
		f[destinationControl] += controlStates
	}
	f[victim] = victimRows + action*16
	f[enemyKing] = enemyKingRows + action*offsets + offsets/2 - spaced[v.squares[p.King(us.Other())&31]&31]
	f[ownKing] = ownKingRows + mover*offsets + offsets/2 - spaced[v.squares[p.King(us)&31]&31]
	f[threat] = threatRows + mover*threatStates
	return kind
}
