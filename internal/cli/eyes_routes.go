package cli

import (
	"context"
	"errors"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/baduk/eye"
	"github.com/kishi/kishi/internal/baduk/study/eyeatlas"
)

func listEyes(_ context.Context, f eyeatlas.Filter) (any, error) { return eyeatlas.List(f) }

func fightOverEye(ctx context.Context, f eyeatlas.Fight) (any, error) {
	standing, err := eyeatlas.Stand(ctx, f)
	if errors.Is(err, eye.ErrTooLarge) {
		err = &opengame.Refusal{Key: "eyes.too-large", Err: err}
	}
	return standing, err
}
