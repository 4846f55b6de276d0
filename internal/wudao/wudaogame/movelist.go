package wudaogame

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"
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
	listFirst    = regexp.MustCompile(`^\s*(moves?\s*:\s*)?1[.)]?\s*[a-z]`)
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
		line = line[:len(line)-len(m[0])]
		result = m[1]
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
		word = strings.TrimRight(listNumber.ReplaceAllString(word, ""), ".!?")
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

// pgnResults gives the RE for each of PGN's results.
var pgnResults = map[string]string{"1-0": "B+", "0-1": "W+", "1/2-1/2": "0", "*": "?"}

// resultOf returns the RE for the word that closes a list.
func resultOf(word string, toMove game.Side) string {
	if strings.HasPrefix(word, "resign") {
		return game.MoveID(toMove.Other()) + "+R"
	}
	return cmp.Or(pgnResults[word], strings.ToUpper(word))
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

// isList needs a position or some stones. A long text may have "pass" or "a1" on a line by chance.
func isList(text string) bool {
	const (
		linesToTry   = 2000
		shortText    = 12 // lines
		enoughStones = 3
	)
	tried, stones := 0, 0
	for line := range strings.Lines(text) {
		line = line[:min(len(line), 1024)]
		words, _ := listWords(line)
		if moves, offBoard, others := countMoves(words); moves > offBoard+others {
			placed, _, _ := countMoves(slices.DeleteFunc(words, func(word string) bool { return word == game.Pass }))
			stones += placed
		}
		if stones >= enoughStones || listPosition.MatchString(strings.ToLower(line)) {
			return true
		}
		tried++
		if tried == linesToTry {
			break
		}
	}
	return stones > 0 && tried <= shortText
}

// readLists reads the games of a text. One ends where moves follow its result, a position
// follows its moves, or the numbers of the moves begin again.
func (g Game) readLists(text string) iter.Seq2[game.ParsedGame, error] {
	return func(yield func(game.ParsedGame, error) bool) {
		l := g.newList()
		number := 0
		for line := range strings.Lines(strings.ToLower(text)) {
			number++
			if l.endsBefore(line) {
				if !yield(l.reading, l.err) {
					return
				}
				l = g.newList()
			}
			l.err = cmp.Or(l.err, l.read(line, number))
			if l.count > game.MaxMoves {
				break
			}
		}
		if l.prose > 0 {
			warning := fmt.Sprintf("line %d: the text from here on is not moves, and was left out", l.prose)
			l.reading.Warnings = []string{warning}
		}
		yield(l.reading, l.err)
	}
}

// list is a game that is being read.
type list struct {
	game    Game
	reading game.ParsedGame
	err     error // the first
	last    *sgf.Node
	side    game.Side
	count   int  // of the moves
	closed  bool // by a result
	prose   int  // the first line after the moves that is none
}

func (g Game) newList() *list {
	start, _ := g.Start(nil) // the usual start is sound
	l := &list{game: g}
	l.begin(start)
	return l
}

func (l *list) begin(start game.State) {
	l.reading.Root = l.game.NewRoot(start)
	l.last = l.reading.Root
	l.side = start.ToMove()
}

func (l *list) endsBefore(line string) bool {
	if l.count == 0 {
		return false
	}
	words, _ := listWords(line)
	moves, _, others := countMoves(words)
	// Both moves of a first pair may bear the number 1.
	numbersRestart := l.count > 1 && listFirst.MatchString(line)
	isMoves := moves > 0 && moves >= others
	return listPosition.MatchString(line) || isMoves && (l.closed || numbersRestart)
}

func (l *list) read(line string, number int) error {
	if m := listPosition.FindStringSubmatch(line); m != nil {
		start, err := l.game.Start(game.Setup{"position": m[1] + " " + m[2]})
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		l.begin(start)
		line = strings.TrimPrefix(strings.TrimSpace(line[len(m[0]):]), "moves")
	}
	words, result := listWords(line)
	moves, offBoard, others := countMoves(words)
	if moves+offBoard < others {
		if l.count > 0 {
			l.prose = cmp.Or(l.prose, number)
		}
		return nil
	}
	if moves+offBoard > 0 && l.prose > 0 {
		return fmt.Errorf("line %d: this is not a move, and more moves follow it", l.prose)
	}
	var first error
	for _, word := range words {
		if err := l.add(word); err != nil && first == nil {
			first = fmt.Errorf("line %d: %w", number, err)
		}
	}
	if result != "" && l.count > 0 && l.prose == 0 {
		l.reading.Root.Set("RE", resultOf(result, l.side))
		l.closed = true
	}
	return first
}

// add takes a move, or the colour of the next.
func (l *list) add(word string) error {
	if colour, ok := listColours[word]; ok {
		l.side = colour
		return nil
	}
	l.count++
	if l.count > game.MaxMoves {
		return fmt.Errorf("a game can have at most %d moves", game.MaxMoves)
	}
	m, err := wudao.ParseMove(word)
	if err != nil {
		return err
	}
	node := new(sgf.Node)
	node.Add(game.MoveID(l.side), notation{}.WriteMove(m.String()))
	l.last.Children = []*sgf.Node{node}
	l.last = node
	l.side = l.side.Other()
	return nil
}
