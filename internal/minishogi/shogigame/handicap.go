package shogigame

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

const noHandicap = "0" // as in Go

// handicaps are lishogi's for minishogi, the smallest first. As in shogi the stronger player
// is gote, leaves the pieces out of the game, and moves first.
var handicaps = []struct{ name, sfen string }{
	{"bishop", "r1sgk/4p/5/P4/KGSBR w - 1"},
	{"rook", "1bsgk/4p/5/P4/KGSBR w - 1"},
	{"two-piece", "2sgk/4p/5/P4/KGSBR w - 1"},
	{"three-piece", "3gk/4p/5/P4/KGSBR w - 1"},
	{"four-piece", "4k/4p/5/P4/KGSBR w - 1"},
}

func handicapOption() game.Option {
	option := game.Option{Key: "handicap", Default: noHandicap, Choices: []string{noHandicap}}
	for _, h := range handicaps {
		option.Choices = append(option.Choices, h.name)
	}
	option.Handicaps = option.Choices
	return option
}

// resolveHandicap checks a setup, and returns it with the position in place of any handicap.
func resolveHandicap(setup game.Setup) (game.Setup, error) {
	if err := setup.CheckKeys("position", "handicap"); err != nil {
		return nil, err
	}
	name := setup["handicap"]
	if name == "" || name == noHandicap {
		return setup, nil
	}
	if setup["position"] != "" {
		return nil, errors.New("give a handicap or a position, not both")
	}
	for _, h := range handicaps {
		if h.name == name {
			return game.Setup{"position": h.sfen}, nil
		}
	}
	choices := strings.Join(handicapOption().Choices, ", ")
	return nil, fmt.Errorf("there is no handicap %.20q: choose from %s", name, choices)
}
