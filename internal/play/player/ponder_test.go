package player_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/play/player/mock"
)

// afterPondering has a player move, ponder for a while and move again, and returns its second analysis
// with the lines that it was sent after its first.
func afterPondering(t *testing.T, engine string, expected bool) (a game.Analysis, took time.Duration, sent []string) {
	spec, err := player.Parse("ponder=on " + engine)
	if err != nil {
		t.Fatal(err)
	}
	p := player.New(shogigame.Game{}, spec, game.EngineOptions{Threads: 1, MemoryMB: 1})
	defer p.Close()
	var mu sync.Mutex
	p.Trace = func(isSent bool, line string) {
		mu.Lock()
		defer mu.Unlock()
		if isSent {
			sent = append(sent, line)
		}
	}

	s, _ := shogigame.Game{}.Start(nil)
	first, err := p.Move(t.Context(), s, game.Limits{Depth: 4})
	if err != nil || s.Play(first.Best) != nil {
		t.Fatal(first, err)
	}
	sent = nil
	limits := game.Limits{Clock: &clock.Clock{Period: period, Stones: 1}}
	p.Ponder(s, first, limits)
	time.Sleep(2 * period)

	isWanted := func(move string) bool { return (move == first.Candidates[0].PV[1]) == expected }
	_ = s.Play(s.Legal()[slices.IndexFunc(s.Legal(), isWanted)])
	began := time.Now()
	a, err = p.Move(t.Context(), s, limits)
	took = time.Since(began)
	if err != nil || s.Play(a.Best) != nil {
		t.Fatal(a, err)
	}
	return a, took, sent
}

const period = 150 * time.Millisecond

func TestPonderHitAndMiss(t *testing.T) {
	for _, engine := range []string{"kishi", mock.Command("minishogi")} {
		for _, hit := range []bool{true, false} {
			a, took, sent := afterPondering(t, engine, hit)
			// The search of a hit began before the move's time did, and goes on for that time.
			if searchedOn := a.Elapsed > took+period; searchedOn != hit || took < period/3 {
				t.Errorf("%s, hit %v: it searched for %v, and the move took %v", engine, hit, a.Elapsed, took)
			}

			want := `position go ponderhit quit`
			if !hit {
				want = `position go stop position go quit`
			}
			for i, line := range sent {
				sent[i], _, _ = strings.Cut(line, " ")
			}
			if got := strings.Join(sent, " "); engine != "kishi" && got != want {
				t.Errorf("hit %v: it was sent %s", hit, got)
			}
		}
	}
}
