package dfpn

import (
	"context"

	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/zones"
)

// proofNumber is a proof or disproof number: an estimate of the work left to show something.
type proofNumber int64

const (
	infinity  proofNumber = 1 << 40 // the proof number of what is false
	maxFinite proofNumber = 1<<32 - 1

	maxPly    = 160
	pollNodes = 256
	// minPatternNodes is the least work for which a result is worth keeping by its zone.
	minPatternNodes = 3
)

// entry is a position's proof and disproof numbers, for the side to move, with what else the
// table keeps of it.
type entry struct {
	proof, disproof proofNumber
	zone            localboard.Bitboard // once solved
	nodes           uint64
	move            localboard.Cell
	// repetition guards against graph history interaction. It is 0 for a result that holds on
	// any path, and otherwise maxPly less the ply of the earliest position that the result
	// repeats. Such a result is never stored. It becomes a plain one on returning to that ply.
	repetition uint8
}

func won(zone localboard.Bitboard, move localboard.Cell) entry {
	return entry{disproof: infinity, zone: zone, move: move}
}

func lost(zone localboard.Bitboard) entry {
	return entry{proof: infinity, zone: zone, move: localboard.Pass}
}

func (v *entry) solved() bool { return v.proof == 0 || v.disproof == 0 }

type moveBuffer = [localboard.MaxMoves]localboard.Move

// plyBuffers is a worker's buffers for one ply.
type plyBuffers struct {
	key     uint64
	moves   moveBuffer
	keys    [localboard.MaxMoves]uint64
	entries [localboard.MaxMoves]entry // for the opponent
}

// worker is a thread's buffers. It serves one prover of its pool at a time.
type worker struct {
	*Prover
	ctx       context.Context
	shared    bool // other threads are searching
	visited   uint64
	unwind    int              // plies deeper than this return at once
	extractor *guide.Extractor // for the prover's board
	output    guide.Output
	splitter  localboard.Splitter
	estimates [2][1 << 11]estimate // by the guide's depth
	stack     [maxPly]plyBuffers
}

func (w *worker) run(ctx context.Context, p localboard.Position, shared bool) entry {
	w.ctx = ctx
	w.shared = shared
	w.visited = 0
	w.unwind = maxPly
	v := w.search(&p, w.key(&p), 0, infinity, infinity)
	w.stop.Store(true)
	w.nodes.Add(w.visited % pollNodes)
	return v
}

// poll ends the search at its limits, and leaves any position that another thread has solved.
func (w *worker) poll(ply int) {
	if w.nodes.Add(pollNodes) >= w.limit || w.stop.Load() || w.ctx.Err() != nil || w.zones.Full() {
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
func (w *worker) search(p *localboard.Position, key uint64, ply int, proofLimit, disproofLimit proofNumber) entry {
	lb := w.local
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

	// Another line may have proved a zone that p agrees with.
	if pattern := w.patterns.Find(p); pattern != nil {
		v := lost(pattern.Zone)
		if pattern.Winner == p.Turn {
			v = won(pattern.Zone, localboard.Cell(pattern.Value))
		}
		return w.storeIfValid(key, v, known.nodes+1)
	}

	// On a first visit, look for a win that needs no search: now, or after one move.
	if !seen {
		if zone, over := lb.Won(p, p.Turn); over {
			return w.storeIfValid(key, won(zone, localboard.Pass), 1)
		}
	}
	moves, illegal, zone := w.local.Moves(p, &f.moves)
	for i := 0; !seen && i < len(moves); i++ {
		m := &moves[i]
		if zone, over := lb.Won(&m.Next, p.Turn); over {
			v := w.storeIfValid(key, won(lb.ZoneBefore(p, m.Cell, &m.Next, zone, p.Turn), m.Cell), 1)
			if w.Observe != nil {
				w.observe(p, v)
			}
			return v
		}
	}

	// A position that looks lost may be so by the sum of its eye spaces.
	if !seen && !w.WholeBoard && len(moves) > 0 && w.estimate(p, key, moves, guide.Quick).win < Tuned.SplitOdds {
		if zone, over := w.splitter.Loses(p); over {
			v := w.storeIfValid(key, lost(zone), 1)
			w.addPattern(p, v)
			return v
		}
	}

	// Give each move its numbers: from the table, from a repetition, or from the guide.
	for i := range moves {
		f.keys[i] = w.key(&moves[i].Next)
	}
	for i := range moves {
		f.entries[i], _ = w.table.load(f.keys[i])
	}
	depth := guide.Quick
	if known.nodes >= Tuned.DeepNodes {
		depth = guide.Deep
	}
	w.initialize(p, ply, moves, depth)
	w.markRepetitions(p, ply, moves)

	var (
		v           entry
		refuted     [localboard.MaxMoves]bool
		confined    bool // some move is refuted, and those that must still be lie in zone
		passRefuted bool // a refuted move changed nothing in its zone, and stands for a pass
		repetition  uint8
	)
	for {
		if depth == guide.Quick && known.nodes+w.visited-start >= Tuned.DeepNodes {
			depth = guide.Deep
			w.initialize(p, ply, moves, depth)
		}

		// Take in the moves that are solved.
		grown := len(moves) == 0
		winner := -1
		for i := range moves {
			c := &f.entries[i]
			m := &moves[i]
			if c.disproof == 0 && (winner < 0 || c.repetition < f.entries[winner].repetition) {
				winner = i
			}
			if c.proof != 0 || refuted[i] {
				continue
			}
			outsideZone := confined && m.Cell != localboard.Pass && !zone.Has(m.Cell)
			if outsideZone && !w.actsAsPass(p, m, c.zone) {
				continue
			}
			if w.actsAsPass(p, m, c.zone) && m.Cell != localboard.Pass {
				if passRefuted && !zone.Has(m.Cell) {
					continue
				}
				passRefuted = true
			}
			refuted[i] = true
			grown = true
			repetition = max(repetition, c.repetition)
			zone |= lb.ZoneBefore(p, m.Cell, &m.Next, c.zone, p.Turn.Other())
			confined = true
		}
		if winner >= 0 {
			c := &f.entries[winner]
			m := &moves[winner]
			v = won(lb.ZoneBefore(p, m.Cell, &m.Next, c.zone, p.Turn), m.Cell)
			v.repetition = c.repetition
			break
		}
		if grown {
			zone = lb.LosingZone(p, zone, illegal)
			if len(moves) > 0 {
				continue // the zone may have reached moves that are solved already
			}
		}

		// Choose the most proving child. The proof number is the least of the children's disproof
		// numbers, and the disproof number is max + Others*(sum - max) of their proof numbers.
		best := -1
		bestScale := 1.0
		bestNumber, secondNumber := infinity, infinity
		var largest, sum proofNumber
		v = entry{proof: infinity}
		for i := range moves {
			c := &f.entries[i]
			cell := moves[i].Cell
			if c.proof == 0 {
				continue
			}
			scale := 1.0
			openPass := cell == localboard.Pass && (!passRefuted || p.Turn == p.SideToFinish())
			if !confined || zone.Has(cell) || openPass {
				sum += c.proof
				largest = max(largest, c.proof)
			} else {
				scale = Tuned.OutsideZoneFactor
			}
			scaled := proofNumber(float64(c.disproof) * scale)
			v.proof = min(v.proof, scaled)
			if w.shared && w.busy[f.keys[i]%uint64(len(w.busy))].Load() > 0 {
				scale *= Tuned.VirtualLoss
				scaled = proofNumber(float64(c.disproof) * scale)
			}
			if scaled < bestNumber {
				secondNumber = bestNumber
				best = i
				bestScale = scale
				bestNumber = scaled
			} else {
				secondNumber = min(secondNumber, scaled)
			}
		}
		if sum == 0 {
			v = lost(zone)
			v.repetition = repetition
			break
		}
		v.proof = min(v.proof, maxFinite)
		v.disproof = min(largest+proofNumber(float64(sum-largest)*Tuned.SiblingWeight), maxFinite)
		v.move = moves[best].Cell
		if v.proof >= proofLimit || v.disproof >= disproofLimit || ply > w.unwind {
			break
		}

		// Search it until it is 1+ε times the second best, or this position reaches a threshold.
		c := &f.entries[best]
		threshold := min(proofLimit, proofNumber(float64(secondNumber)*(1+Tuned.Epsilon)))
		limit := max(proofNumber(float64(threshold)/bestScale), c.disproof) + 1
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
			if theirs, found := w.table.load(f.keys[i]); found && theirs.solved() && !f.entries[i].solved() {
				f.entries[i] = theirs
			}
		}
	}

	if int(v.repetition) <= maxPly-ply {
		v.repetition = 0
	}
	v = w.storeIfValid(key, v, known.nodes+w.visited-start)
	if w.Observe != nil && v.repetition == 0 && len(moves) > 0 {
		w.observe(p, v)
	}
	if v.solved() && v.repetition == 0 && v.nodes >= minPatternNodes {
		w.addPattern(p, v)
	}
	return v
}

// addPattern keeps a solved position by its zone.
func (w *worker) addPattern(p *localboard.Position, v entry) {
	winner := p.Turn
	if v.proof != 0 {
		winner = winner.Other()
	}
	w.patterns.Add(zones.Pattern{Zone: v.zone, Position: *p, Winner: winner, Value: uint32(v.move)})
}

// initialize gives the guide's numbers to the moves that have not been searched.
func (w *worker) initialize(p *localboard.Position, ply int, moves []localboard.Move, depth guide.Depth) {
	f := &w.stack[ply]
	var e *estimate
	for i := range moves {
		c := &f.entries[i]
		if c.nodes > 0 || c.repetition > 0 {
			continue
		}
		if e == nil {
			e = w.estimate(p, f.key, moves, depth)
		}
		*c = entry{proof: initialNumbers[e.disproof[i]], disproof: initialNumbers[e.proof[i]]}
	}
}

// storeIfValid stores an entry if it holds on any path, and returns it.
func (w *worker) storeIfValid(key uint64, v entry, nodes uint64) entry {
	v.nodes = nodes
	if v.repetition == 0 {
		w.table.store(key, v)
	}
	return v
}

// actsAsPass reports whether a move changes nothing in a zone.
func (w *worker) actsAsPass(p *localboard.Position, m *localboard.Move, zone localboard.Bitboard) bool {
	changed := (p.Stones[0] ^ m.Next.Stones[0]) | (p.Stones[1] ^ m.Next.Stones[1])
	return changed&zone == 0 && m.Cell != p.Ko
}

// markRepetitions decides against the side that must finish each move that returns to a position on
// the path. At the greatest depth it does so for every move, as a repetition of a ply before
// the first, so that nothing is ever proved from it.
func (w *worker) markRepetitions(p *localboard.Position, ply int, moves []localboard.Move) {
	f := &w.stack[ply]
	for i := range moves {
		c := &f.entries[i]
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
		*c = lost(w.local.All)
		if p.Turn == p.SideToFinish() {
			*c = won(w.local.All, localboard.Pass)
		}
		c.repetition = uint8(repetition)
	}
}
