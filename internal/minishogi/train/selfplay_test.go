package train

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/minishogi"
)

// selfPlay plays quick games with the built-in network, and returns their folder.
func selfPlay(t *testing.T, s SelfPlay) string {
	t.Helper()
	if s.Dir == "" {
		s.Dir = t.TempDir()
	}
	s.Network, s.Nodes = nnue.Default(), 50
	if _, err := s.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	return s.Dir
}

func readGames(t *testing.T, dir string) []job.Unit[Game] {
	t.Helper()
	saved, err := job.Read[Game](dir)
	if err != nil {
		t.Fatal(err)
	}
	return saved.Units
}

func TestShardsAndThreadsMakeTheSameGames(t *testing.T) {
	whole := selfPlay(t, SelfPlay{Games: 10, Threads: 1})
	selfPlay(t, SelfPlay{Dir: whole, Games: 30, Threads: 2})
	parts := selfPlay(t, SelfPlay{Games: 30, Shard: job.Shard{Index: 2, Count: 2}})
	selfPlay(t, SelfPlay{Dir: parts, Games: 30, Shard: job.Shard{Index: 1, Count: 2}})
	if !reflect.DeepEqual(readGames(t, whole), readGames(t, parts)) {
		t.Error("the shards played other games")
	}

	other := SelfPlay{Dir: whole, Games: 30, Network: Untrained(1), Nodes: 50}
	if _, err := other.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "network") {
		t.Errorf("resuming with another network gave %v", err)
	}
}

func TestGamesDifferAndMostBeginOpen(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays hundreds of games")
	}
	const games = 200
	distinct := map[string]bool{}
	open := 0
	for _, u := range readGames(t, selfPlay(t, SelfPlay{Games: games})) {
		distinct[u.Result.Moves] = true
		if len(u.Result.Scores) > 0 && magnitude(u.Result.Scores[0]) < 2*nnue.ScorePerLogit {
			open++
		}
	}
	if len(distinct) < games || open < games*9/10 {
		t.Errorf("of %d games, %d differ and %d begin open", games, len(distinct), open)
	}
}

func TestTheProbeProvesMatesThatTheSearchMisses(t *testing.T) {
	const nodes = 1000
	e := NewPlayer(nil, search.DefaultParams, nodes)
	onlyProbed := 0
	for _, row := range testenv.Table(t, "../testdata/mates.tsv") {
		p, err := minishogi.ParseSFEN(row["sfen"])
		check(t, err)
		e.NewGame()
		searched, err := e.Search(t.Context(), minishogi.NewGame(p), game.Limits{Nodes: nodes}, nil)
		check(t, err)
		e.NewGame()
		_, score, err := labeller{e, mate.New(1), nodes}.label(t.Context(), minishogi.NewGame(p))
		check(t, err)
		if !isMate(score) || searched.Candidates[0].Mate > 0 {
			continue
		}
		onlyProbed++
		shortest, _ := strconv.Atoi(row["plies"])
		if plies := alphabeta.Score(score).Mate(); plies < shortest {
			t.Errorf("%s has a mate in %d, not %d", row["sfen"], shortest, plies)
		}
	}
	if onlyProbed == 0 {
		t.Error("the probe added no mate")
	}
}
