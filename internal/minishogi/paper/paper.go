// Package paper is the engine of Wang, Chen, Yuan and Chang, "Minishogi on AI Game
// Theory Approach" (2018), for rerunning their experiments. Kishi plays with package
// search instead.
//
// It searches every move to the full depth, and each of the paper's seven
// [Techniques] can be left out. Start at [Engine.Search], which has iterative deepening
// and aspiration windows. Alpha-beta pruning, principal variation search, the
// transposition table and quiescence search are in search.go, and move ordering is in
// movepick.go. The paper does not give its evaluation; ours is in eval.go.
// selfplay.go makes the positions to test on.
package paper

import (
	"context"

	"github.com/kishi/kishi/minishogi"
)

// Techniques is a set of the paper's techniques.
type Techniques uint8

// The techniques, in the paper's order.
const (
	AlphaBeta Techniques = 1 << iota
	Quiescence
	Table
	Ordering
	PVS
	Deepening
	Aspiration // which needs Deepening

	All Techniques = 1<<iota - 1
)

// Counts is the work of a search, as the paper's tables give it.
type Counts struct {
	// Nodes are the moves made up to the horizon, over all depths. Researched are those
	// of them made in a second search, after a null or an aspiration window had failed.
	Nodes      uint64 `json:"nodes"`
	Researched uint64 `json:"researched"`
	// Quiescent are the moves made beyond the horizon.
	Quiescent uint64 `json:"quiescent"`
	// Expanded are the positions from which the Nodes were made.
	Expanded uint64 `json:"expanded"`
}

// Result is the end of a search.
type Result struct {
	Move  minishogi.Move // NoMove if there is none
	Score int            // hundredths of a pawn, for the side to move
	Counts
}

const (
	maxPly = 96

	win score = 32000 // less the plies to it
	// repetitionWin is beyond any evaluation but short of a mate, because a win by
	// repetition has no fixed distance.
	repetitionWin score = 20000
	infinity            = win + 1

	// aspirationWindow is the paper's constant: how far the window reaches either way.
	aspirationWindow = 100
	pollNodes        = 4096
)

// Engine searches on one thread.
type Engine struct {
	uses    Techniques
	table   []entry
	history [2]history
	pickers [maxPly + 1]movePicker

	game        *minishogi.Game
	ctx         context.Context
	result      Result
	researching bool
	stopped     bool
}

// New returns an engine that uses some of the techniques.
func New(uses Techniques) *Engine {
	e := &Engine{uses: uses}
	if uses&Table != 0 {
		e.table = make([]entry, tableEntries)
	}
	return e
}

// Search searches to a depth from 1 to 32. It fails only if ctx ends first.
func (e *Engine) Search(ctx context.Context, g *minishogi.Game, depth int) (Result, error) {
	e.game = g.Clone()
	e.ctx = ctx
	e.result = Result{}
	e.stopped = false
	first := depth
	if e.uses&Deepening != 0 {
		first = 1
	}
	for d := first; d <= depth && !e.stopped; d++ {
		alpha, beta := -infinity, infinity
		if e.uses&Aspiration != 0 && d > first {
			alpha, beta = e.result.Score-aspirationWindow, e.result.Score+aspirationWindow
		}
		// A score outside the window is only a bound, so that side is opened.
		value := e.search(d, 0, alpha, beta)
		e.researching = true
		for (value <= alpha || value >= beta) && !e.stopped {
			if value <= alpha {
				alpha = -infinity
			} else {
				beta = infinity
			}
			value = e.search(d, 0, alpha, beta)
		}
		e.researching = false
		e.result.Score = value
	}
	return e.result, ctx.Err()
}
