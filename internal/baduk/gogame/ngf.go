package gogame

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/record"
	"github.com/kishi/kishi/sgf"
)

// Cyberoro's NGF has no specification. A header of one fact to a line comes
// before the moves. A move is "PM", its number in two letters, B or W, then
// column and row as letters from B at the top left, then those two reversed.
var (
	ngfMove      = regexp.MustCompile(`(?im)^[ \t]*PM[A-Z]{2}([BW])([A-Z])([A-Z])[A-Z]{2}[ \t]*$`)
	ngfComment   = regexp.MustCompile(`^(?i:ID[A-Z])\[(\d+)\]\s*(.*?)(?i:\[EndTxt\])?$`)
	ngfRelayMark = regexp.MustCompile(`(?i)^GI\s*`)
	ngfDate      = regexp.MustCompile(`^(\d{4})\D?(\d{1,2})\D?(\d{1,2})`)
)

// ngfLayout says on which line of the header each fact stands, or -1.
type ngfLayout struct{ lines, title, size, white, black, place, handicap, komi, date, result int }

var (
	usualNGF = ngfLayout{lines: 12, title: 0, size: 1, white: 2, black: 3, place: 4, handicap: 5, komi: 7, date: 8, result: 10}
	// Relayed games begin each line with "GI".
	relayedNGF = ngfLayout{lines: 11, title: 0, white: 1, black: 2, place: 3, date: 5, size: 6, handicap: 7, komi: 9, result: -1}
)

func isNGF(text string) bool { return ngfMove.MatchString(text) }

func readNGF(text string) (r game.Reading, err error) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	first := slices.IndexFunc(lines, ngfMove.MatchString)
	header, layout, err := findNGFHeader(lines[:first])
	if err != nil {
		return r, fmt.Errorf("line %d: %w", first+1, err)
	}
	size, _ := strconv.Atoi(header[layout.size]) // findNGFHeader has checked it
	n := notation{width: size, height: size}
	r.Root = newRoot(size, size)
	if r.Warnings, err = n.describeNGF(r.Root, header, layout); err != nil {
		return r, fmt.Errorf("line %d: %w", first-layout.lines+layout.handicap+1, err)
	}
	nodes := []*sgf.Node{r.Root}
	for i, line := range lines[first:] {
		if m := ngfMove.FindStringSubmatch(strings.ToUpper(line)); m != nil {
			p := baduk.Pass // which is written as a point off the board
			if x, y := int(m[2][0]-'B'), int(m[3][0]-'B'); x < size && y < size {
				p = baduk.Pt(x, size-1-y)
			}
			nodes = append(nodes, addMove(nodes[len(nodes)-1], game.ReadSide(m[1]), n.formatPoint(p)))
		} else if m := ngfComment.FindStringSubmatch(line); m != nil {
			number, _ := strconv.Atoi(m[1]) // too large a number gives the largest
			nodes[min(number, len(nodes)-1)].Add("C", m[2])
			if _, known := r.Root.Get("RE"); !known && number >= len(nodes)-1 && record.ParseResult(m[2]) != nil {
				r.Root.Add("RE", record.FormatResult(record.ParseResult(m[2])))
			}
		} else if strings.HasPrefix(line, "PM") {
			return r, fmt.Errorf("line %d: %.20q is not a move", first+i+1, line)
		}
	}
	if count, err := strconv.Atoi(header[layout.lines-1]); err == nil && count > len(nodes)-1 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the header promises %d moves, and %d were found", count, len(nodes)-1))
	}
	r.Root.Add("NGF", header...)
	return r, nil
}

// findNGFHeader counts back from the first move, since text may come before the
// header. Lines of the header may be empty, and so may lines added between them.
func findNGFHeader(lines []string) ([]string, ngfLayout, error) {
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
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
		if _, err := strconv.Atoi(header[layout.handicap]); err == nil && sizeErr == nil && size >= baduk.MinSize && size <= baduk.MaxSize {
			return header, layout, nil
		}
	}
	return nil, usualNGF, fmt.Errorf("the %d lines before this first move are not an NGF header with a board size and a handicap", usualNGF.lines)
}

func (n notation) describeNGF(root *sgf.Node, header []string, layout ngfLayout) (warnings []string, err error) {
	add := func(id string, line int) {
		if line >= 0 && header[line] != "" {
			root.Add(id, strings.Join(strings.Fields(header[line]), " "))
		}
	}
	add("PB", layout.black)
	add("PW", layout.white)
	add("GN", layout.title)
	add("PC", layout.place)
	if m := ngfDate.FindStringSubmatch(header[layout.date]); m != nil {
		root.Add("DT", fmt.Sprintf("%s-%02s-%02s", m[1], m[2], m[3]))
	}
	if layout.result >= 0 && record.ParseResult(header[layout.result]) != nil {
		root.Add("RE", record.FormatResult(record.ParseResult(header[layout.result])))
	} else {
		add("RE", layout.result)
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
