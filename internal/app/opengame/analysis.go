package opengame

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/app/enginepool"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
)

const (
	// lease is how long an analysis outlasts its page's last poll.
	lease = 2 * time.Second
	// An analysis that must share the engine gets a time slice, which doubles each time.
	firstTimeSlice = 250 * time.Millisecond
	maxTimeSlice   = 4 * time.Second
	// maxAnalysisTime is when one that has the engine to itself is done.
	maxAnalysisTime = 10 * time.Minute
	maxWatchers     = 256

	analysisLines  = 4 // MultiPV
	maxCandidates  = 8
	reportInterval = 100 * time.Millisecond
	hintTime       = 700 * time.Millisecond
)

// LiveAnalysis is the best that an analysis has found so far.
type LiveAnalysis struct {
	game.Analysis
	Done bool `json:"done,omitempty"`
	// Unvalued says that an outside engine named a move but no chance of winning.
	Unvalued bool `json:"unvalued,omitempty"`
}

// analysis is one page's live analysis of one node.
type analysis struct {
	target analysisTarget
	cancel context.CancelFunc
	expiry *time.Timer

	mu   sync.Mutex
	best LiveAnalysis
	err  error
}

type analysisTarget struct {
	game   *Game
	node   int
	engine string
}

// Analyse returns at once with what is known of a node, and renews the lease that keeps
// the engine at it. A watcher, which is any name, has one analysis at a time.
func (og *Game) Analyse(watcher string, node int, engine string) (LiveAnalysis, error) {
	m := og.manager
	target := analysisTarget{game: og, node: node, engine: engine}
	m.mu.Lock()
	a := m.watchers[watcher]
	renewed := a != nil && a.target == target && a.expiry.Reset(lease)
	m.mu.Unlock()
	if !renewed {
		return LiveAnalysis{}, og.beginAnalysis(watcher, target)
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	return a.best, withDetail("error.engine", a.err)
}

func (og *Game) beginAnalysis(watcher string, target analysisTarget) error {
	g, s, err := og.StateAt(target.node)
	if err != nil {
		return err
	}
	m := og.manager

	m.mu.Lock()
	if old := m.watchers[watcher]; old != nil {
		old.cancel()
	} else if len(m.watchers) >= maxWatchers {
		m.mu.Unlock()
		return withDetail("error.other", errors.New("too many pages are analysing"))
	}
	ctx, cancel := context.WithCancel(og.ctx)
	a := &analysis{target: target, cancel: cancel}
	a.expiry = time.AfterFunc(lease, func() {
		cancel()
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.watchers[watcher] == a {
			delete(m.watchers, watcher)
		}
	})
	m.watchers[watcher] = a
	m.mu.Unlock()

	og.spawn(func() { a.run(ctx, g, s) })
	return nil
}

// run searches in time slices, which it shares with the other pages. The first does not wait behind them.
func (a *analysis) run(ctx context.Context, g game.Game, s game.State) {
	side := s.ToMove()
	report := func(found game.Analysis) { a.update(found, side) }
	limits := game.Limits{Lines: analysisLines, Ownership: true, Interval: reportInterval}
	engines := a.target.game.manager.engines
	request := enginepool.Request{Game: g, Engine: a.target.engine}
	request.TimeSlice = firstTimeSlice

	for ctx.Err() == nil {
		preempted := false
		err := engines.Use(ctx, request, func(turn context.Context, e *player.Player) error {
			search, stop := context.WithTimeout(turn, maxAnalysisTime)
			defer stop()
			found, err := e.Search(search, s, limits, report)
			preempted = turn.Err() != nil
			if err == nil {
				report(found)
			}
			return err
		})
		if !preempted && ctx.Err() == nil {
			a.finish(err)
			return
		}
		request.Background = true
		request.TimeSlice = min(2*request.TimeSlice, maxTimeSlice)
	}
}

func (a *analysis) finish(err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.best.Done = true
	a.err = err
}

// update keeps a report, and its win rate for the graph, unless an earlier time slice saw further.
func (a *analysis) update(found game.Analysis, toMove game.Side) {
	hasMove := len(found.Candidates) > 0
	valued := hasMove && found.Candidates[0].HasValue()

	a.mu.Lock()
	better := found.Nodes >= a.best.Nodes
	if better {
		found.Candidates = slices.Clone(found.Candidates[:min(len(found.Candidates), maxCandidates)])
		a.best.Analysis = found
		a.best.Unvalued = hasMove && !valued
	}
	a.mu.Unlock()
	if !better || !valued {
		return
	}

	blackWinrate := found.Candidates[0].Winrate
	if toMove == game.White {
		blackWinrate = 1 - blackWinrate
	}
	og := a.target.game
	og.mu.Lock()
	defer og.mu.Unlock()
	og.winrates[a.target.node] = blackWinrate
}

// Hint returns the built-in engine's move at a node.
func (og *Game) Hint(ctx context.Context, node int) (game.Analysis, error) {
	g, s, err := og.StateAt(node)
	if err != nil {
		return game.Analysis{}, err
	}
	a, err := og.manager.engines.Engine(g, "").Search(ctx, s, game.Limits{Time: hintTime}, nil)
	return a, withDetail("error.engine", err)
}
