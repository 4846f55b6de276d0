package papers

import (
	"bytes"
	"context"
	"iter"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// replyRadius is how far from the last move a reply may be, which makes the paper's 5x5.
const replyRadius = 2

// marking is a way to describe the surroundings of the last move. It stands in for the
// paper's influence function, in a plain twin of package patternbook, which has ours built in.
type marking struct {
	name   string
	radius int // of what is described
	// influence returns a board's influence by point, Black's positive.
	influence func(*baduk.Board) func(baduk.Point) float64
}

const (
	ourMarking = "2 and 1, ours"
	// wholeBoard tells all positions apart, so no influence function can match less often.
	wholeBoard = "the whole board"
)

// markings go from the bound above to the bound below. The second to the fourth yield the paper's example.
var markings = []marking{
	{"stones alone", replyRadius, noInfluence},
	{ourMarking, replyRadius, ourInfluence},
	{"1 and 1", replyRadius, evenInfluence},
	{"potential ≥ 1/4", replyRadius, potentialFrom(0.25)},
	{"any potential", replyRadius, potentialFrom(0)},
	{wholeBoard, smallBoard - 1, noInfluence},
}

func noInfluence(*baduk.Board) func(baduk.Point) float64 {
	return func(baduk.Point) float64 { return 0 }
}

func ourInfluence(b *baduk.Board) func(baduk.Point) float64 {
	m := influence.MapOf(b)
	return func(p baduk.Point) float64 { return float64(m.At(p)) }
}

// evenInfluence counts the stones within two steps alike.
func evenInfluence(b *baduk.Board) func(baduk.Point) float64 {
	sign := [...]float64{baduk.Black: 1, baduk.White: -1}
	return func(p baduk.Point) (sum float64) {
		for q := range b.Points() {
			if b.At(q) != baduk.Empty && grid.Distance(p, q) <= 2 {
				sum += sign[b.At(q)]
			}
		}
		return sum
	}
}

// potentialFrom returns the potential paper's field, wherever it is at least so strong.
func potentialFrom(least float64) func(*baduk.Board) func(baduk.Point) float64 {
	return func(b *baduk.Board) func(baduk.Point) float64 {
		field := new(influence.Field)
		field.Update(b)
		return func(p baduk.Point) float64 {
			if v := field.Potential(p); max(v, -v) >= least {
				return v
			}
			return 0
		}
	}
}

// patterns yields each point of the window around the last move, with the pattern of a reply there.
func (m marking) patterns(b *baduk.Board, last baduk.Move) iter.Seq2[baduk.Point, string] {
	side := 2*m.radius + 1
	cellAt := func(x, y int) int { return (y+m.radius)*side + x + m.radius }
	influenceAt := m.influence(b)
	var images [grid.SymmetryCount][]byte
	for s := range images {
		images[s] = make([]byte, side*side)
	}
	for cell := range side * side {
		symbol := byte('X')
		if p, ok := grid.Offset(b, last.Point, grid.Step{X: cell%side - m.radius, Y: cell/side - m.radius}); ok {
			symbol = symbolOf(b.At(p), influenceAt(p), last.Color)
		}
		for _, s := range grid.Symmetries {
			images[s][s.Index(cell, side, side)] = symbol
		}
	}

	return func(yield func(baduk.Point, string) bool) {
		for y := -replyRadius; y <= replyRadius; y++ {
			for x := -replyRadius; x <= replyRadius; x++ {
				p, ok := grid.Offset(b, last.Point, grid.Step{X: x, Y: y})
				if ok && b.At(p) == baduk.Empty && !yield(p, canonical(&images, cellAt(x, y), side)) {
					return
				}
			}
		}
	}
}

// symbolOf returns the paper's symbol for a point.
func symbolOf(stone baduk.Color, influence float64, enemy baduk.Color) byte {
	if enemy == baduk.Black {
		influence = -influence
	}
	switch {
	case stone == enemy:
		return 'E'
	case stone != baduk.Empty:
		return 'M'
	case influence > 0:
		return '@'
	case influence < 0:
		return '$'
	}
	return '0'
}

// canonical returns the least of a window's images, with a reply on a cell.
func canonical(images *[grid.SymmetryCount][]byte, cell, side int) string {
	var least []byte
	for _, s := range grid.Symmetries {
		image := bytes.Clone(images[s])
		image[s.Index(cell, side, side)] = '#'
		if least == nil || bytes.Compare(image, least) < 0 {
			least = image
		}
	}
	return string(least)
}

// lastMove returns the opponent's move that a game's move of some index answers, if there is one.
func lastMove(g *corpus.Game, i int) (last baduk.Move, ok bool) {
	if i == 0 {
		return last, false
	}
	last = g.Moves[i-1]
	return last, last.Point != baduk.Pass && last.Color != g.Moves[i].Color
}

// mine returns the games' patterns, each with a bit for every part of the games that has it.
func (m marking) mine(ctx context.Context, games []*corpus.Game) map[string]uint32 {
	book := map[string]uint32{}
	for _, g := range games {
		part := uint32(1) << g.Fingerprint().Part()
		for i, played := range g.Turns() {
			last, ok := lastMove(g, i)
			if !ok || ctx.Err() != nil {
				continue
			}
			board := played.Board()
			for p, pattern := range m.patterns(&board, last) {
				if p == g.Moves[i].Point {
					book[pattern] |= part
				}
			}
		}
	}
	return book
}

// test looks a game's positions up among the patterns of the other parts.
func (m marking) test(book map[string]uint32, g *corpus.Game) openingGame {
	result := openingGame{First: firstMoveName(g)}
	ownPart := uint32(1) << g.Fingerprint().Part()
	for i, played := range g.Turns() {
		count := result.countFor(i + 1)
		if count == nil {
			continue
		}
		count.Moves++
		board := played.Board()
		last, ok := lastMove(g, i)
		// As in the paper, the very corner is never looked up.
		if !ok || len(grid.Adjacent(&board, last.Point, grid.Orthogonal)) <= 2 {
			continue
		}
		for p, pattern := range m.patterns(&board, last) {
			if book[pattern]&^ownPart != 0 && played.Check(baduk.Move{Color: g.Moves[i].Color, Point: p}) == nil {
				count.Matched++
				break
			}
		}
	}
	return result
}
