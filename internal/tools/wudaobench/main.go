// Wudaobench checks that the Wudao engine keeps its proved wins. It measures Kishi, and is no part of it.
//
//	go run ./internal/tools/wudaobench -games 10000 -time 100ms
//
// In six games of seven the engine has Black, after each first move in turn. In the seventh it has White, and
// waits for a mistake. From its first proved win on, each move that it plays without a proof goes to a solver
// with no limit of time, and the game must end in its favour.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/internal/wudao/search"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "wudaobench:", err)
		os.Exit(1)
	}
}

type bench struct {
	out     io.Writer
	limits  game.Limits
	engine  *search.Engine
	referee *solver.Solver
	random  *rand.Rand

	// Of the games in which the engine had a proved win.
	games, gamesLost        int
	moves, unproved, thrown int
	longest                 time.Duration
}

func run(args []string, out io.Writer) error {
	b := bench{out: out}
	flags := flag.NewFlagSet("wudaobench", flag.ContinueOnError)
	games := flags.Int("games", 1000, "games to play")
	seed := flags.Uint64("seed", 1, "seed for the opponents")
	flags.DurationVar(&b.limits.Time, "time", 100*time.Millisecond, "the engine's time for a move")
	if err := flags.Parse(args); err != nil {
		return err
	}
	b.engine = search.New(game.EngineOptions{Threads: 1, MemoryMB: 16})
	b.referee = solver.New(game.EngineOptions{Threads: 1})
	b.random = rand.New(rand.NewPCG(*seed, 0))

	var firstMoves []wudao.Move
	for moves := board.Full.Distinct(0, board.Full.Points); moves != 0; moves &= moves - 1 {
		firstMoves = append(firstMoves, moves.First())
	}
	for i := range *games {
		start, _ := wudao.Start(wudao.MaxSize, wudao.Black) // the size is valid
		g := wudao.NewGame(start)
		side := wudao.White
		if turn := i % (len(firstMoves) + 1); turn < len(firstMoves) {
			side = wudao.Black
			g.MakeLegal(firstMoves[turn])
		}
		if err := b.play(g, side, opponents[i%len(opponents)]); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "%d of %d games had a proved win, and %d of those were not won\n", b.games, *games, b.gamesLost)
	fmt.Fprintf(out, "%d moves in won positions: %d without a proof, of which %d lost the win; the longest took %v\n",
		b.moves, b.unproved, b.thrown, b.longest.Round(time.Millisecond))
	return nil
}

func (b *bench) play(g *wudao.Game, side wudao.Color, opponent opponent) error {
	b.engine.NewGame()
	won := false
	for !g.Over() {
		if g.Position().ToMove() != side {
			g.MakeLegal(opponent(g, b.random))
			continue
		}
		won = won || opening.Default().Proved(g).Won
		limits := b.limits
		if !won && g.Position().Empty().Count() > openingEmpty {
			limits = game.Limits{Depth: openingDepth}
		}
		a, err := b.engine.Search(context.Background(), g, limits, nil)
		if err != nil {
			return err
		}
		m, _ := wudao.ParseMove(a.Best) // it is a legal one
		g.MakeLegal(m)

		proved := a.Candidates[0].Proved == game.Win
		if won {
			b.moves++
			b.longest = max(b.longest, a.Elapsed)
		}
		if won && !proved && !b.keepsWin(g) {
			won = false
			b.games++
			b.gamesLost++
			return nil
		}
		won = won || proved
	}
	if won {
		b.games++
		if (g.Lead() > 0) != (side == wudao.Black) || g.Lead() == 0 {
			b.gamesLost++
		}
	}
	return nil
}

// While no win is known and so many points are empty, a search to openingDepth saves the bench's time.
const openingEmpty, openingDepth = 15, 5

// keepsWin has the solver judge the last move.
func (b *bench) keepsWin(g *wudao.Game) bool {
	b.unproved++
	q := b.referee.NewQuery(g)
	q.Solve(context.Background(), solver.TheResult, 0)
	if q.Result().Upper == solver.Loss {
		return true
	}
	b.thrown++
	fmt.Fprintf(b.out, "the last of %v leaves the opponent a %v\n", g.Moves(), q.Result())
	return false
}
