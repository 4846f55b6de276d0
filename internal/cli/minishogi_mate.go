package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
)

type shogiMateCommand struct {
	File string `arg:"" optional:"" help:"A record, in place of --position."`
	Move *int   `help:"Solve the position after N moves of the record (default: a problem's diagram, or a game's end)." placeholder:"N"`
	positionFlags
	Time   *time.Duration `help:"Time to search (default: 10s if --nodes is not given)." placeholder:"T"`
	Nodes  uint64         `help:"Nodes to search." placeholder:"N"`
	Memory int            `help:"The most megabytes for the table (default: 256)." placeholder:"MB"`
	JSON   bool           `help:"Print one JSON object."`
	recordFlags
}

const defaultMateTime = 10 * time.Second

// mateReport is the answer. Plies and Line describe a mate that is proved the shortest.
type mateReport struct {
	Result mate.Result `json:"result"`
	Plies  int         `json:"plies"`
	Line   []string    `json:"line"`
	// An unknown result has what was proved on the way.
	AtLeast   int      `json:"at_least,omitempty"`
	AtMost    int      `json:"at_most,omitempty"`
	KnownLine []string `json:"known_line,omitempty"`

	Position string  `json:"position"`
	Nodes    uint64  `json:"nodes"`
	Seconds  float64 `json:"seconds"`
}

func (c *shogiMateCommand) Run(env Env) error {
	_, memoryErr := engineFlags{Memory: c.Memory}.options(c.Memory / 4) // for the tables that it has outgrown
	limits, timeErr := limitFlags{Time: c.Time, Nodes: c.Nodes}.limits()
	if err := cmp.Or(memoryErr, timeErr); err != nil {
		return err
	}
	state, err := c.problem(env)
	if err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	if limits.Time > 0 || limits.Nodes == 0 {
		ctx, stop = context.WithTimeout(ctx, cmp.Or(limits.Time, defaultMateTime))
		defer stop()
	}
	began := time.Now()
	solution := mate.New(c.Memory).Solve(ctx, shogigame.Rules(state), limits.Nodes)
	found := mateReport{
		Result:   solution.Result,
		Line:     []string{},
		Position: state.Position(),
		Nodes:    solution.Nodes,
		Seconds:  secondsSince(began),
	}
	var line []string
	for _, m := range solution.Line {
		line = append(line, m.String())
	}
	if found.Result == mate.Mate {
		found.Plies = len(line)
		found.Line = line
	} else {
		found.AtLeast = solution.AtLeast
		found.AtMost = solution.AtMost
		found.KnownLine = line
	}
	if c.JSON {
		return env.printJSON(found)
	}
	_, err = fmt.Fprintf(env.Out, "%s\n%d nodes in %.2f s\n", found.describe(), found.Nodes, found.Seconds)
	return err
}

func (f mateReport) describe() string {
	switch {
	case f.Result == mate.Mate:
		return fmt.Sprintf("Mate in %d: %s", f.Plies, strings.Join(f.Line, " "))
	case f.Result == mate.None:
		return "No mate by checks"
	case len(f.KnownLine) > 0:
		return fmt.Sprintf("Unknown: the shortest mate has from %d to %d plies. One mate is %s",
			f.AtLeast, f.AtMost, strings.Join(f.KnownLine, " "))
	}
	return fmt.Sprintf("Unknown: no mate has fewer than %d plies", f.AtLeast)
}

// problem returns the position that the flags or the record give.
func (c *shogiMateCommand) problem(env Env) (state game.State, err error) {
	both := c.File != "" && c.Position != ""
	neither := c.File == "" && c.Position == "" && c.Moves == ""
	switch {
	case both || neither:
		return nil, errors.New("give either a record or --position")
	case c.File == "" && c.Move != nil:
		return nil, errors.New("--move needs a record")
	case c.File == "":
		state, err = shogigame.Game{}.StartProblem(game.Setup{"position": c.Position})
	default:
		state, err = c.fromRecord(env)
	}
	if err != nil {
		return nil, err
	}
	return state, game.PlayAll(state, strings.Fields(c.Moves))
}

func (c *shogiMateCommand) fromRecord(env Env) (game.State, error) {
	found, err := c.firstOf(env, c.File, shogigame.Game{})
	if err != nil {
		return nil, err
	}
	if c.Move != nil {
		return stateAfter(found, c.Move)
	}
	start, err := found.StateAfter(0)
	if err != nil {
		return nil, err
	}
	return shogigame.ProblemState(start, found.End()), nil
}
