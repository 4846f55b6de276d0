package game

import "strings"

// View is what a board shows, for drawing by code that knows no rules.
type View struct {
	// Style is "stones", on the crossings of lines, or "pieces", in squares.
	Style string `json:"style"`
	// Columns, from the left, and Rows, from the top, are the edge labels.
	Columns []string `json:"columns"`
	Rows    []string `json:"rows"`
	// Cells run row by row from the top left.
	Cells []Cell `json:"cells"`
	// Hands lists the kind of each piece that a side holds.
	Hands [2][]string `json:"hands"`
	// Tallies are the numbers to show beside each side, such as its prisoners.
	Tallies [2][]Tally `json:"tallies"`
}

// Tally is a number about a side. The page has words for each key.
type Tally struct {
	Key   string  `json:"key"`
	Value float64 `json:"value"`
}

// Cell is a point or a square.
type Cell struct {
	Name string `json:"name"` // as moves write it
	Side Side   `json:"side"` // whose stone or piece stands here
	Kind string `json:"kind,omitempty"`
	// Owner is who scores the point in a finished game.
	Owner Side `json:"owner"`
	Star  bool `json:"star,omitempty"`
	Dead  bool `json:"dead,omitempty"`
	Seki  bool `json:"seki,omitempty"` // a stone that lives without two eyes, in a counted game
	// Chain is the same for dead stones that come back to life together.
	Chain string `json:"chain,omitempty"`
	Check bool   `json:"check,omitempty"` // a king in check
}

// StoneRows writes a view of stones as a position: "x../.o./... x".
func StoneRows(v View, toMove Side) string {
	letters := map[Side]string{Nobody: ".", Black: "x", White: "o"}
	width := max(len(v.Columns), 1)
	var b strings.Builder
	for i, cell := range v.Cells {
		if i > 0 && i%width == 0 {
			b.WriteByte('/')
		}
		b.WriteString(letters[cell.Side])
	}
	return b.String() + " " + letters[toMove]
}
