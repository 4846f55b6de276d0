package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/kataconfig"
)

// configFlags are how front ends configure KataGo.
type configFlags struct {
	Config         []string `help:"A configuration file of KataGo's." sep:"none" placeholder:"FILE"`
	OverrideConfig []string `help:"Settings that replace the file's, as in maxVisits=100,maxTime=2." sep:"none" placeholder:"SETTINGS"`
}

func (f configFlags) config() (kataconfig.Config, error) {
	return kataconfig.Load(f.Config, f.OverrideConfig)
}

// modelFlags are how they name its networks.
type modelFlags struct {
	Model      string `help:"KataGo's name for --network." placeholder:"FILE"`
	HumanModel string `help:"A human-imitation network in place of any installed one." placeholder:"FILE"`
	networkFlag
}

// goGame returns Go with the flags' networks, and with the installed ones that they do not replace. It
// also returns the path of each that a flag gave.
func (f modelFlags) goGame(env Env, data dataDir) (gogame.Custom, map[*network.Network]string, error) {
	custom := gogame.Custom{Network: new(network.Slot)}
	paths := map[*network.Network]string{}
	for _, path := range []string{cmp.Or(f.Network, f.Model), f.HumanModel} {
		if path == "" {
			continue
		}
		n, err := network.Load(path)
		if err != nil {
			return custom, nil, err
		}
		if path == f.HumanModel && !n.IsHuman() {
			return custom, nil, fmt.Errorf("%s is not a human-imitation network", path)
		}
		custom.Network.Put(n)
		paths[n] = path
	}
	addInstalled(env, data, custom.Network)
	return custom, paths, nil
}

// threadsFor returns the threads that --threads asks for, or else as many as a configuration
// does, if there are the cores. One written for a GPU asks for many more.
func threadsFor(flag, configured int) int {
	cores := min(runtime.GOMAXPROCS(0), game.MaxThreads)
	return cmp.Or(flag, min(cmp.Or(configured, cores), cores))
}

// kataGoFlags are those that front ends write as KataGo takes them, with one hyphen.
var kataGoFlags = []string{
	"-model", "-human-model", "-config", "-override-config", "-override-version",
	"-analysis-threads", "-quit-without-waiting",
}

// withKataGoFlags gives each of KataGo's flags a second hyphen, on a line for one of its commands.
func withKataGoFlags(args []string) []string {
	if !slices.Contains(args, "analysis") && !slices.Contains(args, "gtp") {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if name, _, _ := strings.Cut(arg, "="); slices.Contains(kataGoFlags, name) {
			args[i] = "-" + arg
		}
	}
	return args
}
