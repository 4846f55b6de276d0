package kifu

import (
	"fmt"
	"strings"

	"github.com/kishi/kishi/minishogi"
)

// setup is a starting position while its lines are being read.
type setup struct {
	squares [minishogi.Squares]minishogi.Piece
	hands   [2][minishogi.King]int
	rest    [2]bool // the side holds every piece that is not placed
	side    minishogi.Color
	number  int // of the first move; 0 if not given
	rows    int // of a diagram, read so far
	line    int // where the position begins; 0 if none is given
}

const piecesOfAKind = 2

func startSquares() [minishogi.Squares]minishogi.Piece { return newBoard(minishogi.Start()).squares }

// addRow adds the next rank of a diagram.
func (s *setup) addRow(row []minishogi.Piece) error {
	switch {
	case len(row) == 9:
		return ErrShogi
	case len(row) != minishogi.Size:
		return fmt.Errorf("this row of the board has %d squares, not %d", len(row), minishogi.Size)
	case s.rows == minishogi.Size:
		return fmt.Errorf("the board has more than %d rows", minishogi.Size)
	}
	copy(s.squares[s.rows*minishogi.Size:], row)
	s.rows++
	return nil
}

func (s *setup) position() (minishogi.Position, error) {
	if s.rows != 0 && s.rows != minishogi.Size {
		return minishogi.Position{}, fmt.Errorf("the board has %d rows, not %d", s.rows, minishogi.Size)
	}
	letters := func(c minishogi.Color, k minishogi.Kind) string {
		if c == minishogi.Gote {
			return strings.ToLower(k.String())
		}
		return k.String()
	}
	var board, hands string
	var placed [minishogi.King + 1]int
	for i, piece := range s.squares {
		if i > 0 && i%minishogi.Size == 0 {
			board += "/"
		}
		if piece == minishogi.NoPiece {
			board += "1"
		} else {
			board += letters(piece.Color(), piece.Kind())
			placed[piece.Kind().Unpromoted()]++
		}
	}
	for c := minishogi.Sente; c <= minishogi.Gote; c++ {
		for k := minishogi.Pawn; k <= minishogi.Gold; k++ {
			count := s.hands[c][k]
			if s.rest[c] {
				count = max(count, piecesOfAKind-placed[k]-s.hands[c.Other()][k])
			}
			hands += strings.Repeat(letters(c, k), min(count, piecesOfAKind+1))
		}
	}
	if hands == "" {
		hands = "-"
	}
	for gap := minishogi.Size; gap > 1; gap-- {
		board = strings.ReplaceAll(board, strings.Repeat("1", gap), fmt.Sprint(gap))
	}
	return minishogi.ParseProblem(fmt.Sprintf("%s %c %s %d", board, "bw"[s.side], hands, max(s.number, 1)))
}

// handOrder is the order in which records list a hand.
var handOrder = []minishogi.Kind{minishogi.Rook, minishogi.Bishop, minishogi.Gold, minishogi.Silver, minishogi.Pawn}
