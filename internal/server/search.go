package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/game"
)

const (
	maxSearch = time.Minute
	// tick is the time between reports, and the least that an analysis gets
	// before it gives way to another request.
	tick          = 200 * time.Millisecond
	analysisLines = 4
)

// searchLine is one line of a search's answer. The last has Done set.
type searchLine struct {
	game.Analysis
	Done bool `json:"done"`
}

// search streams a search as lines of JSON. It stops when the client leaves.
func (s *server) search(w http.ResponseWriter, r *http.Request, q *request) error {
	if q.Milliseconds < 1 || q.Milliseconds > int(maxSearch.Milliseconds()) {
		return fmt.Errorf("milliseconds must be from 1 to %d", maxSearch.Milliseconds())
	}
	if len(q.state.Legal()) == 0 {
		return game.ErrNoMove
	}
	limits := game.Limits{Time: time.Duration(q.Milliseconds) * time.Millisecond, Interval: tick / 2}
	if q.Analysis {
		limits.Lines = analysisLines
	}
	return s.engines.use(r.Context(), q.Game, func(engine game.Engine) error {
		ctx, stop := context.WithCancel(r.Context())
		defer stop()
		var latest atomic.Pointer[game.Analysis]
		var result game.Analysis
		finished := make(chan error, 1)
		go func() {
			var err error
			result, err = engine.Search(ctx, q.state, limits, func(a game.Analysis) { latest.Store(&a) })
			finished <- err
		}()

		w.Header().Set("Content-Type", "application/x-ndjson")
		ticker := time.NewTicker(tick)
		defer ticker.Stop()
		for {
			select {
			case err := <-finished:
				if err == nil {
					send(w, searchLine{result, true})
				}
				return err
			case <-ticker.C:
				if a := latest.Swap(nil); a != nil && !send(w, searchLine{*a, false}) || q.Analysis && s.engines.wanted() {
					stop()
				}
			}
		}
	})
}

// send reports whether the client took the line.
func send(w http.ResponseWriter, line searchLine) bool {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(ioTimeout)) // as in readRequest
	defer control.SetWriteDeadline(time.Time{})
	return json.NewEncoder(w).Encode(line) == nil && control.Flush() == nil
}
