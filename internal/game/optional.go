package game

import "context"

// TerritoryScorer is a [State] whose result depends on which stones are agreed to be dead.
type TerritoryScorer interface {
	// MarkDead replaces the dead stones with the chains through the given points.
	// The marks last until the next move or undo, and show in Outcome and View.
	MarkDead(points []string) error
	// Count scores the board, whether or not the game is over. Once the dead are marked it
	// allows for the moves that players leave out, such as those on neutral points.
	Count() *Outcome
	// AllAlive reports whether the rules count every stone on the board as alive.
	AllAlive() bool
	// FreeToCapture reports whether capturing dead stones leaves the count as it is.
	FreeToCapture() bool
}

// MoveForcer is a [State] whose records may go on past an illegal move.
type MoveForcer interface {
	// Force returns a new state, with no history, in which the side to move has
	// made the move as nearly as the board allows.
	Force(move string) State
}

// MoveFilter is a [State] with many legal moves that no person would consider, and
// that a brief search cannot tell from the rest.
type MoveFilter interface {
	// PlausibleMoves returns the moves that a person would consider, and those among them
	// that a person might play without having read them out.
	PlausibleMoves() (considered, tempting []string)
}

// SymmetricState is a [State] whose board can be rotated and reflected without changing
// the game, so that a library can count all the images of a position as one.
type SymmetricState interface {
	// Symmetries returns their number. Symmetry 0 is the identity.
	Symmetries() int
	// TransformedPosition leaves out whatever does not bear on the play, such as a move's number.
	TransformedPosition(symmetry int) string
	TransformedMove(move string, symmetry int) string
}

// DeadStoneFinder is an [Engine] that can say which stones of a [TerritoryScorer] are dead.
type DeadStoneFinder interface {
	DeadStones(ctx context.Context, s State) ([]string, error)
}

// Ponderer is an [Engine] that can think in its opponent's time.
type Ponderer interface {
	// Ponder searches a state in which the opponent is to move, until ctx ends or nothing
	// is left to learn. The next search keeps what still applies. It counts as a search,
	// so none may run beside it.
	Ponder(ctx context.Context, s State)
}

// PolicyRanker is an [Engine] that can choose a move by its policy, with no search.
type PolicyRanker interface {
	// RankByPolicy ranks moves by [Candidate.Prior], and gives each the value of the position.
	// Only is as in [Limits], and locality as in [Strength]. A pass comes first if the game
	// seems to be over.
	RankByPolicy(s State, only []string, locality float64) Analysis
}

// StaticEvaluator is an [Engine] that can show its evaluation, with no search.
type StaticEvaluator interface {
	// StaticEvaluation returns lines of text: the answer to GTP's kata-raw-nn, under one
	// of the board's eight symmetries, or to USI's eval, which has none.
	StaticEvaluation(s State, symmetry int) string
}

// Reseeder is an [Engine] whose random seed can change, which is cheaper than making a new one.
type Reseeder interface {
	Reseed(seed uint64)
}

// GTPGame is a Game whose outside engines speak the Go Text Protocol.
type GTPGame interface {
	GTPStart(Setup) (GTPStart, error)
}

// GTPStart is the beginning of a game in the terms that GTP has.
type GTPStart struct {
	Width, Height int
	Rules, Komi   string // empty in a game without them
	// KataRules is the rules in KataGo's compact form.
	KataRules string
	// Position is the board, unless that is empty.
	Position string
	// Stones give the same board when played one by one, if any do. Handicap says
	// that they are a handicap.
	Stones   [2][]string
	Handicap bool
}
