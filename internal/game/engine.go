package game

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/kishi/kishi/internal/game/clock"
)

// Engine chooses moves. It runs one search at a time.
type Engine interface {
	// Search thinks until a limit is reached, nothing is left to learn or ctx
	// ends, and in each case returns a legal move. It calls report, if that is
	// not nil, as the search goes on, never from two goroutines at once. It
	// returns [ErrNoMove] if the state has no legal move.
	Search(ctx context.Context, s State, limits Limits, report func(Analysis)) (Analysis, error)
	// NewGame forgets what earlier searches learned.
	NewGame()
}

// ErrNoMove is the answer to a search of a game that has ended.
var ErrNoMove = errors.New("the game is over, so there is no move to find")

// EngineOptions configures a built-in engine. Zero values ask for the defaults.
type EngineOptions struct {
	Threads  int
	MemoryMB int    // for the transposition table or the tree
	Seed     uint64 // with one thread and a node limit, a search repeats exactly
}

// The most that an engine may be asked for.
const (
	MaxThreads  = 256
	MaxMemoryMB = 4096
)

// WithDefaults returns the options within their limits, with every core for zero
// threads and the given memory for none.
func (o EngineOptions) WithDefaults(defaultMB int) EngineOptions {
	if o.Threads <= 0 {
		o.Threads = runtime.GOMAXPROCS(0)
	}
	if o.MemoryMB <= 0 {
		o.MemoryMB = defaultMB
	}
	o.Threads = min(o.Threads, MaxThreads)
	o.MemoryMB = min(o.MemoryMB, MaxMemoryMB)
	return o
}

// Limits bounds a search. The first limit reached ends it; zero is no limit.
type Limits struct {
	Time  time.Duration
	Clock *clock.Clock // the mover's
	// Start, for an engine that ponders under USI, says when those two begin to count.
	// If it is nil they count from the call.
	Start *clock.Start
	Nodes uint64 // playouts, for a Monte Carlo search
	Depth int
	// Lines is MultiPV: it asks for that many candidates from an engine that pays for each.
	Lines int
	// Only is searchmoves: if it has any legal move, the root is restricted to those moves.
	Only []string
	// Book lets an engine that has an opening book answer from it, with no nodes.
	Book bool
	// Ownership asks for [Analysis.Ownership], from an engine that has it.
	Ownership bool
	// Interval is the time between reports from an engine that has no natural
	// steps to report at.
	Interval time.Duration
}

// Bounded reports whether a search would end by itself.
func (l Limits) Bounded() bool { return l.Time > 0 || l.Clock != nil || l.Nodes > 0 || l.Depth > 0 }

// OrDefault returns the limits, with two seconds for the move if they have no bound.
func (l Limits) OrDefault() Limits {
	if !l.Bounded() {
		l.Time = 2 * time.Second
	}
	return l
}

// Budget returns the time for a player with about movesLeft moves to make.
func (l Limits) Budget(movesLeft int) clock.Budget {
	if l.Clock == nil {
		return clock.Fixed(l.Time)
	}
	b := l.Clock.Budget(movesLeft)
	if l.Time > 0 {
		b = clock.Fixed(min(l.Time, b.Limit))
	}
	return b
}

// BookUser is a [Game] whose engine can follow an opening book from a file.
type BookUser interface {
	// WithBook returns the game with that book, or for "" with the built-in one.
	WithBook(path string) (Game, error)
}

// Analysis is the result of a search, or its state so far.
type Analysis struct {
	// Best is the move to play, which is the first candidate's.
	Best       string      `json:"best"`
	Candidates []Candidate `json:"candidates"`
	// Resign says that the engine would rather give up than play Best.
	Resign  bool          `json:"resign,omitempty"`
	Depth   int           `json:"depth,omitempty"`
	Nodes   uint64        `json:"nodes"`
	Elapsed time.Duration `json:"-"`
	// Ownership has, for each cell of the [View], 1 if the side to move will own it and
	// -1 if the opponent will.
	Ownership []float32 `json:"ownership,omitempty"`
	// ScoreStdev is the standard deviation of the final score, if the candidates have a Lead.
	ScoreStdev float64 `json:"-"`
}

// Candidate is a move with its value for the side to move.
type Candidate struct {
	Move string `json:"move"`
	// Winrate estimates the chance of winning, from 0 to 1.
	Winrate float64 `json:"winrate"`
	// Score is from an alpha-beta search, in the engine's own units.
	Score *int `json:"score,omitempty"`
	// Lead is the points by which the side is ahead, from an engine that estimates them.
	Lead *float64 `json:"lead,omitempty"`
	// Mate is the number of plies in which the search sees the game end: positive
	// for a win, negative for a loss.
	Mate int `json:"mate,omitempty"`
	// Repetition says that the search sees the game won or lost by repetition.
	Repetition bool `json:"repetition,omitempty"`
	// Proved is [Win], [Loss] or [Draw] if an exact solver has settled the move.
	Proved string `json:"proved,omitempty"`
	// Visits is the number of playouts or nodes spent on the move.
	Visits uint64 `json:"visits"`
	// Prior is the move's probability before any search, as from a policy network.
	Prior float64 `json:"prior,omitempty"`
	// LCB is a lower confidence bound on Winrate, from a Monte Carlo search.
	LCB float64 `json:"lcb,omitempty"`
	// PV is the principal variation, which begins with Move.
	PV []string `json:"pv"`
}
