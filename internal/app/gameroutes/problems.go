package gameroutes

import (
	"context"
	"io"
	"net/url"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/app/problems"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/tsume"
	"github.com/kishi/kishi/internal/play/problem"
)

// kinds has each game's kind of problem.
var kinds = map[string]problem.Kind{
	"go":        tsumego.Kind,
	"minishogi": {Read: problem.ReadProved, Graded: tsume.BuiltIn},
	"wudao":     {Read: problem.ReadProved},
}

// judgeTimeout is the most that the solver may think about a move in a problem.
const judgeTimeout = 10 * time.Second

// problemsAPI has the handlers of the Problems page's routes, for one server.
type problemsAPI struct {
	games   []game.Game
	once    sync.Once
	service *problems.Service
}

func problemRoutes(games []game.Game) []server.Route {
	api := &problemsAPI{games: games}
	return []server.Route{
		server.PostWithServer("trainer/sets", api.sets).AfterWrites(api.collect),
		server.PostWithServer("trainer/open", api.open),
		server.PostWithServer("trainer/record", api.record),
		server.PostWithServer("trainer/play", api.play),
		server.PostWithServer("trainer/answer", api.answer),
		server.PostWithServer("trainer/draw", api.extract),
		server.PostWithServer("trainer/remove", api.remove),
		server.PostWithServer("trainer/drop", api.drop),
		server.Upload("trainer/add", api.add),
		server.PrintSet(api.printable),
		server.PrintGame(ReadProblem),
	}
}

// of returns the service, which is made on first use since it needs the server's database.
func (api *problemsAPI) of(s *server.Server) *problems.Service {
	api.once.Do(func() { api.service = problems.New(s.DB(), api.games, kinds) })
	return api.service
}

// searcher lends the server's cores to the service, for as long as a request lasts.
func searcher(ctx context.Context, s *server.Server) problems.Searcher {
	return func(work func(context.Context, game.EngineOptions)) error {
		return s.Search(ctx, judgeTimeout, func(ctx context.Context, o game.EngineOptions) error {
			work(ctx, o)
			return nil
		})
	}
}

func (api *problemsAPI) sets(_ context.Context, s *server.Server, _ struct{}) (any, error) {
	return api.of(s).Overview()
}

func (api *problemsAPI) open(_ context.Context, s *server.Server, p problems.ProblemRef) (any, error) {
	return api.of(s).Open(p)
}

func (api *problemsAPI) record(_ context.Context, s *server.Server, p problems.ProblemRef) (any, error) {
	return api.of(s).Record(p)
}

func (api *problemsAPI) play(ctx context.Context, s *server.Server, a problems.Attempt) (any, error) {
	return api.of(s).Play(a, searcher(ctx, s))
}

func (api *problemsAPI) answer(ctx context.Context, s *server.Server, a problems.Attempt) (any, error) {
	return api.of(s).Reveal(a, searcher(ctx, s))
}

func (api *problemsAPI) extract(ctx context.Context, s *server.Server, from problems.Cursor) (any, error) {
	return api.of(s).Extract(from, s.SGF, searcher(ctx, s))
}

func (api *problemsAPI) remove(_ context.Context, s *server.Server, p problems.ProblemRef) (any, error) {
	return struct{}{}, api.of(s).Delete(p.Set)
}

func (api *problemsAPI) drop(_ context.Context, s *server.Server, p problems.ProblemRef) (any, error) {
	return api.of(s).Drop(p)
}

// collect makes the problems of one game. After a failure, as on a full disk, it waits for the next change.
func (api *problemsAPI) collect(ctx context.Context, s *server.Server) (done bool) {
	found, err := api.of(s).Collect(ctx, s.Games(), s.Engines())
	return !found || err != nil
}

func (api *problemsAPI) add(s *server.Server, query url.Values, body io.Reader) (any, error) {
	into := problems.Destination{Set: query.Get("set"), Title: query.Get("title")}
	return api.of(s).Upload(into, query.Get("name"), body)
}
