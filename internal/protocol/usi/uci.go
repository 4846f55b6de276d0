package usi

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// dialect is USI, or else UCI as cutechess and Fairy-Stockfish use it for shogi: sente is
// white, the files run from a at its left and the ranks from 1 at its end, and a drop is "G@c3".
type dialect struct {
	uci          bool
	files, ranks byte
}

func newDialect(uci bool, s game.State) dialect {
	view := s.View()
	return dialect{uci: uci, files: byte(len(view.Columns)), ranks: byte(len(view.Rows))}
}

var uciMove = regexp.MustCompile(`^([a-i][1-9]|[A-Za-z]@)[a-i][1-9]\+?$`)

// toUSI returns a GUI's words with the moves among them in USI.
func (d dialect) toUSI(words []string) []string {
	converted := make([]string, len(words))
	for i, word := range words {
		converted[i] = word
		if d.uci && uciMove.MatchString(word) {
			converted[i] = d.convert(word, 'a', '1')
		}
	}
	return converted
}

// formatMoves returns a line of moves as the GUI wants it.
func (d dialect) formatMoves(moves ...string) string {
	written := make([]string, len(moves))
	for i, move := range moves {
		written[i] = move
		if d.uci {
			written[i] = d.convert(move, '1', 'a')
		}
	}
	return strings.Join(written, " ")
}

// convert rewrites a move whose first file and rank are as given. Each dialect counts both
// from the other end, and has letters where the other has digits.
func (d dialect) convert(move string, file, rank byte) string {
	square := func(s string) string {
		return string([]byte{rank + d.files - 1 - (s[0] - file), file + d.ranks - 1 - (s[1] - rank)})
	}
	if move[2]-file >= d.files || move[3]-rank >= d.ranks {
		return move
	}
	from := strings.ToUpper(move[:1])
	switch {
	case move[1] == '@':
		from += "*"
	case move[1] == '*':
		from += "@"
	case move[0]-file >= d.files || move[1]-rank >= d.ranks:
		return move
	default:
		from = square(move)
	}
	return from + square(move[2:]) + move[4:]
}

// black returns the side whose clock is btime.
func (d dialect) black() game.Side {
	if d.uci {
		return game.White
	}
	return game.Black
}

// mateDistance converts plies to what "score mate" counts.
func (d dialect) mateDistance(plies int) int {
	if d.uci {
		return plies - plies/2
	}
	return plies
}

// noMove is the bestmove of a finished game.
func (d dialect) noMove() string {
	if d.uci {
		return "(none)"
	}
	return "resign"
}

// option returns the name of an option that both protocols define.
func (d dialect) option(name string) string {
	if d.uci {
		return name
	}
	return "USI_" + name
}

// withHands joins the fields of a FEN, and gives it hands if it has none. They are what
// tells it from an SFEN, in which "w" is the other side.
func withHands(fields []string) string {
	if !strings.Contains(fields[0], "[") {
		return fmt.Sprint(fields[0], "[] ", strings.Join(fields[1:], " "))
	}
	return strings.Join(fields, " ")
}
