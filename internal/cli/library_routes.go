package cli

import (
	"context"

	"github.com/kishi/kishi/internal/baduk/joseki"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/library"
	"github.com/kishi/kishi/internal/server"
)

type exploreQuestion struct {
	library.Scope
	joseki.Question
}

// libraryRoutes returns the library's API. Go's explorer knows more than whole positions.
func libraryRoutes([]game.Game) []server.Route {
	explore := func(ctx context.Context, l *library.Library, g game.Game, s game.State, q exploreQuestion) (any, error) {
		if q.Filter.Game = g.Info().Name; q.Filter.Game == "go" {
			return joseki.Explore(ctx, l, s, q.Question, q.Scope)
		}
		query, err := l.Index(q.Filter.Game).Position(s)
		if err != nil {
			return nil, err
		}
		result, err := l.Search(ctx, query, q.Scope)
		return joseki.Answer{Result: result, Source: joseki.FromLibrary}, err
	}
	return server.Library(indexes, explore)
}
