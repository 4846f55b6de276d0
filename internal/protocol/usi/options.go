package usi

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/compute/hugepages"
	"github.com/kishi/kishi/internal/game"
)

const (
	maxLines    = 256
	maxOverhead = 10_000 // milliseconds
	// noFile is how both protocols write the empty string.
	noFile = "<empty>"
)

// settings is what the options say, beyond the engine's threads and memory.
type settings struct {
	lines     int // MultiPV
	book      bool
	analysing bool
	overhead  time.Duration
	evalFile  string
	game      game.Game // with the weights of EvalFile
}

// listOptions answers "usi". A new option needs a line here and a case in setOption.
func (s *session) listOptions() {
	fileType, variant := "filename", "USI_Variant"
	if s.uci {
		fileType, variant = "string", "UCI_Variant"
	}
	s.send("option name Threads type spin default %d min 1 max %d", s.Options.Threads, game.MaxThreads)
	s.send("option name %s type spin default %d min 1 max %d", s.option("Hash"), s.Options.MemoryMB, game.MaxMemoryMB)
	s.send("option name %s type spin default 1 min 1 max %d", s.option("MultiPV"), maxLines)
	s.send("option name %s type check default false", s.option("Ponder"))
	s.send("option name %s type check default true", s.option("OwnBook"))
	s.send("option name BookFile type %s default %s", fileType, noFile)
	s.send("option name MoveOverhead type spin default 0 min 0 max %d", maxOverhead)
	s.send("option name EvalFile type %s default %s", fileType, noFile)
	s.send("option name %s type combo default %[2]s var %[2]s", variant, s.Game.Info().Name)
	if s.ListParameters {
		for _, p := range game.Parameters(s.Game) {
			s.send("option name %s type spin default %d min %d max %d", p.Name, p.Value, p.Min, p.Max)
		}
	}
}

// setOptionPattern keeps the spaces inside a value, which may be a path.
var setOptionPattern = regexp.MustCompile(`^\s*setoption\s+name\s+(\S.*?)(?:\s+value(?:\s+(.*?))?)?\s*$`)

// setOption reads "setoption name NAME [value VALUE]". A name is taken in any case, and
// with either protocol's prefix or none, since GUIs differ.
func (s *session) setOption(line string) (err error) {
	parts := setOptionPattern.FindStringSubmatch(line)
	if parts == nil {
		return errors.New(`setoption takes "name NAME value VALUE"`)
	}
	name, value := parts[1], parts[2]

	// These parse the two types of option. After a bad value they set err, and return the old one.
	spin := func(old, least, most int) int {
		n, parseErr := strconv.Atoi(value)
		if parseErr != nil || n < least || n > most {
			err = fmt.Errorf("%s takes a number from %d to %d, not %.20q", name, least, most, value)
			return old
		}
		return n
	}
	check := func(old bool) bool {
		on, parseErr := strconv.ParseBool(strings.ToLower(value))
		if parseErr != nil {
			err = fmt.Errorf("%s takes true or false, not %.20q", name, value)
			return old
		}
		return on
	}

	before := s.Options
	switch normalizeName(name) {
	case "threads":
		s.Options.Threads = spin(before.Threads, 1, game.MaxThreads)
	case "hash":
		megabytes := spin(before.MemoryMB, 1, game.MaxMemoryMB)
		if megabytes > before.MemoryMB {
			if err := hugepages.Check(megabytes); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		s.Options.MemoryMB = megabytes
	case "multipv":
		s.lines = spin(s.lines, 1, maxLines)
	case "moveoverhead", "move_overhead":
		milliseconds := spin(int(s.overhead.Milliseconds()), 0, maxOverhead)
		s.overhead = time.Duration(milliseconds) * time.Millisecond
	case "ownbook":
		s.book = check(s.book)
	case "analysemode":
		s.analysing = check(s.analysing)
	case "bookfile":
		return s.setBook(value)
	case "evalfile":
		return s.setWeights(value)
	case "ponder": // the GUI says when to ponder
	case "variant":
		if !strings.EqualFold(value, s.Game.Info().Name) {
			err = fmt.Errorf("this engine plays %s, not %.40q", s.Game.Info().Name, value)
		}
	default:
		return s.setParameter(name, value)
	}
	if s.Options != before {
		s.rebuildEngine()
	}
	return err
}

// setWeights loads a file, or goes back to the built-in weights. After an error they are as they were.
func (s *session) setWeights(path string) (err error) {
	g := s.Game
	if path != "" && path != noFile {
		g, err = g.WithNetwork(path)
		if err != nil {
			return fmt.Errorf("EvalFile: %w", err)
		}
	}
	s.game = g
	s.evalFile = path
	s.rebuildEngine()
	return nil
}

// setBook loads a file, or goes back to the built-in book. After an error the book is as it was.
func (s *session) setBook(path string) error {
	user, ok := s.Game.(game.BookUser)
	if !ok {
		return errors.New("BookFile: this game has no book")
	}
	if path == noFile {
		path = ""
	}
	g, err := user.WithBook(path)
	if err != nil {
		return fmt.Errorf("BookFile: %w", err)
	}
	s.Game = g
	return s.setWeights(s.evalFile)
}

// setParameter changes a number of the search, for the built-in weights and those of any file.
func (s *session) setParameter(name, value string) error {
	withBuiltIn, err := game.SetParameter(s.Game, name, value)
	if errors.Is(err, game.ErrNoParameter) {
		return fmt.Errorf("unknown option %.40q", name)
	}
	if err != nil {
		return err
	}
	s.Game = withBuiltIn
	s.game, _ = game.SetParameter(s.game, name, value) // it takes what the other took
	s.rebuildEngine()
	return nil
}

// normalizeName puts an option's name in lower case, with underscores for spaces and no protocol's prefix.
func normalizeName(name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), " ", "_")
	return strings.TrimPrefix(strings.TrimPrefix(name, "usi_"), "uci_")
}
