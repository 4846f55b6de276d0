package gameroutes

import (
	"context"
	"sync"

	"github.com/kishi/kishi/internal/app/progress"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/game"
)

// progressAPI has the handlers of the Progress page's routes, for one server.
type progressAPI struct {
	usual   game.Game
	once    sync.Once
	service *progress.Service
}

func progressRoutes(games []game.Game) []server.Route {
	api := &progressAPI{usual: games[0]}
	return []server.Route{
		server.PostWithServer("progress/report", api.report).AfterWrites(api.update),
		server.PostWithServer("progress/review", api.review),
	}
}

// of returns the service, which is made on first use since it needs the server's database.
func (api *progressAPI) of(s *server.Server) *progress.Service {
	api.once.Do(func() { api.service = progress.New(s.DB(), s.Games(), api.usual, joseki.Departures) })
	return api.service
}

func (api *progressAPI) update(ctx context.Context, s *server.Server) (done bool) {
	return api.of(s).Update(ctx)
}

func (api *progressAPI) report(_ context.Context, s *server.Server, q progress.Query) (any, error) {
	return api.of(s).Report(q)
}

type reviewRequest struct {
	Game string `json:"game"`
	Stop bool   `json:"stop"`
}

func (api *progressAPI) review(_ context.Context, s *server.Server, q reviewRequest) (any, error) {
	if q.Stop {
		api.of(s).StopReviews()
		return struct{}{}, nil
	}
	return struct{}{}, api.of(s).ReviewAll(q.Game)
}
