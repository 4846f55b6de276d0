package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/kishi/kishi/internal/game"
)

type analyzeCommand struct {
	File string `arg:"" optional:"" help:"A record, or - for standard input."`
	Move *int   `help:"Analyse the position after this many moves (default: all of the main line)." placeholder:"N"`
	Game string `help:"In place of a record: go, minishogi or wudao." placeholder:"GAME"`
	recordFlags
	positionFlags
	Size  string `help:"Board size, in place of --position (default: 19 in Go, 5 in Wudao)." placeholder:"N"`
	Rules string `help:"Go rules (default: chinese)." placeholder:"NAME"`
	Komi  string `help:"Go komi (default: as usual for the rules)." placeholder:"K"`
	limitFlags
	Lines int `help:"How many candidates to give." default:"5" placeholder:"N"`
	engineFlags
	knowledgeFlags
	JSON bool `help:"Print one JSON object."`
}

func (c *analyzeCommand) Run(env Env, data dataDir) error {
	options, optionsErr := c.options()
	limits, limitsErr := c.limits()
	if err := cmp.Or(optionsErr, limitsErr); err != nil {
		return err
	}
	limits.Lines = c.Lines
	if c.Lines < 1 {
		return errors.New("--lines must be at least 1")
	}

	g, state, err := c.load(env)
	if err != nil {
		return err
	}
	g, err = c.configure(env, data, g)
	if err != nil {
		return err
	}

	limits.Ownership = c.JSON
	ctx, stop := interruptible()
	defer stop()
	a, err := g.NewEngine(options).Search(ctx, state, limits.OrDefault(), nil)
	if err != nil && c.File != "" && state.Outcome() != nil {
		return fmt.Errorf("%s: %w; choose an earlier position with --move N", c.File, err)
	}
	if err != nil {
		return err
	}
	if c.JSON {
		return env.printJSON(struct {
			Game     string `json:"game"`
			Position string `json:"position"`
			ToMove   string `json:"to_move"`
			game.Analysis
		}{g.Info().Name, state.Position(), sideWords[state.ToMove()], a})
	}
	return printAnalysis(env.Out, g.Info().Sides[state.ToMove()], a)
}

// load returns the position that the record or the flags give.
func (c *analyzeCommand) load(env Env) (game.Game, game.State, error) {
	switch {
	case c.File == "" && c.Game == "":
		return nil, nil, errors.New("name a record to analyse, or give --game with any --position and --moves")
	case c.File != "" && c.Game+c.Position+c.Moves+c.Size+c.Rules+c.Komi != "":
		return nil, nil, errors.New("give a record, or --game with the flags that describe a position, not both")
	case c.Move != nil && c.File == "":
		return nil, nil, errors.New("--move needs a record")
	case c.File == "":
		g, err := findGame(c.Game)
		if err != nil {
			return nil, nil, err
		}
		state, err := c.state(g, game.Setup{"size": c.Size, "rules": c.Rules, "komi": c.Komi})
		return g, state, err
	}
	found, err := c.first(env, c.File)
	if err != nil {
		return nil, nil, err
	}
	state, err := stateAfter(found, c.Move)
	return found.Game, state, err
}

// shownPV is how many moves of a principal variation fit beside its figures.
const shownPV = 10

func printAnalysis(out io.Writer, side string, a game.Analysis) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.DiscardEmptyColumns)
	fmt.Fprintf(w, "%s to move. Best: %s\n\n", side, a.Best)
	switch {
	case a.Candidates[0].Score != nil:
		fmt.Fprint(w, "move\twins\tscore\tline\n")
	case a.Candidates[0].Lead != nil:
		fmt.Fprint(w, "move\twins\tlead\tvisits\tline\n")
	default:
		fmt.Fprint(w, "move\twins\tplayouts\tline\n")
	}
	for _, c := range a.Candidates {
		detail := fmt.Sprint(c.Visits)
		switch {
		case c.Mate > 0:
			detail = fmt.Sprint("wins in ", c.Mate)
		case c.Mate < 0:
			detail = fmt.Sprint("loses in ", -c.Mate)
		case c.Repetition:
			detail = "repetition"
		case c.Lead != nil:
			detail = fmt.Sprintf("%+.1f\t%d", *c.Lead, c.Visits)
		case c.Score != nil:
			detail = fmt.Sprintf("%+.2f", float64(*c.Score)/100)
		}
		pv := strings.Join(c.PV[:min(len(c.PV), shownPV)], " ")
		fmt.Fprintf(w, "%s\t%.1f%%\t%s\t%s\n", c.Move, 100*c.Winrate, detail, pv)
	}
	return w.Flush()
}
