package gogame

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// Formats implements [game.Game].
func (Game) Formats() []game.Format {
	return []game.Format{
		game.SGF(".sgf"),
		{Name: "GIB", Extensions: []string{".gib"}, Detect: isGIB, Read: readGIB},
		{Name: "NGF", Extensions: []string{".ngf"}, Detect: isNGF, Read: readNGF},
		{Name: "UGF", Extensions: []string{".ugf", ".ugi"}, Detect: isUGF, Read: readUGF},
	}
}

// prisonersID is a private property of the root: the stones that Black and White hold at the start.
const prisonersID = "PRISONERS"

// newRoot returns the root of a record on an empty board.
func newRoot(width, height int) *sgf.Node {
	size := strconv.Itoa(width)
	if width != height {
		size += ":" + strconv.Itoa(height)
	}
	root := new(sgf.Node)
	root.Add("GM", "1")
	root.Add("SZ", size)
	return root
}

// EndsLine implements [game.Game]: SGF has no closing words.
func (Game) EndsLine(*sgf.Node) bool { return false }

// NewRoot implements [game.Game].
func (Game) NewRoot(s game.State) *sgf.Node {
	setup := s.(*state).game.Setup()
	n := notationOf(&setup.Board)
	root := newRoot(n.width, n.height)
	root.Add("RU", formatRules(setup.Rules))
	root.Add("KM", formatKomi(setup.Komi))
	if setup.Handicap > 1 {
		root.Add("HA", strconv.Itoa(setup.Handicap))
	}
	if setup.Prisoners != [3]int{} {
		root.Add(prisonersID, formatPrisoners(setup.Prisoners))
	}
	var stones [3][]string
	for p := range setup.Board.Points() {
		stones[setup.Board.At(p)] = append(stones[setup.Board.At(p)], n.formatPoint(p))
	}
	for c := baduk.Black; c <= baduk.White; c++ {
		root.Set(setupID[c], stones[c]...)
	}
	if len(stones[baduk.Empty]) < n.width*n.height || s.ToMove() != game.Black {
		root.Add("PL", game.MoveID(s.ToMove()))
	}
	return root
}

// header has the properties that say how a game is played. Some programs put
// them below the root, so each is the first of its name on the main line.
type header struct {
	size, komi, handicap, rules string
	// hasStones and whiteFirst tell a handicap whose stones were left out.
	hasStones, whiteFirst bool
}

func readHeader(root *sgf.Node) (h header) {
	moved := false
	for node := range root.MainLine() {
		opening := !moved // a node's stones are set up before its move, in whatever order they are written
		for _, p := range node.Properties {
			var field *string
			switch p.ID {
			case "B", "W":
				h.whiteFirst, moved = h.whiteFirst || !moved && p.ID == "W", true
			case "AB":
				h.hasStones = h.hasStones || opening
			case "SZ":
				field = &h.size
			case "KM":
				field = &h.komi
			case "HA":
				field = &h.handicap
			case "RU":
				field = &h.rules
			}
			if field != nil && *field == "" && len(p.Values) > 0 {
				*field = strings.TrimSpace(p.Values[0].Text())
			}
		}
	}
	// Cyberoro and the Nihon Ki-in have their own names.
	komi, _ := root.Get("KO")
	handicap, _ := root.Get("HD")
	h.komi, h.handicap = cmp.Or(h.komi, komi), cmp.Or(h.handicap, handicap)
	return h
}

// Notation implements [game.Game].
func (Game) Notation(root *sgf.Node) (_ game.Notation, warnings []string, _ error) {
	switch kind, _ := root.Get("GM"); strings.ToLower(strings.TrimSpace(kind)) {
	case "", "1", "01", "go":
	default:
		return nil, nil, game.ErrOtherGame
	}
	h := readHeader(root)
	board, err := parseSize(cmp.Or(bareNumber(h.size), defaultSize))
	if err != nil {
		return nil, nil, &game.PropertyError{ID: "SZ", Err: err}
	}
	n := notationOf(&board)
	warnings = n.mendPasses(root)
	rules, known := readRules(h.rules)
	setup := baduk.Setup{Board: board, First: baduk.Black, Rules: rules}
	var assumed string
	setup.Komi, assumed = readKomi(h.komi, isFox(root))
	if assumed != "" {
		warnings = append(warnings, assumed)
	}
	if h.komi == "" && !h.hasStones && !h.whiteFirst {
		setup.Komi = omittedKomi(root, setup.Rules)
		if setup.Komi != 0 {
			warnings = append(warnings, fmt.Sprintf("no komi is given, though the result has a half point: the usual %g was assumed", setup.Komi))
		}
	}
	if !known && (setup.Komi == 7.5 || setup.Komi == 8) {
		setup.Rules = areaRules
	}
	if !known && h.rules != "" {
		warnings = append(warnings, fmt.Sprintf("the rules %.60q are not known, and were taken as %v", h.rules, setup.Rules))
	}
	switch stones, err := strconv.Atoi(cmp.Or(bareNumber(h.handicap), "0")); {
	case err != nil || stones < 0 || stones >= n.width*n.height:
		warnings = append(warnings, fmt.Sprintf("the handicap %.20q is not a number of stones, and was ignored", h.handicap))
	case stones > 1:
		setup.Handicap = stones
		if !h.hasStones && h.whiteFirst && n.addHandicap(root, stones) == nil {
			warnings = append(warnings, fmt.Sprintf("the %d handicap stones are not given, and were put on the usual points", stones))
		}
	}
	captured, _ := root.Get(prisonersID)
	setup.Prisoners, err = parsePrisoners(captured)
	if err != nil {
		warnings = append(warnings, err.Error()+", and were ignored")
	}
	n.start = stateAt(setup)
	return n, warnings, nil
}

// dressedNumber is a whole number with decimals of zero or a unit, as in "19.0", "19路" or "2 stones".
var dressedNumber = regexp.MustCompile(`^(?:让|讓)?(\d+)(?:\.0*)?\s*(?:[路子줄점]|(?i:stones?))?$`)

// bareNumber returns the digits of such a number, and any other text as it is.
func bareNumber(text string) string {
	text = width.Fold.String(strings.TrimSpace(text))
	if m := dressedNumber.FindStringSubmatch(text); m != nil {
		return m[1]
	}
	return text
}

func isFox(root *sgf.Node) bool {
	return slices.ContainsFunc(root.Values("AP"), func(v sgf.Value) bool { return strings.Contains(strings.ToLower(v.Text()), "foxwq") })
}

// addHandicap sets up handicap stones on the star points. Tygem and Cyberoro
// leave the lower right corner empty in a game of three, as GTP does.
func (n notation) addHandicap(root *sgf.Node, stones int) error {
	points, err := baduk.HandicapPoints(n.width, n.height, stones)
	if err != nil {
		return err
	}
	values := make([]string, len(points))
	for i, p := range points {
		values[i] = n.formatPoint(p)
	}
	root.Set("HA", strconv.Itoa(stones))
	root.Set("AB", values...)
	return nil
}

// stateAt starts a game from a setup that is known to be sound.
func stateAt(setup baduk.Setup) *state {
	g, err := baduk.NewGame(setup)
	if err != nil {
		panic(err)
	}
	text := game.Setup{
		"position": formatPosition(setup.Board, setup.First),
		"rules":    setup.Rules.String(),
		"komi":     strconv.FormatFloat(setup.Komi, 'f', -1, 64),
	}
	if setup.Handicap > 1 {
		text["handicap"] = strconv.Itoa(setup.Handicap)
	}
	if taken := setup.Prisoners; taken != [3]int{} {
		text["captured"] = formatPrisoners(taken)
	}
	return &state{setup: text, game: g, toMove: setup.First}
}
