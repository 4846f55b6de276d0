package influence

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/kishi/kishi/baduk"
)

// Method is a way to put moves in order, of which the first half is its region.
type Method uint8

// The paper's methods have its numbers, 1 to 5.
const (
	None     Method = iota // every move is kept
	Highest                // potential: near Black
	Lowest                 // potential: near White
	Middle                 // ranks of potential: far from both, or between them
	Steepest               // gradient: where the colours meet, and around each
	Crowded                // highest potential with both colours positive: near any stone
	Switch                 // Steepest, then Middle from move SwitchMove
	Random                 // the control
)

// SwitchMove is the number of the move, from 1, at which [Switch] changes over.
const SwitchMove = 14

// Methods lists the five that the field alone decides, and Filters all seven.
var (
	Filters = []Method{Highest, Lowest, Middle, Steepest, Crowded, Switch, Random}
	Methods = Filters[:5:5]
)

var methodNames = [...]string{"none", "1", "2", "3", "4", "5", "4-3", "random"}

// String returns "1" to "5", "4-3", "random" or "none".
func (m Method) String() string { return methodNames[m] }

// Title returns the method's number and what it keeps.
func (m Method) Title() string {
	return [...]string{
		"no filter",
		"1 (near Black)",
		"2 (near White)",
		"3 (middle)",
		"4 (steepest)",
		"5 (near stones)",
		"4 then 3",
		"random half",
	}[m]
}

// MarshalText writes [Method.String].
func (m Method) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what [Method.String] writes.
func (m *Method) UnmarshalText(text []byte) error {
	i := slices.Index(methodNames[:], strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("there is no region %.20q: choose from %s", text, strings.Join(methodNames[:], ", "))
	}
	*m = Method(i)
	return nil
}

// Half returns how many of n moves a region keeps.
func Half(n int) int { return (n + 1) / 2 }

// Rank puts the candidates for a game's move of the given number in the method's
// order, with ties in random order.
func (f *Field) Rank(m Method, number int, moves []baduk.Point, random *rand.Rand) {
	if m == Switch {
		m = Steepest
		if number >= SwitchMove {
			m = Middle
		}
	}
	type keyed struct {
		point baduk.Point
		key   float64
	}

	var room [baduk.MaxSize * baduk.MaxSize]keyed
	order := room[:len(moves)]
	sort := func() {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		slices.SortStableFunc(order, func(a, b keyed) int { return cmp.Compare(b.key, a.key) })
	}
	for i, p := range moves {
		order[i] = keyed{p, f.value(m, p)}
	}

	sort()
	if m == Middle {
		for i := range order {
			order[i].key = -float64(abs(2*i - (len(order) - 1)))
		}
		sort()
	}
	for i := range order {
		moves[i] = order[i].point
	}
}

func (f *Field) value(m Method, p baduk.Point) float64 {
	switch m {
	case Highest, Middle:
		return f.Potential(p)
	case Lowest:
		return -f.Potential(p)
	case Steepest:
		return f.Gradient(p)
	case Crowded:
		return f.Unsigned(p)
	}
	return 0
}

// Region ranks the moves, and returns the half of them that the method keeps.
func (f *Field) Region(m Method, number int, moves []baduk.Point, random *rand.Rand) []baduk.Point {
	if m == None {
		return moves
	}
	f.Rank(m, number, moves, random)
	return moves[:Half(len(moves))]
}

// Filter confines a search to a region while there are many moves.
type Filter struct {
	Method Method
	// Threshold is the fewest moves that are still filtered. Zero asks for three
	// quarters of the board: 61 on 9x9, which saves about the paper's 22% of playouts.
	Threshold int
}

// Keep returns the candidate moves that are to be searched. It brings the
// field up to date if it needs it.
func (f Filter) Keep(field *Field, g *baduk.Game, moves []baduk.Point, random *rand.Rand) []baduk.Point {
	board := g.Board()
	width, height := board.Size()
	if f.Method == None || len(moves) < cmp.Or(f.Threshold, (3*width*height+3)/4) {
		return moves
	}
	field.Update(&board)
	return field.Region(f.Method, len(g.Moves())+1, moves, random)
}
