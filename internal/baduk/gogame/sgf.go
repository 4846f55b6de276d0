package gogame

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// Property names by colour.
var (
	moveID  = [...]string{baduk.Black: "B", baduk.White: "W"}
	setupID = [...]string{baduk.Empty: "AE", baduk.Black: "AB", baduk.White: "AW"}
)

// sgfRules has the names that FF[4] gives to rule sets.
var sgfRules = map[string]string{
	"chinese": "Chinese", "japanese": "Japanese", "aga": "AGA", "new-zealand": "NZ", "ing": "GOE", "tromp-taylor": "Tromp-Taylor",
}

// FromSGF implements [game.SGFGame]. Stones set up after the first move begin a
// new position, without the history or the prisoners of the old.
func (g Game) FromSGF(root *sgf.Node, moves int) (game.State, error) {
	if kind := mainLineInfo(root, "GM"); kind != "" && kind != "1" {
		return nil, game.ErrOtherGame
	}
	setup, err := recordSetup(root)
	if err != nil {
		return nil, err
	}
	s, err := g.Start(setup)
	if err != nil {
		return nil, err
	}
	played := 0
	for node := range root.MainLine() {
		// Past the move asked for, a node says only whose turn it is.
		if played == 0 || played != moves {
			if s, err = g.setUp(s.(*state), node); err != nil {
				return nil, fmt.Errorf("the stones set up after %d moves: %w", played, err)
			}
		}
		for c := baduk.Black; c <= baduk.White; c++ {
			text, ok := node.Get(moveID[c])
			if !ok {
				continue
			}
			// The next move tells whose turn it is better than PL does.
			if s.(*state).toMove = c; played == moves {
				return s, nil
			}
			if played++; played > game.MaxMoves {
				return nil, fmt.Errorf("a game can have at most %d moves", game.MaxMoves)
			}
			p, err := parseSGFMove(text, s.(*state).game.Board())
			if err == nil {
				err = s.Play(p.String())
			}
			if err != nil {
				return nil, fmt.Errorf("move %d: %w", played, err)
			}
		}
	}
	if moves > played {
		return nil, fmt.Errorf("the record ends at move %d", played)
	}
	return s, nil
}

// mainLineInfo returns a property of the game, which may stand below the root.
func mainLineInfo(root *sgf.Node, id string) string {
	for node := range root.MainLine() {
		if text, ok := node.Get(id); ok {
			return strings.TrimSpace(text)
		}
	}
	return ""
}

// recordSetup returns the empty board, rules and komi of a record.
func recordSetup(root *sgf.Node) (game.Setup, error) {
	board, err := parseSize(cmp.Or(mainLineInfo(root, "SZ"), defaultSize))
	if err != nil {
		return nil, fmt.Errorf("SZ: %w", err)
	}
	text := cmp.Or(mainLineInfo(root, "KM"), "0")
	komi, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil {
		return nil, fmt.Errorf("KM: %.20q is not a number", text)
	}
	// The Fox server writes hundredths of a point, or of a stone worth two.
	if isFox(root) && math.Abs(komi) >= 25 {
		if komi /= 100; math.Mod(komi, 0.5) != 0 {
			komi *= 2
		}
	}
	// RU is free text, and is often absent. Japanese rules forbid the least.
	rules, err := baduk.ParseRules(mainLineInfo(root, "RU"))
	name := "japanese"
	if err == nil {
		name = rules.Name()
	}
	setup := game.Setup{"position": formatPosition(board, baduk.Black), "rules": name, "komi": fmt.Sprint(komi)}
	if stones, err := strconv.Atoi(mainLineInfo(root, "HA")); err == nil && stones > 1 {
		setup["handicap"] = strconv.Itoa(stones)
	}
	return setup, nil
}

func isFox(root *sgf.Node) bool {
	for _, application := range root.Values("AP") {
		if strings.Contains(application.Text(), "foxwq") {
			return true
		}
	}
	return false
}

// setUp returns the state after a node's setup properties.
func (g Game) setUp(s *state, node *sgf.Node) (game.State, error) {
	if !slices.ContainsFunc(node.Properties, func(p sgf.Property) bool { return p.ID == "PL" || slices.Contains(setupID[:], p.ID) }) {
		return s, nil
	}
	before := s.game.Board()
	board, toMove := before, s.toMove
	for c, id := range setupID {
		for _, value := range node.Values(id) {
			if err := setRectangle(&board, value.Text(), baduk.Color(c)); err != nil {
				return nil, fmt.Errorf("%s: %w", id, err)
			}
		}
	}
	if board != before && s.setup["handicap"] != "" && len(s.game.Moves()) == 0 {
		toMove = baduk.White
	}
	switch player, _ := node.Get("PL"); strings.ToUpper(strings.TrimSpace(player)) {
	case "B", "1":
		toMove = baduk.Black
	case "W", "2":
		toMove = baduk.White
	}
	if board == before && (toMove == s.toMove || len(s.game.Moves()) > 0) {
		s.toMove = toMove
		return s, nil
	}
	return g.Start(s.setup.With("position", formatPosition(board, toMove)))
}

// setRectangle sets a point, or a range of them such as "aa:cb".
func setRectangle(b *baduk.Board, text string, c baduk.Color) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	from, to, isRange := strings.Cut(text, ":")
	if !isRange {
		to = from
	}
	first, firstErr := parseSGFPoint(from, *b)
	last, lastErr := parseSGFPoint(to, *b)
	if err := cmp.Or(firstErr, lastErr); err != nil {
		return err
	}
	x0, y0 := first.XY()
	x1, y1 := last.XY()
	for x := min(x0, x1); x <= max(x0, x1); x++ {
		for y := min(y0, y1); y <= max(y0, y1); y++ {
			if err := b.Set(baduk.Pt(x, y), c); err != nil {
				return err
			}
		}
	}
	return nil
}

// parseSGFMove also reads a pass: empty, or "tt" on a board where that is no point.
func parseSGFMove(text string, b baduk.Board) (baduk.Point, error) {
	p, err := parseSGFPoint(text, b)
	if text = strings.TrimSpace(text); err != nil && (text == "" || strings.EqualFold(text, "tt")) {
		return baduk.Pass, nil
	}
	return p, err
}

// parseSGFPoint reads a column and a row, each a letter from "a" at the top left.
// Capitals would mean lines past the 26th, so here they can only be the wrong case.
func parseSGFPoint(text string, b baduk.Board) (baduk.Point, error) {
	width, height := b.Size()
	letters := strings.ToLower(strings.TrimSpace(text))
	if len(letters) != 2 || int(letters[0]-'a') >= width || int(letters[1]-'a') >= height {
		return baduk.Pass, fmt.Errorf("%.20q is not a point of a %dx%d board", text, width, height)
	}
	return baduk.Pt(int(letters[0]-'a'), height-1-int(letters[1]-'a')), nil
}

func formatSGFPoint(p baduk.Point, height int) string {
	if p == baduk.Pass {
		return ""
	}
	x, y := p.XY()
	return string([]byte{byte('a' + x), byte('a' + height - 1 - y)})
}

// ToSGF implements [game.SGFGame].
func (Game) ToSGF(s game.State, resigned game.Side) *sgf.Node {
	g := s.(*state).game
	setup := g.Setup()
	width, height := setup.Board.Size()
	size := strconv.Itoa(width)
	if width != height {
		size += ":" + strconv.Itoa(height)
	}
	root := new(sgf.Node)
	root.Add("GM", "1")
	root.Add("FF", "4")
	root.Add("CA", "UTF-8")
	root.Add("SZ", size)
	root.Add("RU", sgfRules[setup.Rules.Name()])
	root.Add("KM", strconv.FormatFloat(setup.Komi, 'f', -1, 64))
	if setup.Handicap > 1 {
		root.Add("HA", strconv.Itoa(setup.Handicap))
	}
	if resigned != game.Nobody {
		root.Add("RE", moveID[colorOf(resigned.Other())]+"+R")
	} else if outcome := s.Outcome(); outcome != nil {
		root.Add("RE", outcome.Score())
	}
	var stones [3][]string
	for p := range setup.Board.Points() {
		stones[setup.Board.At(p)] = append(stones[setup.Board.At(p)], formatSGFPoint(p, height))
	}
	for c := baduk.Black; c <= baduk.White; c++ {
		if len(stones[c]) > 0 {
			root.Add(setupID[c], stones[c]...)
		}
	}
	if len(stones[baduk.Empty]) < width*height || setup.First != baduk.Black {
		root.Add("PL", moveID[setup.First])
	}
	last := root
	for _, m := range g.Moves() {
		node := new(sgf.Node)
		node.Add(moveID[m.Color], formatSGFPoint(m.Point, height))
		last.Children, last = []*sgf.Node{node}, node
	}
	return root
}
