package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/install"
	"github.com/kishi/kishi/internal/disk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/job"
)

// networkFlag belongs to every command that runs a built-in engine.
type networkFlag struct {
	Network string `help:"A network for the built-in engine: in Go one of KataGo's, as .bin.gz or .txt.gz." placeholder:"FILE"`
}

// withNetwork returns a game with the flag's network, if there is one.
func (f networkFlag) withNetwork(g game.Game) (game.Game, error) {
	if f.Network == "" {
		return g, nil
	}
	weighted, ok := g.(game.Weighted)
	if !ok {
		return nil, fmt.Errorf("%s takes no --network", g.Info().Title)
	}
	return weighted.WithWeights(f.Network)
}

// knowledgeFlags replace what a built-in engine has learned.
type knowledgeFlags struct {
	goKnowledgeFlags
	networkFlag
}

// equip returns a game with the flags' network and, if it is Go, their book.
func (f knowledgeFlags) equip(g game.Game) (game.Game, error) {
	custom, err := f.goGame()
	if err != nil {
		return nil, err
	}
	if g == game.Game(gogame.Game{}) {
		g = custom
	}
	return f.withNetwork(g)
}

// equipAll returns the games by name, with the flags' book in Go, and their network in
// the first game that can read it, whose name it returns too.
func (f knowledgeFlags) equipAll() (all map[string]game.Game, owner string, err error) {
	withBook, err := f.games()
	if err != nil {
		return nil, "", err
	}
	all = map[string]game.Game{}
	var refusal error
	for _, g := range withBook {
		if f.Network != "" && owner == "" {
			if equipped, err := f.withNetwork(g); err == nil {
				g, owner = equipped, g.Info().Name
			} else {
				refusal = cmp.Or(refusal, err)
			}
		}
		all[g.Info().Name] = g
	}
	if owner == "" {
		err = refusal
	}
	return all, owner, err
}

// describe tells the flags' files from others, and from themselves once changed.
func (f knowledgeFlags) describe() (text string) {
	for _, path := range []string{f.Book, f.Predictor, f.Network} {
		if info, err := os.Stat(path); err == nil {
			text += fmt.Sprint(" ", info.Name(), info.Size(), info.ModTime().Unix())
		}
	}
	return text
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

// networkPath returns a path, or else that of the app's network.
func networkPath(path string, data dataDir) (string, error) {
	if path != "" {
		return path, nil
	}
	dir, err := data.path()
	return install.Path(dir), err
}

type networkDownloadCommand struct {
	Output string `short:"o" help:"Where to save it (default: in the data folder, where the app finds it)." placeholder:"FILE"`
	Force  bool   `help:"Replace another file that is there."`
	mirrorFlag
}

func (c *networkDownloadCommand) Run(env Env, data dataDir) error {
	path, err := networkPath(c.Output, data)
	if err != nil {
		return err
	}
	source := c.source()
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file; give -o the name of one", path)
	case info.Size() == int64(source.Size) && holds(path, source):
		fmt.Fprintln(env.Err, "The network is there already.")
		_, err = fmt.Fprintln(env.Out, path)
		return err
	case !c.Force:
		return fmt.Errorf("%s holds another file; name another place with -o, or replace it with --force", path)
	}

	fmt.Fprintf(env.Err, "Downloading %.1f MB from %s\n", float64(source.Size)/1e6, source.URL)
	progress := job.NewProgress(env.Err, "network", "bytes", 0, source.Size)
	file, err := source.Fetch(context.Background(), func(n int) { progress.Add(n, "") })
	if progress.Close(); err == nil {
		err = disk.WriteFile(path, file)
	}
	if err == nil {
		_, err = fmt.Fprintln(env.Out, path)
	}
	return err
}

func holds(path string, source install.Source) bool {
	data, err := os.ReadFile(path)
	return err == nil && source.Matches(data)
}

type networkInfoCommand struct {
	File string `arg:"" optional:"" help:"A network (default: the app's)."`
	JSON bool   `help:"Print one JSON object."`
}

func (c *networkInfoCommand) Run(env Env, data dataDir) error {
	path, err := networkPath(c.File, data)
	if err != nil {
		return err
	}
	n, err := network.Load(path)
	if c.File == "" && errors.Is(err, fs.ErrNotExist) {
		return errors.New(`the app has no network; name a file, or run "kishi go network download"`)
	} else if err != nil {
		return err
	}
	info := n.Info()
	if c.JSON {
		return env.printJSON(info)
	}
	_, err = fmt.Fprintf(env.Out, "%s: model version %d, %d blocks of %d channels, %d weights; it runs with %s\n",
		info.Name, info.Version, info.Blocks, info.Channels, info.Weights, info.Kernels)
	return err
}
