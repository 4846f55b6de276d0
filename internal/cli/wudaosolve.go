package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
	"github.com/kishi/kishi/wudao"
)

type wudaoCommands struct {
	Solve   wudaoSolveCommand   `cmd:"" help:"Prove who wins a position, and find every winning move."`
	Prove   wudaoProveCommand   `cmd:"" help:"Prove that a first move wins the game, and write a certificate."`
	Check   wudaoCheckCommand   `cmd:"" help:"Verify a certificate."`
	Train   wudaoTrainCommand   `cmd:"" help:"Learn the evaluation by self-play."`
	Book    wudaoBookCommand    `cmd:"" help:"Make an opening book from searches and a certificate."`
	Puzzles wudaoPuzzlesCommand `cmd:"" help:"Compose the trainer's endgames."`
}

type wudaoSolveCommand struct {
	positionFlags
	Size    string        `help:"Size of the empty board to start from: 3, 4 or 5." placeholder:"N"`
	Margin  bool          `help:"Also find by how many stones the winner wins. On 3x3 this is always done."`
	Time    time.Duration `help:"Time after which to give up." default:"1m" placeholder:"T"`
	Nodes   uint64        `help:"Nodes after which to give up." placeholder:"N"`
	Threads int           `help:"Threads to search with (default: all cores)." placeholder:"N"`
	Memory  int           `help:"Megabytes for the solver's tables (default: 256)." placeholder:"MB"`
	JSON    bool          `help:"Print one JSON object."`
}

// wudaoSolution is what "wudao solve" prints.
type wudaoSolution struct {
	Position string   `json:"position"`
	Result   string   `json:"result"`
	Moves    []string `json:"moves"`
	Drawing  []string `json:"drawing"`
	// Undecided are the moves that may yet win.
	Undecided []string `json:"undecided"`
	// Margin is the winner's lead, or unless MarginExact the least that it is.
	Margin      *int    `json:"margin,omitempty"`
	MarginExact bool    `json:"margin_exact,omitempty"`
	Nodes       uint64  `json:"nodes"`
	Seconds     float64 `json:"seconds"`
}

func (c *wudaoSolveCommand) Run(env Env) error {
	options, err := engineFlags{Threads: c.Threads, Memory: c.Memory}.options()
	if err != nil {
		return err
	}
	if c.Time <= 0 {
		return errors.New("--time must be more than zero")
	}
	state, err := wudaogame.Game{}.Start(game.Setup{"position": c.Position, "size": c.Size})
	if err == nil {
		err = game.PlayAll(state, strings.Fields(c.Moves))
	}
	if err != nil {
		return err
	}
	interrupted, stop := interruptible()
	defer stop()
	ctx, cancel := context.WithTimeout(interrupted, c.Time)
	defer cancel()

	began, q := time.Now(), solver.New(options).Begin(wudaogame.Rules(state))
	left := func() uint64 { return c.Nodes - min(q.Nodes, max(c.Nodes, 1)-1) } // 0 only if there is no limit
	if q.Pursue(ctx, solver.TheResult, left()) {
		aim := solver.EveryWin
		if q.Result().Least == solver.Draw {
			aim = solver.EveryMove
		}
		q.Pursue(ctx, aim, left())
	}
	those := func(wanted func(solver.Choice) bool) []string {
		moves := []string{}
		for _, choice := range q.Choices {
			if wanted(choice) {
				moves = append(moves, choice.Move.String())
			}
		}
		slices.Sort(moves)
		return moves
	}
	s := wudaoSolution{
		Position: state.Position(), Result: q.Result().String(),
		Moves:     those(func(c solver.Choice) bool { return c.String() == game.Win }),
		Drawing:   those(func(c solver.Choice) bool { return c.String() == game.Draw }),
		Undecided: those(func(c solver.Choice) bool { return !c.Exact() && c.Most == solver.Win }),
	}
	if (c.Margin || wudaogame.Rules(state).Position().Size() == wudao.MinSize) && q.Result().Exact() {
		s.Margin = new(int)
		*s.Margin, s.MarginExact = q.Margin(ctx, left())
	}
	if s.Nodes, s.Seconds = q.Nodes, time.Since(began).Seconds(); c.JSON {
		return env.printJSON(s)
	}
	mover := wudaogame.Game{}.Info().Sides[state.ToMove()]
	fmt.Fprintln(env.Out, map[string]string{
		game.Win: mover + " to move wins.", game.Loss: mover + " to move loses.", game.Draw: "It is a draw.", game.Unproved: "The result is unknown.",
	}[s.Result])
	if s.Margin != nil {
		fmt.Fprintf(env.Out, "Margin in stones: %s%d\n", map[bool]string{false: "at least "}[s.MarginExact], *s.Margin)
	}
	for i, moves := range [][]string{s.Moves, s.Drawing, s.Undecided} {
		if len(moves) > 0 {
			fmt.Fprintln(env.Out, [...]string{"Winning moves:", "Drawing moves:", "Not decided:"}[i], strings.Join(moves, " "))
		}
	}
	_, err = fmt.Fprintf(env.Out, "%d nodes in %.2f s\n", s.Nodes, s.Seconds)
	return err
}
