package game_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/game/gametest"
)

// slowEngine spends all its time, passes if it may, sees every point as its own, and takes an hour to judge.
type slowEngine struct{}

func (slowEngine) NewGame() {}

func (slowEngine) Search(
	_ context.Context, s game.State, limits game.Limits, _ func(game.Analysis),
) (game.Analysis, error) {
	time.Sleep(limits.Time)
	a := game.Analysis{Best: append(limits.Only, game.Pass)[0], Candidates: []game.Candidate{{Winrate: 1}}}
	if limits.Ownership {
		a.Ownership = slices.Repeat([]float32{1}, len(s.View().Cells))
	}
	return a, nil
}

func (slowEngine) DeadStones(ctx context.Context, _ game.State) ([]string, error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(time.Hour):
		return nil, nil
	}
}

func TestCleanupKeepsToTheClockWithASlowJudge(t *testing.T) {
	s := gametest.Start(t, gogame.Game{}, game.Setup{"position": "..x../..x../xxxxx/..x../o.x.. x"}, "")
	synctest.Test(t, func(t *testing.T) {
		began, period := time.Now(), 5*time.Second
		limits := game.Limits{Clock: &clock.Clock{Period: period, Stones: 1}}
		a, err := game.Cleanup(t.Context(), slowEngine{}, s, limits)
		if took := time.Since(began); err != nil || took >= period || a.Best != "A2" && a.Best != "B1" {
			t.Errorf("played %q after %v: %v", a.Best, took, err)
		}
	})
}
