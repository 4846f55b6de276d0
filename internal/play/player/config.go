package player

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/charset"
	"github.com/kishi/kishi/internal/system/disk"
)

// Named is an engine that the user has given a name, for one game.
type Named struct {
	Game string
	Spec
}

const (
	// ConfigName is the file of named engines in the data folder.
	ConfigName    = "engines.json"
	configVersion = 1
	maxConfig     = 1 << 20 // bytes
)

type config struct {
	Version int `json:"version"`
	Engines []struct {
		Name    string         `json:"name"`
		Game    string         `json:"game"`
		Command string         `json:"command"`
		Dir     string         `json:"dir"`
		Options map[string]any `json:"options"`
	} `json:"engines"`
}

// LoadNamed reads the engines of the data folder's file, if there is one, and
// then the engines of flags such as "go:GNU Go=gnugo --mode gtp". A flag replaces the
// file's engine of the same game and name. No program is started.
func LoadNamed(dataDir string, flags []string, games []game.Game) ([]Named, error) {
	path := filepath.Join(dataDir, ConfigName)
	all, err := readConfig(path, games)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, flag := range flags {
		gameName, rest, _ := strings.Cut(flag, ":")
		name, command, ok := strings.Cut(rest, "=")
		if !ok {
			const example = "go:GNU Go=gnugo --mode gtp"
			return nil, fmt.Errorf("the engine %.60q is not of the form GAME:NAME=COMMAND, as in %q", flag, example)
		}
		n, err := newNamed(gameName, name, command, games)
		if err != nil {
			return nil, fmt.Errorf("the engine %.60q: %w", flag, err)
		}
		all = append(slices.DeleteFunc(all, n.same), n)
	}
	return all, nil
}

func (n Named) same(other Named) bool { return n.Game == other.Game && n.Name == other.Name }

func newNamed(gameName, name, command string, games []game.Game) (n Named, err error) {
	var names []string
	for _, g := range games {
		names = append(names, g.Info().Name)
	}
	n.Game = strings.ToLower(strings.TrimSpace(gameName))
	if !slices.Contains(names, n.Game) {
		return n, fmt.Errorf("there is no game %.40q: choose from %s", gameName, strings.Join(names, ", "))
	}
	name = strings.TrimSpace(name)
	// An engine may be named as a rank is, and then takes its place.
	if builtIn, taken, _ := shortName(name, nil); taken && builtIn.Rank == 0 {
		return n, fmt.Errorf("%s is the name of a built-in player", name)
	}
	n.Spec, err = Parse(command)
	if err != nil {
		return n, err
	}
	n.Name = name
	return n, n.check()
}

func readConfig(path string, games []game.Game) (all []Named, err error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxConfig+1))
	if err != nil {
		return nil, err
	}
	c, err := decodeConfig(data)
	if err != nil {
		return nil, err
	}

	for i, e := range c.Engines {
		n, err := newNamed(e.Game, e.Name, e.Command, games)
		if e.Dir != "" {
			n.Dir = e.Dir
			if !filepath.IsAbs(e.Dir) {
				n.Dir = filepath.Join(filepath.Dir(path), e.Dir)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(e.Options)) {
			switch value := e.Options[name].(type) {
			case string, bool, json.Number:
				n.Options = append(n.Options, [2]string{name, fmt.Sprint(value)})
			default:
				err = fmt.Errorf("the option %.40q must be text, a number, true or false", name)
			}
		}
		if err == nil {
			err = n.check()
		}
		if err == nil && slices.ContainsFunc(all, n.same) {
			err = errors.New("an earlier engine has the same game and name")
		}
		if err != nil {
			return nil, fmt.Errorf("engine %d (%.60q): %w", i+1, e.Name, err)
		}
		all = append(all, n)
	}
	return all, nil
}

func decodeConfig(data []byte) (c config, err error) {
	if len(data) > maxConfig {
		return c, fmt.Errorf("the file is larger than %d bytes", maxConfig)
	}
	// Editors on Windows write a byte-order mark or a local encoding, and PowerShell writes UTF-16.
	text, err := charset.Decode(data, "", "")
	data = []byte(text.UTF8)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return c, err
	}

	// The version comes first, since a later one may have fields that this lacks.
	var head struct{ Version int }
	err = json.Unmarshal(data, &head)
	if err == nil {
		err = disk.CheckVersion(head.Version, configVersion)
	}
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		decoder.UseNumber()
		err = decoder.Decode(&c)
	}

	line := func(offset int64) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return c, fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	}
	if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return c, fmt.Errorf("line %d: a JSON %s does not belong at %q", line(kind.Offset), kind.Value, kind.Field)
	}
	// The decoder has no type for this error, and gives no place.
	key, unknown := strings.CutPrefix(fmt.Sprint(err), "json: unknown field ")
	if unknown && strings.Contains(text.UTF8, key) {
		return c, fmt.Errorf("line %d: unknown field %.60s", line(int64(strings.Index(text.UTF8, key))), key)
	}
	return c, err
}
