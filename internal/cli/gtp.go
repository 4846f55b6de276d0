package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/baduk/engine/flatmc"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/system/version"
)

type gtpCommand struct {
	limitFlags
	engineFlags
	forceFlag
}

func (c *gtpCommand) Run(env Env, command *kong.Context) error {
	g, err := parentGame(command)
	if err != nil {
		return err
	}
	return c.serve(env, gtp.Config{Game: g})
}

type goGTPCommand struct {
	gtpCommand
	Name    string `help:"The answer to the command name. Lizzie shows scores and ownership if it begins with KataGo." default:"Kishi" placeholder:"TEXT"`
	Ponder  bool   `help:"Think on after a move, until the next command."`
	Lenient bool   `help:"Let play carry out a move that breaks a rule, as some records do."`
	Rules   string `help:"chinese, japanese, korean, aga, new-zealand, tromp-taylor or ing (default: chinese)." placeholder:"NAME"`
	knowledgeFlags
	BookUse      string           `help:"How to use the pattern book: prior, in the search; frequent or influence, to play its reply at once as the paper does; or off." enum:"prior,frequent,influence,off" default:"prior" placeholder:"USE" group:"The papers' methods"`
	Search       string           `help:"tree, or plain for the potential paper's Monte Carlo." enum:"tree,plain" default:"tree" placeholder:"KIND" group:"The papers' methods"`
	PerCandidate int              `help:"Playouts for each candidate in a plain search (default: 100)." placeholder:"N" group:"The papers' methods"`
	Region       influence.Method `help:"Search only the half of the moves that a method keeps: 1 to 5, 4-3 or random." placeholder:"METHOD" group:"The papers' methods"`
	Threshold    int              `help:"Keep to the region until fewer moves than this are left (default: three quarters of the board)." placeholder:"N" group:"The papers' methods"`
}

func (c *goGTPCommand) Run(env Env, data dataDir) error {
	switch {
	case c.Threshold < 0 || c.Threshold > 0 && c.Region == influence.None:
		return errors.New("--threshold must be at least 1, and needs --region")
	case c.PerCandidate < 0 || c.PerCandidate > 0 && c.Search != "plain":
		return errors.New("--per-candidate must be at least 1, and needs --search plain")
	}
	g, err := c.goGame()
	if err != nil {
		return err
	}
	g.BookUse = map[string]gogame.BookUse{"frequent": gogame.BookByFrequency, "influence": gogame.BookByInfluence, "off": gogame.BookOff}[c.BookUse]
	g.Filter = influence.Filter{Method: c.Region, Threshold: c.Threshold}
	if c.Search == "plain" {
		g.PlainPlayouts = cmp.Or(c.PerCandidate, flatmc.PaperPlayouts)
	}
	equipped, err := c.withNetwork(env, data, g)
	if err != nil {
		return err
	}
	return c.serve(env, gtp.Config{Game: equipped, Setup: game.Setup{"rules": c.Rules}, Name: c.Name, Lenient: c.Lenient, Ponder: c.Ponder})
}

func (c *gtpCommand) serve(env Env, config gtp.Config) error {
	options, optionsErr := c.options()
	limits, limitsErr := c.limits()
	if err := cmp.Or(optionsErr, limitsErr); err != nil {
		return err
	}
	config.Engine, config.Limits, config.Version, config.Log = config.Game.NewEngine(options), limits, version.Current(), env.Err
	config.Files = c.outputs(env)
	return gtp.Serve(context.Background(), config, env.In, env.Out)
}
