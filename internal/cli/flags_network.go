package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/install"
	"github.com/kishi/kishi/internal/game"
)

// networkFlag belongs to every command that runs a built-in engine.
type networkFlag struct {
	Network string `help:"A network in place of the installed or the built-in one: in Go one in KataGo's format, as .bin.gz or .txt.gz." placeholder:"FILE"`
}

// withNetwork returns a game with the flag's network, or else with any installed one.
func (f networkFlag) withNetwork(env Env, data dataDir, g game.Game) (game.Game, error) {
	if f.Network == "" {
		g, _ = withInstalled(env, data, g)
		return g, nil
	}
	return g.WithNetwork(f.Network)
}

// goNetwork returns the Go network that is to be used.
func (f networkFlag) goNetwork(env Env, data dataDir) (*network.Network, error) {
	if f.Network != "" {
		return network.Load(f.Network)
	}
	if n, _ := installed(env, data); n != nil {
		return n, nil
	}
	return network.BuiltIn(), nil
}

// withInstalled returns Go with the data folder's network, and the path of that. It
// returns any other game, and Go if no network is installed, as it is.
func withInstalled(env Env, data dataDir, g game.Game) (_ game.Game, path string) {
	custom, ok := g.(gogame.Custom)
	if !ok && g != game.Game(gogame.Game{}) {
		return g, ""
	}
	n, path := installed(env, data)
	if n == nil {
		return g, ""
	}
	custom.Network = network.NewSlot(n)
	return custom, path
}

// installed returns the data folder's network, or nil if it has none that can be used.
func installed(env Env, data dataDir) (n *network.Network, path string) {
	dir, err := data.path()
	if err != nil {
		return nil, "" // without a folder there is none
	}
	n, err = install.Kept(dir)
	warnOfInstalled(env, n, err)
	return n, install.Path(dir)
}

// warnOfInstalled says if the data folder's network is damaged, or is weaker than the built-in one.
func warnOfInstalled(env Env, n *network.Network, err error) {
	switch {
	case err != nil:
		const advice = `Go uses the built-in network, and "kishi go network remove" deletes that file`
		fmt.Fprintln(env.Err, printable(fmt.Sprintf("kishi: %v; %s", err, advice)))
	case n != nil && install.Weaker(n):
		const advice = `"kishi go network remove" goes back to that`
		fmt.Fprintln(env.Err, "kishi: the installed Go network, g170-b6c96, is weaker than the built-in one;", advice)
	}
}

// knowledgeFlags replace what a built-in engine has learned.
type knowledgeFlags struct {
	bookFlag
	networkFlag
}

// configure returns a game with its network and, if it is Go, the flags' book.
func (f knowledgeFlags) configure(env Env, data dataDir, g game.Game) (game.Game, error) {
	custom, err := f.goGame()
	if err != nil {
		return nil, err
	}
	if g == game.Game(gogame.Game{}) {
		g = custom
	}
	return f.withNetwork(env, data, g)
}

// equipAll returns the games by name, with the flags' book in Go, and their network in
// the first game that can read it, whose name it returns too.
func (f knowledgeFlags) equipAll() (all map[string]game.Game, owner string, err error) {
	withBook, err := f.games()
	if err != nil {
		return nil, "", err
	}
	all = map[string]game.Game{}
	var firstErr error
	for _, g := range withBook {
		if f.Network != "" && owner == "" {
			if equipped, err := g.WithNetwork(f.Network); err == nil {
				g = equipped
				owner = g.Info().Name
			} else {
				firstErr = cmp.Or(firstErr, err)
			}
		}
		all[g.Info().Name] = g
	}
	if owner == "" {
		err = firstErr
	}
	return all, owner, err
}

// describeFiles returns a fingerprint of some files: their names, sizes and times.
func describeFiles(paths ...string) (text string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			text += fmt.Sprint(" ", info.Name(), info.Size(), info.ModTime().Unix())
		}
	}
	return text
}

// builtInChecksum tells Go's built-in network from another release's. Other games have "".
func builtInChecksum(g game.Game) string {
	if g.Info().Name != (gogame.Game{}).Info().Name {
		return ""
	}
	return network.BuiltInChecksum()
}

// mirrorFlag belongs to the commands that can download the network.
type mirrorFlag struct {
	Mirror string `help:"Another address of the small network, for where GitHub is out of reach. The file must be the same." placeholder:"URL"`
}

func (f mirrorFlag) source() install.Source {
	source := install.Small
	source.URL = cmp.Or(f.Mirror, source.URL)
	return source
}
