package review

import (
	"context"
	"errors"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// scripted is an engine with an answer for each game so far, written as its moves.
// An answer under "MOVES deeper" is for searches of more than one node.
type scripted map[string]game.Candidate

func (scripted) NewGame() {}

func (e scripted) Search(
	_ context.Context, s game.State, limits game.Limits, _ func(game.Analysis),
) (game.Analysis, error) {
	var moves []string
	for _, m := range s.Moves() {
		moves = append(moves, m.Text)
	}
	c, ok := e[strings.Join(append(moves, "deeper"), " ")]
	if !ok || limits.Nodes == 1 {
		c, ok = e[strings.Join(moves, " ")]
		if !ok {
			return game.Analysis{}, errors.New("no answer")
		}
	}
	c.PV = []string{c.Move}
	return game.Analysis{Best: c.Move, Candidates: []game.Candidate{c}}, nil
}

func likes(move string, winrate float64) game.Candidate {
	return game.Candidate{Move: move, Winrate: winrate, Score: new(0)}
}

func sampled(move string, winrate float64, visits uint64) game.Candidate {
	return game.Candidate{Move: move, Winrate: winrate, Visits: visits}
}

func leads(move string, winrate, lead float64) game.Candidate {
	return game.Candidate{Move: move, Winrate: winrate, Lead: &lead, Visits: 30}
}

func TestPointsLost(t *testing.T) {
	for name, c := range map[string]struct {
		best, reply game.Candidate // the move played is a1
		grade       Grade
		cost        string
	}{
		"a point":                  {leads("c3", 0.5, 0), leads("b2", 0.57, 1), Good, "1.0 points"},
		"a gain is no loss":        {leads("c3", 0.5, 0), leads("b2", 0.4, -1), Good, "0.0 points"},
		"points in a won game":     {leads("c3", 1, 40), leads("b2", 0, -34), Mistake, "6.0 points"},
		"few points in a won game": {leads("c3", 1, 40), leads("b2", 0, -36), Inaccuracy, "4.0 points"},
		"as few in a close game":   {leads("c3", 0.6, 2), leads("b2", 0.6, 2), Mistake, "4.0 points"},
		"many points":              {leads("c3", 0.2, -5), leads("b2", 0.9, 14), Blunder, "9.0 points"},
		"the point that decides":   {leads("c3", 0.9, 0.5), leads("b2", 0.9, 0.5), Blunder, "1.0 points"},
		"a chance with no points":  {leads("c3", 0.6, 0.1), leads("b2", 0.6, 0.1), Good, "0.2 points"},
	} {
		s := gametest.Start(t, wudaogame.Game{}, nil, "")
		engine := scripted{"": c.best, "a1": c.reply, "c3": leads("b2", 1-c.best.Winrate, -*c.best.Lead)}
		v, err := Judge(t.Context(), engine, s, "a1", game.Limits{Nodes: 1})
		if err != nil || v.Grade != c.grade || v.Cost() != c.cost || *v.Before.Lead != *c.best.Lead {
			t.Errorf("%s: %s, loses %s: %v", name, v.Grade, v.Cost(), err)
		}
		if mean := Summarize([]Verdict{v, {Points: new(0.0)}, {}}).Sides[0].MeanPoints; *mean != *v.Points/2 {
			t.Errorf("%s: the mean of %s and none is %v", name, v.Cost(), *mean)
		}
	}
}

func mates(move string, plies int) game.Candidate {
	return game.Candidate{Move: move, Score: new(0), Winrate: float64(min(max(plies, 0), 1)), Mate: plies}
}

func TestGrades(t *testing.T) {
	for name, c := range map[string]struct {
		engine scripted // the move played is a1
		grade  Grade
		reason Reason
	}{
		"the engine's move, whatever follows": {
			engine: scripted{"": likes("a1", 0.9), "a1": likes("b2", 0.9)},
			grade:  Best,
		},
		"a trap that it sees too late": {
			engine: scripted{
				"":       likes("a1", 0.5),
				"deeper": likes("c3", 0.5),
				"a1":     likes("b2", 0.9),
				"c3":     likes("b2", 0.5),
			},
			grade: Blunder,
		},
		"as good": {
			engine: scripted{"": likes("c3", 0.5), "a1": likes("b2", 0.51)},
			grade:  Good,
		},
		"a small loss": {
			engine: scripted{"": likes("c3", 0.5), "a1": likes("b2", 0.57), "c3": likes("b2", 0.5)},
			grade:  Inaccuracy,
		},
		"a larger loss": {
			engine: scripted{"": likes("c3", 0.5), "a1": likes("b2", 0.65), "c3": likes("b2", 0.5)},
			grade:  Mistake,
		},
		"a great loss": {
			engine: scripted{"": likes("c3", 0.5), "a1": likes("b2", 0.8), "c3": likes("b2", 0.5)},
			grade:  Blunder,
		},
		"the mover always looks better": {
			engine: scripted{"": likes("c3", 0.7), "a1": likes("b2", 0.7), "c3": likes("b2", 0.7)},
			grade:  Good,
		},
		"a longer search agrees": {
			engine: scripted{"": likes("c3", 0.5), "deeper": likes("a1", 0.5), "a1": likes("b2", 0.8)},
			grade:  Best,
		},
		"a longer search finds no fault": {
			engine: scripted{"": likes("c3", 0.5), "a1": likes("b2", 0.8), "a1 deeper": likes("b2", 0.5)},
			grade:  Good,
		},
		"few playouts": {
			engine: scripted{
				"":   sampled("c3", 0.5, 30),
				"a1": sampled("b2", 0.65, 30),
				"c3": sampled("b2", 0.5, 30),
			},
			grade: Good,
		},
		"many playouts": {
			engine: scripted{
				"":   sampled("c3", 0.5, 3000),
				"a1": sampled("b2", 0.65, 3000),
				"c3": sampled("b2", 0.5, 3000),
			},
			grade: Mistake,
		},
		"mated sooner": {
			engine: scripted{"": mates("c3", -8), "a1": mates("b2", 1)},
			grade:  Good,
		},
		"mates later": {
			engine: scripted{"": mates("c3", 1), "a1": mates("b2", -6)},
			grade:  Good,
		},
		"misses a short mate, and still wins": {
			engine: scripted{"": mates("c3", 3), "a1": likes("b2", 0.01)},
			grade:  Inaccuracy,
			reason: MissedMate,
		},
		"misses a long mate, and still wins": {
			engine: scripted{"": mates("c3", 15), "a1": likes("b2", 0.01)},
			grade:  Good,
		},
		"allows a mate when losing": {
			engine: scripted{"": likes("c3", 0.01), "a1": mates("b2", 1), "c3": likes("b2", 0.99)},
			grade:  Inaccuracy,
			reason: AllowedMate,
		},
		"allows a mate, as the best does": {
			engine: scripted{"": likes("c3", 0.4), "a1": mates("b2", 1), "c3": mates("b2", 9)},
			grade:  Good,
		},
	} {
		s := gametest.Start(t, wudaogame.Game{}, nil, "")
		v, err := Judge(t.Context(), c.engine, s, "a1", game.Limits{Nodes: 1})
		if err != nil || v.Grade != c.grade || v.Reason != c.reason || v.Grade == Best && v.Loss != 0 {
			t.Errorf("%s: %+v, %v", name, v, err)
		}
	}
}

func TestAGameIsRankedAndSeenFromBlack(t *testing.T) {
	e := scripted{
		"": likes("c3", 0.5), "c3": likes("b2", 0.5),
		"a1": likes("c3", 0.625), "a1 c3": likes("b2", 0.375),
		"a1 e5": likes("c3", 0.75), "a1 e5 c3": likes("b2", 0.25),
	}
	s := gametest.Start(t, wudaogame.Game{}, nil, "a1 e5 c3")
	var streamed []Verdict
	collect := func(v Verdict) { streamed = append(streamed, v) }
	r, err := Run(t.Context(), e, turnsOf(s), game.Limits{Nodes: 1}, Progress{Judged: collect})
	worstFirst := []Verdict{r.Moves[1], r.Moves[0], r.Moves[2]}
	if err != nil || !reflect.DeepEqual(streamed, worstFirst) || len(s.Moves()) != 3 {
		t.Fatalf("streamed %+v of %+v, %v", streamed, r, err)
	}
	graph := []float64{r.Moves[0].Before.Winrate}
	for _, v := range r.Moves {
		graph = append(graph, v.After.Winrate)
	}
	sides := [2]Tally{{Moves: 2, Best: 1, Mistakes: 1, MeanLoss: 0.0625}, {Moves: 1, Blunders: 1, MeanLoss: 0.375}}
	wantGraph := []float64{0.5, 0.375, 0.75, 0.75}
	if !slices.Equal(graph, wantGraph) || !slices.Equal(r.Mistakes, []int{1, 0}) || r.Sides != sides {
		t.Errorf("graph %v of %+v", graph, r)
	}
	v := r.Moves[1]
	rightLines := slices.Equal(v.Line, []string{"c3", "b2"}) && slices.Equal(v.Reply, []string{"c3"})
	if v.Number != 2 || v.Side != game.White || !rightLines {
		t.Errorf("the blunder is %+v", v)
	}
}

func TestHindsightClearsASacrifice(t *testing.T) {
	// White's reply looks crushing until it is on the board.
	e := scripted{"": likes("c3", 0.5), "c3": likes("b2", 0.5), "a1": likes("e5", 0.9), "a1 e5": mates("c3", 3)}
	r, err := Run(t.Context(), e, wudaoTurns(t, "a1 e5"), game.Limits{Nodes: 1}, Progress{})
	if err != nil || len(r.Mistakes) > 0 || r.Moves[0].After.Mate != 4 {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestHindsightFindsTheMoveThatAllowedOne(t *testing.T) {
	// White's reply is one that the engine never thought of.
	e := scripted{"": likes("c3", 0.5), "c3": likes("b2", 0.5), "a1": likes("b2", 0.5), "a1 e5": likes("c3", 0.1)}
	r, err := Run(t.Context(), e, wudaoTurns(t, "a1 e5"), game.Limits{Nodes: 1}, Progress{})
	if err != nil || !slices.Equal(r.Mistakes, []int{0}) || !slices.Equal(r.Moves[0].Reply, []string{"e5", "c3"}) {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestTheGraphIsLevelWhenEachMoverIsFlattered(t *testing.T) {
	e := scripted{"": likes("a1", 0.53125), "a1": likes("e5", 0.53125), "a1 e5": likes("c3", 0.53125)}
	r, err := Run(t.Context(), e, wudaoTurns(t, "a1 e5"), game.Limits{Nodes: 1}, Progress{})
	if err != nil || r.Moves[0].After.Winrate != 0.5 || r.Moves[1].After.Winrate != 0.5 {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestStoppingKeepsTheMovesJudged(t *testing.T) {
	g := wudaogame.Game{}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	judged := 0
	progress := Progress{Judged: func(Verdict) {
		judged++
		if judged == 2 {
			stop()
		}
	}}
	r, err := Run(ctx, newEngine(g), wudaoTurns(t, "a1 e5 c3 b2 d4 a5"), game.Limits{Nodes: 1000}, progress)
	if !errors.Is(err, context.Canceled) || len(r.Moves) != 2 {
		t.Errorf("%+v, %v", r, err)
	}
}

func newEngine(g game.Game) game.Engine {
	return g.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: 8, Seed: 1})
}

func TestRetryingAMate(t *testing.T) {
	g := shogigame.Game{}
	// Two drops mate in three, and gote has a mate of its own waiting.
	s := gametest.Start(t, g, game.Setup{"position": "+S1+R2/3g1/3kp/PK3/5 b BGSrb 1"}, "")
	for move, right := range map[string]bool{"B*3d": true, "S*3d": true, "3a1a": false} {
		v, err := Judge(t.Context(), newEngine(g), s, move, game.Limits{Nodes: 20_000})
		if err != nil || v.Grade.Faulty() == right || v.Before.Mate != 3 || !right && v.Reason == "" {
			t.Errorf("%s: %+v, %v", move, v, err)
		}
	}
	if _, err := Judge(t.Context(), newEngine(g), s, "1a1b", game.Limits{}); err == nil {
		t.Error("an illegal move was judged")
	}
}

func TestTheLastMoveEndsTheGraph(t *testing.T) {
	g := shogigame.Game{}
	s := gametest.Start(t, g, game.Setup{"position": "4k/5/p4/5/K4 w g 1"}, "G*5d")
	r, err := Run(t.Context(), newEngine(g), turnsOf(s), game.Limits{Nodes: 1000}, Progress{})
	if v := r.Moves; err != nil || v[0].Grade != Best || v[0].Before.Mate != -1 || v[0].After != (Value{}) {
		t.Errorf("%+v, %v", r, err)
	}
}

func wudaoTurns(t *testing.T, moves string) iter.Seq[Turn] {
	return turnsOf(gametest.Start(t, wudaogame.Game{}, nil, moves))
}

// turnsOf yields the moves that led to a state, which it leaves as it is.
func turnsOf(s game.State) iter.Seq[Turn] {
	return func(yield func(Turn) bool) {
		at, moves := s.Clone(), s.Moves()
		for at.Undo() {
		}
		for i, m := range moves {
			if game.GiveTurn(at, m.Side) != nil || !yield(Turn{i + 1, at, m.Text}) || at.Play(m.Text) != nil {
				return
			}
		}
	}
}
