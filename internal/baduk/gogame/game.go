// Package gogame presents Go through the seam of package game.
//
//	game.go       Game, and parsing its setup; start here
//	state.go      State: a game in progress, with its view and its score
//	engine.go     Engine: the PUCT search, or one of the papers' methods
//	policy.go     choosing a move by the policy alone
//	level.go      the playing levels, and the moves that they consider
//	rank.go       the opponents by rank
//	masters.go    the pattern book's replies, for the Masters tab
//	mistakes.go   phases and kinds of mistake, by package mistake
//	shading.go    heat maps of influence and potential, for the same tab
//	lessons.go    the lessons in the rules
//	gtp.go        a game's start, as an outside engine is told it
//	benchmark.go  the workloads of kishi bench
//
// A record of any format is read into an SGF tree:
//
//	formats.go       the list of formats, and what their readers share
//	format_*.go      a reader for each format
//	sgf_notation.go  points, moves and setup stones, for any such tree
//	sgf_*.go         the many ways in which komi, rules and passes are written
package gogame

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
)

// Game is Go. Its setup takes these keys:
//
//	size      "19", or "16x8" for 16 columns and 8 rows
//	rules     a name or description that baduk.ParseRules knows
//	komi      by default the rules' usual komi, or 0.5 with a handicap
//	handicap  stones on the usual points, or how many of a position's count as such; 1 is only no komi
//	stones    Black's freely placed handicap stones, as in "D4 Q16"
//	position  a board as baduk.ParseBoard reads it, then x or o for the side to move
//	captured  the prisoners that Black and White already hold, as in "3 0"
type Game struct{}

const (
	defaultSize  = "19"
	defaultRules = "chinese"
)

// Info implements [game.Game].
func (Game) Info() game.Info {
	handicaps := strings.Fields("0 1 2 3 4 5 6 7 8 9")
	return game.Info{Name: "go", Title: "Go", Sides: [2]string{"Black", "White"}, Options: []game.Option{
		// The form offers the board on which beginners learn.
		{Key: "size", Default: "9", Choices: []string{"9", "13", "19"}, Free: true},
		{Key: "rules", Default: defaultRules, Choices: baduk.RuleNames()},
		{Key: "handicap", Default: "0", Choices: handicaps, Handicaps: handicaps},
		{Key: "komi", Free: true},
	}}
}

// Start implements [game.Game].
func (Game) Start(setup game.Setup) (game.State, error) {
	parsed, err := parseSetup(setup)
	if err != nil {
		return nil, err
	}
	g, err := baduk.NewGame(parsed)
	if err != nil {
		return nil, err
	}
	return &state{setup: setup, game: g, toMove: parsed.First}, nil
}

func parseSetup(setup game.Setup) (s baduk.Setup, err error) {
	if err := setup.CheckKeys("size", "rules", "komi", "handicap", "stones", "position", "captured"); err != nil {
		return s, err
	}
	s.Rules, err = baduk.ParseRules(cmp.Or(setup["rules"], defaultRules))
	if err != nil {
		return s, err
	}
	s.Handicap, err = strconv.Atoi(cmp.Or(setup["handicap"], "0"))
	if err != nil {
		return s, fmt.Errorf("the handicap %.20q is not a whole number", setup["handicap"])
	}
	s.Prisoners, err = parsePrisoners(setup["captured"])
	if err != nil {
		return s, err
	}
	if err := setUpBoard(&s, setup); err != nil {
		return s, err
	}

	komi := strings.TrimSpace(setup["komi"])
	switch {
	case komi != "":
		s.Komi, err = strconv.ParseFloat(strings.Replace(komi, ",", ".", 1), 64)
		if err != nil {
			return s, fmt.Errorf("the komi %.20q is not a number", komi)
		}
	case s.Handicap > 0:
		s.Komi = 0.5
	case s.Rules.Button:
		s.Komi = 7
	case s.Rules.Scoring == baduk.Territory:
		s.Komi = 6.5
	default:
		s.Komi = 7.5
	}
	return s, nil
}

// setUpBoard sets the board and the first player, from a position or else from a size and a handicap.
func setUpBoard(s *baduk.Setup, setup game.Setup) (err error) {
	if setup["position"] != "" {
		s.Board, s.First, err = parsePosition(setup["position"])
		if err != nil {
			return err
		}
		return checkSize(&s.Board, setup["size"])
	}
	s.Board, err = parseSize(cmp.Or(setup["size"], defaultSize))
	if err != nil {
		return err
	}
	return placeHandicap(s, strings.Fields(setup["stones"]))
}

// parsePrisoners reads the stones that Black and White have taken, which an empty text leaves at none.
func parsePrisoners(text string) (taken [3]int, _ error) {
	_, err := fmt.Sscan(cmp.Or(text, "0 0"), &taken[baduk.Black], &taken[baduk.White])
	if err != nil || slices.Min(taken[:]) < 0 || slices.Max(taken[:]) > game.MaxMoves {
		return [3]int{}, fmt.Errorf("the prisoners %.20q are not two numbers of stones", text)
	}
	return taken, nil
}

func formatPrisoners(taken [3]int) string { return fmt.Sprint(taken[baduk.Black], taken[baduk.White]) }

var timesSigns = strings.NewReplacer(":", "x", "X", "x", "×", "x")

func parseSize(text string) (baduk.Board, error) {
	columns, rows, rectangular := strings.Cut(timesSigns.Replace(text), "x")
	if !rectangular {
		rows = columns
	}
	width, widthErr := strconv.Atoi(strings.TrimSpace(columns))
	height, heightErr := strconv.Atoi(strings.TrimSpace(rows))
	if widthErr != nil || heightErr != nil {
		return baduk.Board{}, fmt.Errorf("%.20q is not a board size such as 19 or 16x8", text)
	}
	return baduk.NewBoard(width, height)
}

// checkSize refuses a size, if one is given, that is not the board's.
func checkSize(b *baduk.Board, size string) error {
	if size == "" {
		return nil
	}
	wanted, err := parseSize(size)
	if err != nil {
		return err
	}
	actual, _ := baduk.NewBoard(b.Size())
	if actual != wanted {
		return fmt.Errorf("the position is not of size %s", size)
	}
	return nil
}

// placeHandicap puts down the freely chosen stones, or else the usual ones.
func placeHandicap(s *baduk.Setup, vertices []string) error {
	points, err := parsePoints(vertices)
	if err == nil && len(points) == 0 && s.Handicap > 1 {
		width, height := s.Board.Size()
		points, err = baduk.HandicapPoints(width, height, s.Handicap)
	}
	if err != nil {
		return err
	}
	s.First = baduk.Black
	for _, p := range points {
		if s.Board.Contains(p) && s.Board.At(p) != baduk.Empty {
			return fmt.Errorf("the handicap stone %v is given twice", p)
		}
		if err := s.Board.Set(p, baduk.Black); err != nil {
			return err
		}
		s.First = baduk.White
		s.Handicap = len(points)
	}
	return nil
}

func parsePoints(vertices []string) (points []baduk.Point, err error) {
	points = make([]baduk.Point, len(vertices))
	for i := 0; i < len(vertices) && err == nil; i++ {
		points[i], err = baduk.ParsePoint(vertices[i])
	}
	return points, err
}

var turnSuffix = [...]string{baduk.Black: " x", baduk.White: " o"}

func formatPosition(b baduk.Board, toMove baduk.Color) string { return b.String() + turnSuffix[toMove] }

func parsePosition(text string) (baduk.Board, baduk.Color, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	for c := baduk.Black; c <= baduk.White; c++ {
		if rows, ok := strings.CutSuffix(text, turnSuffix[c]); ok {
			b, err := baduk.ParseBoard(rows)
			if err != nil {
				err = fmt.Errorf("bad Go position: %w", err)
			}
			return b, c, err
		}
	}
	const example = ".../.x./... o"
	return baduk.Board{}, baduk.Empty, fmt.Errorf("bad Go position: want rows and a side to move, as in %q", example)
}

// StartProblem implements [game.Game]: any position is already allowed.
func (g Game) StartProblem(setup game.Setup) (game.State, error) { return g.Start(setup) }

// Kinds implements [game.Game]: a stone has no kind.
func (Game) Kinds() []string { return []string{""} }

// Compose implements [game.Game].
func (Game) Compose(base game.Setup, v game.View, toMove game.Side) (game.Setup, error) {
	var prisoners [2]int
	for side, tallies := range v.Tallies {
		for _, tally := range tallies {
			if tally.Key == "captured" {
				prisoners[side] = int(tally.Value)
			}
		}
	}
	setup := base.With("size", "").With("stones", "").With("position", game.StoneRows(v, toMove))
	return setup.With("captured", fmt.Sprint(prisoners[game.Black], prisoners[game.White])), nil
}
