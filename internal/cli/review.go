package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/compute/hugepages"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/system/version"
)

type reviewCommand struct {
	Paths  []string       `arg:"" name:"path" help:"Records, folders or archives of them, or - for standard input."`
	Output string         `short:"o" required:"" help:"Folder for the annotated records." placeholder:"DIR"`
	Engine []string       `sep:"none" help:"Outside engine to review with, by its command or its name. Begin with GAME: to say for which game." placeholder:"CMD"`
	Time   *time.Duration `help:"Time for a position (default: 300ms if nothing else limits it)." placeholder:"T"`
	Nodes  uint64         `aliases:"playouts,visits" help:"Nodes for a position. In Go they are also called --playouts or --visits." placeholder:"N"`
	recordFlags
	engineFlags
	knowledgeFlags
	JSON bool `help:"Print one JSON object."`
}

// reviewSummary is what --json prints.
type reviewSummary struct {
	Games   int             `json:"games"`
	Failed  int             `json:"failed"`
	Reviews []review.Result `json:"reviews"`
	Errors  []string        `json:"errors"`
}

// shownMistakes is how many of a game's mistakes the text lists.
const shownMistakes = 5

func (c *reviewCommand) Run(env Env, data dataDir) error {
	reviewers, err := c.reviewers(env, data)
	if err != nil {
		return err
	}
	defer reviewers.close()
	ctx, stop := interruptible()
	defer stop()

	summary := reviewSummary{Reviews: []review.Result{}, Errors: []string{}}
	err = review.Batch{
		Reader:   c.reader(),
		Stdin:    env.In,
		Dir:      c.Output,
		Reviewer: reviewers.open,
		Progress: env.Err,
		Done: func(r review.Result) {
			env.warn(r.Input, r.Warnings...)
			summary.Games++
			if c.JSON {
				summary.Reviews = append(summary.Reviews, r)
			} else {
				printReview(env, r)
			}
		},
		Failed: func(err error) {
			summary.Failed++
			summary.Errors = append(summary.Errors, err.Error())
			fmt.Fprintln(env.Err, printable("kishi: "+err.Error()))
		},
	}.Run(ctx, c.Paths...)

	switch {
	case err != nil:
		return err
	case summary.Games+summary.Failed == 0:
		return noRecords(c.Paths...)
	case c.JSON:
		err = env.printJSON(summary)
	}
	if err == nil && summary.Failed > 0 {
		err = fmt.Errorf("%d of %d records could not be reviewed", summary.Failed, summary.Games+summary.Failed)
	}
	return err
}

func printReview(env Env, r review.Result) {
	g, _ := findGame(r.Game) // the record was read as one of them
	sides := g.Info().Sides
	fmt.Fprintln(env.Out, printable(r.Input+" -> "+r.Output))
	for side, tally := range r.Sides {
		name := sides[side]
		if r.Players[side] != "" {
			name += fmt.Sprintf(" (%.40s)", r.Players[side])
		}
		fmt.Fprintf(env.Out, "  %s: %v\n", name, tally)
	}
	for _, i := range r.Mistakes[:min(len(r.Mistakes), shownMistakes)] {
		v := r.Moves[i]
		what := "loses " + v.Cost()
		if v.Reason != "" {
			what += " and " + v.Reason.Describe()
		}
		move := fmt.Sprintf("move %d, %s %s", v.Number, sides[v.Side], v.Move)
		fmt.Fprintf(env.Out, "  %s: %s, %s; better was %s\n", move, v.Grade, what, v.Best)
	}
}

// reviewers opens one engine for each game, when a record first needs it.
type reviewers struct {
	options game.EngineOptions
	limits  game.Limits
	env     Env
	data    dataDir
	// games are as the flags equip them, and networked names the one that has the network.
	games     map[string]game.Game
	networked string
	flags     knowledgeFlags
	// commands has the --engine flags by game. The one that names no game is under
	// "", and goes to the first game met: a Go engine would take Wudao moves for its own.
	commands map[string]string
	opened   map[string]review.Reviewer
	players  []*player.Player
}

func (c *reviewCommand) reviewers(env Env, data dataDir) (r *reviewers, err error) {
	r = &reviewers{
		env:      env,
		data:     data,
		flags:    c.knowledgeFlags,
		commands: map[string]string{},
		opened:   map[string]review.Reviewer{},
	}
	r.options, err = c.options()
	if err != nil {
		return nil, err
	}
	r.limits, err = (limitFlags{c.Time, c.Nodes}).limits()
	if err != nil {
		return nil, err
	}
	r.games, r.networked, err = c.equipAll()
	if err != nil {
		return nil, err
	}

	for _, flag := range c.Engine {
		name, command := cutGamePrefix(flag)
		if _, twice := r.commands[name]; twice {
			return nil, errors.New("--engine is given twice for one game; begin each with its game, as in go:CMD")
		}
		if _, err := player.Parse(command); err != nil {
			return nil, fmt.Errorf("--engine: %w", err)
		}
		r.commands[name] = command
	}
	return r, nil
}

// cutGamePrefix splits GAME:CMD. If the text does not begin with a game, it is all command.
func cutGamePrefix(text string) (gameName, command string) {
	prefix, rest, found := strings.Cut(text, ":")
	g, err := findGame(prefix)
	if !found || err != nil {
		return "", text
	}
	return g.Info().Name, rest
}

// specFor returns the engine that the flags choose for a game, if it can review.
func (r *reviewers) specFor(g game.Game) (player.Spec, error) {
	command, ok := r.commands[g.Info().Name]
	if !ok {
		command = cmp.Or(r.commands[""], player.BuiltIn)
		delete(r.commands, "")
	}
	named, err := namedEngines(r.data, g)
	if err != nil && command != player.BuiltIn {
		return player.Spec{}, err
	}
	spec, err := player.Parse(command, named...)
	if err != nil {
		return player.Spec{}, fmt.Errorf("--engine: %w", err)
	}

	if spec.SelfLimited() {
		const advice = "for a quick review give --nodes"
		return player.Spec{}, fmt.Errorf("%s makes mistakes on purpose, so it cannot review; %s", spec.Name, advice)
	}
	if spec.Command == nil {
		if err := hugepages.Check(cmp.Or(spec.MemoryMB, r.options.MemoryMB)); err != nil {
			return player.Spec{}, fmt.Errorf("the engine for %s: %w", g.Info().Title, err)
		}
	}
	return spec, nil
}

func (r *reviewers) open(g game.Game) (review.Reviewer, error) {
	name := g.Info().Name
	if reviewer, ok := r.opened[name]; ok {
		return reviewer, nil
	}
	spec, err := r.specFor(g)
	if err != nil {
		return review.Reviewer{}, err
	}

	// The network is the engine's own, or else that of --network, or else an installed one.
	g = r.games[name]
	weights := spec.Network
	if spec.Command == nil && weights == "" {
		if name == r.networked {
			weights = r.flags.Network
		} else {
			g, weights = withInstalled(r.env, r.data, g)
		}
	}

	limits := r.limits
	if !limits.Bounded() {
		limits = spec.Limits
	}
	limits = review.Effort(limits)
	effort := player.DescribeLimits(limits)

	by := spec.Name
	if weights != "" {
		by += " with " + filepath.Base(weights)
	}
	settings := fmt.Sprint(version.Current(), spec, effort, r.options) + describeFiles(r.flags.Book, weights)
	if spec.Command == nil && weights == "" {
		settings += builtInChecksum(g)
	}

	p := player.New(g, spec, r.options)
	r.players = append(r.players, p)
	r.opened[name] = review.Reviewer{Engine: p, Limits: limits, Name: by + ", " + effort, Settings: settings}
	return r.opened[name], nil
}

func (r *reviewers) close() {
	for _, p := range r.players {
		p.Close()
	}
}
