package shogigame

import (
	"reflect"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/minishogi"
)

func mistakeAt(t *testing.T, sfen, played, better string) game.Mistake {
	t.Helper()
	s, err := Game{}.StartProblem(game.Setup{"position": sfen})
	if err != nil {
		t.Fatal(err)
	}
	m := game.Mistake{Before: s, Played: strings.Fields(played), Better: strings.Fields(better)}
	for _, line := range [][]string{m.Played, m.Better} {
		if err := game.PlayAll(s.Clone(), line); err != nil {
			t.Fatal(err)
		}
	}
	return m
}

const (
	senteMatesInOne = "2k2/5/2P2/5/4K b G 1"
	goteThreatens   = "k4/5/2p2/4P/2K2 b g 1"
)

func TestAMistakesMateIsProvedAndPlayedOut(t *testing.T) {
	for _, c := range []struct {
		sfen, played, better string
		kind                 game.MistakeKind
		mate                 string
	}{
		{senteMatesInOne, "1e1d", "G*3b", missedMate, "G*3b"},
		{senteMatesInOne, "1e1d", "1e2d", missedMate, "G*3b"},
		{goteThreatens, "1d1c", "3e2d", allowedMate, "1d1c G*3d"},
	} {
		m := mistakeAt(t, c.sfen, c.played, c.better)
		proof := Game{}.ProveMistake(t.Context(), m, game.EngineOptions{MemoryMB: 4})
		mate, other := proof.Better, proof.Played
		if c.kind == allowedMate {
			mate, other = other, mate
		}
		kind := Game{}.Classify(m)
		if kind != c.kind || !proof.Proved || other.Result != game.NoMate {
			t.Errorf("%s in %s is %q, with the proof %+v", c.played, c.sfen, kind, proof)
		}
		if strings.Join(mate.Moves, " ") != c.mate || mate.Result != game.Mate || mate.Plies != 1 {
			t.Errorf("%s in %s has the mate %+v", c.played, c.sfen, mate)
		}
	}
}

func TestAMateEitherWayIsNoProof(t *testing.T) {
	m := mistakeAt(t, "k4/4B/2p2/4P/2K2 b g 1", "1d1c", "1b2a")
	if (Game{}).ProveMistake(t.Context(), m, game.EngineOptions{MemoryMB: 4}) != nil {
		t.Error("there is something to say of a mate that both moves allow")
	}
	m.AllowedLoss = true
	if (Game{}).ProveMistake(t.Context(), m, game.EngineOptions{MemoryMB: 4}).Proved {
		t.Error("a mate that both moves allow is proved to be the fault of one")
	}
}

func TestMaterialIsCountedOnceTheExchangeIsOver(t *testing.T) {
	const hangingSilver = "4k/5/2s2/2G2/K4 b - 1"
	for _, c := range []struct {
		sfen, played, better string
		kind                 game.MistakeKind
		want                 *game.Material
	}{
		{
			minishogi.StartSFEN, "1e1b 2a1b 4e4d", "4e4d 2a2b", lostMaterial,
			&game.Material{Lost: []string{"R"}, Won: []string{"P"}},
		},
		{
			hangingSilver, "3d4d 3c2b", "3d3c 1a1b", missedMaterial,
			&game.Material{Missed: true, Lost: []string{}, Won: []string{"S"}},
		},
		// The line ends before the rook is taken back.
		{minishogi.StartSFEN, "4e4d 5a5d", "3e3d 2a2b", game.OtherMistake, nil},
	} {
		e := Game{}.Explain(mistakeAt(t, c.sfen, c.played, c.better))
		if e.Kind != c.kind || !reflect.DeepEqual(e.Material, c.want) {
			t.Errorf("%s is %q, with %+v", c.played, e.Kind, e.Material)
		}
		inBook := e.Masters != nil && e.Masters.Source == game.OpeningBook
		if inBook != (c.sfen == minishogi.StartSFEN) {
			t.Errorf("%s has the precedent %+v", c.sfen, e.Masters)
		}
	}
}

func TestPhases(t *testing.T) {
	for sfen, want := range map[string]game.Phase{
		minishogi.StartSFEN:            game.Opening,
		"r1sgk/4p/5/P4/KGS1R b Bb 1":   game.MiddleGame,
		"3gk/4p/2+R2/P4/KGS2 b BSrb 1": game.Endgame,
	} {
		got := Game{}.Phase(mistakeAt(t, sfen, "", "").Before)
		if got != want {
			t.Errorf("%s is in the %s, want %s", sfen, got, want)
		}
	}
}
