package solver

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

func gameAt(t *testing.T, position string) *wudao.Game {
	p, err := wudao.ParsePosition(position)
	if err != nil {
		t.Fatal(err)
	}
	return wudao.NewGame(p)
}

func names(moves wudao.Bitboard) string {
	var list []string
	for ; moves != 0; moves &= moves - 1 {
		list = append(list, moves.First().String())
	}
	slices.Sort(list)
	return strings.Join(list, " ")
}

func TestEndgamesOfAnotherProgram(t *testing.T) {
	for i, row := range testenv.Table(t, "../wudaogame/testdata/endgames.tsv") {
		if testing.Short() && i > 45 {
			break
		}
		q := New(game.EngineOptions{Threads: 1 + i%3, MemoryMB: 8}).NewQuery(gameAt(t, row["position"]))
		solved := q.Solve(t.Context(), EveryWin, 0)
		wins := names(q.With(Win))
		if !solved || q.Result().String() != row["result"] || wins != row["winning_moves"] {
			t.Errorf("%s is a %s by %s, not a %v by %s",
				row["id"], row["result"], row["winning_moves"], q.Result(), wins)
		}
	}
}

func TestSmallBoards(t *testing.T) {
	s := New(game.EngineOptions{Threads: 2, MemoryMB: 16})
	q := s.NewQuery(gameAt(t, ".../.../... x"))
	q.Solve(t.Context(), TheResult, 0)
	if stones, exact := q.Margin(t.Context(), 0); q.Result().Lower != Win || stones != 1 || !exact {
		t.Errorf("3x3 is a %v by %d (exact: %v)", q.Result(), stones, exact)
	}
	q = s.NewQuery(gameAt(t, "..../..../..../.... x"))
	if !testing.Short() && (!q.Solve(t.Context(), TheResult, 0) || q.Result() != Bounds{Draw, Draw}) {
		t.Errorf("4x4 is within %+v", q.Result())
	}
}

// bruteForce plays out every game by the public rules. It gives up when the nodes run out.
func bruteForce(g *wudao.Game, alpha, beta Outcome, nodes *int) Outcome {
	*nodes--
	if g.Over() {
		return Outcome(cmp.Compare(board.Of(g.Position()).Lead(), 0))
	}
	for moves := g.LegalMoves(); moves != 0 && alpha < beta && *nodes > 0; moves &= moves - 1 {
		g.MakeLegal(moves.First())
		alpha = max(alpha, -bruteForce(g, -beta, -alpha, nodes))
		g.Undo()
	}
	return alpha
}

// One solver serves all the games, so a result that leaked from one history to another would show.
func TestMatchesBruteForceUnderTheCycleRule(t *testing.T) {
	random, s := rand.New(rand.NewPCG(3, 3)), New(game.EngineOptions{Threads: 1, MemoryMB: 2})
	games, compared, barred, changed := 60_000, 0, 0, 0
	if testing.Short() {
		games = 1500
	}
	for i := range games {
		start, _ := wudao.Start(3+i%3, wudao.Black)
		g, cycled := wudao.NewGame(start), false
		for !g.Over() {
			cycled = cycled || g.Barred() != 0
			if g.Position().Empty().Count() <= 4 && (cycled || i%200 == 0) {
				q := s.NewQuery(g)
				q.Solve(t.Context(), EveryMove, 0)
				for _, c := range q.Moves {
					nodes := 3000
					g.MakeLegal(c.Move)
					want := -bruteForce(g, Loss, Win, &nodes)
					g.Undo()
					if nodes > 0 && c.Bounds != (Bounds{want, want}) {
						t.Fatalf("after %v, %v gives %d and not %d to %d", g.Moves(), c.Move, want, c.Lower, c.Upper)
					}
					if nodes > 0 {
						compared++
					}
				}
				withHistory := q.Result()
				if g.Barred() != 0 {
					barred++
					q = s.NewQuery(wudao.NewGame(g.Position()))
					if q.Solve(t.Context(), TheResult, 0) && q.Result() != withHistory {
						changed++
					}
				}
			}
			// Captures are what make cycles.
			moves := g.LegalMoves()
			if captures := moves & g.Position().Capturing(g.Position().ToMove()); captures != 0 && random.IntN(8) > 0 {
				moves = captures
			}
			for range random.IntN(moves.Count()) {
				moves &= moves - 1
			}
			g.MakeLegal(moves.First())
		}
	}
	t.Logf("%d moves compared; %d positions had a move barred, and in %d the history changed the result",
		compared, barred, changed)
	if compared == 0 || changed == 0 && !testing.Short() {
		t.Error("the games do not put the cycle rule to the test")
	}
}

func TestFindsAWinThatIsKnown(t *testing.T) {
	for i, row := range testenv.Table(t, "../wudaogame/testdata/endgames.tsv") {
		q := New(game.EngineOptions{Threads: 1 + i%2, MemoryMB: 2}).NewQuery(gameAt(t, row["position"]))
		found := q.FindWin(t.Context())
		win := names(q.With(Win))
		if found != (row["result"] == game.Win) || !strings.Contains(row["winning_moves"], win) {
			t.Errorf("%s is a %s by %s, and not by %q", row["id"], row["result"], row["winning_moves"], win)
		}
	}
}

func TestSaysUnknownWhenCutShort(t *testing.T) {
	g := gameAt(t, "....x/...../..o../...../x.... x")
	ended, stop := context.WithCancel(t.Context())
	stop()
	q := New(game.EngineOptions{Threads: 2, MemoryMB: 2}).NewQuery(g)
	solved := q.Solve(ended, TheResult, 0) || q.Solve(t.Context(), TheResult, 5000)
	if solved || q.Result().String() != game.Unproved || q.Nodes > 10_000 {
		t.Errorf("got %+v in %d nodes", q.Result(), q.Nodes)
	}
}
