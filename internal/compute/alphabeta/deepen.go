package alphabeta

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
)

const (
	// aspirationDepth is the first depth whose predecessor is steady enough to
	// centre a window on.
	aspirationDepth = 4
	maxDepth        = MaxPly - 2
	// firstDepthNodes may be spent on depth 1 whatever the limits, so that even a
	// search stopped at once has looked at the move that it gives.
	firstDepthNodes = 4 * pollNodes
)

// line is a root move with its latest value.
type line struct {
	score Score
	nodes uint64
	pv    []Move // begins with the root move
}

// deepener is one thread's view of the root.
type deepener struct {
	*Thread
	worker Worker
	root   Root
	lines  []line // best first
	wanted int    // how many lines get an exact score
	depth  int    // the last one completed
	// result is the wanted lines as of the last depth, unless an unfinished
	// depth has found a better move.
	result []line
}

func newDeepener(w Worker, c *control, root Root, wanted int) *deepener {
	t := w.Shared()
	t.control, t.Stopped, t.nodes, t.polled, t.nextPoll = c, false, 0, 0, firstDepthNodes
	d := &deepener{Thread: t, worker: w, root: root, wanted: min(max(wanted, 1), len(root.Moves))}
	for _, m := range root.Moves {
		d.lines = append(d.lines, line{pv: []Move{m}})
	}
	d.result = []line{d.lines[0]}
	return d
}

// iterate searches to a depth, and reports whether it finished.
func (d *deepener) iterate(depth int) bool {
	for rank := range d.wanted {
		// Aspiration: expect the last score, and widen the window on a miss.
		alpha, beta, reach := -Infinity, Infinity, d.root.Window
		if last := d.lines[rank].score; depth >= aspirationDepth && last.Mate() == 0 {
			alpha, beta = max(last-reach, -Infinity), min(last+reach, Infinity)
		}
		for {
			score := d.searchLines(rank, depth, alpha, beta)
			if rank == 0 && score > alpha && d.lines[0].pv[0] != d.result[0].pv[0] {
				d.promote(d.lines[0])
			}
			if d.Stopped {
				return false
			}
			reach *= 3
			if score <= alpha {
				alpha = max(score-reach, -Infinity)
			} else if score >= beta {
				beta = min(score+reach, Infinity)
			} else {
				break
			}
		}
	}
	slices.SortStableFunc(d.lines[:d.wanted], func(a, b line) int { return cmp.Compare(b.score, a.score) })
	d.result, d.depth = append(d.result[:0], d.lines[:d.wanted]...), depth
	if depth == 1 {
		d.nextPoll = 0
	}
	return true
}

// promote puts a line at the head of the result.
func (d *deepener) promote(best line) {
	others := slices.DeleteFunc(d.result, func(l line) bool { return l.pv[0] == best.pv[0] })
	d.result = slices.Insert(others, 0, best)
	d.result = d.result[:min(len(d.result), d.wanted)]
}

// searchLines brings the best of the lines from rank on to that place, and
// returns its score.
func (d *deepener) searchLines(rank, depth int, alpha, beta Score) Score {
	best := -Infinity
	for i := rank; i < len(d.lines) && best < beta; i++ {
		l := d.lines[i]
		before := d.nodes
		// Principal variation search: later moves need only be shown no better.
		score := alpha + 1
		if i > rank && d.root.Reduction != nil {
			if less := min(d.root.Reduction(depth, i-rank, l.pv[0]), depth-2); less > 0 {
				score = d.worker.SearchMove(l.pv[0], depth-less, alpha, alpha+1)
			}
		}
		if i > rank && score > alpha && !d.Stopped {
			score = d.worker.SearchMove(l.pv[0], depth, alpha, alpha+1)
		}
		if score > alpha && !d.Stopped {
			score = d.worker.SearchMove(l.pv[0], depth, alpha, beta)
		}
		d.lines[i].nodes += d.nodes - before
		if d.Stopped {
			break
		}
		best = max(best, score)
		if score > alpha {
			alpha = score
			below := &d.pv[1]
			l = line{score, d.lines[i].nodes, append(l.pv[:1:1], below.moves[:below.length]...)}
			copy(d.lines[rank+1:], d.lines[rank:i])
			d.lines[rank] = l
		}
	}
	return best
}

// decided reports whether every wanted line ends the game within the depth
// searched, so that going deeper would change nothing. A selective search sees
// only about half of its depth in full.
func (d *deepener) decided() bool {
	seen := d.depth
	if d.root.Reduction != nil {
		seen = d.depth/2 - 1
	}
	return !slices.ContainsFunc(d.result, func(l line) bool {
		plies := l.score.Mate()
		return plies == 0 || max(plies, -plies) > seen
	})
}

func (d *deepener) analysis(priors map[Move]float64) game.Analysis {
	a := game.Analysis{Depth: d.depth, Nodes: d.flush(), Elapsed: time.Since(d.control.began)}
	for _, l := range d.result {
		c := game.Candidate{
			Winrate: 1 / (1 + math.Exp(-float64(l.score)/float64(d.root.Odds))),
			Score:   new(int(l.score)), Mate: l.score.Mate(), Visits: l.nodes,
			Repetition: l.score.ByRepetition(), Prior: priors[l.pv[0]],
		}
		for _, m := range l.pv {
			c.PV = append(c.PV, d.root.Name(m))
		}
		c.Move = c.PV[0]
		a.Candidates = append(a.Candidates, c)
	}
	a.Best = a.Candidates[0].Move
	return a
}
