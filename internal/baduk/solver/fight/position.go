package fight

import "math/bits"

// Level is what the defender tries to achieve, and on what terms. Each is harder
// than the one before, so the highest that the defender wins grades a position.
//
// Only simple ko is forbidden. Endless play is lost by the level's Prover, which
// leaves a position's value independent of how it was reached.
type Level uint8

const (
	// WithThreats is to survive with DefenderThreats ko threats against none. They
	// lapse when both sides pass, so that bent four in the corner is dead.
	WithThreats Level = iota
	// NoThreats is to survive when neither side has a ko threat.
	NoThreats
	// Survive is to survive although the attacker may always retake a ko.
	Survive
	// TwoEyes is, on the same terms, to make two eyes, connect out or escape.
	TwoEyes
	// Levels is how many levels there are.
	Levels
)

// DefenderThreats is how many ko threats the defender starts with in WithThreats.
const DefenderThreats = 4

// Prover returns the side that must bring play to an end. The other may wait for ever.
func (l Level) Prover() Side {
	if l == TwoEyes {
		return Defender
	}
	return Attacker
}

// Position is a state of the fight.
type Position struct {
	Stones [2]Set // by Side
	Target Set    // the target's stones that have not been captured
	Turn   Side
	Ko     Cell // where Turn would retake a ko at once, or Pass
	Level  Level

	threats uint8 // left to the defender in WithThreats; in Survive, to the attacker, or 0 for any number
	waited  bool  // the attacker has just passed, and the defender has threats
}

// Start returns the position on the arena's board.
func (a *Arena) Start(turn Side) Position {
	p := Position{Target: a.SetOf(a.Layout.Target), Turn: turn, Ko: Pass, Level: NoThreats}
	for point, c := range a.cells {
		for side, color := range a.Colors {
			if a.Layout.Board.At(point) == color {
				p.Stones[side] |= c.Set()
			}
		}
	}
	return p
}

// At returns p as the start of a game at a level.
func (p Position) At(level Level) Position {
	p.Level = level
	p.threats = 0
	p.waited = false
	if level == WithThreats {
		p.threats = DefenderThreats
	}
	return p
}

// WithOneThreat returns p as the start of a game for survival in which one side has a
// single ko threat. That wins a direct ko, but not one that needs approach moves.
func (p Position) WithOneThreat(side Side) Position {
	p.Level = [...]Level{Defender: WithThreats, Attacker: Survive}[side]
	p.threats = 1
	p.waited = false
	return p
}

// Hash returns a key for everything in p.
func (p *Position) Hash() uint64 {
	mix := func(x, y uint64) uint64 {
		hi, lo := bits.Mul64(x^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
		return (hi ^ lo) + y
	}
	rest := uint64(p.Turn) | uint64(p.Ko)<<8 | uint64(p.Level)<<16 | uint64(p.threats)<<24
	if p.waited {
		rest |= 1 << 32
	}
	return mix(mix(mix(mix(mix(rest, 0), uint64(p.Target)), uint64(p.Stones[0])), uint64(p.Stones[1])), 0)
}

// Empty returns the cells without a stone.
func (a *Arena) Empty(p *Position) Set { return a.All &^ (p.Stones[0] | p.Stones[1]) }

// MayPass reports whether passing can serve the side to move. It serves the prover
// only to lift a ko ban or to outlast the defender's threats.
func (p *Position) MayPass() bool {
	return p.Turn != p.Level.Prover() || p.Level == WithThreats || p.Ko != Pass && !p.mayRetake()
}

func (p *Position) mayRetake() bool {
	if p.Turn == Attacker {
		return p.Level >= Survive
	}
	return p.Level == WithThreats
}

// Play puts in next the position after a move, which is Pass or an empty cell, and
// reports whether the move is legal.
func (a *Arena) Play(p *Position, move Cell, next *Position) bool {
	us := p.Turn & 1
	them := p.Turn.Other() & 1
	*next = *p
	next.Turn = them
	next.Ko = Pass
	next.waited = false
	switch {
	case move == Pass:
		if p.waited {
			next.threats = 0
			next.Level = NoThreats
		}
		next.waited = us == Attacker && p.Level == WithThreats
		return true
	case move == p.Ko && !p.mayRetake():
		return false
	case move == p.Ko && p.threats > 0:
		next.threats--
		if next.threats == 0 {
			next.Level = NoThreats
		}
	}
	stone := move.Set()
	near := a.Near(move)
	if us == Defender && a.Exits&stone != 0 && p.Stones[us]&near == 0 {
		return false
	}
	next.Stones[us] |= stone
	empty := a.Empty(next)

	var captured Set
	for rest := near & p.Stones[them]; rest != 0; {
		chain, free := a.findLiberty(rest.First(), p.Stones[them], empty, a.Anchor[them])
		if !free {
			captured |= chain
		}
		rest &^= chain
	}
	if captured == 0 {
		_, free := a.findLiberty(move, next.Stones[us], empty, a.Anchor[us])
		return free
	}
	next.Stones[them] &^= captured
	next.Target &^= captured
	if !captured.several() && near&(empty|p.Stones[us]) == 0 && a.Anchor[us]&stone == 0 {
		next.Ko = captured.First()
	}
	return true
}

// findLiberty follows a chain from one stone until it finds a liberty or an anchor. It
// returns the stones seen, which are the whole chain if it found none.
func (a *Arena) findLiberty(from Cell, stones, empty, anchor Set) (chain Set, free bool) {
	chain = from.Set()
	for around := a.Near(from); around&empty == 0 && chain&anchor == 0; around = a.Around(chain) {
		more := around & stones &^ chain
		if more == 0 {
			return chain, false
		}
		chain |= more
	}
	return chain, true
}

// InAtari reports whether any stone that a side has on some cells has one liberty.
func (a *Arena) InAtari(p *Position, side Side, cells Set) bool {
	for left := cells & p.Stones[side]; left != 0; left &= left - 1 {
		chain := a.Flood(left.lowest(), p.Stones[side])
		if chain&a.Anchor[side] == 0 && (a.Around(chain)&a.Empty(p)).Len() == 1 {
			return true
		}
	}
	return false
}

// Won reports whether a side has won p without further play, and if so the zone that
// shows it.
func (a *Arena) Won(p *Position, side Side) (zone Set, won bool) {
	if side == Defender {
		return a.alive(p)
	}
	return a.dead(p)
}
