package proof

import (
	"context"

	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
)

// cost is a proof or disproof number: an estimate of the work left to show something.
type cost int64

const (
	never   cost = 1 << 40 // the cost of showing what is false
	maxCost cost = 1<<32 - 1

	maxPly    = 160
	pollNodes = 256
)

// value is the state of a position's proof, for the side to move.
type value struct {
	proof, disproof cost
	zone            fight.Set // once solved
	nodes           uint64
	move            fight.Cell
	// repetition guards against graph history interaction. It is 0 for a result that holds on
	// any path, and otherwise maxPly less the ply of the earliest position that the result
	// repeats. Such a result is never stored. It becomes a plain one on returning to that ply.
	repetition uint8
}

func won(zone fight.Set, move fight.Cell) value {
	return value{disproof: never, zone: zone, move: move}
}

func lost(zone fight.Set) value { return value{proof: never, zone: zone, move: fight.Pass} }

func (v *value) solved() bool { return v.proof == 0 || v.disproof == 0 }

type moveBuffer = [guide.MaxMoves]guide.Move

// frame is a worker's buffers for one ply.
type frame struct {
	key    uint64
	moves  moveBuffer
	keys   [guide.MaxMoves]uint64
	values [guide.MaxMoves]value // for the opponent
}

type worker struct {
	*Prover
	ctx       context.Context
	shared    bool // other threads are searching
	visited   uint64
	unwind    int // plies deeper than this return at once
	extractor *guide.Extractor
	output    guide.Output
	estimates [1 << 12]estimate
	stack     [maxPly]frame
}

func newWorker(p *Prover) *worker { return &worker{Prover: p, extractor: guide.NewExtractor(p.arena)} }

func (w *worker) run(ctx context.Context, p fight.Position, shared bool) value {
	w.ctx = ctx
	w.shared = shared
	w.visited = 0
	w.unwind = maxPly
	v := w.search(&p, p.Hash(), 0, never, never)
	w.stop.Store(true)
	w.nodes.Add(w.visited % pollNodes)
	return v
}

// poll ends the search at its limits, and leaves any position that another thread has solved.
func (w *worker) poll(ply int) {
	if w.nodes.Add(pollNodes) >= w.limit || w.stop.Load() || w.ctx.Err() != nil {
		w.unwind = -1
		return
	}
	for i := 0; w.shared && i < ply; i++ {
		if v, found := w.table.load(w.stack[i].key); found && v.solved() {
			w.unwind = i
			return
		}
	}
}

// search works on p until it is solved or its proof or disproof number reaches its threshold.
func (w *worker) search(p *fight.Position, key uint64, ply int, proofLimit, disproofLimit cost) value {
	a := w.arena
	f := &w.stack[ply]
	f.key = key
	start := w.visited
	w.visited++
	if w.visited%pollNodes == 0 {
		w.poll(ply)
	}
	known, seen := w.table.load(key)
	if seen && known.solved() {
		return known
	}

	// On a first visit, look for a win that needs no search: now, or after one move.
	if !seen {
		if zone, over := a.Won(p, p.Turn); over {
			return w.storeIfValid(key, won(zone, fight.Pass), 1)
		}
	}
	moves, illegal, zone := w.generate(p, &f.moves)
	for i := 0; !seen && i < len(moves); i++ {
		m := &moves[i]
		if zone, over := a.Won(&m.Next, p.Turn); over {
			v := w.storeIfValid(key, won(a.Before(p, m.Cell, &m.Next, zone, p.Turn), m.Cell), 1)
			if w.Observe != nil {
				w.observe(p, moves, v)
			}
			return v
		}
	}

	// Give each move its numbers: from the table, from a repetition, or from the guide.
	for i := range moves {
		f.keys[i] = moves[i].Next.Hash()
	}
	allFound := true
	for i := range moves {
		var found bool
		f.values[i], found = w.table.load(f.keys[i])
		allFound = allFound && found
	}
	if !allFound {
		e := w.estimate(p, key, moves)
		for i := range moves {
			if f.values[i].nodes == 0 {
				f.values[i] = value{proof: costs[e.disproof[i]], disproof: costs[e.proof[i]]}
			}
		}
	}
	w.markRepetitions(p, ply, moves)

	var (
		v          value
		refuted    [guide.MaxMoves]bool
		confined   bool // some move is refuted, and those that must still be lie in zone
		idle       bool // a refuted move changed nothing in its zone, and stands for a pass
		repetition uint8
	)
	for {
		// Take in the moves that are solved.
		grown := len(moves) == 0
		winner := -1
		for i := range moves {
			c := &f.values[i]
			m := &moves[i]
			if c.disproof == 0 && (winner < 0 || c.repetition < f.values[winner].repetition) {
				winner = i
			}
			if c.proof != 0 || refuted[i] {
				continue
			}
			outsideZone := confined && m.Cell != fight.Pass && !zone.Has(m.Cell)
			if outsideZone && !w.isIdle(p, m, c.zone) {
				continue
			}
			if w.isIdle(p, m, c.zone) && m.Cell != fight.Pass {
				if idle && !zone.Has(m.Cell) {
					continue
				}
				idle = true
			}
			refuted[i] = true
			grown = true
			repetition = max(repetition, c.repetition)
			zone |= a.Before(p, m.Cell, &m.Next, c.zone, p.Turn.Other())
			confined = true
		}
		if winner >= 0 {
			c := &f.values[winner]
			m := &moves[winner]
			v = won(a.Before(p, m.Cell, &m.Next, c.zone, p.Turn), m.Cell)
			v.repetition = c.repetition
			break
		}
		if grown {
			zone = a.Confine(p, zone, illegal)
			if len(moves) > 0 {
				continue // the zone may have reached moves that are solved already
			}
		}

		// Choose the most proving child. The proof number is the least of the children's disproof
		// numbers, and the disproof number is max + Others*(sum - max) of their proof numbers.
		best := -1
		bestScale := 1.0
		bestCost, secondCost := never, never
		var largest, sum cost
		v = value{proof: never}
		for i := range moves {
			c := &f.values[i]
			cell := moves[i].Cell
			if c.proof == 0 {
				continue
			}
			scale := 1.0
			if !confined || zone.Has(cell) || cell == fight.Pass && (!idle || p.Turn == p.Level.Prover()) {
				sum += c.proof
				largest = max(largest, c.proof)
			} else {
				scale = Tuned.Outside
			}
			scaled := cost(float64(c.disproof) * scale)
			v.proof = min(v.proof, scaled)
			if w.shared && w.busy[f.keys[i]%uint64(len(w.busy))].Load() > 0 {
				scale *= Tuned.Busy
				scaled = cost(float64(c.disproof) * scale)
			}
			if scaled < bestCost {
				secondCost = bestCost
				best = i
				bestScale = scale
				bestCost = scaled
			} else {
				secondCost = min(secondCost, scaled)
			}
		}
		if sum == 0 {
			v = lost(zone)
			v.repetition = repetition
			break
		}
		v.proof = min(v.proof, maxCost)
		v.disproof = min(largest+cost(float64(sum-largest)*Tuned.Others), maxCost)
		v.move = moves[best].Cell
		if v.proof >= proofLimit || v.disproof >= disproofLimit || ply > w.unwind {
			break
		}

		// Search it until it is 1+ε times the second best, or this position reaches a threshold.
		c := &f.values[best]
		threshold := min(proofLimit, cost(float64(secondCost)*(1+Tuned.Epsilon)))
		limit := max(cost(float64(threshold)/bestScale), c.disproof) + 1
		if w.shared {
			w.busy[f.keys[best]%uint64(len(w.busy))].Add(1)
		}
		*c = w.search(&moves[best].Next, f.keys[best], ply+1, disproofLimit-v.disproof+c.proof, limit)
		if !w.shared {
			continue
		}
		w.busy[f.keys[best]%uint64(len(w.busy))].Add(-1)
		if w.unwind == ply {
			w.unwind = maxPly
			if theirs, found := w.table.load(key); found && theirs.solved() {
				return theirs
			}
		}
		for i := range moves {
			if theirs, found := w.table.load(f.keys[i]); found && theirs.solved() && !f.values[i].solved() {
				f.values[i] = theirs
			}
		}
	}

	if int(v.repetition) <= maxPly-ply {
		v.repetition = 0
	}
	v = w.storeIfValid(key, v, known.nodes+w.visited-start)
	if w.Observe != nil && v.solved() && v.repetition == 0 && len(moves) > 0 {
		w.observe(p, moves, v)
	}
	return v
}

// storeIfValid stores a value if it holds on any path, and returns it.
func (w *worker) storeIfValid(key uint64, v value, nodes uint64) value {
	v.nodes = nodes
	if v.repetition == 0 {
		w.table.store(key, v)
	}
	return v
}

// isIdle reports whether a move changes nothing in a zone.
func (w *worker) isIdle(p *fight.Position, m *guide.Move, zone fight.Set) bool {
	changed := (p.Stones[0] ^ m.Next.Stones[0]) | (p.Stones[1] ^ m.Next.Stones[1])
	return changed&zone == 0 && m.Cell != p.Ko
}

// markRepetitions settles against the prover each move that returns to a position on
// the path. At the greatest depth it does so for every move, as a repetition of a ply before
// the first, so that nothing is ever proved from it.
func (w *worker) markRepetitions(p *fight.Position, ply int, moves []guide.Move) {
	f := &w.stack[ply]
	for i := range moves {
		c := &f.values[i]
		if c.solved() {
			continue
		}
		repetition := 0
		if ply == maxPly-1 {
			repetition = maxPly + 1
		}
		for earlier := ply - 1; earlier >= 0; earlier -= 2 {
			if w.stack[earlier].key == f.keys[i] {
				repetition = maxPly - earlier
			}
		}
		if repetition == 0 {
			continue
		}
		*c = lost(w.arena.All)
		if p.Turn == p.Level.Prover() {
			*c = won(w.arena.All, fight.Pass)
		}
		c.repetition = uint8(repetition)
	}
}
