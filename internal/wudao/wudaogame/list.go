package wudaogame

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
	"github.com/kishi/kishi/wudao"
)

// A move list is lines of moves, which may be numbered or have their colours,
// after an optional position. Lines of prose may stand before and after.
var (
	listPosition = regexp.MustCompile(`^\s*((?:[xo.]{3,5}/){2,4}[xo.]{3,5})\s+([xo])\b`)
	listNumber   = regexp.MustCompile(`^\d+[.)]*`)
	listPoint    = regexp.MustCompile(`^[a-z]\d{1,2}$`)
)

var listColours = map[string]game.Side{"b": game.Black, "black": game.Black, "w": game.White, "white": game.White}

// listWords returns a line's words in lower case, without move numbers or a comment.
func listWords(line string) (words []string) {
	line, _, _ = strings.Cut(strings.ToLower(line), "#")
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;:"，、`, r) }
	for word := range strings.FieldsFuncSeq(line, separates) {
		if word = strings.TrimRight(listNumber.ReplaceAllString(word, ""), ".!?"); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// countMoves returns how many words are Wudao moves, how many are points of a
// larger board, and how many are neither those nor colours.
func countMoves(words []string) (moves, offBoard, others int) {
	for _, word := range words {
		_, isColour := listColours[word]
		if _, err := wudao.ParseMove(word); err == nil {
			moves++
		} else if listPoint.MatchString(word) {
			offBoard++
		} else if !isColour {
			others++
		}
	}
	return moves, offBoard, others
}

func isList(text string) bool {
	const linesToTry = 100
	tried := 0
	for line := range strings.Lines(text) {
		line = line[:min(len(line), 1024)]
		moves, offBoard, others := countMoves(listWords(line))
		if moves > offBoard+others || listPosition.MatchString(strings.ToLower(line)) {
			return true
		}
		if tried++; tried == linesToTry {
			break
		}
	}
	return false
}

func (g Game) readList(text string) (r game.Reading, err error) {
	start, _ := g.Start(nil) // the usual start is sound
	r.Root = g.NewRoot(start)
	last, side := r.Root, game.Black
	number, count, prose := 0, 0, 0
	for line := range strings.Lines(strings.ToLower(text)) {
		number++
		if m := listPosition.FindStringSubmatch(line); m != nil && count == 0 {
			if start, err = g.Start(game.Setup{"position": m[1] + " " + m[2]}); err != nil {
				return r, fmt.Errorf("line %d: %w", number, err)
			}
			r.Root = g.NewRoot(start)
			last, side, line = r.Root, start.ToMove(), strings.TrimPrefix(strings.TrimSpace(line[len(m[0]):]), "moves")
		}
		words := listWords(line)
		if moves, offBoard, others := countMoves(words); moves+offBoard < others {
			if count > 0 && prose == 0 {
				prose = number
			}
			continue
		} else if moves+offBoard > 0 && prose > 0 {
			return r, fmt.Errorf("line %d: this is not a move, and more moves follow it", prose)
		}
		for _, word := range words {
			if colour, ok := listColours[word]; ok {
				side = colour
				continue
			}
			m, err := wudao.ParseMove(word)
			if err != nil {
				return r, fmt.Errorf("line %d: %w", number, err)
			}
			if count++; count > game.MaxMoves {
				return r, fmt.Errorf("line %d: a game can have at most %d moves", number, game.MaxMoves)
			}
			node := new(sgf.Node)
			node.Add(game.MoveID(side), notation{}.WriteMove(m.String()))
			last.Children, last, side = []*sgf.Node{node}, node, side.Other()
		}
	}
	if prose > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("line %d: the text from here on is not moves, and was left out", prose))
	}
	return r, nil
}
