package opengame

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/app/enginepool"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/play/review"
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
	only   []string // as engines spell them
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
	// only has the first moves to which it is confined, with spaces between them.
	only string
	// positionEdits is the game's count of them.
	positionEdits int
}

var errUnconfined = errors.New("this engine cannot be confined to chosen moves")

// Analyse returns at once with what is known of a node, and renews the lease that keeps
// the engine at it. A watcher, which is any name, has one analysis at a time.
//
// Any moves that are given confine the first move of each line, and no later one.
func (og *Game) Analyse(watcher string, node int, engine string, only ...string) (LiveAnalysis, error) {
	m := og.manager
	target := analysisTarget{game: og, node: node, engine: engine, only: strings.Join(only, " ")}
	og.mu.Lock()
	target.positionEdits = og.reviewing.positionEdits
	og.mu.Unlock()

	m.mu.Lock()
	a := m.watchers[watcher]
	renewed := a != nil && a.target == target && a.expiry.Reset(lease)
	m.mu.Unlock()
	if !renewed {
		return LiveAnalysis{}, og.beginAnalysis(watcher, target, only)
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	return a.best, withDetail("error.engine", a.err)
}

func (og *Game) beginAnalysis(watcher string, target analysisTarget, only []string) error {
	g, s, err := og.StateAt(target.node)
	if err == nil {
		only, err = spellMoves(s, only)
	}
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
	a := &analysis{target: target, only: only, cancel: cancel}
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

// spellMoves returns each of some moves once, as the game writes it, or else why one is illegal.
func spellMoves(s game.State, moves []string) (spelled []string, err error) {
	s = s.Clone()
	for _, move := range slices.Compact(slices.Sorted(slices.Values(moves))) {
		if err := PlayMove(s, move); err != nil {
			return nil, err
		}
		played := s.Moves()
		spelled = append(spelled, played[len(played)-1].Text)
		s.Undo()
	}
	return spelled, nil
}

// run searches in time slices, which it shares with the other pages. The first does not wait behind them.
func (a *analysis) run(ctx context.Context, g game.Game, s game.State) {
	side := s.ToMove()
	report := func(found game.Analysis) { a.update(found, side) }
	limits := game.Limits{Lines: analysisLines, Only: a.only, Ownership: true, Interval: reportInterval}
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

// update keeps a report, and its value for the graph, unless an earlier time slice saw further.
func (a *analysis) update(found game.Analysis, toMove game.Side) {
	// An outside engine may take no notice of the moves that it is given.
	isExcluded := func(c game.Candidate) bool { return a.only != nil && !slices.Contains(a.only, c.Move) }
	hasMove := len(found.Candidates) > 0
	if hasMove && isExcluded(found.Candidates[0]) {
		a.finish(errUnconfined)
		a.cancel()
		return
	}
	found.Candidates = slices.DeleteFunc(slices.Clone(found.Candidates), isExcluded)
	valued := hasMove && found.Candidates[0].HasValue()

	a.mu.Lock()
	better := found.Nodes >= a.best.Nodes
	if better {
		found.Candidates = found.Candidates[:min(len(found.Candidates), maxCandidates)]
		a.best.Analysis = found
		a.best.Unvalued = hasMove && !valued
	}
	a.mu.Unlock()
	if !better || !valued || a.only != nil { // the best of a few moves is not the position's value
		return
	}

	og := a.target.game
	og.mu.Lock()
	defer og.mu.Unlock()
	if a.target.positionEdits == og.reviewing.positionEdits {
		og.reviewing.analysed[a.target.node] = review.ValueOf(found.Candidates[0], toMove)
	}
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
