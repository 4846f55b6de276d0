package player

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/play/level"
	"github.com/kishi/kishi/internal/protocol/transport"
)

// BuiltIn is the short name of the built-in engine.
const BuiltIn = "kishi"

// Spec says who a player is.
type Spec struct {
	Name string
	// Command runs an outside program, in the folder Dir if there is one. Without
	// it the player is the Level, or with that at zero the built-in engine.
	Command []string
	Dir     string
	Level   int
	// Network is a file of weights for a built-in player: see [game.Game.WithNetwork].
	Network string
	// Options are names with values, for an outside program.
	Options           [][2]string
	Threads, MemoryMB int
	// Limits, if they have a bound, are the player's own in a match.
	Limits game.Limits
	// Restart is "on" or "off" to say whether a match starts the program afresh for
	// each game, or empty to leave that to the match.
	Restart string
	// Patience is how long the program may take over anything but a search.
	Patience time.Duration
}

// maxName is the longest name, in characters.
const maxName = 60

var (
	settingForm = regexp.MustCompile(`^([a-z]+|option\.[^=]+)=`)
	levelForm   = regexp.MustCompile(`(?i)^level-?\d+$`)
)

// Parse reads a short name or a command line. Words such as "nodes=500" may come
// before either, or after a short name; see [Spec.set]. The names of the given
// engines are short names too.
func Parse(text string, named ...Spec) (Spec, error) {
	words, err := transport.Split(text)
	// A path needs no quotes when it is all there is.
	if info, statErr := os.Stat(text); statErr == nil && !info.IsDir() && filepath.Base(text) != text {
		words, err = []string{text}, nil
	}
	if err != nil {
		return Spec{}, err
	}
	settings, words := takeSettings(words)
	if len(words) == 0 {
		return Spec{}, fmt.Errorf("%.60q names no engine: give a command, %s, or %s to %s", text, BuiltIn, level.Name(1), level.Name(level.Top))
	}
	spec := Spec{Name: programName(words[0]), Command: words}
	if after, rest := takeSettings(words[1:]); len(rest) == 0 {
		if short, ok, err := shortName(words[0], named); err != nil {
			return spec, err
		} else if ok {
			spec, settings = short, append(settings, after...)
		}
	}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		if err := spec.set(key, value); err != nil {
			return spec, fmt.Errorf("%.60s: %w", setting, err)
		}
	}
	return spec, spec.check()
}

func takeSettings(words []string) (settings, rest []string) {
	n := 0
	for n < len(words) && settingForm.MatchString(words[n]) {
		n++
	}
	return words[:n:n], words[n:]
}

func programName(path string) string {
	name := strings.TrimSuffix(path[strings.LastIndexAny(path, `/\`)+1:], ".exe")
	return fmt.Sprintf("%.*s", maxName, cmp.Or(name, "engine"))
}

func shortName(word string, named []Spec) (Spec, bool, error) {
	for _, spec := range named {
		if spec.Name == word {
			return spec, true, nil
		}
	}
	if n, ok := level.Parse(word); ok {
		return Spec{Name: level.Name(n), Level: n}, true, nil
	} else if levelForm.MatchString(word) {
		return Spec{}, false, fmt.Errorf("there is no %s: the levels are %s to %s", word, level.Name(1), level.Name(level.Top))
	}
	return Spec{Name: BuiltIn}, strings.EqualFold(word, BuiltIn) || word == "builtin", nil
}

// set applies one setting.
func (s *Spec) set(key, value string) (err error) {
	count := func(most int) int {
		n, parseErr := strconv.Atoi(value)
		if parseErr != nil || n < 1 || n > most {
			err = fmt.Errorf("want a number from 1 to %d", most)
		}
		return n
	}
	duration := func() (d time.Duration) {
		d, err = clock.ParseTime(value)
		if err == nil && d == 0 {
			err = errors.New("the time must be more than zero")
		}
		return d
	}
	switch key {
	case "name":
		s.Name = value
	case "dir":
		s.Dir = value
	case "network":
		s.Network = value
	case "threads":
		s.Threads = count(game.MaxThreads)
	case "memory":
		s.MemoryMB = count(1 << 20)
	case "timeout":
		s.Patience = duration()
	case "restart":
		s.Restart = value
		if value != "on" && value != "off" {
			err = errors.New("want on or off")
		}
	case "time":
		s.Limits.Time = duration()
	case "tc":
		s.Limits.Clock = new(clock.Clock)
		*s.Limits.Clock, err = clock.Parse(value)
	case "nodes", "playouts":
		s.Limits.Nodes = uint64(count(1<<31 - 1))
	case "depth":
		s.Limits.Depth = count(1000)
	default:
		name, ok := strings.CutPrefix(key, "option.")
		if !ok {
			return errors.New("the settings are name, dir, network, threads, memory, timeout, restart, time, tc, nodes, playouts, depth and option.NAME")
		}
		s.Options = append(s.Options[:len(s.Options):len(s.Options)], [2]string{name, value})
	}
	return err
}

// check refuses what no player could take.
func (s Spec) check() error {
	unfit := func(text string) bool {
		return strings.ContainsFunc(text, unicode.IsControl) || !utf8.ValidString(text)
	}
	switch {
	case strings.TrimSpace(s.Name) == "" || utf8.RuneCountInString(s.Name) > maxName || unfit(s.Name):
		return fmt.Errorf("%.70q cannot be a name, which is one line of up to %d characters", s.Name, maxName)
	case s.Command == nil && (s.Options != nil || s.Dir != ""):
		return fmt.Errorf("%s is built in, and takes neither option.NAME nor dir", s.Name)
	case s.Command != nil && s.Network != "":
		return fmt.Errorf("%s is an outside engine, whose network belongs in its own command line", s.Name)
	case s.Command == nil && s.MemoryMB > game.MaxMemoryMB:
		return fmt.Errorf("%s takes at most %d MB", s.Name, game.MaxMemoryMB)
	}
	for _, option := range s.Options {
		if unfit(option[0] + option[1]) {
			return fmt.Errorf("the option %.40q must be one line of text", option[0])
		}
	}
	return nil
}

// SelfLimited reports whether the player is a level that needs no limits.
func (s Spec) SelfLimited() bool { return s.Level > 0 && s.Level < level.Top }

// String writes the spec in one standard way, without its name.
func (s Spec) String() string {
	var words []string
	add := func(set bool, word ...any) {
		if text := fmt.Sprint(word...); set && (text == "" || strings.ContainsAny(text, ` "'`)) {
			words = append(words, "'"+strings.ReplaceAll(text, "'", `'"'"'`)+"'")
		} else if set {
			words = append(words, text)
		}
	}
	add(s.Dir != "", "dir=", s.Dir)
	add(s.Network != "", "network=", s.Network)
	add(s.Threads > 0, "threads=", s.Threads)
	add(s.MemoryMB > 0, "memory=", s.MemoryMB)
	add(s.Restart != "", "restart=", s.Restart)
	add(s.Patience > 0, "timeout=", s.Patience)
	words = append(words, strings.Fields(DescribeLimits(s.Limits))...)
	for _, option := range s.Options {
		add(true, "option.", option[0], "=", option[1])
	}
	for _, word := range s.Command {
		add(true, word)
	}
	add(s.Level > 0, level.Name(s.Level))
	add(s.Command == nil && s.Level == 0, BuiltIn)
	return strings.Join(words, " ")
}

// DescribeLimits writes limits as the settings of a spec.
func DescribeLimits(l game.Limits) string {
	var words []string
	if l.Clock != nil {
		words = append(words, "tc="+l.Clock.String())
	}
	if l.Time > 0 {
		words = append(words, "time="+l.Time.String())
	}
	if l.Nodes > 0 {
		words = append(words, fmt.Sprint("nodes=", l.Nodes))
	}
	if l.Depth > 0 {
		words = append(words, fmt.Sprint("depth=", l.Depth))
	}
	return strings.Join(words, " ")
}
