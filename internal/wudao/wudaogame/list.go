package wudaogame

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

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
	listComment  = regexp.MustCompile(`\{[^}]*\}`)
	listResult   = regexp.MustCompile(`(?:^|\s)(1-0|0-1|1/2-1/2|\*|resigns?|[bw]\+\w*)\s*$`)
)

var listColours = map[string]game.Side{"b": game.Black, "black": game.Black, "w": game.White, "white": game.White}

// listWords returns a line's words in lower case, without a label, move numbers, comments or a result.
func listWords(line string) (words []string, result string) {
	line, _, _ = strings.Cut(strings.ToLower(width.Fold.String(line)), "#")
	line = listComment.ReplaceAllString(line, " ")
	if m := listResult.FindStringSubmatch(line); m != nil {
		line, result = line[:len(line)-len(m[0])], m[1]
	}
	// A label may lead to the moves, but "Room: A1" is not a game.
	if label, rest, ok := strings.Cut(line, ":"); ok {
		labelMoves, _, labelOthers := countMoves(splitList(label))
		moves, _, others := countMoves(splitList(rest))
		if labelMoves == 0 && labelOthers > 0 && (strings.HasPrefix(label, "move") || moves > 2 && others == 0) {
			line = rest
		}
	}
	return splitList(line), result
}

func splitList(line string) (words []string) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;:"'[]|-、`+"`", r) }
	for word := range strings.FieldsFuncSeq(line, separates) {
		if word = strings.TrimRight(listNumber.ReplaceAllString(word, ""), ".!?"); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// resultOf returns the RE for the word that closes a list.
func resultOf(word string, toMove game.Side) string {
	if strings.HasPrefix(word, "resign") {
		return game.MoveID(toMove.Other()) + "+R"
	}
	return cmp.Or(map[string]string{"1-0": "B+", "0-1": "W+", "1/2-1/2": "0", "*": "?"}[word], strings.ToUpper(word))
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
	const linesToTry = 2000
	tried := 0
	for line := range strings.Lines(text) {
		line = line[:min(len(line), 1024)]
		words, _ := listWords(line)
		moves, offBoard, others := countMoves(words)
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
		words, result := listWords(line)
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
		if result != "" && count > 0 && prose == 0 {
			r.Root.Set("RE", resultOf(result, side))
		}
	}
	if prose > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("line %d: the text from here on is not moves, and was left out", prose))
	}
	return r, nil
}
