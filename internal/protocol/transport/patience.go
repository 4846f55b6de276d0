package transport

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrSilent says that a program did not answer in time.
var ErrSilent = errors.New("no answer")

// Within returns a context for one answer, whose cause after d is [ErrSilent].
func Within(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, d, fmt.Errorf("%w within %v", ErrSilent, d))
}

// Linger returns a context that ends a while after ctx, with the same cause.
func Linger(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	late, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-time.After(d):
			cancel(context.Cause(ctx))
		case <-late.Done():
		}
	})
	return late, func() {
		stop()
		cancel(nil)
	}
}

// Follow passes lines to take until it accepts one as the last. If ctx ends
// first, Follow sends stop, if there is such a command, and reads on for as long
// as grace.
func (p *Process) Follow(ctx context.Context, stop string, grace time.Duration, take func(line string) (last bool)) error {
	err := p.Until(ctx, take)
	if err == nil || ctx.Err() == nil {
		return err
	}
	late, cancel := Linger(ctx, grace)
	defer cancel()
	if stop != "" {
		if err := p.Send(late, stop); err != nil {
			return err
		}
	}
	return p.Until(late, take)
}

// Until passes lines to take until it accepts one as the last.
func (p *Process) Until(ctx context.Context, take func(line string) (last bool)) error {
	for {
		if line, err := p.Receive(ctx); err != nil || take(line) {
			return err
		}
	}
}
