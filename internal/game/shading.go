package game

// Shader is a [State] that can shade its board to show something about it.
type Shader interface {
	Shadings() []Shading
}

// Shading has a number for each cell of a [View].
type Shading struct {
	Name string `json:"name"` // a key, for which the page has words
	// Title says in English what it shows.
	Title string `json:"-"`
	// Kind is one of the kinds below.
	Kind   string    `json:"kind"`
	Values []float64 `json:"values"`
	// Full is the size of a value that is drawn at full strength.
	Full float64 `json:"full"`
}

// The kinds of shading.
const (
	ShadeSides  = "sides"  // positive for Black and negative for White
	ShadeAmount = "amount" // from 0 up
	ShadeRegion = "region" // 1 inside and 0 outside
)

// Explorer is a [Game] with a book of what masters have played.
type Explorer interface {
	// MasterMoves returns the legal moves that the book has, the most played first and
	// the doubtful last. It has none for a state of another game.
	MasterMoves(s State) []MasterMove
}

// MasterMove is a move with how often masters played it, and how those games ended
// for them. The games that are neither wins nor losses are drawn or have no result.
type MasterMove struct {
	Move   string `json:"move"`
	Count  int    `json:"count"`
	Wins   int    `json:"wins"`
	Losses int    `json:"losses"`
	Source string `json:"source"` // the name of one of the games
	// Doubtful says that the count is mostly of other places, which the book cannot
	// tell from this one. Such a move is listed, but not marked on the board.
	Doubtful bool `json:"doubtful,omitempty"`
}
