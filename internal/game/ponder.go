package game

import "context"

// Ponderer is an [Engine] that can think in its opponent's time.
type Ponderer interface {
	// Ponder searches a state in which the opponent is to move, until ctx ends or nothing
	// is left to learn. The next search keeps what still applies. It counts as a search,
	// so none may run beside it.
	Ponder(ctx context.Context, s State)
}
