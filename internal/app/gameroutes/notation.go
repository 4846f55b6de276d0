package gameroutes

import (
	"context"
	"fmt"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
)

type notationRequest struct {
	Position string         `json:"position"`
	Moves    []string       `json:"moves"`
	Style    game.MoveStyle `json:"style"`
}

// notationRoute writes a line of minishogi as players do.
func notationRoute() server.Route {
	return server.Post("minishogi/notation", func(_ context.Context, q notationRequest) (any, error) {
		if q.Style != game.Japanese && q.Style != game.Western {
			return nil, fmt.Errorf("the style is %s or %s, not %.20q", game.Japanese, game.Western, q.Style)
		}
		if len(q.Moves) > opengame.MaxLineMoves {
			return nil, fmt.Errorf("a line can have at most %d moves", opengame.MaxLineMoves)
		}
		s, err := shogigame.Game{}.StartProblem(game.Setup{"position": q.Position})
		if err != nil {
			return nil, err
		}
		return game.NameLine(s, q.Moves, q.Style), nil
	})
}
