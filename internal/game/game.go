// Package game is the seam between the games and what is built on them.
//
// The server, the protocols and the commands see a [Game], its [State] and an
// [Engine], and call them once for each move played, never inside a search.
// Moves and positions cross the seam as text in each game's own notation. What only
// some games have is an optional interface: those of a state and of an engine are in
// optional.go, and those of a game in protocol.go and prover.go.
package game

import (
	"errors"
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

// Only returns an error if the setup has a key other than those given.
func (s Setup) Only(keys ...string) error {
	for _, key := range slices.Sorted(maps.Keys(s)) {
		if !slices.Contains(keys, key) {
			return fmt.Errorf("this game has no setting %.40q", key)
		}
	}
	return nil
}

// Side is a player: 0 for black or sente, 1 for white or gote.
type Side int

// The sides, and the lack of one.
const (
	Nobody Side = iota - 1
	Black
	White
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Move is a move that has been played.
type Move struct {
	Side Side   `json:"side"`
	Text string `json:"text"`
}

// Alternating returns the moves of a game in which the sides take turns.
func Alternating[M fmt.Stringer](played []M, toMove Side) []Move {
	moves := make([]Move, len(played))
	for i, m := range played {
		moves[i] = Move{toMove ^ Side((len(played)-i)%2), m.String()}
	}
	return moves
}

// Pass is how the games that have a pass write it.
const Pass = "pass"

// MaxMoves is the longest game that a request or a record may hold.
const MaxMoves = 20_000

// State is a game in progress. It is not safe for concurrent use.
type State interface {
	// Setup and Moves together rebuild the state: see [Replay].
	Setup() Setup
	Moves() []Move
	// Position returns the current position in the game's notation.
	Position() string
	ToMove() Side
	// Legal lists the moves that Play accepts.
	Legal() []string
	// Play makes a move for the side to move. After an error nothing has changed.
	Play(move string) error
	// Undo takes back the last move, and reports whether there was one.
	Undo() bool
	// GiveTurn makes side the one to move out of turn, and reports whether it could.
	GiveTurn(side Side) bool
	// WhyIllegal returns the key of the rule that a move breaks, such as "ko", or "".
	WhyIllegal(move string) string
	// Barred lists the empty cells that only the game's history forbids.
	Barred() []string
	// Outcome returns nil while the game goes on.
	Outcome() *Outcome
	View() View
	// Overlays lists what the game can draw on its board when asked.
	Overlays() []Overlay
	Clone() State
}

// GiveTurn makes side the one to move, if it is already or the game allows it.
func GiveTurn(s State, side Side) error {
	if s.ToMove() == side || s.GiveTurn(side) {
		return nil
	}
	return errors.New("it is the other side's turn")
}

// Outcome is how a game ended.
type Outcome struct {
	Winner Side    `json:"winner"`
	Margin float64 `json:"margin,omitempty"` // in points or stones, if they decide
	Reason string  `json:"reason"`
}

// ByMargin returns the outcome of a game in which Black leads by the given amount.
func ByMargin(lead float64, reason string) *Outcome {
	switch {
	case lead > 0:
		return &Outcome{Black, lead, reason}
	case lead < 0:
		return &Outcome{White, -lead, reason}
	}
	return &Outcome{Nobody, 0, reason}
}

// Score writes an outcome with a margin as GTP and SGF do: "B+2.5", or "0".
func (o *Outcome) Score() string {
	if o.Winner == Nobody {
		return "0"
	}
	return fmt.Sprintf("%c+%g", "BW"[o.Winner], o.Margin)
}

// PlayAll plays moves in turn, and says which one failed.
func PlayAll(s State, moves []string) error {
	if len(moves) > MaxMoves {
		return fmt.Errorf("a game can have at most %d moves", MaxMoves)
	}
	for i, move := range moves {
		if err := s.Play(move); err != nil {
			return fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return nil
}

// Beginning returns a copy of a state with all its moves taken back.
func Beginning(s State) State {
	start := s.Clone()
	for start.Undo() {
	}
	return start
}

// Replay starts a game and plays the moves of a state, whoever made each.
func Replay(g Game, setup Setup, moves []Move) (State, error) {
	s, err := g.Start(setup)
	for i := 0; err == nil && i < len(moves); i++ {
		err = GiveTurn(s, moves[i].Side)
		if err == nil {
			err = s.Play(moves[i].Text)
		}
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return s, err
}
