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
	// lease is how long an analysis outlasts its page's last question.
	lease = 2 * time.Second
	// An analysis that must share the engine gets a slice, which doubles each time.
	firstSlice, longestSlice = 250 * time.Millisecond, 4 * time.Second
	// longestAnalysis is when one that has the engine to itself is done.
	longestAnalysis = 10 * time.Minute
	mostWatchers    = 256

	analysisLines, mostCandidates = 4, 8
	hintTime                      = 700 * time.Millisecond
)

// Opinion is the best that an analysis has found so far.
type Opinion struct {
	game.Analysis
	Done bool `json:"done,omitempty"`
	// Unvalued says that an outside engine named a move but no chance of winning.
	Unvalued bool `json:"unvalued,omitempty"`
}

// analysis is one page's live analysis of one node.
type analysis struct {
	subject subject
	cancel  context.CancelFunc
	expiry  *time.Timer

	mu      sync.Mutex
	opinion Opinion
	err     error
}

type subject struct {
	table  *Table
	node   int
	engine string
}

// Analyse returns at once with what is known of a node, and keeps the engine at
// it for a moment longer. A watcher, which is any name, has one analysis at a time.
func (t *Table) Analyse(watcher string, node int, engine string) (Opinion, error) {
	h, wanted := t.hall, subject{t, node, engine}
	h.mu.Lock()
	a := h.watchers[watcher]
	current := a != nil && a.subject == wanted && a.expiry.Reset(lease)
	h.mu.Unlock()
	if !current {
		return Opinion{}, t.beginAnalysis(watcher, wanted)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.opinion, detailed("error.engine", a.err)
}

func (t *Table) beginAnalysis(watcher string, of subject) error {
	g, s, err := t.StateAt(of.node)
	if err != nil {
		return err
	}
	h := t.hall
	h.mu.Lock()
	if old := h.watchers[watcher]; old != nil {
		old.cancel()
	} else if len(h.watchers) >= mostWatchers {
		h.mu.Unlock()
		return detailed("error.other", errors.New("too many pages are analysing"))
	}
	ctx, cancel := context.WithCancel(t.ctx)
	a := &analysis{subject: of, cancel: cancel}
	a.expiry = time.AfterFunc(lease, func() {
		cancel()
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.watchers[watcher] == a {
			delete(h.watchers, watcher)
		}
	})
	h.watchers[watcher] = a
	h.mu.Unlock()
	t.spawn(func() { a.run(ctx, g, s) })
	return nil
}

// run searches in turns with the other pages. A first look does not wait behind them.
func (a *analysis) run(ctx context.Context, g game.Game, s game.State) {
	side := s.ToMove()
	request := enginepool.Request{Game: g, Engine: a.subject.engine, Claim: enginepool.Claim{Slice: firstSlice}}
	report := func(found game.Analysis) { a.take(found, side) }
	for ctx.Err() == nil {
		cut := false
		err := a.subject.table.hall.engines.Use(ctx, request, func(turn context.Context, e *player.Player) error {
			search, stop := context.WithTimeout(turn, longestAnalysis)
			defer stop()
			found, err := e.Search(search, s, game.Limits{Lines: analysisLines, Ownership: true, Interval: 100 * time.Millisecond}, report)
			cut = turn.Err() != nil
			if err == nil {
				report(found)
			}
			return err
		})
		if !cut && ctx.Err() == nil {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.opinion.Done, a.err = true, err
			return
		}
		request.Claim = enginepool.Claim{Spare: true, Slice: min(2*request.Slice, longestSlice)}
	}
}

// take keeps a report, unless an earlier turn saw further.
func (a *analysis) take(found game.Analysis, side game.Side) {
	a.mu.Lock()
	better := found.Nodes >= a.opinion.Nodes
	if better {
		found.Candidates = slices.Clone(found.Candidates[:min(len(found.Candidates), mostCandidates)])
		a.opinion.Unvalued = len(found.Candidates) > 0 && !found.Candidates[0].Valued()
		a.opinion.Analysis = found
	}
	a.mu.Unlock()
	if t := a.subject.table; better && len(found.Candidates) > 0 && found.Candidates[0].Valued() {
		value := found.Candidates[0].Winrate
		if side == game.White {
			value = 1 - value
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		t.values[a.subject.node] = value
	}
}

// Hint returns the built-in engine's move at a node.
func (t *Table) Hint(ctx context.Context, node int) (game.Analysis, error) {
	g, s, err := t.StateAt(node)
	if err != nil {
		return game.Analysis{}, err
	}
	a, err := t.hall.engines.Engine(g, "").Search(ctx, s, game.Limits{Time: hintTime}, nil)
	return a, detailed("error.engine", err)
}
