package gogame

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// Tygem's GIB has no specification. Header lines are `\[KEY=value\]`. Between \GS
// and \GE, "INI 0 1 H" gives the handicap, "STO 0 N COLOUR X Y" a move counted
// from the top left, and "SKI 0 N" a pass. The board is always 19x19.
const gibSize = 19

var (
	gibSign  = regexp.MustCompile(`(?im)^\s*\\(HS|GS)\s*$`)
	gibField = regexp.MustCompile(`(?s)^\\\[\s*(\w+)\s*=(.*)\\\]$`)
	gibDate  = regexp.MustCompile(`(\d{4})\D{1,3}(\d{1,2})\D{1,3}(\d{1,2})`)
)

// gibNames maps header fields to SGF. All fields are also kept as they stand, in GIB.
var gibNames = [][2]string{{"GAMEBLACKNAME", "PB"}, {"GAMEWHITENAME", "PW"}, {"GAMENAME", "GN"}, {"GAMEPLACE", "PC"}, {"GAMECOMMENT", "GC"}}

// gibResults is indexed by the code in GRLT.
var gibResults = map[string]string{"0": "B+", "1": "W+", "3": "B+R", "4": "W+R", "7": "B+T", "8": "W+T"}

func isGIB(text string) bool { return strings.Contains(text, `\`) && gibSign.MatchString(text) }

func readGIB(text string) (r game.Reading, err error) {
	n := notation{width: gibSize, height: gibSize}
	r.Root = newRoot(gibSize, gibSize)
	var header []string
	fields := map[string]string{}
	last, next := r.Root, game.Black
	number, inMoves, ended := 0, false, false
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		words := strings.Fields(strings.ToUpper(line))
		switch {
		case len(words) == 0:
		case words[0] == `\GS` && ended:
			return r, fmt.Errorf("line %d: a second game begins, and a GIB file holds one", number)
		case words[0] == `\GS` || words[0] == `\GE`:
			inMoves, ended = words[0] == `\GS`, words[0] == `\GE`
		case !inMoves:
			if m := gibField.FindStringSubmatch(line); m != nil {
				header, fields[strings.ToUpper(m[1])] = append(header, m[1]+"="+m[2]), strings.TrimSpace(m[2])
			}
		case words[0] == "INI":
			values, err := wholeNumbers(words, 3, 1)
			if err == nil && values[0] > 1 {
				err, next = n.addHandicap(r.Root, values[0]), game.White
			}
			if err != nil {
				return r, fmt.Errorf("line %d: the handicap: %w", number, err)
			}
		case words[0] == "STO":
			values, err := wholeNumbers(words, 3, 3)
			if err != nil || values[0] < 1 || values[0] > 2 || max(values[1], values[2]) >= gibSize {
				return r, fmt.Errorf("line %d: %.40q is not a colour and a point of the board", number, line)
			}
			side := game.Side(values[0] - 1)
			last, next = addMove(last, side, n.formatPoint(baduk.Pt(values[1], gibSize-1-values[2]))), side.Other()
		case words[0] == "SKI":
			last, next = addMove(last, next, ""), next.Other()
		}
	}
	if !inMoves && !ended {
		return r, fmt.Errorf(`line %d: the file ends before the \GS that begins its moves`, number)
	}
	if !ended {
		r.Warnings = append(r.Warnings, fmt.Sprintf(`line %d: the closing \GE is missing, so the game may be cut short`, number))
	}
	describeGIB(r.Root, fields)
	r.Root.Set("GIB", header...)
	return r, nil
}

// wholeNumbers reads count words as numbers from 0.
func wholeNumbers(words []string, first, count int) ([]int, error) {
	if len(words) < first+count {
		return nil, fmt.Errorf("%.40q is cut short", strings.Join(words, " "))
	}
	values := make([]int, count)
	for i := range values {
		value, err := strconv.ParseUint(words[first+i], 10, 16)
		if values[i] = int(value); err != nil {
			return nil, fmt.Errorf("%.20q is not a whole number", words[first+i])
		}
	}
	return values, nil
}

func addMove(parent *sgf.Node, side game.Side, value string) *sgf.Node {
	node := new(sgf.Node)
	node.Add(game.MoveID(side), value)
	parent.Children = append(parent.Children, node)
	return node
}

func describeGIB(root *sgf.Node, fields map[string]string) {
	for _, name := range gibNames {
		if value := fields[name[0]]; value != "" {
			root.Add(name[1], value)
		}
	}
	// Figures stand in up to three places, of which older files have only GAMETAG.
	main := map[string]string{}
	for item := range strings.SplitSeq(strings.ToUpper(fields["GAMEINFOMAIN"]), ",") {
		key, value, _ := strings.Cut(item, ":")
		main[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	tag := map[byte]string{}
	for item := range strings.SplitSeq(strings.ToUpper(fields["GAMETAG"]), ",") {
		if item = strings.TrimSpace(item); item != "" && tag[item[0]] == "" {
			tag[item[0]] = item[1:]
		}
	}
	tenths := func(texts ...string) float64 {
		value, _ := strconv.Atoi(cmp.Or(texts...)) // a figure that is absent is 0
		return float64(value) / 10
	}
	// GONGJE is given to White, and DUM to Black.
	root.Add("KM", formatKomi(tenths(main["GONGJE"], fields["GAMEGONGJE"], tag['G'])-tenths(main["DUM"], fields["GAMEDUM"], tag['D'])))
	result := gibResults[cmp.Or(main["GRLT"], tag['W'])]
	if margin := tenths(main["ZIPSU"], fields["GAMEZIPSU"], tag['Z']); len(result) == 2 && margin > 0 {
		result += fmt.Sprint(margin)
	} else if len(result) <= 2 {
		result = fields["GAMERESULT"]
	}
	if result != "" {
		root.Add("RE", result)
	}
	if m := gibDate.FindStringSubmatch(cmp.Or(fields["GAMEDATE"], tag['C'])); m != nil {
		root.Add("DT", fmt.Sprintf("%s-%02s-%02s", m[1], m[2], m[3]))
	}
}
