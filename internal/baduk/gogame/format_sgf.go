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

// prisonersID is a private property of the root: the stones that Black and White hold at the start.
const prisonersID = "PRISONERS"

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
		c := setup.Board.At(p)
		stones[c] = append(stones[c], n.formatPoint(p))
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
				if !moved {
					h.whiteFirst = p.ID == "W"
				}
				moved = true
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
	h.komi = cmp.Or(h.komi, komi)
	h.handicap = cmp.Or(h.handicap, handicap)
	return h
}

// Notation implements [game.Game].
func (Game) Notation(root *sgf.Node) (_ game.Notation, warnings []string, _ error) {
	kind, _ := root.Get("GM")
	switch strings.ToLower(strings.TrimSpace(kind)) {
	case "", "1", "01", "go":
	default:
		return nil, nil, game.ErrOtherGame
	}
	h := readHeader(root)
	board, err := parseSize(cmp.Or(plainNumber(h.size), defaultSize))
	if err != nil {
		return nil, nil, &game.PropertyError{ID: "SZ", Err: err}
	}
	n := notationOf(&board)
	warnings = n.normalizePasses(root)
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }

	// The rules and the komi, each of which may be inferred from the other.
	rules, rulesKnown := readRules(h.rules)
	komi, assumed := readKomi(h.komi, isFox(root))
	if assumed != "" {
		warnings = append(warnings, assumed)
	}
	if h.komi == "" && !h.hasStones && !h.whiteFirst {
		komi = assumedKomi(root, rules)
		if komi != 0 {
			warn("no komi is given, though the result has a half point: the usual %g was assumed", komi)
		}
	}
	if !rulesKnown && (komi == 7.5 || komi == 8) {
		rules = areaRules
	}
	if !rulesKnown && h.rules != "" {
		warn("the rules %.60q are not known, and were taken as %v", h.rules, rules)
	}
	setup := baduk.Setup{Board: board, First: baduk.Black, Rules: rules, Komi: komi}

	// The handicap and the prisoners.
	stones, err := strconv.Atoi(cmp.Or(plainNumber(h.handicap), "0"))
	switch {
	case err != nil || stones < 0 || stones >= n.width*n.height:
		warn("the handicap %.20q is not a number of stones, and was ignored", h.handicap)
	case stones > 1:
		setup.Handicap = stones
		if !h.hasStones && h.whiteFirst && n.addHandicap(root, stones) == nil {
			warn("the %d handicap stones are not given, and were put on the usual points", stones)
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

// numberWithUnit is a whole number with decimals of zero or a unit, as in "19.0", "19路" or "2 stones".
var numberWithUnit = regexp.MustCompile(`^(?:让|讓)?(\d+)(?:\.0*)?\s*(?:[路子줄점]|(?i:stones?))?$`)

// plainNumber returns the digits of such a number, and any other text as it is.
func plainNumber(text string) string {
	text = width.Fold.String(strings.TrimSpace(text))
	if m := numberWithUnit.FindStringSubmatch(text); m != nil {
		return m[1]
	}
	return text
}

// isFox reports whether a record is from the Fox server.
func isFox(root *sgf.Node) bool {
	return slices.ContainsFunc(root.Values("AP"), func(v sgf.Value) bool {
		return strings.Contains(strings.ToLower(v.Text()), "foxwq")
	})
}
