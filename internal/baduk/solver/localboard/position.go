package localboard

import (
	"math"
	"math/bits"
)

// Objective is what the defender tries to achieve, and on what terms. Each is harder
// than the one before, so the highest that the defender wins gives a position's status.
//
// Only simple ko is forbidden. Endless play is lost by [Terms.SideToFinish], which
// leaves a position's value independent of how it was reached.
type Objective uint8

const (
	// WithThreats is to survive with ManyThreats ko threats against none. They
	// lapse when both sides pass, so that bent four in the corner is dead.
	WithThreats Objective = iota
	// NoThreats is to survive when neither side has a ko threat.
	NoThreats
	// Survive is to survive although the attacker may always retake a ko.
	Survive
	// DoubleKo is to make two eyes, connect out or escape, once the attacker has spent ManyThreats
	// ko threats. It tells life by double ko from seki, and is asked only of a target that survives.
	DoubleKo
	// TwoEyes is to do so although the attacker may always retake a ko.
	TwoEyes
	// Objectives is how many objectives there are.
	Objectives
)

const (
	// ManyThreats is how many ko threats a side has that is to win any ordinary ko.
	ManyThreats = 4
	// EndlessThreats is [Terms.Threats] when the attacker may always retake.
	EndlessThreats = math.MinInt8
)

// Terms is what an objective comes to as play goes on.
type Terms struct {
	// Threats is how often the defender may yet retake a ko at once or, if it is negative, the attacker.
	Threats int8
	// Eyes says that the defender must reach its [Aim], and not only survive.
	Eyes bool
	// Waited says that the attacker has just passed, and the defender has threats.
	Waited bool
}

var objectiveTerms = [Objectives]Terms{
	WithThreats: {Threats: ManyThreats},
	NoThreats:   {},
	Survive:     {Threats: EndlessThreats},
	DoubleKo:    {Threats: -ManyThreats, Eyes: true},
	TwoEyes:     {Threats: EndlessThreats, Eyes: true},
}

// SideToFinish returns the side that must bring play to an end. The other may wait for ever.
func (t Terms) SideToFinish() Side {
	if t.Eyes {
		return Defender
	}
	return Attacker
}

// atLeastAsHard reports whether the defender is sure to do no better on terms t than on others.
func (t Terms) atLeastAsHard(others Terms) bool {
	lapsesAsSoon := t.Waited || !others.Waited || t.Threats <= 0
	return t.Threats <= others.Threats && (t.Eyes || !others.Eyes) && lapsesAsSoon
}

// Position is a state of the fight.
type Position struct {
	Stones [2]Bitboard // by Side
	Target Bitboard    // the target's stones that have not been captured
	Turn   Side
	Ko     Cell // where Turn would retake a ko at once, or Pass
	Terms
	alwaysEyes bool // whatever the objective, as in a Connection
}

// Start returns the position that the layout's stones make.
func (lb *Board) Start(turn Side) Position {
	p := Position{Target: lb.CellsAt(lb.Layout.Target), Turn: turn, Ko: Pass}
	p.alwaysEyes = lb.Layout.Aim == Connection
	for point, c := range lb.cells {
		for side, color := range lb.Colors {
			if lb.Layout.Board.At(point) == color {
				p.Stones[side] |= c.Bit()
			}
		}
	}
	return p
}

// At returns p as the start of a game for an objective.
func (p Position) At(objective Objective) Position { return p.On(objectiveTerms[objective]) }

// On returns p as the start of a game on some terms.
func (p Position) On(terms Terms) Position {
	p.Terms = terms
	p.Eyes = p.Eyes || p.alwaysEyes
	return p
}

// WithOneThreat returns p as the start of a game for survival in which one side has a
// single ko threat. That wins a direct ko, but not one that needs approach moves.
func (p Position) WithOneThreat(side Side) Position {
	if side == Defender {
		return p.On(Terms{Threats: 1})
	}
	return p.On(Terms{Threats: -1})
}

// Hash returns a key for everything in p.
func (p *Position) Hash() uint64 {
	mix := func(x, y uint64) uint64 {
		hi, lo := bits.Mul64(x^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
		return (hi ^ lo) + y
	}
	rest := uint64(p.Turn) | uint64(p.Ko)<<8 | uint64(uint8(p.Threats))<<16
	if p.Eyes {
		rest |= 1 << 24
	}
	if p.Waited {
		rest |= 1 << 32
	}
	return mix(mix(mix(mix(mix(rest, 0), uint64(p.Target)), uint64(p.Stones[0])), uint64(p.Stones[1])), 0)
}

// Empty returns the cells without a stone.
func (lb *Board) Empty(p *Position) Bitboard { return lb.All &^ (p.Stones[0] | p.Stones[1]) }

// MayPass reports whether passing can serve the side to move. It serves the side that must
// finish only to lift a ko ban or to outlast the defender's threats.
func (p *Position) MayPass() bool {
	return p.Turn != p.SideToFinish() || p.Threats > 0 || p.Ko != Pass && !p.mayRetake()
}

func (p *Position) mayRetake() bool {
	if p.Turn == Attacker {
		return p.Threats < 0
	}
	return p.Threats > 0
}

// Play puts in next the position after a move, which is Pass or an empty cell, and
// reports whether the move is legal.
func (lb *Board) Play(p *Position, move Cell, next *Position) bool {
	return lb.play(p, move, next, &lb.Anchor)
}

func (lb *Board) play(p *Position, move Cell, next *Position, anchor *[2]Bitboard) bool {
	us := p.Turn & 1
	them := p.Turn.Other() & 1
	*next = *p
	next.Turn = them
	next.Ko = Pass
	next.Waited = false
	switch {
	case move == Pass:
		if p.Waited {
			next.Threats = 0
		}
		next.Waited = us == Attacker && p.Threats > 0
		return true
	case move != p.Ko:
	case !p.mayRetake():
		return false
	case us == Defender:
		next.Threats--
	case p.Threats != EndlessThreats:
		next.Threats++
	}
	stone := move.Bit()
	near := lb.Neighbours(move)
	if us == Defender && lb.Exits&stone != 0 && p.Stones[us]&near == 0 {
		return false
	}
	next.Stones[us] |= stone
	empty := lb.Empty(next)

	var captured Bitboard
	for rest := near & p.Stones[them]; rest != 0; {
		chain, free := lb.findLiberty(rest.First(), p.Stones[them], empty, anchor[them])
		if !free {
			captured |= chain
		}
		rest &^= chain
	}
	if captured == 0 {
		_, free := lb.findLiberty(move, next.Stones[us], empty, anchor[us])
		return free
	}
	next.Stones[them] &^= captured
	next.Target &^= captured
	if !captured.several() && near&(empty|p.Stones[us]) == 0 && anchor[us]&stone == 0 {
		next.Ko = captured.First()
	}
	return true
}

// Move is a legal move and where it leads.
type Move struct {
	Cell Cell
	Next Position
}

// MaxMoves is the most moves that a position has.
const MaxMoves = MaxCells + 1

// Moves lists the moves of p that can serve, with any pass last. It also returns
// the illegal cells, and the zone that rules out the other moves.
func (lb *Board) Moves(p *Position, buffer *[MaxMoves]Move) (moves []Move, illegal, zone Bitboard) {
	n := 0
	useless, zone := lb.useless(p)
	for left := lb.Empty(p) &^ useless; left != 0; left &= left - 1 {
		buffer[n].Cell = left.First()
		if lb.Play(p, left.First(), &buffer[n].Next) {
			n++
		} else {
			illegal |= left.lowest()
		}
	}
	if p.MayPass() {
		buffer[n].Cell = Pass
		lb.Play(p, Pass, &buffer[n].Next)
		n++
	}
	return buffer[:n], illegal, zone
}

// findLiberty follows a chain from one stone until it finds a liberty or an anchor. It
// returns the stones seen, which are the whole chain if it found none.
func (lb *Board) findLiberty(from Cell, stones, empty, anchor Bitboard) (chain Bitboard, free bool) {
	chain = from.Bit()
	for around := lb.Neighbours(from); around&empty == 0 && chain&anchor == 0; around = lb.Adjacent(chain) {
		more := around & stones &^ chain
		if more == 0 {
			return chain, false
		}
		chain |= more
	}
	return chain, true
}

// InAtari reports whether any stone that a side has on some cells has one liberty.
func (lb *Board) InAtari(p *Position, side Side, cells Bitboard) bool {
	for left := cells & p.Stones[side]; left != 0; left &= left - 1 {
		chain := lb.Flood(left.lowest(), p.Stones[side])
		if chain&lb.Anchor[side] == 0 && (lb.Adjacent(chain)&lb.Empty(p)).Len() == 1 {
			return true
		}
	}
	return false
}

// Won reports whether a side has won p without further play, and if so the zone that
// shows it.
func (lb *Board) Won(p *Position, side Side) (zone Bitboard, won bool) {
	if side == Defender {
		return lb.alive(p, true)
	}
	return lb.dead(p)
}
