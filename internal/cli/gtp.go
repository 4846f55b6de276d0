package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/baduk/flat"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/influence"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/gtp"
)

type gtpCommand struct {
	limitFlags
	engineFlags
	Name    string `help:"The answer to the command name. Lizzie shows scores and ownership if it begins with KataGo." default:"Kishi" placeholder:"TEXT"`
	Ponder  bool   `help:"Think on after a move, until the next command."`
	Lenient bool   `help:"Let play carry out a move that breaks a rule, as some records do."`
}

func (c *gtpCommand) Run(env Env, command *kong.Context) error {
	g, err := parentGame(command)
	if err != nil {
		return err
	}
	return c.serve(env, g, nil)
}

type goGTPCommand struct {
	gtpCommand
	Playouts uint64 `help:"Playouts for a move; the same as --nodes." placeholder:"N"`
	Rules    string `help:"chinese (default), japanese, aga, new-zealand, tromp-taylor or ing." placeholder:"NAME"`
	knowledgeFlags
	BookUse      string           `help:"How to use the book: as a prior in the search; first, as in the paper, by the most frequent reply or the most influence; or not (${enum})." enum:"prior,frequent,influence,off" default:"prior" placeholder:"USE"`
	Search       string           `help:"The tree search, or the potential paper's plain Monte Carlo (${enum})." enum:"tree,plain" default:"tree" placeholder:"KIND"`
	PerCandidate int              `help:"Playouts for each candidate in a plain search (default: 100)." placeholder:"N"`
	Region       influence.Method `help:"Search only the half of the moves that a method keeps: 1 to 5, 4-3 or random." placeholder:"METHOD"`
	Threshold    int              `help:"Keep to the region until fewer moves than this are left (default: three quarters of the board)." placeholder:"N"`
}

func (c *goGTPCommand) Run(env Env) error {
	switch {
	case c.Threshold < 0 || c.Threshold > 0 && c.Region == influence.None:
		return errors.New("--threshold must be at least 1, and needs --region")
	case c.PerCandidate < 0 || c.PerCandidate > 0 && c.Search != "plain":
		return errors.New("--per-candidate must be at least 1, and needs --search plain")
	case c.Network != "" && (c.Search == "plain" || c.Region != influence.None):
		return errors.New("--search plain and --region are for playouts, and do not go with --network")
	}
	g, err := c.goGame()
	if err != nil {
		return err
	}
	g.BookUse = map[string]gogame.BookUse{"frequent": gogame.BookByFrequency, "influence": gogame.BookByInfluence, "off": gogame.BookOff}[c.BookUse]
	g.Filter = influence.Filter{Method: c.Region, Threshold: c.Threshold}
	if c.Search == "plain" {
		g.PlainPlayouts = cmp.Or(c.PerCandidate, flat.PaperPlayouts)
	}
	c.Nodes = cmp.Or(c.Playouts, c.Nodes)
	equipped, err := c.withNetwork(g)
	if err != nil {
		return err
	}
	return c.serve(env, equipped, game.Setup{"rules": c.Rules})
}

func (c *gtpCommand) serve(env Env, g game.Game, setup game.Setup) error {
	options, optionsErr := c.options()
	limits, limitsErr := c.limits()
	if err := cmp.Or(optionsErr, limitsErr); err != nil {
		return err
	}
	config := gtp.Config{Game: g, Engine: g.NewEngine(options), Setup: setup, Limits: limits, Name: c.Name, Version: version(), Lenient: c.Lenient, Ponder: c.Ponder, Log: env.Err}
	return gtp.Serve(context.Background(), config, env.In, env.Out)
}
