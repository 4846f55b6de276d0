package cli

import (
	"context"
	"errors"

	"github.com/kishi/kishi/internal/baduk/atlas"
	"github.com/kishi/kishi/internal/baduk/eye"
	"github.com/kishi/kishi/internal/table"
)

func listEyes(_ context.Context, f atlas.Filter) (any, error) { return atlas.List(f) }

func fightOverEye(ctx context.Context, f atlas.Fight) (any, error) {
	standing, err := atlas.Stand(ctx, f)
	if errors.Is(err, eye.ErrTooLarge) {
		err = &table.Refusal{Key: "eyes.too-large", Err: err}
	}
	return standing, err
}
