package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/kishi/kishi/internal/baduk/network/install"
	"github.com/kishi/kishi/internal/system/job"
)

// networkPath returns a path, or else the path of the installed network.
func networkPath(path string, data dataDir) (string, error) {
	if path != "" {
		return path, nil
	}
	dir, err := data.path()
	return install.Search.Path(dir), err
}

const weakerNotice = `This network is weaker than the built-in one, which it replaces until "kishi go network remove".`

type networkDownloadCommand struct {
	Output string `short:"o" help:"Where to save it (default: in the data folder, where it replaces the built-in network)." placeholder:"FILE"`
	mirrorFlag
	forceFlag
}

func (c *networkDownloadCommand) Run(env Env, data dataDir) error {
	path, err := networkPath(c.Output, data)
	if err != nil {
		return err
	}
	source := c.source()
	if c.Output == "" {
		fmt.Fprintln(env.Err, weakerNotice)
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file; give -o the name of one", path)
	case info.Size() == int64(source.Size) && fileMatches(path, source):
		fmt.Fprintln(env.Err, "The network is there already.")
		_, err = fmt.Fprintln(env.Out, path)
		return err
	}
	out := c.outputs(env)
	if err := out.Check(path); err != nil {
		return err
	}

	fmt.Fprintf(env.Err, "Downloading %.1f MB from %s\n", float64(source.Size)/1e6, source.URL)
	progress := job.NewProgress(env.Err, "network", "bytes", 0, source.Size)
	file, err := source.Fetch(context.Background(), func(n int) { progress.Add(n, "") })
	progress.Close()
	if err != nil {
		return err
	}
	if err := out.WriteFile(path, file); err != nil {
		return err
	}
	_, err = fmt.Fprintln(env.Out, path)
	return err
}

func fileMatches(path string, source install.Source) bool {
	data, err := os.ReadFile(path)
	return err == nil && source.Matches(data)
}

type networkInstallCommand struct {
	File string `arg:"" help:"A network in KataGo's format, as .bin.gz or .txt.gz. One that imitates people is kept beside the one that searches."`
}

func (c *networkInstallCommand) Run(env Env, data dataDir) error {
	dir, err := data.path()
	if err != nil {
		return err
	}
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	n, err := install.Keep(dir, file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	warnOfWeaker(env, n)
	_, err = fmt.Fprintln(env.Out, install.RoleOf(n).Path(dir))
	return err
}

type networkRemoveCommand struct {
	Human bool `help:"Delete the human-imitation network instead."`
}

func (c *networkRemoveCommand) Run(env Env, data dataDir) error {
	dir, err := data.path()
	if err != nil {
		return err
	}
	role, notice := install.Search, "Go uses the built-in network."
	if c.Human {
		role, notice = install.Human, "Go has no human-imitation network."
	}
	if err := role.Discard(dir); err != nil {
		return err
	}
	_, err = fmt.Fprintln(env.Out, notice)
	return err
}

type networkInfoCommand struct {
	File string `arg:"" optional:"" help:"A network (default: the installed one, or else the built-in one)."`
	JSON bool   `help:"Print one JSON object."`
}

func (c *networkInfoCommand) Run(env Env, data dataDir) error {
	n, err := networkFlag{c.File}.goNetwork(env, data)
	if err != nil {
		return err
	}
	info := n.Info()
	if c.JSON {
		return env.printJSON(info)
	}
	if info.Human {
		info.Name += ", which imitates people"
	}
	_, err = fmt.Fprintf(env.Out, "%s: model version %d, %d blocks of %d channels, %d weights; it runs with %s\n",
		info.Name, info.Version, info.Blocks, info.Channels, info.Weights, info.Kernels)
	return err
}
