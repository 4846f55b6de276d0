package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/katarules"
	"github.com/kishi/kishi/internal/protocol/analysis"
	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/protocol/kataconfig"
	"github.com/kishi/kishi/internal/system/version"
)

// kataGoGTPCommand is Go's GTP engine with KataGo's command line and configuration.
type kataGoGTPCommand struct {
	configFlags
	modelFlags
	OverrideVersion string `help:"The answer to the command version." placeholder:"TEXT"`
	engineFlags
	forceFlag
}

// kataGoName is the answer to name. Lizzie shows scores and ownership only if that begins with KataGo.
const kataGoName = "KataGo-compatible Kishi"

func (c *kataGoGTPCommand) Run(env Env, data dataDir) error {
	options, optionsErr := c.options()
	file, fileErr := c.config()
	if err := cmp.Or(optionsErr, fileErr); err != nil {
		return err
	}
	config := gtp.Config{
		Name:        kataGoName,
		FullVersion: cmp.Or(c.OverrideVersion, fmt.Sprintf("%s (Kishi %s)", analysis.KataGoVersion, version.Current())),
		Lenient:     true,
		Log:         env.Err,
		Files:       c.outputs(env),
	}
	threads, err := readGTPConfig(file.Values(), &config)
	if err != nil {
		return err
	}
	options.Threads = threadsFor(c.Threads, threads)

	config.Game, _, err = c.goGame(env, data)
	if err != nil {
		return err
	}
	config.Engine = config.Game.NewEngine(options)
	fmt.Fprintln(env.Err, "GTP ready, beginning main protocol loop") // front ends wait for these words
	return gtp.Serve(context.Background(), config, env.In, env.Out)
}

// readGTPConfig takes what KataGo's configuration says of a game, and returns the threads that it asks for.
func readGTPConfig(v *kataconfig.Values, config *gtp.Config) (threads int, err error) {
	v.SearchThreads(&threads)
	v.Limits(&config.Limits.Nodes, &config.Limits.Time)
	v.Bool("ponderingEnabled", &config.Ponder)

	mayResign := true
	v.Bool("allowResignation", &mayResign)
	config.NeverResign = !mayResign

	side := game.Nobody
	v.Side("reportAnalysisWinratesAs", &side)
	if side != game.Nobody {
		config.ReportFor = &side
	}

	rules, err := readRules(v)
	config.Setup = game.Setup{"rules": rules.String()}
	return threads, cmp.Or(v.Err(), err)
}

// ruleSettings pairs the settings that each give one rule with the names that kata-set-rule has for them.
var ruleSettings = [][2]string{
	{"koRule", "ko"},
	{"scoringRule", "scoring"},
	{"taxRule", "tax"},
	{"multiStoneSuicideLegal", "suicide"},
	{"hasButton", "hasButton"},
	{"whiteHandicapBonus", "whiteHandicapBonus"},
	{"friendlyPassOk", "friendlyPassOk"},
}

func readRules(v *kataconfig.Values) (katarules.Rules, error) {
	name := "chinese"
	v.Text("rules", &name)
	rules, err := katarules.Parse(name)
	for _, setting := range ruleSettings {
		var value string
		if err == nil && v.Text(setting[0], &value) {
			rules, err = rules.With(setting[1], value)
		}
	}
	return rules, err
}
