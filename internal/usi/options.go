package usi

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

const maxLines = 256

func (s *session) listOptions() {
	s.say("option name Threads type spin default %d min 1 max %d", s.Options.Threads, game.MaxThreads)
	s.say("option name USI_Hash type spin default %d min 1 max %d", s.Options.MemoryMB, game.MaxMemoryMB)
	s.say("option name USI_MultiPV type spin default 1 min 1 max %d", maxLines)
	s.say("option name USI_Ponder type check default false")
	s.say("option name USI_Variant type combo default %[1]s var %[1]s", s.Game.Info().Name)
}

// setOption reads "name NAME [value VALUE]". A name is taken in any case, and
// with either protocol's prefix or none, since GUIs differ.
func (s *session) setOption(args []string) error {
	if len(args) < 2 || args[0] != "name" {
		return errors.New(`setoption takes "name NAME value VALUE"`)
	}
	name, value := strings.Join(args[1:], " "), ""
	if i := slices.Index(args, "value"); i > 1 {
		name, value = strings.Join(args[1:i], " "), strings.Join(args[i+1:], " ")
	}
	spin := func(target *int, most int) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < 1 || n > most {
			return fmt.Errorf("%s takes a number from 1 to %d, not %.20q", name, most, value)
		}
		*target = n
		return nil
	}
	options := s.Options
	var err error
	switch plainName(name) {
	case "threads":
		err = spin(&options.Threads, game.MaxThreads)
	case "hash":
		err = spin(&options.MemoryMB, game.MaxMemoryMB)
	case "multipv":
		err = spin(&s.lines, maxLines)
	case "ponder": // the GUI says when to ponder
	case "variant":
		if !strings.EqualFold(value, s.Game.Info().Name) {
			err = fmt.Errorf("this engine plays %s, not %.40q", s.Game.Info().Name, value)
		}
	default:
		err = fmt.Errorf("unknown option %.40q", name)
	}
	if options != s.Options {
		s.Options, s.engine = options, s.Game.NewEngine(options)
	}
	return err
}
