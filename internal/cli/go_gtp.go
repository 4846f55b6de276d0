package cli

import (
	"cmp"
	"errors"

	"github.com/kishi/kishi/internal/baduk/engine/flatmc"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/gtp"
)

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
	plain := c.Search == "plain"
	strayThreshold := c.Threshold > 0 && c.Region == influence.None
	if c.Threshold < 0 || strayThreshold {
		return errors.New("--threshold must be at least 1, and needs --region")
	}
	strayPerCandidate := c.PerCandidate > 0 && !plain
	if c.PerCandidate < 0 || strayPerCandidate {
		return errors.New("--per-candidate must be at least 1, and needs --search plain")
	}

	custom, err := c.goGame()
	if err != nil {
		return err
	}
	switch c.BookUse {
	case "frequent":
		custom.BookUse = gogame.BookByFrequency
	case "influence":
		custom.BookUse = gogame.BookByInfluence
	case "off":
		custom.BookUse = gogame.BookOff
	}
	custom.Filter = influence.Filter{Method: c.Region, Threshold: c.Threshold}
	if plain {
		custom.PlainPlayouts = cmp.Or(c.PerCandidate, flatmc.PaperPlayouts)
	}
	g, err := c.withNetwork(env, data, custom)
	if err != nil {
		return err
	}

	return c.serve(env, gtp.Config{
		Game:    g,
		Setup:   game.Setup{"rules": c.Rules},
		Name:    c.Name,
		Lenient: c.Lenient,
		Ponder:  c.Ponder,
	})
}
