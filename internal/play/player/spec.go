package player

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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

// levelRange and rankRange name the levels and the ranks in a message.
var (
	levelRange = level.Name(1) + " to " + level.Name(level.Top)
	rankRange  = game.WeakestRank.String() + " to " + game.StrongestRank.String()
)

// Spec says who a player is.
type Spec struct {
	Name string
	// Command runs an outside program, in the folder Dir if there is one. Without
	// it the player is the Level or the Rank, or with both at zero the built-in engine.
	Command []string
	Dir     string
	Level   int
	Rank    game.Rank
	// Network is a file of weights for a built-in player: see [game.Game.WithNetwork].
	Network string
	// Options are names with values, for an outside program or a [game.Tunable] game.
	Options           [][2]string
	Threads, MemoryMB int
	// Limits, if they have a bound, are the player's own in a match.
	Limits game.Limits
	// Restart is "on" or "off" to say whether a match starts the program afresh for
	// each game, or empty to leave that to the match.
	Restart string
	// Ponder says in the same way whether it thinks in its opponent's time there.
	Ponder string
	// Timeout is how long the program may take over anything but a search.
	Timeout time.Duration
}

// maxName is the longest name, in characters.
const maxName = 60

var (
	settingPattern = regexp.MustCompile(`^([a-z]+|option\.[^=]+)=`)
	levelPattern   = regexp.MustCompile(`(?i)^level-?\d+$`)
	rankPattern    = regexp.MustCompile(`(?i)^\d+(k|d|kyu|dan)$`)
)

// Parse reads a short name or a command line. Words such as "nodes=500" may come
// before either, or after a short name; see [Spec.set]. The names of the given
// engines are short names too.
func Parse(text string, named ...Spec) (Spec, error) {
	words, err := splitWords(text)
	if err != nil {
		return Spec{}, err
	}
	settings, words := takeSettings(words)
	if len(words) == 0 {
		return Spec{}, fmt.Errorf("%.60q names no engine: give a command, %s, or %s", text, BuiltIn, levelRange)
	}

	spec := Spec{Name: programName(words[0]), Command: words}
	trailing, rest := takeSettings(words[1:])
	if len(rest) == 0 {
		short, isShort, err := shortName(words[0], named)
		if err != nil {
			return spec, err
		}
		if isShort {
			spec = short
			settings = append(settings, trailing...)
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

// splitWords splits a command line. A path needs no quotes when it is all there is.
func splitWords(text string) ([]string, error) {
	info, err := os.Stat(text)
	if err == nil && !info.IsDir() && filepath.Base(text) != text {
		return []string{text}, nil
	}
	return transport.Split(text)
}

func takeSettings(words []string) (settings, rest []string) {
	n := 0
	for n < len(words) && settingPattern.MatchString(words[n]) {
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
	if spec, ok := ParseLevel(word); ok {
		return spec, true, nil
	}
	if rankPattern.MatchString(word) {
		return Spec{}, false, fmt.Errorf("there is no %s: Go's ranks are %s", word, rankRange)
	}
	if levelPattern.MatchString(word) {
		return Spec{}, false, fmt.Errorf("there is no %s: the levels are %s", word, levelRange)
	}
	return Spec{Name: BuiltIn}, strings.EqualFold(word, BuiltIn) || word == "builtin", nil
}

// ParseLevel returns the player that is a level or a rank, such as "level3" or "12k", and whether the name is one.
func ParseLevel(name string) (Spec, bool) {
	if n, ok := level.Parse(name); ok {
		return Spec{Name: level.Name(n), Level: n}, true
	}
	rank, ok := game.ParseRank(name)
	return Spec{Name: rank.String(), Rank: rank}, ok
}

// HasLevel reports whether a name is that of one of a game's levels or ranks.
func HasLevel(g game.Game, name string) bool {
	spec, ok := ParseLevel(name)
	_, ranked := g.(game.RankedGame)
	return ok && spec.Name == name && (spec.Rank == 0 || ranked)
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
	onOrOff := func() string {
		if value != "on" && value != "off" {
			err = errors.New("want on or off")
		}
		return value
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
		s.Timeout = duration()
	case "restart":
		s.Restart = onOrOff()
	case "ponder":
		s.Ponder = onOrOff()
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
			return errors.New("the settings are name, dir, network, threads, memory, timeout, restart, ponder, " +
				"time, tc, nodes, playouts, depth and option.NAME")
		}
		s.Options = append(slices.Clip(s.Options), [2]string{name, value})
	}
	return err
}

// check refuses what no player could take.
func (s Spec) check() error {
	notOneLine := func(text string) bool {
		return strings.ContainsFunc(text, unicode.IsControl) || !utf8.ValidString(text)
	}
	switch {
	case strings.TrimSpace(s.Name) == "" || utf8.RuneCountInString(s.Name) > maxName || notOneLine(s.Name):
		return fmt.Errorf("%.70q cannot be a name, which is one line of up to %d characters", s.Name, maxName)
	case s.Command == nil && s.Dir != "":
		return fmt.Errorf("%s is built in, and takes no dir", s.Name)
	case s.Command != nil && s.Network != "":
		return fmt.Errorf("%s is an outside engine, whose network belongs in its own command line", s.Name)
	case s.Command == nil && s.MemoryMB > game.MaxMemoryMB:
		return fmt.Errorf("%s takes at most %d MB", s.Name, game.MaxMemoryMB)
	}
	for _, option := range s.Options {
		if notOneLine(option[0] + option[1]) {
			return fmt.Errorf("the option %.40q must be one line of text", option[0])
		}
	}
	return nil
}

// SelfLimited reports whether the player is a rank, or a level below the top. Those need no limits.
func (s Spec) SelfLimited() bool { return s.Rank > 0 || s.Level > 0 && s.Level < level.Top }

// String writes the spec in one standard way, without its name.
func (s Spec) String() string {
	var words []string
	add := func(set bool, word ...any) {
		if set {
			words = append(words, quote(fmt.Sprint(word...)))
		}
	}
	add(s.Dir != "", "dir=", s.Dir)
	add(s.Network != "", "network=", s.Network)
	add(s.Threads > 0, "threads=", s.Threads)
	add(s.MemoryMB > 0, "memory=", s.MemoryMB)
	add(s.Restart != "", "restart=", s.Restart)
	add(s.Ponder != "", "ponder=", s.Ponder)
	add(s.Timeout > 0, "timeout=", s.Timeout)
	words = append(words, strings.Fields(DescribeLimits(s.Limits))...)
	for _, option := range s.Options {
		add(true, "option.", option[0], "=", option[1])
	}
	for _, word := range s.Command {
		add(true, word)
	}
	add(s.Level > 0, level.Name(s.Level))
	add(s.Rank > 0, s.Rank)
	add(s.Command == nil && s.Level == 0 && s.Rank == 0, BuiltIn)
	return strings.Join(words, " ")
}

// quote protects a word from [transport.Split], if it needs that.
func quote(word string) string {
	if word != "" && !strings.ContainsAny(word, ` "'`) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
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
