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
		var l lane
		var log []string
		var all sync.WaitGroup
		began := time.Now()
		// Each piece of work would take ten seconds if it were left alone.
		ask := func(ctx context.Context, name string, claim Claim) {
			all.Go(func() {
				_ = l.use(ctx, claim, func(turn context.Context) error {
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
		ask(t.Context(), "first", Claim{Spare: true, Slice: time.Second})
		ask(t.Context(), "second", Claim{Spare: true, Slice: 2 * time.Second})
		ask(t.Context(), "third", Claim{Spare: true, Slice: time.Second})
		ask(gone, "abandoned", Claim{})
		leave()
		time.Sleep(1100 * time.Millisecond)
		ask(t.Context(), "move", Claim{})
		all.Wait()
		if want := []string{"first 1s", "second 1.25s", "move 11.25s", "third 21.25s"}; !slices.Equal(log, want) {
			t.Errorf("got %q, want %q", log, want)
		}
	})
}
