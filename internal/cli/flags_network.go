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

// withNetwork returns a game with the flag's network, and with any installed ones that it does not replace.
func (f networkFlag) withNetwork(env Env, data dataDir, g game.Game) (_ game.Game, err error) {
	if f.Network != "" {
		g, err = g.WithNetwork(f.Network)
		if err != nil {
			return nil, err
		}
	}
	g, _ = withInstalled(env, data, g)
	return g, nil
}

// goNetwork returns the Go network that is to be used.
func (f networkFlag) goNetwork(env Env, data dataDir) (*network.Network, error) {
	if f.Network != "" {
		return network.Load(f.Network)
	}
	var slot network.Slot
	addInstalled(env, data, &slot)
	return slot.Network(), nil
}

// withInstalled returns Go with the data folder's networks for the roles that it has none in, and the path of
// any that it then searches with. It returns any other game, and Go if no network is installed, as it is.
func withInstalled(env Env, data dataDir, g game.Game) (_ game.Game, path string) {
	custom, ok := g.(gogame.Custom)
	if !ok && g != game.Game(gogame.Game{}) {
		return g, ""
	}
	custom.Network = cmp.Or(custom.Network, new(network.Slot))
	path = addInstalled(env, data, custom.Network)
	if custom.Network.Other() == nil && !custom.Network.HasHuman() {
		return g, ""
	}
	return custom, path
}

// addInstalled completes a slot from the data folder, and returns the path of any network for search that it got.
func addInstalled(env Env, data dataDir, slot *network.Slot) (path string) {
	dir, err := data.path()
	if err != nil {
		return "" // without a folder there is none
	}
	given := slot.Other()
	install.Complete(slot, dir, func(role install.Role, err error) { warnOfDamaged(env, role, err) })
	if slot.Other() == given {
		return ""
	}
	warnOfWeaker(env, slot.Other())
	return install.Search.Path(dir)
}

func warnOfDamaged(env Env, role install.Role, err error) {
	advice := `Go uses the built-in network, and "kishi go network remove" deletes that file`
	if role == install.Human {
		advice = `Go does without it, and "kishi go network remove --human" deletes that file`
	}
	fmt.Fprintln(env.Err, printable(fmt.Sprintf("kishi: %v; %s", err, advice)))
}

func warnOfWeaker(env Env, installed *network.Network) {
	if install.Weaker(installed) {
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
