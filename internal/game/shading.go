package game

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
