package routes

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

// judgeTimeout is the most that the solver may think about a move in a problem.
const judgeTimeout = 10 * time.Second

// trainerAPI has the handlers of the trainer's routes, for one server.
type trainerAPI struct {
	games   []game.Game
	once    sync.Once
	trainer *puzzles.Trainer
}

func trainerRoutes(games []game.Game) []server.Route {
	api := &trainerAPI{games: games}
	return []server.Route{
		server.PostWithServer("trainer/sets", api.sets),
		server.PostWithServer("trainer/open", api.open),
		server.PostWithServer("trainer/record", api.record),
		server.PostWithServer("trainer/play", api.play),
		server.PostWithServer("trainer/answer", api.answer),
		server.PostWithServer("trainer/draw", api.extract),
		server.PostWithServer("trainer/remove", api.remove),
		server.Upload("trainer/add", api.add),
	}
}

// of returns the trainer, which is made on first use since it needs the server's database.
func (api *trainerAPI) of(s *server.Server) *puzzles.Trainer {
	api.once.Do(func() { api.trainer = puzzles.New(s.DB(), api.games, courses) })
	return api.trainer
}

// searcher lends the server's cores to the trainer, for as long as a request lasts.
func searcher(ctx context.Context, s *server.Server) puzzles.Searcher {
	return func(work func(context.Context, game.EngineOptions)) error {
		return s.Search(ctx, judgeTimeout, func(ctx context.Context, o game.EngineOptions) error {
			work(ctx, o)
			return nil
		})
	}
}

func (api *trainerAPI) sets(_ context.Context, s *server.Server, _ struct{}) (any, error) {
	return api.of(s).Overview()
}

func (api *trainerAPI) open(_ context.Context, s *server.Server, p puzzles.ProblemRef) (any, error) {
	return api.of(s).Open(p)
}

func (api *trainerAPI) record(_ context.Context, s *server.Server, p puzzles.ProblemRef) (any, error) {
	return api.of(s).Record(p)
}

func (api *trainerAPI) play(ctx context.Context, s *server.Server, a puzzles.Attempt) (any, error) {
	return api.of(s).Play(a, searcher(ctx, s))
}

func (api *trainerAPI) answer(ctx context.Context, s *server.Server, a puzzles.Attempt) (any, error) {
	return api.of(s).Reveal(a, searcher(ctx, s))
}

func (api *trainerAPI) extract(ctx context.Context, s *server.Server, from puzzles.Cursor) (any, error) {
	return api.of(s).Extract(from, s.SGF, searcher(ctx, s))
}

func (api *trainerAPI) remove(_ context.Context, s *server.Server, p puzzles.ProblemRef) (any, error) {
	return struct{}{}, api.of(s).Delete(p.Set)
}

func (api *trainerAPI) add(s *server.Server, query url.Values, body io.Reader) (any, error) {
	into := puzzles.Destination{Set: query.Get("set"), Title: query.Get("title")}
	return api.of(s).Upload(into, query.Get("name"), body)
}
