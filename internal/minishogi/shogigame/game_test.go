package shogigame

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func TestRules(t *testing.T)  { gametest.Rules(t, Game{}, nil, 30) }
func TestEngine(t *testing.T) { gametest.Engine(t, Game{}, nil, 20_000) }

func best(t *testing.T, sfen, moves string, depth int) game.Candidate {
	t.Helper()
	s := gametest.Start(t, Game{}, game.Setup{"position": sfen}, moves)
	return gametest.Search(t, Game{}, s, game.Limits{Depth: depth}).Candidates[0]
}

// The table's mates are by checks alone, so a search may find a shorter one.
func TestFindsProvedMates(t *testing.T) {
	for _, row := range testenv.Table(t, "../testdata/mates.tsv") {
		plies, _ := strconv.Atoi(row["plies"])
		if plies > 7 || testing.Short() && plies > 3 {
			continue
		}
		start := gametest.Start(t, Game{}, game.Setup{"position": row["sfen"]}, "")
		c := gametest.Search(t, Game{}, start, game.Limits{Nodes: 1_000_000}).Candidates[0]
		if c.Mate <= 0 || c.Mate > plies {
			t.Errorf("%s has a mate in %d, but the search gave %+v", row["sfen"], plies, c)
			continue
		}
		end := gametest.Start(t, Game{}, game.Setup{"position": row["sfen"]}, strings.Join(c.PV, " "))
		if end.Outcome() == nil || len(c.PV) != c.Mate {
			t.Errorf("%s: %v is no mate in %d", row["sfen"], c.PV, c.Mate)
		}
	}
}

func TestRepetitionIsScoredByColour(t *testing.T) {
	const shuffle = "1e1d 5a5b 1d1e 5b5a "
	// Gote takes the fourth occurrence; sente must not offer it.
	if c := best(t, "", strings.Repeat(shuffle, 2)+"1e1d 5a5b 1d1e", 4); c.Move != "5b5a" || c.Winrate < 0.99 {
		t.Errorf("gote chose %+v", c)
	}
	s := gametest.Start(t, Game{}, nil, strings.Repeat(shuffle, 2)+"1e1d 5a5b")
	onlyRepeat := game.Limits{Depth: 4, Only: []string{"1d1e"}}
	if a := gametest.Search(t, Game{}, s, onlyRepeat); a.Candidates[0].Winrate > 0.01 {
		t.Errorf("sente's offer is valued at %+v", a.Candidates[0])
	}
	// A position that has stood twice decides nothing yet.
	if c := best(t, "", "1e1d 5a5b 1d1e", 4); c.Winrate > 0.9 {
		t.Errorf("gote counts on a repetition: %+v", c)
	}
	// Gote's next check would be perpetual, and would lose.
	const checks = "4b5b 5e4e 5b4b 4e5e "
	moves := strings.Repeat(checks, 2) + "4b5b 5e4e 5b4b"
	if c := best(t, "4k/1r3/5/5/K4 w - 1", moves, 4); c.Move != "4e5e" || c.Winrate < 0.99 {
		t.Errorf("sente chose %+v", c)
	}
}

// After one quiet round gote's checks are no longer perpetual, so they win.
func TestChecksAfterAQuietRoundWin(t *testing.T) {
	for sfen, moves := range map[string]string{
		"+P1g1B/R3R/S2kP/K1+b2/2g+s1 w - 54":  "2c2d 5d5e 2d2c 5e5d",
		"1+BRG1/G1+S1k/P3p/K2+sB/2+r2 w - 54": "2d2c 5d4c 2c2d 4c5d",
	} {
		if c := best(t, sfen, moves, 8); !c.Repetition || c.Winrate < 0.99 {
			t.Errorf("%s: gote chose %+v", sfen, c)
		}
	}
}

func TestQuiescenceSeesTheRecapture(t *testing.T) {
	if c := best(t, "2g1k/2p2/5/5/K1R2 b - 1", "", 1); c.Move == "3e3b" {
		t.Errorf("it gives a rook for a pawn: %+v", c)
	}
}

func TestNoMoveInAFinishedGame(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"position": "4k/2G2/4G/5/K4 w - 1"}, "")
	engine := Game{}.NewEngine(game.EngineOptions{})
	if _, err := engine.Search(t.Context(), s, game.Limits{Depth: 1}, nil); !errors.Is(err, game.ErrNoMove) {
		t.Errorf("got %v", err)
	}
}

func TestTheBookAnswersOnlyWhenAllowed(t *testing.T) {
	s := gametest.Start(t, Game{}, nil, "")
	if a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 100, Book: true}); a.Nodes != 0 {
		t.Errorf("the start position was searched: %+v", a)
	}
	for _, limits := range []game.Limits{{Nodes: 100}, {Nodes: 100, Book: true, Only: []string{"5d5c"}}} {
		if a := gametest.Search(t, Game{}, s, limits); a.Nodes == 0 {
			t.Errorf("%+v was answered from the book", limits)
		}
	}
}
