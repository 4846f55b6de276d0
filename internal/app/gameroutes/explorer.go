package gameroutes

import (
	"context"

	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

type exploreRequest struct {
	library.Scope
	joseki.Question
	// Listed takes the place of the scope's limit, and may be left out.
	Listed *int `json:"limit"`
}

// defaultListed is as many games as the commands list.
const defaultListed = 20

// explore finds what was played in a position. Go's explorer knows more than whole positions.
func explore(ctx context.Context, l *library.Library, g game.Game, s game.State, q exploreRequest) (any, error) {
	q.Filter.Game = g.Info().Name
	q.Limit = defaultListed
	if q.Listed != nil {
		q.Limit = *q.Listed
	}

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
