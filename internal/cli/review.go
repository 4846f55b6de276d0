package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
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
	Player []string       `sep:"none" help:"Review only this player's games, and sum up their moves. Repeat it for their other names." placeholder:"NAME"`
	Engine []string       `sep:"none" help:"Outside engine to review with, by its command or its name. Begin with GAME: to say for which game." placeholder:"CMD"`
	Time   *time.Duration `help:"Time for a position (default: 300ms if nothing else limits it)." placeholder:"T"`
	Nodes  uint64         `aliases:"playouts,visits" help:"Nodes for a position. In Go they are also called --playouts or --visits." placeholder:"N"`
	recordFlags
	engineFlags
	knowledgeFlags
	JSON bool `help:"Print one JSON object."`
}

// reviewOutput is what --json prints.
type reviewOutput struct {
	Games   int             `json:"games"`
	Failed  int             `json:"failed"`
	Reviews []review.Result `json:"reviews"`
	Errors  []string        `json:"errors"`
	// Skipped counts the games that --player left out.
	Skipped int `json:"skipped"`
	// Summaries has one for each of Go, minishogi and Wudao that was met.
	Summaries []*review.Summary `json:"summaries"`
}

func (o *reviewOutput) sumUp(r review.Result) {
	o.Games++
	i := slices.IndexFunc(o.Summaries, func(s *review.Summary) bool { return s.Game == r.Game })
	if i < 0 {
		i = len(o.Summaries)
		o.Summaries = append(o.Summaries, review.NewSummary(r.Game))
	}
	o.Summaries[i].Add(r)
}

func (c *reviewCommand) Run(env Env, data dataDir) error {
	players, err := newPlayerFilter(c.Player)
	if err != nil {
		return err
	}
	reviewers, err := c.reviewers(env, data)
	if err != nil {
		return err
	}
	defer reviewers.close()
	ctx, stop := interruptible()
	defer stop()

	output := reviewOutput{Reviews: []review.Result{}, Errors: []string{}, Summaries: []*review.Summary{}}
	err = review.Batch{
		Reader:   c.reader(),
		Stdin:    env.In,
		Dir:      c.Output,
		Reviewer: reviewers.open,
		Player:   players.pick,
		Progress: env.Err,
		Done: func(r review.Result) {
			env.warn(r.Input, r.Warnings...)
			output.sumUp(r)
			if c.JSON {
				output.Reviews = append(output.Reviews, r)
			} else {
				printReview(env.Out, r)
			}
		},
		Failed: func(err error) {
			output.Failed++
			output.Errors = append(output.Errors, err.Error())
			fmt.Fprintln(env.Err, printable("kishi: "+err.Error()))
		},
	}.Run(ctx, c.Paths...)
	if err != nil {
		return err
	}

	output.Skipped = players.skipped
	if output.Games+output.Failed+output.Skipped == 0 {
		return noRecords(c.Paths...)
	}
	if err := players.checkNames(); err != nil {
		if output.Games == 0 && output.Skipped > 0 {
			return err
		}
		env.warn("--player", err.Error())
	}
	err = c.print(env, output)
	if err == nil && output.Failed > 0 {
		err = fmt.Errorf("%d of %d records could not be reviewed", output.Failed, output.Games+output.Failed)
	}
	return err
}

// print ends the output. One game's text is its own summary, unless a player was asked about.
func (c *reviewCommand) print(env Env, output reviewOutput) error {
	if c.JSON {
		return env.printJSON(output)
	}
	if output.Games > 1 || len(c.Player) > 0 {
		for _, s := range output.Summaries {
			printSummary(env.Out, s, c.Player)
		}
	}
	if output.Skipped > 0 {
		fmt.Fprintf(env.Out, "\nLeft out: %s of other players\n", countGames(output.Skipped))
	}
	return nil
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
