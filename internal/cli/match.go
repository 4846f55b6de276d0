package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/play/match"
	"github.com/kishi/kishi/internal/play/match/elo"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/system/job"
)

type matchCommand struct {
	Game        string       `help:"go, minishogi or wudao." placeholder:"GAME"`
	Engine      []string     `help:"An engine; give two or more. It is kishi, level1 to level10, a Go rank from 18k to 3d, a name from engines.json or a command line, after any settings of its own: 'name=old nodes=5000 option.Hash=64 ./engine'." sep:"none" placeholder:"CMD"`
	Games       *int         `help:"Games for each pairing (default: 100, or with --sprt at most 100000)." placeholder:"N"`
	Output      string       `help:"Folder for the games and the results. Repeat the command to resume in it." short:"o" required:"" type:"path" placeholder:"DIR"`
	Format      match.Format `help:"round-robin (default), gauntlet (the first against the rest) or ladder (each against the next)." placeholder:"NAME"`
	SPRT        *sprtFlag    `help:"Stop when a sequential test decides: 'elo0=0 elo1=5 alpha=0.05 beta=0.05', or just 0,5." name:"sprt" placeholder:"TEST"`
	Concurrency int          `help:"Games at a time (default: 1)." short:"j" placeholder:"N"`
	Seed        uint64       `help:"Seed for the openings and the engines." placeholder:"N"`
	Network     string       `help:"A network for every built-in engine and level; the setting network=FILE gives one its own." placeholder:"FILE"`
	MixedBuilds bool         `help:"Go on although an engine's program or network has changed since it played."`
	Log         string       `help:"Add every line to and from the engines to this file, with its time." type:"path" placeholder:"FILE"`
	JSON        bool         `help:"Print the summary as one JSON object."`
	forceFlag

	Limits   matchLimitFlags   `embed:"" group:"Limits"`
	Openings matchOpeningFlags `embed:"" group:"Openings"`

	Resign   *resignFlag `help:"Give a game to the side that both engines see winning: 'movecount=3 score=600' or 'movecount=3 winrate=0.02'." group:"Endings" placeholder:"RULE"`
	Draw     *drawFlag   `help:"Draw a game that both engines see as even: 'movenumber=30 movecount=8 score=10'." group:"Endings" placeholder:"RULE"`
	MaxMoves int         `help:"Plies after which a game is drawn, or in Go counted (default: 500, or four for each point)." group:"Endings" placeholder:"N"`
	Referee  string      `help:"Engine that settles disputes over dead stones (default: play them out)." group:"Endings" placeholder:"CMD"`

	Shard job.Shard `help:"Play only part I of N, from 1." group:"Many machines" placeholder:"I/N"`
	Merge bool      `help:"Play nothing: gather the shards of any FOLDERS in the output folder, and report on all that it holds." group:"Many machines"`
	From  []string  `help:"Folders of shards, for --merge." arg:"" optional:"" name:"folders"`
}

type matchLimitFlags struct {
	Clock *clockFlag `help:"Clock for each side: 10+0.1 (seconds and increment), 60,5 (byoyomi) or 60,30/10 (Canadian)." name:"tc" placeholder:"CLOCK"`
	limitFlags
	Depth   uint16        `help:"Depth for a move." placeholder:"N"`
	Ponder  bool          `help:"Let engines think in their opponent's time; the setting ponder=on or off decides for one."`
	Margin  time.Duration `help:"Time by which a clock may be overstepped." default:"100ms" placeholder:"T"`
	Timeout time.Duration `help:"Wait after which an engine has hung (default: 1m, or 10s beyond --time)." placeholder:"T"`
	Threads int           `help:"Threads for each built-in or USI engine (default: 1)." placeholder:"N"`
	Memory  int           `help:"Megabytes for each built-in or USI engine." placeholder:"MB"`
}

type matchOpeningFlags struct {
	Openings     string  `help:"A list of openings, one a line, or a record, folder or archive (default: generated)." placeholder:"PATH"`
	OpeningPlies *uint16 `help:"Plies to generate (default: 4), or to take from each opening." placeholder:"N"`
	Shuffle      bool    `help:"Take the openings in an order that the seed decides."`
	Position     string  `help:"Position to start from, in the game's notation." placeholder:"P"`
	Size         string  `help:"Board size (default: 9 in Go, 5 in Wudao)." placeholder:"N"`
	Rules        string  `help:"Go rules (default: chinese)." placeholder:"NAME"`
	Komi         string  `help:"Go komi (default: as usual for the rules)." placeholder:"K"`
	Handicap     string  `help:"Go's stones, or in minishogi bishop, rook, two-piece, three-piece or four-piece." placeholder:"N"`
}

const (
	defaultGames     = 100
	defaultTestGames = 100_000
	defaultPlies     = 4
)

func (c *matchCommand) Run(env Env, data dataDir) error {
	summary, err := c.run(env, data)
	switch {
	case summary == nil:
		return err
	case c.JSON:
		return cmp.Or(err, env.printJSON(summary))
	}
	_, printErr := fmt.Fprint(env.Out, summary)
	return cmp.Or(err, printErr)
}

func (c *matchCommand) run(env Env, data dataDir) (*match.Summary, error) {
	switch {
	case c.Merge:
		return match.Merge(c.Output, c.Force, c.From...)
	case len(c.From) > 0:
		return nil, fmt.Errorf("unexpected %.60q: put an engine's whole command line in quotes, or use --merge",
			c.From[0])
	case c.Game == "":
		return nil, errors.New("name the game with --game")
	}

	g, gameErr := findGame(c.Game)
	limits, limitsErr := c.Limits.limits()
	resources, resourcesErr := engineFlags{Threads: c.Limits.Threads, Memory: c.Limits.Memory}.inRange()
	if err := cmp.Or(gameErr, limitsErr, resourcesErr); err != nil {
		return nil, err
	}
	limits.Depth = int(c.Limits.Depth)
	limits.Clock = (*clock.Clock)(c.Limits.Clock)

	m := match.Match{
		Game:        g,
		Format:      c.Format,
		Games:       defaultGames,
		SPRT:        (*elo.SPRT)(c.SPRT),
		Seed:        c.Seed,
		Limits:      limits,
		Resources:   resources,
		Margin:      c.Limits.Margin,
		Timeout:     c.Limits.Timeout,
		Resign:      (*match.ResignRule)(c.Resign),
		Draw:        (*match.DrawRule)(c.Draw),
		MaxMoves:    c.MaxMoves,
		Dir:         c.Output,
		Shard:       c.Shard,
		Concurrency: c.Concurrency,
		Log:         env.Err,
		ProtocolLog: c.Log,
		MixedBuilds: c.MixedBuilds,
		Force:       c.Force,
	}
	if c.Games != nil {
		m.Games = *c.Games
	} else if c.SPRT != nil {
		m.Games = defaultTestGames
	}
	if err := c.addEngines(&m, data); err != nil {
		return nil, err
	}
	setMatchNetwork(env, data, &m)
	openings, err := c.Openings.read(env, g)
	if err != nil {
		return nil, err
	}
	m.Openings = openings
	ctx, stop := interruptible()
	defer stop()
	return m.Run(ctx)
}

func (c *matchCommand) addEngines(m *match.Match, data dataDir) error {
	named, err := namedEngines(data, m.Game)
	if err != nil {
		return err
	}
	builtIn := false
	for i, text := range c.Engine {
		spec, err := player.Parse(text, named...)
		if err != nil {
			return fmt.Errorf("engine %d: %w", i+1, err)
		}
		if spec.Command == nil {
			spec.Network = cmp.Or(spec.Network, c.Network)
			builtIn = true
		}
		if c.Limits.Ponder {
			spec.Ponder = cmp.Or(spec.Ponder, "on")
		}
		m.Engines = append(m.Engines, spec)
	}
	if c.Network != "" && !builtIn {
		return errors.New("--network is for built-in engines and levels, and the match has none")
	}
	if c.Referee != "" {
		spec, err := player.Parse(c.Referee, named...)
		if err != nil {
			return fmt.Errorf("--referee: %w", err)
		}
		m.Referee = &spec
	}
	return nil
}

// setMatchNetwork gives any installed network to the built-in engines that have none of their own,
// and tells the match which network they have.
func setMatchNetwork(env Env, data dataDir, m *match.Match) {
	needsOne := func(s player.Spec) bool { return s.Command == nil && s.Network == "" }
	refereeNeedsOne := m.Referee != nil && needsOne(*m.Referee)
	if refereeNeedsOne || slices.ContainsFunc(m.Engines, needsOne) {
		var path string
		m.Game, path = withInstalled(env, data, m.Game)
		m.Network = cmp.Or(match.Checksum(path), builtInChecksum(m.Game))
	}
}

// namedEngines returns the engines that the data folder names for a game.
func namedEngines(data dataDir, g game.Game) (specs []player.Spec, err error) {
	dir, err := data.path()
	if err != nil {
		return nil, nil // without a folder there are none
	}
	all, err := player.LoadNamed(dir, nil, games)
	for _, named := range all {
		if named.Game == g.Info().Name {
			specs = append(specs, named.Spec)
		}
	}
	return specs, err
}

func (f matchOpeningFlags) read(env Env, g game.Game) (o match.Openings, err error) {
	setup := game.Setup{
		"position": f.Position,
		"size":     f.Size,
		"rules":    f.Rules,
		"komi":     f.Komi,
		"handicap": f.Handicap,
	}
	maps.DeleteFunc(setup, func(_, value string) bool { return value == "" })

	o = match.Openings{Setup: setup, Shuffle: f.Shuffle, Plies: defaultPlies}
	book := match.Book{Game: g, Setup: o.Setup, Plies: -1, Stdin: env.In}
	if f.OpeningPlies != nil {
		o.Plies = int(*f.OpeningPlies)
		book.Plies = o.Plies
	}
	if f.Openings == "" {
		return o, nil
	}
	var skipped error
	o.List, skipped, err = book.Read(f.Openings)
	if skipped != nil {
		fmt.Fprintln(env.Err, "match:", skipped)
	}
	return o, err
}
