package cli

import (
	"cmp"
	"context"

	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

type exploreQuestion struct {
	library.Scope
	joseki.Question
	// Listed stands for the scope's limit, which may be left out.
	Listed *int `json:"limit"`
}

// usuallyListed is as many as the commands list.
const usuallyListed = 20

// libraryRoutes returns the library's API. Go's explorer knows more than whole positions.
func libraryRoutes() []server.Route {
	explore := func(ctx context.Context, l *library.Library, g game.Game, s game.State, q exploreQuestion) (any, error) {
		q.Filter.Game, q.Limit = g.Info().Name, *cmp.Or(q.Listed, new(usuallyListed))
		index := l.Index(q.Filter.Game)
		if _, ok := index.(pattern.Index); ok {
			return joseki.Explore(ctx, l, s, q.Question, q.Scope)
		}
		query, err := index.Position(s)
		if err != nil {
			return nil, err
		}
		result, err := l.Search(ctx, query, q.Scope)
		return joseki.Answer{Result: result, Source: joseki.FromLibrary}, err
	}
	return server.Library(indexes, explore)
}
