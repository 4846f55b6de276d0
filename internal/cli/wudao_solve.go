package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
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
	Position string `json:"position"`
	solver.Report
	Seconds float64 `json:"seconds"`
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
	g := wudaogame.Rules(state)
	withMargin := c.Margin || g.Position().Size() == wudao.MinSize
	began := time.Now()
	report := solver.New(options).Report(ctx, g, c.Nodes, withMargin)

	s := wudaoSolution{Position: state.Position(), Report: report, Seconds: secondsSince(began)}
	if c.JSON {
		return env.printJSON(s)
	}
	return s.print(env.Out, wudaogame.Game{}.Info().Sides[state.ToMove()])
}

func (s wudaoSolution) print(out io.Writer, mover string) error {
	switch s.Result {
	case game.Win:
		fmt.Fprintln(out, mover, "to move wins.")
	case game.Loss:
		fmt.Fprintln(out, mover, "to move loses.")
	case game.Draw:
		fmt.Fprintln(out, "It is a draw.")
	default:
		fmt.Fprintln(out, "The result is unknown.")
	}

	switch {
	case s.Margin == nil:
	case s.MarginExact:
		fmt.Fprintln(out, "Margin in stones:", *s.Margin)
	default:
		fmt.Fprintln(out, "Margin in stones: at least", *s.Margin)
	}

	printMoves := func(label string, moves []string) {
		if len(moves) > 0 {
			fmt.Fprintln(out, label, strings.Join(moves, " "))
		}
	}
	printMoves("Winning moves:", s.Winning)
	printMoves("Drawing moves:", s.Drawing)
	printMoves("Not decided:", s.Undecided)
	_, err := fmt.Fprintf(out, "%d nodes in %.2f s\n", s.Nodes, s.Seconds)
	return err
}
