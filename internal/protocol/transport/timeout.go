package transport

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrTimeout says that a program did not answer in time.
var ErrTimeout = errors.New("no answer")

// WithTimeout returns a context for one reply, which ends after d with the cause [ErrTimeout].
func WithTimeout(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, d, fmt.Errorf("%w within %v", ErrTimeout, d))
}

// WithGrace returns a context that ends a grace period of d after ctx, with the same cause.
func WithGrace(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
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
