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

type wudaoSolveCommand struct {
	File string `arg:"" optional:"" help:"A record, in place of --position."`
	Move *int   `help:"Solve the position after N moves of the record (default: its end)." placeholder:"N"`
	positionFlags
	Size    string        `help:"Size of the empty board to start from: 3, 4 or 5." placeholder:"N"`
	Margin  bool          `help:"Also find by how many stones the winner wins. On 3x3 this is always done."`
	Time    time.Duration `help:"Time after which to give up." default:"1m" placeholder:"T"`
	Nodes   uint64        `help:"Nodes after which to give up." placeholder:"N"`
	Threads int           `help:"Threads to search with (default: all cores)." placeholder:"N"`
	Memory  int           `help:"Megabytes for the solver's tables (default: 256)." placeholder:"MB"`
	JSON    bool          `help:"Print one JSON object."`
	recordFlags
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

// problem returns the position that the flags or the record give.
func (c *wudaoSolveCommand) problem(env Env) (game.State, error) {
	switch {
	case c.File == "" && c.Move != nil:
		return nil, errors.New("--move needs a record")
	case c.File == "":
		return c.state(wudaogame.Game{}, game.Setup{"size": c.Size})
	case c.Position+c.Size != "":
		return nil, errors.New("give a record, or --position or --size, not both")
	}
	found, err := c.firstOf(env, c.File, wudaogame.Game{})
	if err != nil {
		return nil, err
	}
	state, err := stateAfter(found, c.Move)
	if err != nil {
		return nil, err
	}
	return state, game.PlayAll(state, strings.Fields(c.Moves))
}

func (c *wudaoSolveCommand) Run(env Env) error {
	options, err := engineFlags{Threads: c.Threads, Memory: c.Memory}.options()
	if err != nil {
		return err
	}
	if c.Time <= 0 {
		return errors.New("--time must be more than zero")
	}
	state, err := c.problem(env)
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
	s.Nodes, s.Seconds = q.Nodes, time.Since(began).Round(time.Millisecond).Seconds()
	if c.JSON {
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
