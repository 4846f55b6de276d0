package wudaogame

import (
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
)

func TestAWinThrownAwayIsProvedAndPlayedOut(t *testing.T) {
	options := game.EngineOptions{Threads: 1, MemoryMB: 4}
	for _, s := range (Game{}).BuiltInProblems()[:10] {
		survey, _ := Game{}.Prove(t.Context(), s.Clone(), game.Question{}, options)
		loser := slices.IndexFunc(survey.Points, func(p game.Point) bool { return p.Result == game.Loss })
		m := game.Mistake{Before: s, Played: []string{survey.Points[loser].Move}, Better: survey.Moves[:1]}
		proof := Game{}.ProveMistake(t.Context(), m, options)
		if !proof.Proved || proof.Better.Result != game.Win || proof.Played.Result != game.Loss {
			t.Fatalf("%s has the proof %+v", s.Position(), proof)
		}

		for winner, line := range map[game.Side][]string{
			s.ToMove():         proof.Better.Moves,
			s.ToMove().Other(): proof.Played.Moves,
		} {
			end := s.Clone()
			err := game.PlayAll(end, line)
			result, _ := Game{}.Prove(t.Context(), end, game.Question{Brief: true}, options)
			if err != nil || !decided(Rules(end)) || (result.Result == game.Win) != (end.ToMove() == winner) {
				t.Errorf("from %s, %v ends in a %s, %v", s.Position(), line, result.Result, err)
			}
		}

		m.Better = m.Played
		if (Game{}).ProveMistake(t.Context(), m, options).Proved {
			t.Errorf("in %s a move is proved worse than itself", s.Position())
		}
	}
}

func TestKindsAndPhases(t *testing.T) {
	// Black's A3 would take C3, and so would White's D3 take B3.
	s, _ := Game{}.Start(nil)
	if err := game.PlayAll(s, []string{"B3", "C3"}); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		played, better string
		missedWin      bool
		want           game.MistakeKind
	}{
		{"E5 D3", "A3 E5", true, threwWin},
		{"E5 D3", "A3 E5", false, allowedCapture},
		{"D3 E5", "A3 E5", false, missedCapture},
		{"E5 E1", "E1 E5", false, game.OtherMistake},
	} {
		m := game.Mistake{Before: s, Played: strings.Fields(c.played), Better: strings.Fields(c.better)}
		m.MissedWin = c.missedWin
		got := Game{}.Classify(m)
		if got != c.want {
			t.Errorf("%s in place of %s is %q, want %q", c.played, c.better, got, c.want)
		}
	}

	early := Game{}.Phase(s)
	late := Game{}.Phase(Game{}.BuiltInProblems()[0])
	if early != game.Opening || late != game.Endgame {
		t.Errorf("the phases are %s and %s", early, late)
	}
}
