package review

import (
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

func TestNamesTheMoveThatThrowsAProvedWinAway(t *testing.T) {
	g := wudaogame.Game{}
	s := gametest.Start(t, g, game.Setup{"position": "x..o./xooxx/...o./oooxx/oxx.x x"}, "")
	for move, wins := range map[string]bool{"a3": true, "b5": true, "d1": true, "c5": false, "e3": false} {
		engine := g.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: 2})
		v, err := Judge(t.Context(), engine, s, move, game.Limits{Nodes: 2_000_000})
		if err != nil || v.Grade.Faulty() == wins || (v.Reason == ThrewWin) == wins {
			t.Errorf("%s: %+v, %v", move, v, err)
		}
	}
}
