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
	lines     int
	book      bool
	analysing bool
	overhead  time.Duration
	game      game.Game // with the weights of EvalFile
}

func (s *session) listOptions() {
	fileType, variant := "filename", "USI_Variant"
	if s.uci {
		fileType, variant = "string", "UCI_Variant"
	}
	s.say("option name Threads type spin default %d min 1 max %d", s.Options.Threads, game.MaxThreads)
	s.say("option name %s type spin default %d min 1 max %d", s.option("Hash"), s.Options.MemoryMB, game.MaxMemoryMB)
	s.say("option name %s type spin default 1 min 1 max %d", s.option("MultiPV"), maxLines)
	s.say("option name %s type check default false", s.option("Ponder"))
	s.say("option name %s type check default true", s.option("OwnBook"))
	s.say("option name MoveOverhead type spin default 0 min 0 max %d", maxOverhead)
	s.say("option name EvalFile type %s default %s", fileType, noFile)
	s.say("option name %s type combo default %[2]s var %[2]s", variant, s.Game.Info().Name)
}

// setOptionForm keeps the spaces inside a value, which may be a path.
var setOptionForm = regexp.MustCompile(`^\s*setoption\s+name\s+(\S.*?)(?:\s+value(?:\s+(.*?))?)?\s*$`)

// setOption reads "setoption name NAME [value VALUE]". A name is taken in any case, and
// with either protocol's prefix or none, since GUIs differ.
func (s *session) setOption(line string) (err error) {
	parts := setOptionForm.FindStringSubmatch(line)
	if parts == nil {
		return errors.New(`setoption takes "name NAME value VALUE"`)
	}
	name, value := parts[1], parts[2]
	spin := func(old, least, most int) int {
		n, bad := strconv.Atoi(value)
		if bad != nil || n < least || n > most {
			n, err = old, fmt.Errorf("%s takes a number from %d to %d, not %.20q", name, least, most, value)
		}
		return n
	}
	check := func(old bool) bool {
		on, bad := strconv.ParseBool(strings.ToLower(value))
		if bad != nil {
			on, err = old, fmt.Errorf("%s takes true or false, not %.20q", name, value)
		}
		return on
	}
	before := s.Options
	switch plainName(name) {
	case "threads":
		s.Options.Threads = spin(before.Threads, 1, game.MaxThreads)
	case "hash":
		s.Options.MemoryMB = spin(before.MemoryMB, 1, game.MaxMemoryMB)
		if s.Options.MemoryMB <= before.MemoryMB {
			break
		}
		if short := hugepages.Check(s.Options.MemoryMB); short != nil {
			s.Options = before
			return fmt.Errorf("%s: %w", name, short)
		}
	case "multipv":
		s.lines = spin(s.lines, 1, maxLines)
	case "moveoverhead", "move_overhead":
		s.overhead = time.Duration(spin(int(s.overhead.Milliseconds()), 0, maxOverhead)) * time.Millisecond
	case "ownbook":
		s.book = check(s.book)
	case "analysemode":
		s.analysing = check(s.analysing)
	case "evalfile":
		return s.setWeights(value)
	case "ponder": // the GUI says when to ponder
	case "variant":
		if !strings.EqualFold(value, s.Game.Info().Name) {
			err = fmt.Errorf("this engine plays %s, not %.40q", s.Game.Info().Name, value)
		}
	default:
		err = fmt.Errorf("unknown option %.40q", name)
	}
	if s.Options != before {
		s.renew()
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
	s.renew()
	return nil
}
