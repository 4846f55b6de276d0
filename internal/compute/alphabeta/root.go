package alphabeta

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
)

const (
	// aspirationMinDepth is the first depth whose predecessor is steady enough to
	// centre a window on.
	aspirationMinDepth = 4
	// aspirationGrowth multiplies the window's delta after each fail high or fail low.
	aspirationGrowth = 3

	maxDepth = MaxPly - 2
	// firstDepthNodes may be spent on depth 1 whatever the limits, so that even a
	// search stopped at once has looked at the move that it gives.
	firstDepthNodes = 4 * pollNodes
)

// Root is a position to search, with what the search needs to know of its game.
type Root struct {
	Moves []Move // the legal ones, likeliest first
	Name  func(Move) string
	// StaticEval evaluates the position after a move, for the side that makes it,
	// without looking at any reply.
	StaticEval func(Move) Score
	// MovesLeft guesses how many more moves the side to move will make.
	MovesLeft int
	// SoftLimit is the share of a move's time after which no new depth is begun.
	SoftLimit float64
	// AspirationDelta is how far an aspiration window first reaches either way.
	AspirationDelta Score
	// ScorePerLogit is the scale of scores: the win probability is sigmoid(score/ScorePerLogit).
	ScorePerLogit Score
	// Reduction, if set, makes the search selective. It returns the late move reduction,
	// in plies, of a root move that has so many before it.
	Reduction func(depth, moveCount int, m Move) int
}

// priors returns the softmax of the moves' static evaluations.
func (r Root) priors() map[Move]float64 {
	priors := make(map[Move]float64, len(r.Moves))
	total := 0.0
	for _, m := range r.Moves {
		priors[m] = math.Exp(float64(r.StaticEval(m)) / float64(r.ScorePerLogit))
		total += priors[m]
	}
	for m := range priors {
		priors[m] /= total
	}
	return priors
}

// rootMove is a move at the root, with its latest score and principal variation.
type rootMove struct {
	score Score
	nodes uint64
	pv    []Move // begins with the move itself
}

// rootSearch is one thread's iterative deepening.
type rootSearch struct {
	*Thread
	worker  Worker
	root    Root
	moves   []rootMove // best first
	multiPV int        // how many moves get an exact score
	depth   int        // the last one completed
	// result is the first multiPV moves as of the last depth, unless an unfinished
	// depth has found a better move.
	result []rootMove
}

func newRootSearch(w Worker, c *control, root Root, multiPV int) *rootSearch {
	s := &rootSearch{
		Thread:  w.Base(),
		worker:  w,
		root:    root,
		multiPV: min(max(multiPV, 1), len(root.Moves)),
	}
	s.reset(c)
	for _, m := range root.Moves {
		s.moves = append(s.moves, rootMove{pv: []Move{m}})
	}
	s.result = []rootMove{s.moves[0]}
	return s
}

// iterate is one iteration of iterative deepening. It reports whether it finished.
func (s *rootSearch) iterate(depth int) bool {
	for pvIndex := range s.multiPV {
		s.aspirationSearch(pvIndex, depth)
		if s.Stopped {
			return false
		}
	}

	best := s.moves[:s.multiPV]
	slices.SortStableFunc(best, func(a, b rootMove) int { return cmp.Compare(b.score, a.score) })
	s.result = append(s.result[:0], best...)
	s.depth = depth
	if depth == 1 {
		s.nextPoll = 0 // from now on the limits hold
	}
	return true
}

// aspirationSearch finds the move for one place among the best. It searches in a window
// around that place's last score, and widens the window when it fails low or high.
func (s *rootSearch) aspirationSearch(pvIndex, depth int) {
	alpha, beta := -Infinity, Infinity
	delta := s.root.AspirationDelta
	previous := s.moves[pvIndex].score
	if depth >= aspirationMinDepth && previous.Mate() == 0 {
		alpha = max(previous-delta, -Infinity)
		beta = min(previous+delta, Infinity)
	}
	for {
		score := s.searchMoves(pvIndex, depth, alpha, beta)
		if pvIndex == 0 && score > alpha && s.moves[0].pv[0] != s.result[0].pv[0] {
			s.promote(s.moves[0])
		}

		delta *= aspirationGrowth
		switch {
		case s.Stopped:
			return
		case score <= alpha:
			alpha = max(score-delta, -Infinity)
		case score >= beta:
			beta = min(score+delta, Infinity)
		default:
			return
		}
	}
}

// promote puts a move at the head of the result.
func (s *rootSearch) promote(best rootMove) {
	others := slices.DeleteFunc(s.result, func(r rootMove) bool { return r.pv[0] == best.pv[0] })
	s.result = slices.Insert(others, 0, best)
	s.result = s.result[:min(len(s.result), s.multiPV)]
}

// searchMoves brings the best of the moves from pvIndex on to that place, and returns its score.
func (s *rootSearch) searchMoves(pvIndex, depth int, alpha, beta Score) Score {
	best := -Infinity
	for i := pvIndex; i < len(s.moves) && best < beta; i++ {
		m := s.moves[i].pv[0]
		moveCount := i - pvIndex
		nodesBefore := s.nodes

		// Principal variation search with late move reductions. Each search runs only if the one
		// before it beat alpha, so the score starts above alpha.
		score := alpha + 1
		if moveCount > 0 && s.root.Reduction != nil {
			if reduction := min(s.root.Reduction(depth, moveCount, m), depth-2); reduction > 0 {
				score = s.worker.SearchMove(m, depth-reduction, alpha, alpha+1)
			}
		}
		if moveCount > 0 && score > alpha && !s.Stopped {
			score = s.worker.SearchMove(m, depth, alpha, alpha+1)
		}
		if score > alpha && !s.Stopped {
			score = s.worker.SearchMove(m, depth, alpha, beta)
		}
		s.moves[i].nodes += s.nodes - nodesBefore
		if s.Stopped {
			break
		}

		best = max(best, score)
		if score > alpha {
			alpha = score
			below := &s.pv[1]
			improved := rootMove{
				score: score,
				nodes: s.moves[i].nodes,
				pv:    append([]Move{m}, below.moves[:below.length]...),
			}
			copy(s.moves[pvIndex+1:], s.moves[pvIndex:i])
			s.moves[pvIndex] = improved
		}
	}
	return best
}

// decided reports whether every move of the result ends the game within the depth
// searched, so that going deeper would change nothing. A selective search sees
// only about half of its depth in full.
func (s *rootSearch) decided() bool {
	fullWidthDepth := s.depth
	if s.root.Reduction != nil {
		fullWidthDepth = s.depth/2 - 1
	}
	return !slices.ContainsFunc(s.result, func(r rootMove) bool {
		plies := r.score.Mate()
		return plies == 0 || max(plies, -plies) > fullWidthDepth
	})
}

func (s *rootSearch) analysis(priors map[Move]float64) game.Analysis {
	a := game.Analysis{Depth: s.depth, Nodes: s.flushNodes(), Elapsed: time.Since(s.control.began)}
	for _, r := range s.result {
		c := game.Candidate{
			Winrate:    1 / (1 + math.Exp(-float64(r.score)/float64(s.root.ScorePerLogit))),
			Score:      new(int(r.score)),
			Mate:       r.score.Mate(),
			Visits:     r.nodes,
			Repetition: r.score.ByRepetition(),
			Prior:      priors[r.pv[0]],
		}
		for _, m := range r.pv {
			c.PV = append(c.PV, s.root.Name(m))
		}
		c.Move = c.PV[0]
		a.Candidates = append(a.Candidates, c)
	}
	a.Best = a.Candidates[0].Move
	return a
}
