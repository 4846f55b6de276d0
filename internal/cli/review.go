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
	"github.com/kishi/kishi/internal/play/level"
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

	summary := struct {
		Games   int             `json:"games"`
		Failed  int             `json:"failed"`
		Reviews []review.Result `json:"reviews"`
		Errors  []string        `json:"errors"`
	}{Reviews: []review.Result{}, Errors: []string{}}
	err = review.Batch{
		Reader: c.reader(), Stdin: env.In, Dir: c.Output, Reviewer: reviewers.open, Progress: env.Err,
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
			summary.Failed, summary.Errors = summary.Failed+1, append(summary.Errors, err.Error())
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
		fmt.Fprintf(env.Out, "  move %d, %s %s: %s, %s; better was %s\n", v.Number, sides[v.Side], v.Move, v.Grade, what, v.Best)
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
	r = &reviewers{env: env, data: data, commands: map[string]string{}, opened: map[string]review.Reviewer{}}
	r.options, err = c.options()
	if err != nil {
		return nil, err
	}
	r.limits, err = (limitFlags{c.Time, c.Nodes}).limits()
	if err != nil {
		return nil, err
	}
	r.flags = c.knowledgeFlags
	r.games, r.networked, err = c.equipAll()
	if err != nil {
		return nil, err
	}
	for _, command := range c.Engine {
		name := ""
		if prefix, rest, found := strings.Cut(command, ":"); found {
			if g, err := findGame(prefix); err == nil {
				name, command = g.Info().Name, rest
			}
		}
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

func (r *reviewers) open(g game.Game) (review.Reviewer, error) {
	name := g.Info().Name
	if reviewer, ok := r.opened[name]; ok {
		return reviewer, nil
	}
	command, ok := r.commands[name]
	if !ok {
		command = cmp.Or(r.commands[""], player.BuiltIn)
		delete(r.commands, "")
	}
	named, err := namedEngines(r.data, g)
	if err != nil && command != player.BuiltIn {
		return review.Reviewer{}, err
	}
	spec, err := player.Parse(command, named...)
	if err != nil {
		return review.Reviewer{}, fmt.Errorf("--engine: %w", err)
	}
	if spec.Level > 0 && spec.Level < level.Top {
		return review.Reviewer{}, fmt.Errorf("%s makes mistakes on purpose, so it cannot review; for a quick review give --nodes", spec.Name)
	}
	if err := hugepages.Check(cmp.Or(spec.MemoryMB, r.options.MemoryMB)); err != nil && spec.Command == nil {
		return review.Reviewer{}, fmt.Errorf("the engine for %s: %w", g.Info().Title, err)
	}
	g, by, weights := r.games[name], spec.Name, spec.Network
	switch {
	case spec.Command != nil || weights != "":
	case name == r.networked:
		weights = r.flags.Network
	default:
		g, weights = withInstalled(r.env, r.data, g)
	}
	if weights != "" {
		by += " with " + filepath.Base(weights)
	}
	limits := r.limits
	if !limits.Bounded() {
		limits = spec.Limits
	}
	limits = review.Effort(limits)
	p, effort := player.New(g, spec, r.options), player.DescribeLimits(limits)
	settings := fmt.Sprint(version.Current(), spec, effort, r.options) + describeFiles(r.flags.Book, weights)
	if spec.Command == nil && weights == "" {
		settings += builtInChecksum(g)
	}
	r.players = append(r.players, p)
	r.opened[name] = review.Reviewer{Engine: p, Limits: limits, Name: by + ", " + effort, Settings: settings}
	return r.opened[name], nil
}

func (r *reviewers) close() {
	for _, p := range r.players {
		p.Close()
	}
}
