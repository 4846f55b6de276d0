package shogigame

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/minishogi"
)

var ruleKeys = game.RuleKeys{
	minishogi.ErrExposesKing: "check",
	minishogi.ErrPawnFarRank: "farRank",
	minishogi.ErrTwoPawns:    "twoPawns",
	minishogi.ErrPawnMate:    "pawnMate",
	minishogi.ErrUnreachable: "reach",
}

// WhyIllegal implements [game.State].
func (s *state) WhyIllegal(move string) string {
	return ruleKeys.Of(s.Clone().Play(move))
}

// Barred implements [game.State]: a repetition loses, but is not forbidden.
func (s *state) Barred() []string { return nil }

// Overlays implements [game.State]: minishogi has none.
func (*state) Overlays() []game.Overlay { return nil }

// Kinds implements [game.Game].
func (Game) Kinds() []string { return strings.Fields("K R B G S P +R +B +S +P") }

// Compose implements [game.Game].
func (Game) Compose(_ game.Setup, v game.View, toMove game.Side) (game.Setup, error) {
	letter := func(side game.Side, kind string) string {
		if side == game.White {
			return strings.ToLower(kind)
		}
		return kind
	}
	var board, hands strings.Builder
	for i, cell := range v.Cells {
		if i > 0 && i%max(len(v.Columns), 1) == 0 {
			board.WriteByte('/')
		}
		if cell.Side == game.Nobody {
			board.WriteByte('1')
		} else {
			board.WriteString(letter(cell.Side, cell.Kind))
		}
	}
	ranks := board.String()
	for run := 5; run > 1; run-- {
		ranks = strings.ReplaceAll(ranks, strings.Repeat("1", run), strconv.Itoa(run))
	}
	for side, hand := range v.Hands {
		hands.WriteString(letter(game.Side(side), strings.Join(hand, "")))
	}
	var turn string // any other side makes the SFEN invalid
	switch toMove {
	case game.Black:
		turn = " b "
	case game.White:
		turn = " w "
	}
	p, err := minishogi.ParseProblem(ranks + turn + cmp.Or(hands.String(), "-") + " 1")
	if err != nil {
		return nil, err
	}
	return game.Setup{"position": p.String()}, nil
}

// StartProblem implements [game.Game]: a mating problem has no attacking king.
func (g Game) StartProblem(setup game.Setup) (game.State, error) {
	if p, err := minishogi.ParseProblem(sfenOf(setup["position"])); err == nil && setup.CheckKeys("position") == nil {
		return &state{setup, minishogi.NewGame(p)}, nil
	}
	return g.Start(setup)
}

// Lessons implements [game.Game].
func (Game) Lessons() []game.Lesson {
	return []game.Lesson{
		game.NewLesson("move", minishogi.StartSFEN, ""),
		game.NewLesson("generals", "4k/5/1g3/2S2/K4 b - 1", "", "3d4c"),
		game.NewLesson("ranging", "4k/5/3s1/5/KB3 b - 1", "", "4e2c"),
		game.NewLesson("promote", "4k/1S3/5/5/K4 b - 1", "", "4b5a+", "4b4a+", "4b3a+"),
		game.NewLesson("drop", "r3k/5/5/5/K4 b G 1", "", "G*5b", "G*5c", "G*5d"),
		game.NewLesson("pawns", "4k/2G2/4G/5/K4 b SP 1", "", "S*1b", "S*2b", "1c2b", "3b2b"),
		game.NewLesson("mate", "4k/5/4P/5/K4 b G 1", "", "G*1b"),
	}
}
