package usi

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/protocol/transport"
)

func TestReadInfo(t *testing.T) {
	var a game.Analysis
	for _, step := range [][2]string{
		{"info string score cp 5 pv 1a1b", "0 0"},
		{"info depth 3 seldepth 9 score cp 40 nodes 70 pv 2e3d 4a3b", "3 70 2e3d:40/0"},
		{"info depth 3 multipv 2 score mate -4 pv 5d5c", "3 70 2e3d:40/0 5d5c:-32000/-4"},
		{"info depth 3 multipv 3 score cp 0 pv 1e1d", "3 70 2e3d:40/0 5d5c:-32000/-4"},
		{"info depth 4 score cp 90 lowerbound nodes 99 pv 2e3d", "3 99 2e3d:40/0 5d5c:-32000/-4"},
		{"info depth 5 score mate + pv 5d5c", "5 99 5d5c:32000/0"},
	} {
		parseInfo(strings.Fields(step[0]), 2, &a)
		got := fmt.Sprint(a.Depth, a.Nodes)
		for _, c := range withoutDuplicates(a).Candidates {
			got += fmt.Sprintf(" %s:%d/%d", c.Move, *c.Score, c.Mate)
		}
		if got != step[1] {
			t.Errorf("after %q: %s", step[0], got)
		}
	}
}

// Whatever an engine says, the controller gives an error or legal moves with sane values.
func FuzzController(f *testing.F) {
	const greeting = "id name a b\noption name MultiPV type spin\noption name UCI_Variant type combo var minishogi\nusiok\nreadyok\n"
	f.Add(greeting + "info depth 3 multipv 1 score mate -4 upperbound nodes 7 pv 5d5c\ninfo multipv 2 score cp 9 pv 2e3d 4a3b\nbestmove 5d5c ponder 1b1c\n")
	f.Add("usiok\nreadyok\ninfo string hello\ninfo score mate + pv P*3c\nbestmove resign\n")
	f.Fuzz(func(t *testing.T, said string) {
		p := transport.Replay(said)
		defer p.Close()
		s, _ := shogigame.Game{}.Start(nil)
		resources := game.EngineOptions{Threads: 1, MemoryMB: 1}
		c, err := NewController(t.Context(), p, shogigame.Game{}, resources, nil, time.Minute)
		if err != nil {
			return
		}
		check := func(a game.Analysis) { gametest.CheckAnalysis(t, s, a) }
		if a, err := c.Search(t.Context(), s, game.Limits{Nodes: 1, Lines: 2}, check); err == nil {
			check(a)
		}
	})
}
