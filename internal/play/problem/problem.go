// Package problem is a problem of any game as the app's Problems page sees it: a diagram, and a
// [Referee] that knows its answers. Each game supplies a [Kind].
//
// tree.go judges by a file's answer tree, which answers.go reads. proved.go is the kind of the
// games that have an exact solver, and grades.go splits a built-in set.
package problem

import (
	"context"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// Kind is a game's own kind of problem.
type Kind struct {
	// Read returns the problem that a record begins with, or says why it is none.
	Read func(*record.Record) (*Problem, error)
	// Graded returns the built-in problems as SGF, the easiest grade first. It may be nil.
	Graded func() [][]string
}

// Problem is a problem ready to be played.
type Problem struct {
	Referee
	Task
	// Start is the diagram, with the player to move. Clone it before playing.
	Start game.State
	// Check, if it is set, returns an error if a brief search shows that there is nothing to find.
	Check func() error
}

// Task is what the player is told at the start.
type Task struct {
	// Goal is a key for which the page has words, such as "live" or "mate".
	Goal string `json:"goal,omitempty"`
	// Plies is the length of a mate, if the problem has its answer.
	Plies int `json:"plies,omitempty"`
	// Whole says that the whole board matters, and not just the part where the stones are.
	Whole bool `json:"whole,omitempty"`
	Note
}

// Referee is safe for concurrent use.
type Referee interface {
	// Judge answers the last of some moves, which is the player's, and is legal or listed.
	Judge(ctx context.Context, moves []string, o game.EngineOptions) Judgement
	// Line returns best play after some right moves and their replies, from the player's
	// next move on. It may stop before the problem is solved, and is empty if none is known.
	Line(ctx context.Context, moves []string, o game.EngineOptions) []Step
	// Lists reports whether the problem's file has these moves as a line.
	Lists(moves []string) bool
}

// Outcome is how a try at a problem stands.
type Outcome string

// The outcomes.
const (
	InProgress Outcome = "going" // right so far
	Solved     Outcome = "solved"
	Wrong      Outcome = "wrong"
	Unlisted   Outcome = "unlisted" // not in the file's answer, and the solver cannot judge it
	Unjudged   Outcome = "unjudged" // the file has no answer, and the solver cannot judge it
)

// Judgement is the answer to a player's move.
type Judgement struct {
	Outcome Outcome `json:"outcome"`
	Reply   string  `json:"reply,omitempty"` // the opponent's, if it has one worth making
	// Proved is there if the solver judged the move.
	Proved *game.Finding `json:"proved,omitempty"`
	// Cost is there if the engine did, and Refutation then has the moves that follow the reply.
	Cost       *Cost    `json:"cost,omitempty"`
	Refutation []string `json:"refutation,omitempty"`
	Note
}

// Cost is what a move gives up: a chance of winning from 0 to 1, and points if the engine estimates them.
type Cost struct {
	Loss   float64  `json:"loss"`
	Points *float64 `json:"points_lost,omitempty"`
}

// Step is a move of an answer.
type Step struct {
	Move string `json:"move"`
	Note
}

// Steps returns moves as steps with no notes.
func Steps(moves []string) (steps []Step) {
	for _, move := range moves {
		steps = append(steps, Step{Move: move})
	}
	return steps
}

// Note is what a file says at one of its nodes.
type Note struct {
	Comment string        `json:"comment,omitempty"`
	Marks   []record.Mark `json:"marks,omitempty"`
}

// maxComment is where the comments of one position stop being joined.
const maxComment = 20_000

// Then joins the notes of two nodes. Marks do not outlast their node, unless the later has none.
func (n Note) Then(later Note) Note {
	if len(later.Marks) > 0 {
		n.Marks = later.Marks
	}
	if later.Comment != "" && len(n.Comment) < maxComment {
		n.Comment = strings.TrimSpace(n.Comment + "\n" + later.Comment)
	}
	return n
}
