package game

import "context"

// Classifier is a [Game] that names the phase of a position and the kind of a mistake. A phase takes
// microseconds and a kind milliseconds. Each call repeats exactly, and may run beside others.
// docs/reference/mistakes.md has the definitions.
type Classifier interface {
	Phase(s State) Phase
	// MistakeKinds lists what Classify may return, with [OtherMistake] last.
	MistakeKinds() []MistakeKind
	Classify(m Mistake) MistakeKind
}

// Phase is a stage of a game. The page has words for each.
type Phase string

// The phases.
const (
	Opening    Phase = "opening"
	MiddleGame Phase = "middle-game"
	Endgame    Phase = "endgame"
)

// Phases lists them in order.
var Phases = []Phase{Opening, MiddleGame, Endgame}

// MistakeKind is a key for which the page has words, such as "ladder".
type MistakeKind string

// OtherMistake is the kind of a mistake that fits no definition.
const OtherMistake MistakeKind = "other"

// Mistake is a move that a review has faulted.
type Mistake struct {
	// Before is the game with the move's maker to move. It is only read.
	Before State
	// Played is the move and its punishment, and Better the engine's move and its variation.
	// Each has a move at least, and is legal from Before.
	Played, Better []string
	// The review's search saw a forced win that the move gives up, or a forced loss that it lets in.
	MissedWin, AllowedLoss bool
}

// After returns a new state in which the first move of one of the lines has been made.
func (m Mistake) After(line []string) State {
	s := m.Before.Clone()
	_ = s.Play(line[0]) // the lines are legal
	return s
}

// Explainer says what a mistake cost, and proves it where it can.
type Explainer interface {
	// Explain takes milliseconds.
	Explain(m Mistake) Explanation
	// ProveMistake solves the positions after the two moves, until ctx ends.
	// It returns nil if it finds nothing to prove.
	ProveMistake(ctx context.Context, m Mistake, o EngineOptions) *MistakeProof
}

// Explanation is what is known of a mistake beyond its grade and its lines.
type Explanation struct {
	Kind MistakeKind `json:"kind"`
	// Places say where the points went, the largest loss first, and Shading draws them.
	Places  []Place `json:"places,omitempty"`
	Shading []Sign  `json:"shading,omitempty"`
	// Material is there if the two lines differ in it.
	Material *Material  `json:"material,omitempty"`
	Masters  *Precedent `json:"masters,omitempty"`
	// Provable says that [Explainer.ProveMistake] is worth asking.
	Provable bool `json:"provable"`
	// Human says that a network is installed which can tell how often people play each move.
	Human bool `json:"human,omitempty"`
}

// Place is a part of the board, with what the mover has there after the move that was
// played, less what it has after the better one.
type Place struct {
	Name   string  `json:"name"` // a key, such as "lower-left"
	Points float64 `json:"points"`
}

// Material is what changes hands along a line, for the mover, as [Cell] names the kinds.
type Material struct {
	// Missed says that the line is the better move's. Otherwise it is the punishment.
	Missed bool     `json:"missed"`
	Lost   []string `json:"lost"`
	Won    []string `json:"won"`
}

// Precedent is what others played in the position of a mistake, or in a part of it.
type Precedent struct {
	Source string `json:"source"` // one of those below
	// Total counts all the mover's moves there, and is 0 where rare ones are not kept.
	Total int `json:"total"`
	// Moves has the most played, the better move and the one played, as far as the
	// source can speak of them. The most played is first.
	Moves []MoveCount `json:"moves"`
}

// The sources of a [Precedent].
const (
	MastersOnBoard  = "board"   // masters' games with the whole position
	MastersInCorner = "corner"  // with the same corner
	MastersInShape  = "shape"   // with the same shape round the last move
	LibraryGames    = "library" // the person's library
	OpeningBook     = "book"    // the engine's book, which has one move and no count
)

// MoveCount is a move with how often it was played.
type MoveCount struct {
	Move  string `json:"move"`
	Count int    `json:"count"`
}

// MistakeProof is what a solver found after each of the two moves.
type MistakeProof struct {
	// Proved says that both results are known, and that the better move's is better for the mover.
	Proved bool `json:"proved"`
	// Group has the stones in question, if the results are theirs, and Owner is whose they are.
	Group []string `json:"group,omitempty"`
	Owner Side     `json:"owner"`
	// Region is as in [Question], if the solver was given one.
	Region []string   `json:"region,omitempty"`
	Better ProvedLine `json:"better"`
	Played ProvedLine `json:"played"`
}

// ProvedLine is a move and the solver's line after it, with what that rests on.
type ProvedLine struct {
	Line
	Assumptions []Assumption `json:"assumptions,omitempty"`
}

// Departure is the move at which a side leaves the masters' line in a corner.
type Departure struct {
	// Key is the same for the same position and move in any corner, reflection or colour.
	// All moves elsewhere count as one.
	Key string
	// Index is the move's place among the game's moves, from 0.
	Index int
	Move  Move
	// Elsewhere says that the move is outside the corner, where masters answer at once.
	Elsewhere bool
	// Sequence has the moves in the corner before it.
	Sequence []Move
	// Usual is the masters' commonest move. They played it in Count of Total cases,
	// and the game's move in Played.
	Usual                string
	Count, Total, Played int
	// Position is the board before the move with the corner's stones alone, as a game's setup takes it.
	Position string
}
