package enginepool

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s scheduler
		var log []string
		var all sync.WaitGroup
		began := time.Now()
		// Each piece of work would take ten seconds if it were left alone.
		ask := func(ctx context.Context, name string, priority Priority) {
			all.Go(func() {
				_ = s.run(ctx, priority, func(turn context.Context) error {
					select {
					case <-turn.Done():
					case <-time.After(10 * time.Second):
					}
					log = append(log, name+" "+time.Since(began).String())
					return nil
				})
			})
			synctest.Wait()
		}
		gone, leave := context.WithCancel(t.Context())
		ask(t.Context(), "first", Priority{Background: true, TimeSlice: time.Second})
		ask(t.Context(), "second", Priority{Background: true, TimeSlice: 2 * time.Second})
		ask(t.Context(), "third", Priority{Background: true, TimeSlice: time.Second})
		ask(gone, "abandoned", Priority{})
		leave()
		time.Sleep(1100 * time.Millisecond)
		ask(t.Context(), "move", Priority{})
		all.Wait()
		if want := []string{"first 1s", "second 1.25s", "move 11.25s", "third 21.25s"}; !slices.Equal(log, want) {
			t.Errorf("got %q, want %q", log, want)
		}
	})
}
