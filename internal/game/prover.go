package game

import (
	"context"
	"encoding/json"
	"slices"
)

// Prover answers questions about one game's positions with proofs. When its context
// ends it says "unknown"; an error means that the question is at fault.
type Prover interface {
	// Prove answers a question about a state, which is its own to change.
	Prove(ctx context.Context, s State, q Question, o EngineOptions) (*Proof, error)
	// Try answers the last of some moves, made in turn from a state, under a proof's terms.
	Try(ctx context.Context, s State, terms json.RawMessage, moves []string, o EngineOptions) (*Reply, error)
}

// Question says what to prove, where the position alone does not. The side to move starts.
type Question struct {
	Group  []string `json:"group"`  // cells of the stones or pieces in question
	Region []string `json:"region"` // cells to which play is confined
	// Goal is one that the prover knows, such as "connect", or "" for its usual one.
	Goal string `json:"goal"`
	// Brief asks for only the result and the main line.
	Brief bool `json:"brief"`
}

// Finding is what is proved of a position.
type Finding struct {
	// Result is a key for which the page has words, such as "alive", or [Unproved].
	Result string `json:"result"`
	// Side is whom those words name, such as the side that takes a ko first, or Nobody.
	Side Side `json:"side"`
	// Plies is how long a mate takes.
	Plies int `json:"plies,omitempty"`
}

// Unproved is the result of a search that did not finish.
const Unproved = "unknown"

// The results of a prover of mates.
const (
	Mate       = "mate"        // in Plies, and none is shorter
	MateWithin = "mate-within" // in Plies, but the time ended before shorter ones were ruled out
	NoMate     = "none"
	Mated      = "mated"    // already
	NoCheck    = "no-check" // the attacker's move was not one
)

// The results of a prover of whole games, for the side that a [Finding] names.
const (
	Win  = "win"
	Loss = "loss"
	Draw = "draw"
	Won  = "won" // with nothing left to find
)

// ProblemSource is a [Game] that proves mates or wins, and finds them in the games that people play.
type ProblemSource interface {
	Prover
	// ProblemGoal is [Mate] or [Win].
	ProblemGoal() string
	// FindProblems returns the problems in the game that led to a state. It is cut short if ctx ends.
	FindProblems(ctx context.Context, end State) []Problem
	// BuiltInProblems returns the first position of each built-in problem, the easiest first.
	BuiltInProblems() []State
}

// Problem is a position in which the side to move can mate or win.
type Problem struct {
	Start State // which has no moves
	After int   // so many moves of the game
	Line  []string
}

// Proof is the answer to a [Question].
type Proof struct {
	Finding
	// Moves are the first moves proved to get the result, the best first.
	Moves []string `json:"moves"`
	// Line is the main line, from the first move on.
	Line []string `json:"line"`
	// Failures are plausible first moves that do worse.
	Failures []Line `json:"failures"`
	// Points has every legal move, from a prover of whole games.
	Points []Point `json:"points,omitempty"`
	// Guess is not proved, and is there only if the result is [Unproved].
	Guess *Line `json:"guess,omitempty"`
	// Remarks are keys of words that qualify the result.
	Remarks     []string     `json:"remarks"`
	Assumptions []Assumption `json:"assumptions"`
	// Terms is the question as it was answered, in the prover's own form.
	Terms json.RawMessage `json:"terms"`
	Nodes uint64          `json:"nodes"`
}

// Point is what is known of one move, for the side that makes it.
type Point struct {
	Move string `json:"move"`
	// Result is [Win], [Loss], [Draw] or [Unproved].
	Result string `json:"result"`
	// Winrate is an estimate, from 0 to 1, if the result is not proved.
	Winrate float64 `json:"winrate"`
}

// Line is some moves, with what they lead to.
type Line struct {
	Finding
	Moves []string `json:"moves"`
}

// Assumption is something that a proof rests on.
type Assumption struct {
	Key   string `json:"key"`   // of its words
	Side  Side   `json:"side"`  // whom they name, or Nobody
	Signs []Sign `json:"signs"` // show it on the board
}

// Reply is a prover's answer to a move.
type Reply struct {
	// Line is the best play from here. It has no moves if nothing is left to play for.
	Line
	// Right says that the move was as good as any.
	Right bool `json:"right"`
}

// PlayAnyway plays a move of a line that was proved or written down. Such a line may
// retake a ko as if after a threat, so the move is forced where the game allows that.
// It returns the state after the move, which may be s itself.
func PlayAnyway(s State, move string) (State, error) {
	err := s.Play(move)
	forcer, ok := s.(MoveForcer)
	if ok && err != nil && slices.Contains(s.Barred(), move) {
		return forcer.Force(move), nil
	}
	return s, err
}
