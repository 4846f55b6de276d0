package analysis

import (
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// board is the first board of a query, by which its moves are read.
type board struct {
	game.View
	// places has the index of each cell by its name in upper case, in a game whose moves are GTP's vertices.
	places map[string]int
}

func newBoard(g Game, v game.View) *board {
	b := &board{View: v}
	if _, hasVertices := g.Game.(game.GTPGame); hasVertices {
		b.places = make(map[string]int, len(v.Cells))
		for i, cell := range v.Cells {
			b.places[strings.ToUpper(cell.Name)] = i
		}
	}
	return b
}

func (b *board) hasVertices() bool { return b.places != nil }

// move returns a move in the game's own spelling. A vertex may also be "(x,y)", from the top left.
func (b *board) move(f *fields, field, text string) string {
	text = strings.TrimSpace(text)
	if !b.hasVertices() {
		return text
	}
	if place, known := b.places[strings.ToUpper(text)]; known {
		return b.Cells[place].Name
	}
	if strings.EqualFold(text, game.Pass) {
		return game.Pass
	}

	var x, y int
	_, err := fmt.Sscanf(text, "(%d,%d)", &x, &y)
	if err != nil || x < 0 || x >= len(b.Columns) || y < 0 || y >= len(b.Rows) {
		f.fail(field, "Could not parse board location: %.40s", text)
		return text
	}
	return b.Cells[y*len(b.Columns)+x].Name
}

// readMoves reads a list of pairs such as ["B","D4"]. A move that stands alone has the side [game.Nobody].
func (b *board) readMoves(f *fields, field string) (moves []game.Move) {
	const message = `Must be an array of pairs of the form: ["b" or "w", GTP board vertex]`
	var entries []any
	f.read(field, &entries, message)
	if len(entries) > game.MaxMoves {
		f.fail(field, "Must have at most %d entries", game.MaxMoves)
		return nil
	}

	for _, entry := range entries {
		side := game.Nobody
		if pair, isList := entry.([]any); isList && len(pair) == 2 {
			side = f.player(field, fmt.Sprint(pair[0]))
			entry = pair[1]
		}
		text, isText := entry.(string)
		if !isText {
			f.fail(field, message)
		}
		moves = append(moves, game.Move{Side: side, Text: b.move(f, field, text)})
	}
	return moves
}

// place puts the initial stones on the board.
func (b *board) place(f *fields, stones []game.Move) {
	for _, stone := range stones {
		switch {
		case stone.Text == game.Pass:
			f.fail("initialStones", "Could not parse board location: %s", stone.Text)
		case stone.Side == game.Nobody:
			f.fail("initialStones", "The stone on %s has no player", stone.Text)
		default:
			b.Cells[b.places[strings.ToUpper(stone.Text)]].Side = stone.Side
		}
	}
}

// handicap returns how many black stones, on the board and among the first moves, are a handicap.
func handicap(board game.View, moves []game.Move) int {
	placed := 0
	for _, cell := range board.Cells {
		switch cell.Side {
		case game.White:
			return 0
		case game.Black:
			placed++
		}
	}
	return game.InferHandicap(placed, moves)
}
