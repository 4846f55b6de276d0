package game

// Overlay is a set of signs that a person can switch on. The page has words for its key.
type Overlay struct {
	Key   string
	Signs func() []Sign
}

// Sign is markup: something drawn on a cell.
type Sign struct {
	// Shape is "ring", "circle", "square", "triangle", "cross", "dot", "owner",
	// "label", "disc" (filled, under its text), "fill" (the whole cell), "line" or "arrow".
	Shape string `json:"shape"`
	Cell  string `json:"cell"`
	To    string `json:"to,omitempty"` // where a line or an arrow ends
	Text  string `json:"text,omitempty"`
	// Tone is "black", "white", "wood", "best", "good", "warn" or "bad". Without one a
	// sign stands out from whatever is on its cell.
	Tone string `json:"tone,omitempty"`
	// Strength is the opacity, up to 1. Zero is the shape's usual one.
	Strength float64 `json:"strength,omitempty"`
}

// Shading is a heat map, with a number for each cell of a [View].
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
