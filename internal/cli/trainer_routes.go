package cli

import (
	"context"
	"io"
	"net/url"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/app/puzzles"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/game"
)

// judgingTime is the most that the solver may think about a move in a problem.
const judgingTime = 10 * time.Second

// trainerRoutes returns the trainer's API, for one server.
func trainerRoutes(games []game.Game) []server.Route {
	var once sync.Once
	var made *puzzles.Trainer
	of := func(s *server.Server) *puzzles.Trainer {
		once.Do(func() { made = puzzles.New(s.DB(), games, courses) })
		return made
	}
	searcher := func(ctx context.Context, s *server.Server) puzzles.Searcher {
		return func(work func(context.Context, game.EngineOptions)) error {
			return s.Search(ctx, judgingTime, func(ctx context.Context, o game.EngineOptions) error {
				work(ctx, o)
				return nil
			})
		}
	}
	return []server.Route{
		server.AskWith("trainer/sets", func(_ context.Context, s *server.Server, _ struct{}) (any, error) { return of(s).Overview() }),
		server.AskWith("trainer/open", func(_ context.Context, s *server.Server, p puzzles.Place) (any, error) { return of(s).Open(p) }),
		server.AskWith("trainer/record", func(_ context.Context, s *server.Server, p puzzles.Place) (any, error) { return of(s).Record(p) }),
		server.AskWith("trainer/play", func(ctx context.Context, s *server.Server, a puzzles.Attempt) (any, error) {
			return of(s).Play(a, searcher(ctx, s))
		}),
		server.AskWith("trainer/answer", func(ctx context.Context, s *server.Server, a puzzles.Attempt) (any, error) {
			return of(s).Reveal(a, searcher(ctx, s))
		}),
		server.AskWith("trainer/draw", func(ctx context.Context, s *server.Server, from puzzles.Bookmark) (any, error) {
			return of(s).Draw(from, s.SGF, searcher(ctx, s))
		}),
		server.AskWith("trainer/remove", func(_ context.Context, s *server.Server, p puzzles.Place) (any, error) {
			return struct{}{}, of(s).Delete(p.Set)
		}),
		server.Upload("trainer/add", func(s *server.Server, query url.Values, body io.Reader) (any, error) {
			return of(s).Upload(puzzles.Destination{Set: query.Get("set"), Title: query.Get("title")}, query.Get("name"), body)
		}),
	}
}
