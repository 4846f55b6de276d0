package usi

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/transport"
)

// Controller drives an outside engine. After an error the engine should be
// started afresh.
type Controller struct {
	process *transport.Process
	timeout time.Duration
	name    string
	options []engineOption
	// multiVariant says that the engine has a variant option. Such engines
	// descend from chess programs, and know "go movetime".
	multiVariant bool
	lines        int
}

// engineOption is an option that an engine has.
type engineOption struct {
	name    string
	choices []string
}

// NewController greets an engine, chooses the variant and sets the options, each a
// name and a value, after any threads and memory that the engine has an option
// for. The timeout bounds every answer but a search's.
func NewController(
	ctx context.Context,
	p *transport.Process,
	g game.Game,
	resources game.EngineOptions,
	options [][2]string,
	timeout time.Duration,
) (*Controller, error) {
	c := &Controller{process: p, timeout: timeout, lines: 1}
	if err := c.ask(ctx, "usi", "usiok"); err != nil {
		return nil, err
	}

	var commands []string
	if o := c.option("Variant"); o != nil {
		variant := g.Info().USIVariant
		if len(o.choices) > 0 && !slices.Contains(o.choices, variant) {
			return nil, fmt.Errorf("the engine does not offer the variant %s", variant)
		}
		c.multiVariant = true
		commands = append(commands, setOption(o.name, variant))
	}
	if o := c.option("Threads"); o != nil && resources.Threads > 0 {
		commands = append(commands, setOption(o.name, fmt.Sprint(resources.Threads)))
	}
	if resources.MemoryMB > 0 {
		name := "USI_Hash"
		if o := c.option("Hash"); o != nil {
			name = o.name
		}
		commands = append(commands, setOption(name, fmt.Sprint(resources.MemoryMB)))
	}
	for _, option := range options {
		name := option[0]
		// The protocol has every engine take these two, listed or not.
		if o := c.option(name); o != nil {
			name = o.name
		} else if name != "USI_Hash" && name != "USI_Ponder" {
			return nil, fmt.Errorf("the engine has no option %.60q; it has %s", name, c.optionNames())
		}
		commands = append(commands, setOption(name, option[1]))
	}
	commands = append(commands, "isready")
	return c, c.ask(ctx, strings.Join(commands, "\n"), "readyok")
}

// Name returns the engine's own name.
func (c *Controller) Name() string { return c.name }

func setOption(name, value string) string {
	if value == "" {
		return "setoption name " + name // a button
	}
	return "setoption name " + name + " value " + value
}

// option finds an option in any case, with either protocol's prefix or none, and
// with underscores for spaces: the versions of one engine differ in all three.
func (c *Controller) option(name string) *engineOption {
	i := slices.IndexFunc(c.options, func(o engineOption) bool { return o.name == name })
	if i < 0 {
		name = normalizeName(name)
		i = slices.IndexFunc(c.options, func(o engineOption) bool { return normalizeName(o.name) == name })
	}
	if i < 0 {
		return nil
	}
	return &c.options[i]
}

func (c *Controller) optionNames() string {
	if len(c.options) == 0 {
		return "none"
	}
	var names []string
	for _, o := range c.options {
		names = append(names, o.name)
	}
	return fmt.Sprintf("%.600s", strings.Join(names, ", "))
}

// maxOptions is far more than any engine lists.
const maxOptions = 10_000

// ask sends commands and reads up to a closing word, noting what the engine says of itself.
func (c *Controller) ask(ctx context.Context, commands, closing string) error {
	ctx, cancel := transport.WithTimeout(ctx, c.timeout)
	defer cancel()
	var last string
	var complaint error
	err := c.process.Send(ctx, commands)
	if err == nil {
		err = c.process.ReadUntil(ctx, func(line string) bool {
			words := strings.Fields(line)
			switch {
			case len(words) == 0:
				return false
			case len(words) > 2 && words[0] == "id" && words[1] == "name":
				c.name = strings.Join(words[2:], " ")
			case len(words) > 2 && words[0] == "option" && len(c.options) < maxOptions:
				c.options = append(c.options, parseOption(words[2:]))
			case words[0] == "?" && closing == "usiok":
				complaint = errors.New("the program does not speak USI")
			case strings.HasPrefix(line, "info string error:"):
				complaint = errors.New("the engine refused a setting")
			}
			last = strings.TrimSpace(line)
			return last == closing || complaint != nil
		})
	}
	err = errors.Join(err, complaint)
	if err == nil {
		return nil
	}
	if last != "" {
		return fmt.Errorf("waiting for %s: %w, after the line %.120q", closing, err, last)
	}
	return fmt.Errorf("waiting for %s: %w", closing, err)
}

// parseOption reads "NAME type TYPE ... var CHOICE ...".
func parseOption(words []string) engineOption {
	end := slices.Index(words, "type")
	if end < 0 {
		end = len(words)
	}
	o := engineOption{name: strings.Join(words[:end], " ")}
	for i := end; i+1 < len(words); i++ {
		if words[i] == "var" {
			o.choices = append(o.choices, words[i+1])
		}
	}
	return o
}

// NewGame makes the engine forget earlier searches. USI has no seed.
func (c *Controller) NewGame(ctx context.Context, _ uint64) error {
	// Shogi engines clear their tables at isready and expect usinewgame after it;
	// those that come from chess clear them at usinewgame.
	if err := c.ask(ctx, "isready", "readyok"); err != nil {
		return err
	}
	if c.multiVariant {
		return c.ask(ctx, "usinewgame\nisready", "readyok")
	}
	return c.process.Send(ctx, "usinewgame")
}

// Sync has nothing to do, since each search sends the whole game.
func (c *Controller) Sync(context.Context, game.State) error { return nil }

// DeadStones returns [errors.ErrUnsupported].
func (c *Controller) DeadStones(context.Context, game.State) ([]string, error) {
	return nil, errors.ErrUnsupported
}

// Cleanup returns [errors.ErrUnsupported].
func (c *Controller) Cleanup(context.Context, game.State, game.Limits) (game.Analysis, error) {
	return game.Analysis{}, errors.ErrUnsupported
}

// UnsupportedLimits returns nothing: USI has a word for every limit.
func (c *Controller) UnsupportedLimits(game.Limits) []string { return nil }
