package gogame

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// Cyberoro's NGF has no specification. A header of one fact to a line comes
// before the moves. A move is "PM", its number in two letters, B or W, then
// column and row as letters from B at the top left, then those two reversed.
var (
	ngfMove       = regexp.MustCompile(`(?im)^[ \t]*PM[A-Z]{2}([BW])([A-Z])([A-Z])[A-Z]{0,2}[ \t]*$`)
	ngfBadMove    = regexp.MustCompile(`^PM\S{0,10}$`)
	ngfComment    = regexp.MustCompile(`^(?i:ID[A-Z])\[(\d+)\]\s*(.*)`)
	ngfCommentEnd = regexp.MustCompile(`(?i)\s*\[EndTxt\]$`)
	ngfRelayMark  = regexp.MustCompile(`(?i)^GI\s*`)
	ngfDate       = regexp.MustCompile(`^(\d{4})\D?(\d{1,2})\D?(\d{1,2})`)
)

// ngfLayout says on which line of the header each fact stands, or -1.
type ngfLayout struct{ lines, title, size, white, black, place, handicap, komi, date, result int }

var (
	usualNGF = ngfLayout{
		lines:    12,
		title:    0,
		size:     1,
		white:    2,
		black:    3,
		place:    4,
		handicap: 5,
		komi:     7,
		date:     8,
		result:   10,
	}
	// Relayed games begin each line with "GI".
	relayedNGF = ngfLayout{
		lines:    11,
		title:    0,
		white:    1,
		black:    2,
		place:    3,
		date:     5,
		size:     6,
		handicap: 7,
		komi:     9,
		result:   -1,
	}
)

// ngfMaxHeader is the most lines that a header takes, with an empty one after each.
const ngfMaxHeader = 30

func isNGF(text string) bool {
	if ngfMove.MatchString(text) {
		return true
	}
	// A game without moves is a header alone.
	if strings.Count(text, "\n") > ngfMaxHeader {
		return false
	}
	header, layout, err := findNGFHeader(trimmedLines(text))
	if err != nil {
		return false
	}
	return ngfDate.MatchString(header[layout.date]) && strings.ContainsFunc(header[layout.black], unicode.IsLetter)
}

func trimmedLines(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}

// readNGF yields the games of a text. Another begins where a header stands between two moves.
func readNGF(text string) iter.Seq2[game.ParsedGame, error] {
	return func(yield func(game.ParsedGame, error) bool) {
		lines := trimmedLines(text)
		from := 0                             // where the game's text begins
		first, last := len(lines), len(lines) // where its first and last moves stand
		for i, line := range lines {
			if !ngfMove.MatchString(line) {
				continue
			}
			if i > last {
				if _, _, err := findNGFHeader(lines[last+1 : i]); err == nil {
					if !yield(readNGFGame(lines[:i], from, first)) {
						return
					}
					from, first = last+1, i
				}
			}
			first, last = min(first, i), i
		}
		yield(readNGFGame(lines, from, first))
	}
}

// readNGFGame reads the game whose header is in lines[from:first].
func readNGFGame(lines []string, from, first int) (r game.ParsedGame, err error) {
	header, layout, err := findNGFHeader(lines[from:first])
	if err != nil {
		return r, fmt.Errorf("line %d: %w", first+1, err)
	}
	size, _ := strconv.Atoi(header[layout.size]) // findNGFHeader has checked it
	n := notation{width: size, height: size}
	r.Root = newRoot(size, size)
	r.Warnings, err = n.addNGFHeader(r.Root, header, layout)
	if err != nil {
		return r, fmt.Errorf("line %d: %w", first-layout.lines+layout.handicap+1, err)
	}

	nodes := []*sgf.Node{r.Root}
	for i := first; i < len(lines); i++ {
		if m := ngfMove.FindStringSubmatch(strings.ToUpper(lines[i])); m != nil {
			point := ngfPoint(m[2][0], m[3][0], size)
			nodes = append(nodes, addMove(nodes[len(nodes)-1], game.ReadSide(m[1]), point))
		} else if m := ngfComment.FindStringSubmatch(lines[i]); m != nil {
			number, _ := strconv.Atoi(m[1]) // too large a number gives the largest
			comment := ngfCommentText(m[2], lines[i+1:])
			nodes[min(number, len(nodes)-1)].Add("C", comment)
			// A comment on the last move may be the result.
			if _, known := r.Root.Get("RE"); !known && number >= len(nodes)-1 {
				addResult(r.Root, comment)
			}
		} else if ngfBadMove.MatchString(lines[i]) {
			if i+1 < len(lines) {
				return r, fmt.Errorf("line %d: %.20q is not a move", i+1, lines[i])
			}
			warning := fmt.Sprintf("line %d: the file ends in the middle of a move, which was left out", i+1)
			r.Warnings = append(r.Warnings, warning)
		}
	}

	found := len(nodes) - 1
	if count, err := strconv.Atoi(header[layout.lines-1]); err == nil && count > found {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the header promises %d moves, and %d were found", count, found))
	}
	r.Root.Add("NGF", header...)
	return r, nil
}

// ngfPoint returns SGF's name for a column and a row. A pass is a point just off the board.
func ngfPoint(column, row byte, size int) string {
	if column == 'A' || row == 'A' || int(max(column, row)-'B') == size {
		return ""
	}
	return string([]byte{column - 'B' + 'a', row - 'B' + 'a'})
}

// addResult adds RE if a text is a result, and reports whether it is.
func addResult(root *sgf.Node, text string) bool {
	result := record.ParseResult(text)
	if result != nil {
		root.Add("RE", record.FormatResult(result))
	}
	return result != nil
}

// ngfCommentText returns a comment, which may go on over the next lines up to its closing mark.
func ngfCommentText(first string, next []string) string {
	parts := []string{first}
	for i := 0; !ngfCommentEnd.MatchString(parts[i]); i++ {
		if i == len(next) || ngfComment.MatchString(next[i]) || ngfMove.MatchString(next[i]) {
			return first
		}
		parts = append(parts, next[i])
	}
	return ngfCommentEnd.ReplaceAllString(strings.Join(parts, "\n"), "")
}

// findNGFHeader counts back from the first move, since text may come before the
// header. Lines of the header may be empty, and so may lines added between them.
func findNGFHeader(lines []string) ([]string, ngfLayout, error) {
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	lines = lines[max(len(lines)-ngfMaxHeader*2, 0):]
	if len(lines) < relayedNGF.lines {
		return nil, usualNGF, errNoNGFHeader
	}

	var everyOther []string
	for i := (len(lines) + 1) % 2; i < len(lines); i += 2 {
		everyOther = append(everyOther, lines[i])
	}
	filled := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
	for _, lines := range [][]string{lines, filled, everyOther} {
		layout := usualNGF
		relayed := len(lines) > 0 && ngfRelayMark.MatchString(lines[len(lines)-1])
		if relayed {
			layout = relayedNGF
		}
		if len(lines) < layout.lines {
			continue
		}
		header := slices.Clone(lines[len(lines)-layout.lines:])
		for i := 0; relayed && i < len(header); i++ {
			header[i] = ngfRelayMark.ReplaceAllString(header[i], "")
		}
		size, sizeErr := strconv.Atoi(header[layout.size])
		_, handicapErr := strconv.Atoi(header[layout.handicap])
		if sizeErr == nil && handicapErr == nil && size >= baduk.MinSize && size <= baduk.MaxSize {
			return header, layout, nil
		}
	}
	return nil, usualNGF, errNoNGFHeader
}

var errNoNGFHeader = fmt.Errorf(
	"the %d lines before this first move are not an NGF header with a board size and a handicap", usualNGF.lines)

func (n notation) addNGFHeader(root *sgf.Node, header []string, layout ngfLayout) (warnings []string, err error) {
	add := func(id string, line int) {
		if line >= 0 && header[line] != "" {
			root.Add(id, strings.Join(strings.Fields(header[line]), " "))
		}
	}
	addPlayer(root, game.Black, header[layout.black])
	addPlayer(root, game.White, header[layout.white])
	add("GN", layout.title)
	add("PC", layout.place)
	if m := ngfDate.FindStringSubmatch(header[layout.date]); m != nil {
		root.Add("DT", fmt.Sprintf("%s-%02s-%02s", m[1], m[2], m[3]))
	}
	if layout.result >= 0 && !addResult(root, header[layout.result]) {
		add("RE", layout.result) // as it stands
	}

	stones, _ := strconv.Atoi(header[layout.handicap]) // findNGFHeader has checked it
	komi, assumed := readKomi(header[layout.komi], false)
	if assumed != "" {
		warnings = append(warnings, assumed)
	}
	if layout == relayedNGF {
		warnings = append(warnings, "the file does not say who had which colour: the first name was taken as White's")
	} else if stones == 0 && komi == math.Trunc(komi) {
		komi += 0.5 // the server drops the half point of an even game
	}
	root.Add("KM", formatKomi(komi))
	if stones > 1 {
		err = n.addHandicap(root, stones)
	}
	return warnings, err
}
