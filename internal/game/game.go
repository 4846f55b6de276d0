// Package game is the seam between the games and what is built on them.
//
// The server, the protocols and the commands see a [Game], its [State] and an
// [Engine], and call them once for each move played, never inside a search.
// Moves and positions cross the seam as text in each game's own notation.
//
//	game.go       Game and its Setup; start here
//	state.go      State, with sides, moves and outcomes
//	movename.go   MoveNamer: moves as players write them
//	engine.go     Engine, with its Limits and its Analysis
//	analyzer.go   Analyzer: an engine that reports as KataGo's analysis engine does
//	handicap.go   telling a handicap from a position that was set up
//	optional.go   the interfaces that only some games, states and engines have
//	prover.go     Prover and ProblemSource: exact solvers, and their proofs
//	mistake.go    Classifier and Explainer: the kind of a mistake, its cost and its proof
//	record.go     Notation and Format: game records and their files
//	view.go       View: a board for drawing, with overlay.go for what is drawn over it
//	lesson.go     lessons, and why a move is illegal
//	strength.go   the parameters of a playing level
//	rank.go       amateur ranks, and the engines that imitate them
//	outside.go    validating the analysis of an outside engine
//	cleanup.go    the search behind kgs-genmove_cleanup
//	benchmark.go  the workloads of kishi bench
//
// Time controls are in package clock, and the tests that every game must pass in gametest.
package game

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kishi/kishi/sgf"
)

// Game is one of the games that Kishi plays.
type Game interface {
	Info() Info
	// Start begins a game. An empty setup is the usual beginning.
	Start(Setup) (State, error)
	// StartProblem is Start, and also allows positions that no whole game could reach,
	// such as those with one king.
	StartProblem(Setup) (State, error)

	// NewEngine returns the built-in engine. It reserves memory on first use.
	NewEngine(EngineOptions) Engine
	// WithNetwork returns the game with engines that use the network in a file, or says
	// why they cannot.
	WithNetwork(path string) (Game, error)
	// Strengths lists the playing levels below the top, weakest first, for a state's board.
	Strengths(s State) [Levels - 1]Strength
	// Benchmarks lists fixed pieces of work by which to measure the game's code.
	Benchmarks() []Benchmark

	// NewRoot returns the root of a record that begins at s, which has no moves.
	// [Notation] describes records.
	NewRoot(s State) *sgf.Node
	// Notation returns the way to read a tree, with what had to be assumed about
	// it, and may mend the tree. It returns [ErrOtherGame] for another game's.
	Notation(root *sgf.Node) (n Notation, warnings []string, err error)
	// Formats lists the game's kinds of file, the one to save in first.
	Formats() []Format
	// EndsLine reports whether a record says that its line stops at a node, with or
	// without a result, as KIF's closing words do.
	EndsLine(n *sgf.Node) bool

	// Kinds lists what the position editor may put on a cell, as [Cell] names it.
	Kinds() []string
	// Compose returns the setup that begins at a view. It keeps what the view
	// does not show, such as the komi, from base.
	Compose(base Setup, v View, toMove Side) (Setup, error)
	// Lessons teach the rules.
	Lessons() []Lesson
}

// Info describes a game to a person choosing one.
type Info struct {
	Name    string    `json:"name"` // as in commands: "go"
	Title   string    `json:"title"`
	Sides   [2]string `json:"sides"`
	Options []Option  `json:"options"`
	// USIVariant is the game's name in the Universal Shogi Interface, if its outside engines
	// speak that. Its positions are then SFEN, and its moves as in USI.
	USIVariant string `json:"-"`
}

// Option is a key of a [Setup] that a new-game form should offer.
type Option struct {
	Key     string   `json:"key"`
	Default string   `json:"default"`
	Choices []string `json:"choices,omitempty"`
	// Free says that other text is taken too.
	Free bool `json:"free,omitempty"`
	// Handicaps, if the option is the handicap, are the choices that give Black ever more, from none on.
	Handicaps []string `json:"handicaps,omitempty"`
}

// Setup says how a game begins. Every game takes the key "position".
type Setup map[string]string

// With returns a copy in which key has the given value.
func (s Setup) With(key, value string) Setup {
	changed := Setup{}
	maps.Copy(changed, s)
	changed[key] = value
	return changed
}

// CheckKeys returns an error if the setup has a key other than those given.
func (s Setup) CheckKeys(keys ...string) error {
	for _, key := range slices.Sorted(maps.Keys(s)) {
		if !slices.Contains(keys, key) {
			return fmt.Errorf("this game has no setting %.40q", key)
		}
	}
	return nil
}
