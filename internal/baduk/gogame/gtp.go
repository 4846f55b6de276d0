package gogame

import (
	"strconv"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
)

// GTPStart implements [game.GTPGame]. Every chain of a legal board has a liberty,
// so its stones can be played in any order without a capture.
func (Game) GTPStart(setup game.Setup) (game.GTPStart, error) {
	s, err := parseSetup(setup)
	if err != nil {
		return game.GTPStart{}, err
	}
	start := game.GTPStart{
		Rules:     s.Rules.String(),
		KataRules: s.Rules.Description(),
		Komi:      strconv.FormatFloat(s.Komi, 'f', -1, 64),
	}
	start.Width, start.Height = s.Board.Size()
	for p := range s.Board.Points() {
		if c := s.Board.At(p); c != baduk.Empty {
			start.Stones[sideOf(c)] = append(start.Stones[sideOf(c)], p.String())
		}
	}

	black, white := len(start.Stones[game.Black]), len(start.Stones[game.White])
	if black+white > 0 {
		start.Position = formatPosition(s.Board, s.First)
	}
	start.Handicap = s.Handicap > 1 && black == s.Handicap && white == 0
	return start, nil
}
