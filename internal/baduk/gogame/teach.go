package gogame

import (
	"errors"
	"fmt"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
)

var ruleKeys = game.RuleKeys{
	baduk.ErrOccupied: "occupied", baduk.ErrSuicide: "suicide", baduk.ErrKo: "ko", baduk.ErrSuperko: "superko",
}

// WhyIllegal implements [game.State].
func (s *state) WhyIllegal(move string) string {
	p, err := baduk.ParsePoint(move)
	if err != nil {
		return ""
	}
	return ruleKeys.Of(s.game.Check(baduk.Move{Color: s.toMove, Point: p}))
}

// Barred implements [game.State].
func (s *state) Barred() (barred []string) {
	board := s.game.Board()
	for p := range board.Points() {
		if err := s.game.Check(baduk.Move{Color: s.toMove, Point: p}); errors.Is(err, baduk.ErrKo) || errors.Is(err, baduk.ErrSuperko) {
			barred = append(barred, p.String())
		}
	}
	return barred
}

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

// StartProblem implements [game.Game]: any position is already allowed.
func (g Game) StartProblem(setup game.Setup) (game.State, error) { return g.Start(setup) }

// Lessons implements [game.Game].
func (Game) Lessons() []game.Lesson {
	count := game.NewLesson("count", "...xo../...xo../...xo../...xo../...xo../...xo../....o.. x", "", "D1 pass pass")
	count.Setup["komi"] = "0.5"
	return []game.Lesson{
		game.NewLesson("place", "......./......./......./......./......./......./....... x", ""),
		game.NewLesson("capture", "......./......./...x.../..xox../......./......./....... x", "", "D3"),
		game.NewLesson("chain", "......./......./..xx.../.xoo.../..xx.../......./....... x", "", "E4"),
		game.NewLesson("escape", "......./......./...o.../..oxo../......./......./....... x", "", "D3"),
		game.NewLesson("suicide", "......./......./......./......./xxx..../ooox.../o.ox... x", "", "B1"),
		game.NewLesson("ko", "......./......./..xo.../.x.xo../..xo.../xx...../oo..... o", "C4", "C1"),
		game.NewLesson("eyes", "......./......./......./......./oooooo./xxxxxo./x...xo. x", "", "C1"),
		count,
	}
}
