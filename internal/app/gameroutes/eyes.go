package gameroutes

import (
	"context"
	"errors"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/eye"
	"github.com/kishi/kishi/internal/baduk/study/eyeatlas"
)

// eyeRoutes returns the routes of the atlas of eye shapes.
func eyeRoutes() []server.Route {
	return []server.Route{
		server.Post("eyes/list", listEyes),
		server.Post("eyes/fight", playEyeFight),
	}
}

func listEyes(_ context.Context, f eyeatlas.Filter) (any, error) { return eyeatlas.List(f) }

func playEyeFight(ctx context.Context, f eyeatlas.Fight) (any, error) {
	result, err := eyeatlas.Assess(ctx, f)
	if errors.Is(err, eye.ErrTooLarge) {
		err = &opengame.UserError{Key: "eyes.too-large", Err: err}
	}
	return result, err
}
