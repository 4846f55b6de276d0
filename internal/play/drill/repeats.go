package drill

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/kishi/kishi/internal/game"
)

const (
	// sameMovePlies is how far apart two mistakes may be that turn on the same move: the
	// better one, or the punishment.
	sameMovePlies = 40
	// sameFightPlies is the same for two that miss moves close to each other: within a point for
	// every linesPerPoint lines of the board, so 2 on 19x19 and none in minishogi and Wudao.
	sameFightPlies = 6
	linesPerPoint  = 9
)

// Distinct groups the mistakes of one side in a game that miss the same thing. The worst of each
// group is first, and so is the worst group. Each repeats that one itself, since a chain of
// likenesses would join most of a game's mistakes.
func Distinct(mistakes []Mistake) (groups [][]Mistake) {
	worstFirst := func(a, b Mistake) int { return cmp.Compare(b.Amount(), a.Amount()) }
	for _, m := range slices.SortedStableFunc(slices.Values(mistakes), worstFirst) {
		i := slices.IndexFunc(groups, func(group []Mistake) bool { return m.repeats(group[0]) })
		if i < 0 {
			groups = append(groups, []Mistake{m})
		} else {
			groups[i] = append(groups[i], m)
		}
	}
	return groups
}

// Amount returns what was lost: points if they were estimated, or else the chance of winning.
func (m Mistake) Amount() float64 {
	if m.Points != nil {
		return *m.Points
	}
	return m.Loss
}

func (m Mistake) repeats(other Mistake) bool {
	plies := max(m.Number-other.Number, other.Number-m.Number)
	if slices.ContainsFunc(m.keyMoves(), func(move string) bool { return slices.Contains(other.keyMoves(), move) }) {
		return plies <= sameMovePlies
	}
	return plies <= sameFightPlies && areClose(m.State.View(), m.Best, other.Best)
}

func (m Mistake) keyMoves() []string {
	return append([]string{m.Best}, m.Reply[:min(len(m.Reply), 1)]...)
}

func areClose(v game.View, move, other string) bool {
	a := slices.IndexFunc(v.Cells, func(c game.Cell) bool { return c.Name == move })
	b := slices.IndexFunc(v.Cells, func(c game.Cell) bool { return c.Name == other })
	width := len(v.Columns)
	distance := max(a%width-b%width, b%width-a%width, a/width-b/width, b/width-a/width)
	return a >= 0 && b >= 0 && distance <= width/linesPerPoint
}

// Key names a position with its side to move and any ko. It is the same for all the
// rotations and reflections that leave the game as it is.
func Key(g game.Game, s game.State) string {
	var images []string
	if symmetric, ok := s.(game.SymmetricState); ok {
		for symmetry := range symmetric.Symmetries() {
			images = append(images, symmetric.TransformedPosition(symmetry))
		}
	} else {
		images = imagesOfStones(s)
	}
	sum := sha256.Sum256([]byte(g.Info().Name + " " + slices.Min(images)))
	return fmt.Sprintf("%x", sum[:12])
}

// imagesOfStones writes a board of stones in each of its eight orientations.
func imagesOfStones(s game.State) (images []string) {
	v := s.View()
	barred := s.Barred()
	rows := make([][]byte, len(v.Rows))
	for i, cell := range v.Cells {
		letter := ".xo"[cell.Side+1]
		if slices.Contains(barred, cell.Name) {
			letter = '#'
		}
		row := i / len(v.Columns)
		rows[row] = append(rows[row], letter)
	}
	// Transposing and flipping by turns goes through all eight.
	for range 4 {
		rows = transposed(rows)
		images = append(images, fmt.Sprintf("%s %d", rows, s.ToMove()))
		slices.Reverse(rows)
		images = append(images, fmt.Sprintf("%s %d", rows, s.ToMove()))
	}
	return images
}

func transposed(rows [][]byte) [][]byte {
	columns := make([][]byte, len(rows[0]))
	for _, row := range rows {
		for x, letter := range row {
			columns[x] = append(columns[x], letter)
		}
	}
	return columns
}
