package gogame

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// Pandanet's UGF, also named UGI, has no specification. It is in sections. [Header] has
// lines of "Key=field,field". [Data] has a line "PP,B1,7,0" for each stone: column and row
// from A, colour with the player of a pair, move number, and seconds taken. Stones with
// the number 0 are set up. format_ugf_comments.go reads the sections of commentary.
var (
	ugfSignature = regexp.MustCompile(`(?im)^[ \t]*\[Header\]\s*\n(?:[^\[\n]*\n|\w+=.*\n)*?` +
		`[ \t]*(?:Ver=(?:UG[FI]|REVIEW)|(?:Hdcp|PlayerB|PlayerW|CoordinateType)[ \t]*=)`)
	ugfSection = regexp.MustCompile(`^\[(\w+)\]$`)
	ugfStone   = regexp.MustCompile(`^(?i)([A-Z])([A-Z]) *, *(?:([BW])\d*|MK) *, *(\d{1,6}) *(?:,|$)`)
	ugfBadMove = regexp.MustCompile(`^[A-Z]{1,2}(,|$)`)
)

// ugfSections are those that have been seen. In commentary, another word in brackets is text.
var ugfSections = strings.Fields("header remote files data figure comment messageline reviewnode reviewcomment end")

func isUGF(text string) bool {
	return (strings.Contains(text, "[H") || strings.Contains(text, "[h")) && ugfSignature.MatchString(text)
}

type ugfLine struct {
	number int
	text   string // without spaces at its ends
}

func (l ugfLine) err(problem string) error {
	return fmt.Errorf("line %d: %.40q %s", l.number, l.text, problem)
}

// ugfFile is the lines of one game, by their section's name in lower case.
type ugfFile struct {
	first        int // the line of [Header]
	sections     map[string][]ugfLine
	unterminated int // the last line, if the text stops in it
}

// readUGF yields the games of a text, each of which begins with a header.
func readUGF(text string) iter.Seq2[game.ParsedGame, error] {
	return func(yield func(game.ParsedGame, error) bool) {
		var file ugfFile
		section := ""
		number := 0
		for raw := range strings.Lines(text) {
			number++
			line := ugfLine{number: number, text: strings.TrimSpace(raw)}
			name := ugfSectionName(line.text, section)
			if name == "header" {
				if file.first > 0 && !yield(file.read()) {
					return
				}
				file = ugfFile{first: number, sections: map[string][]ugfLine{}}
			}
			switch {
			case file.first == 0:
			case name != "":
				section = name
				file.sections[name] = append(file.sections[name], ugfLine{number: number})
			default:
				file.sections[section] = append(file.sections[section], line)
			}
		}
		if !strings.HasSuffix(text, "\n") {
			file.unterminated = number
		}
		yield(file.read())
	}
}

// ugfSectionName returns the section that a line of the given one opens, or "".
func ugfSectionName(text, within string) string {
	m := ugfSection.FindStringSubmatch(text)
	if m == nil {
		return ""
	}
	name := strings.ToLower(m[1])
	if within == "header" || within == "data" || slices.Contains(ugfSections, name) {
		return name
	}
	return ""
}

// ugfGame is a game while its sections are being read.
type ugfGame struct {
	notation
	game.ParsedGame
	fromBottom bool        // rows count upwards
	line       []*sgf.Node // the root, then the moves as played
}

func (f ugfFile) read() (game.ParsedGame, error) {
	h := readUGFHeader(f.sections["header"])
	board, err := parseSize(cmp.Or(h.field("size", 0), defaultSize))
	if err != nil {
		return game.ParsedGame{}, fmt.Errorf("line %d: %w", h.lines["size"].number, err)
	}
	g := &ugfGame{notation: notationOf(&board), fromBottom: strings.EqualFold(h.field("coordinatetype", 0), "IGS")}
	g.Root = newRoot(g.width, g.height)
	g.line = []*sgf.Node{g.Root}
	h.addTo(g.Root)

	err = g.readData(f)
	cipher := h.field("crypt", 1)
	encrypted := cipher != "" && cipher != "PLAIN_UGF_FILE"
	if encrypted && (err != nil || f.sections["data"] == nil) {
		line := h.lines["crypt"].number
		err = fmt.Errorf("line %d: the file is encrypted, and only Pandanet's programs can read its moves", line)
	}
	if err != nil {
		return game.ParsedGame{}, err
	}
	if promised, _ := strconv.Atoi(h.field("moves", 0)); promised > len(g.line)-1 {
		g.warn(h.lines["moves"], "promises more than the %d moves that were found", len(g.line)-1)
	}
	if f.sections["data"] == nil {
		g.Warnings = append(g.Warnings, "the file has no [Data] with moves, so it may be cut short")
	}

	g.readFigures(f.sections["figure"])
	g.readReviewComments(f.sections["reviewcomment"], g.readReviewNodes(f.sections["reviewnode"]))
	addComment(g.Root, slices.Concat(f.sections["comment"], f.sections["messageline"]))
	return g.ParsedGame, nil
}

// warn reports the first few faults.
func (g *ugfGame) warn(line ugfLine, format string, args ...any) {
	const most = 10
	if len(g.Warnings) < most {
		g.Warnings = append(g.Warnings, line.err(fmt.Sprintf(format, args...)).Error())
	}
}

func (g *ugfGame) readData(f ugfFile) error {
	var prose error // which is no fault after the last move
	for _, line := range f.sections["data"] {
		if line.text == "" || line.text[0] == '.' {
			continue
		}
		stone, err := g.parseStone(line)
		switch {
		case err == nil && prose != nil:
			return prose
		case err == nil:
			g.line = g.place(g.line, stone)
			if moves := len(g.line) - 1; stone.number != moves && g.Warnings == nil {
				g.warn(line, "is out of order, and was taken as move %d", moves)
			}
		case line.number == f.unterminated && len(g.line) > 1 && ugfBadMove.MatchString(line.text):
			g.warn(line, "is cut short by the end of the file, and was left out")
		case ugfBadMove.MatchString(line.text) || len(g.line) == 1:
			return err
		default:
			prose = cmp.Or(prose, err)
		}
	}
	return nil
}

// ugfPlacement is a move, or with the number 0 a stone that is set up.
type ugfPlacement struct {
	side   game.Side // Nobody for whoever is to move
	point  string    // as in SGF
	number int
}

func (g *ugfGame) parseStone(line ugfLine) (s ugfPlacement, _ error) {
	m := ugfStone.FindStringSubmatch(strings.ToUpper(line.text))
	if m == nil {
		return s, line.err("is not a move")
	}
	s.side = game.ReadSide(m[3])
	s.number, _ = strconv.Atoi(m[4]) // at most six digits
	var err error
	s.point, err = g.pointAt(int(m[1][0]-'A'+1), int(m[2][0]-'A'+1))
	onBoard := err == nil
	isPass := !onBoard && m[1] >= "Y" && s.number > 0
	isStone := onBoard && s.side != game.Nobody
	if !isPass && !isStone {
		return s, line.err("is not a colour and a point of the board")
	}
	return s, nil
}

var errOffBoard = errors.New("is off the board")

// pointAt returns SGF's name for a column and a row, which count from 1.
func (g *ugfGame) pointAt(column, row int) (string, error) {
	if column < 1 || column > g.width || row < 1 || row > g.height {
		return "", errOffBoard
	}
	if g.fromBottom {
		return g.formatPoint(baduk.Pt(column-1, row-1)), nil
	}
	return g.formatPoint(baduk.Pt(column-1, g.height-row)), nil
}

// place adds a stone to the end of a line of nodes.
func (g *ugfGame) place(line []*sgf.Node, stone ugfPlacement) []*sgf.Node {
	last := line[len(line)-1]
	if stone.number == 0 {
		if len(line) > 1 {
			last = addChild(last)
			line[len(line)-1] = last
		}
		addValue(last, setupID[colorOf(stone.side)], stone.point)
		return line
	}
	if stone.side == game.Nobody {
		stone.side = game.Black
		if _, blackMoved := last.Get("B"); blackMoved {
			stone.side = game.White
		}
	}
	return append(line, addMove(last, stone.side, stone.point))
}
