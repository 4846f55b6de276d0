package proof

import (
	"context"

	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
)

// cost is a proof number: an estimate of the work left to show something.
type cost int64

const (
	never   cost = 1 << 40 // the cost of showing what is false
	maxCost cost = 1<<32 - 1

	maxPly    = 160
	pollNodes = 256
)

// value is the state of a position's proof, for the side to move.
type value struct {
	win, loss cost
	zone      fight.Set // once settled
	nodes     uint64
	move      fight.Cell
	// leansOn is 0 for a result that holds on any path. Otherwise the result counts on
	// a repetition, and leansOn is maxPly less the ply of the earliest position repeated.
	// Such a result is never stored. It becomes a plain one on returning to that ply.
	leansOn uint8
}

func won(zone fight.Set, move fight.Cell) value { return value{loss: never, zone: zone, move: move} }
func lost(zone fight.Set) value                 { return value{win: never, zone: zone, move: fight.Pass} }
func (v *value) settled() bool                  { return v.win == 0 || v.loss == 0 }

// frame is a worker's room for one ply.
type frame struct {
	key    uint64
	moves  [guide.MaxMoves]guide.Move
	keys   [guide.MaxMoves]uint64
	values [guide.MaxMoves]value // for the opponent
}

type worker struct {
	*Prover
	ctx       context.Context
	shared    bool // other threads are searching
	visited   uint64
	unwind    int // plies deeper than this return at once
	reader    *guide.Reader
	advice    guide.Advice
	estimates [1 << 12]estimate
	stack     [maxPly]frame
}

func newWorker(p *Prover) *worker { return &worker{Prover: p, reader: guide.NewReader(p.arena)} }

func (w *worker) run(ctx context.Context, p fight.Position, shared bool) value {
	w.ctx, w.shared, w.visited, w.unwind = ctx, shared, 0, maxPly
	v := w.search(&p, p.Hash(), 0, never, never)
	w.stop.Store(true)
	w.nodes.Add(w.visited % pollNodes)
	return v
}

// poll ends the search at its limits, and leaves any position that another thread has settled.
func (w *worker) poll(ply int) {
	if w.nodes.Add(pollNodes) >= w.limit || w.stop.Load() || w.ctx.Err() != nil {
		w.unwind = -1
		return
	}
	for i := 0; w.shared && i < ply; i++ {
		if v, found := w.table.load(w.stack[i].key); found && v.settled() {
			w.unwind = i
			return
		}
	}
}

// search works on p until it is settled or one of its costs reaches its limit.
func (w *worker) search(p *fight.Position, key uint64, ply int, winLimit, lossLimit cost) value {
	a, f := w.arena, &w.stack[ply]
	f.key = key
	start := w.visited
	w.visited++
	if w.visited%pollNodes == 0 {
		w.poll(ply)
	}
	known, seen := w.table.load(key)
	if seen && known.settled() {
		return known
	}

	// On a first visit, look for a win that needs no search: now, or after one move.
	if !seen {
		if zone, over := a.Won(p, p.Turn); over {
			return w.keep(key, won(zone, fight.Pass), 1)
		}
	}
	moves, illegal, zone := w.generate(p, &f.moves)
	for i := 0; !seen && i < len(moves); i++ {
		m := &moves[i]
		if zone, over := a.Won(&m.Next, p.Turn); over {
			v := w.keep(key, won(a.Before(p, m.Cell, &m.Next, zone, p.Turn), m.Cell), 1)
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
				f.values[i] = value{win: costs[e.loss[i]], loss: costs[e.win[i]]}
			}
		}
	}
	w.markRepetitions(p, ply, moves)

	var (
		v        value
		refuted  [guide.MaxMoves]bool
		confined bool // some move is refuted, and those that must still be lie in zone
		idle     bool // a refuted move changed nothing in its zone, and stands for a pass
		leansOn  uint8
	)
	for {
		// Take in the moves that are settled.
		grown, winner := len(moves) == 0, -1
		for i := range moves {
			c, m := &f.values[i], &moves[i]
			if c.loss == 0 && (winner < 0 || c.leansOn < f.values[winner].leansOn) {
				winner = i
			}
			if c.win != 0 || refuted[i] || confined && m.Cell != fight.Pass && !zone.Has(m.Cell) && !w.isIdle(p, m, c.zone) {
				continue
			}
			if w.isIdle(p, m, c.zone) && m.Cell != fight.Pass {
				if idle && !zone.Has(m.Cell) {
					continue
				}
				idle = true
			}
			refuted[i], grown, leansOn = true, true, max(leansOn, c.leansOn)
			zone |= a.Before(p, m.Cell, &m.Next, c.zone, p.Turn.Other())
			confined = true
		}
		if winner >= 0 {
			c, m := &f.values[winner], &moves[winner]
			v = won(a.Before(p, m.Cell, &m.Next, c.zone, p.Turn), m.Cell)
			v.leansOn = c.leansOn
			break
		}
		if grown {
			zone = a.Confine(p, zone, illegal)
			if len(moves) > 0 {
				continue // the zone may have reached moves that are settled already
			}
		}

		// Choose the move that is cheapest to win by, and add up the cost of losing.
		best, bestScale := -1, 1.0
		bestCost, secondCost := never, never
		var largest, sum cost
		v = value{win: never}
		for i := range moves {
			c, cell := &f.values[i], moves[i].Cell
			if c.win == 0 {
				continue
			}
			scale := 1.0
			if !confined || zone.Has(cell) || cell == fight.Pass && (!idle || p.Turn == p.Level.Prover()) {
				sum, largest = sum+c.win, max(largest, c.win)
			} else {
				scale = Tuned.Outside
			}
			price := cost(float64(c.loss) * scale)
			v.win = min(v.win, price)
			if w.shared && w.crowd[f.keys[i]%uint64(len(w.crowd))].Load() > 0 {
				scale *= Tuned.Crowded
				price = cost(float64(c.loss) * scale)
			}
			if price < bestCost {
				best, bestScale, bestCost, secondCost = i, scale, price, bestCost
			} else {
				secondCost = min(secondCost, price)
			}
		}
		if sum == 0 {
			v = lost(zone)
			v.leansOn = leansOn
			break
		}
		v.win, v.loss, v.move = min(v.win, maxCost), min(largest+cost(float64(sum-largest)*Tuned.Others), maxCost), moves[best].Cell
		if v.win >= winLimit || v.loss >= lossLimit || ply > w.unwind {
			break
		}

		// Search it until it falls clearly behind, or this position reaches a limit.
		c := &f.values[best]
		limit := max(cost(float64(min(winLimit, cost(float64(secondCost)*(1+Tuned.Slack))))/bestScale), c.loss) + 1
		if w.shared {
			w.crowd[f.keys[best]%uint64(len(w.crowd))].Add(1)
		}
		*c = w.search(&moves[best].Next, f.keys[best], ply+1, lossLimit-v.loss+c.win, limit)
		if !w.shared {
			continue
		}
		w.crowd[f.keys[best]%uint64(len(w.crowd))].Add(-1)
		if w.unwind == ply {
			w.unwind = maxPly
			if theirs, found := w.table.load(key); found && theirs.settled() {
				return theirs
			}
		}
		for i := range moves {
			if theirs, found := w.table.load(f.keys[i]); found && theirs.settled() && !f.values[i].settled() {
				f.values[i] = theirs
			}
		}
	}

	if int(v.leansOn) <= maxPly-ply {
		v.leansOn = 0
	}
	v = w.keep(key, v, known.nodes+w.visited-start)
	if w.Observe != nil && v.settled() && v.leansOn == 0 && len(moves) > 0 {
		w.observe(p, moves, v)
	}
	return v
}

// keep stores a value if it holds on any path, and returns it.
func (w *worker) keep(key uint64, v value, nodes uint64) value {
	v.nodes = nodes
	if v.leansOn == 0 {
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
// the path. At the greatest depth it does so for every move, leaning on a ply before
// the first, so that nothing is ever proved from it.
func (w *worker) markRepetitions(p *fight.Position, ply int, moves []guide.Move) {
	f := &w.stack[ply]
	for i := range moves {
		c := &f.values[i]
		if c.settled() {
			continue
		}
		leansOn := 0
		if ply == maxPly-1 {
			leansOn = maxPly + 1
		}
		for earlier := ply - 1; earlier >= 0; earlier -= 2 {
			if w.stack[earlier].key == f.keys[i] {
				leansOn = maxPly - earlier
			}
		}
		if leansOn == 0 {
			continue
		}
		*c = lost(w.arena.All)
		if p.Turn == p.Level.Prover() {
			*c = won(w.arena.All, fight.Pass)
		}
		c.leansOn = uint8(leansOn)
	}
}
