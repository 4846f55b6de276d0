package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/play/match"
	"github.com/kishi/kishi/internal/play/match/elo"
)

// readNumbers reads numbers with spaces or commas between, each as KEY=VALUE or
// in the order of keys.
func readNumbers(text []byte, keys []string, values ...*float64) error {
	for i, word := range strings.Fields(strings.ReplaceAll(string(text), ",", " ")) {
		if key, value, named := strings.Cut(word, "="); named {
			i = slices.Index(keys, key)
			word = value
		}
		if i < 0 || i >= len(keys) {
			return fmt.Errorf("%.60q may have only %s", text, strings.Join(keys, ", "))
		}
		value, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsInf(value, 0) || math.IsNaN(value) {
			return fmt.Errorf("%s is %.20q, which is not a number", keys[i], word)
		}
		*values[i] = value
	}
	return nil
}

type sprtFlag elo.SPRT

func (f *sprtFlag) UnmarshalText(text []byte) error {
	f.Alpha = 0.05
	f.Beta = 0.05
	keys := []string{"elo0", "elo1", "alpha", "beta"}
	if err := readNumbers(text, keys, &f.Elo0, &f.Elo1, &f.Alpha, &f.Beta); err != nil {
		return err
	}
	return elo.SPRT(*f).Check()
}

type resignFlag match.ResignRule

func (f *resignFlag) UnmarshalText(text []byte) error {
	keys := []string{"movecount", "score", "winrate"}
	if err := readNumbers(text, keys, &f.MoveCount, &f.Score, &f.Winrate); err != nil {
		return err
	}
	return match.ResignRule(*f).Check()
}

type drawFlag match.DrawRule

func (f *drawFlag) UnmarshalText(text []byte) error {
	keys := []string{"movenumber", "movecount", "score"}
	if err := readNumbers(text, keys, &f.MoveNumber, &f.MoveCount, &f.Score); err != nil {
		return err
	}
	return match.DrawRule(*f).Check()
}

type clockFlag clock.Clock

func (f *clockFlag) UnmarshalText(text []byte) error {
	c, err := clock.Parse(string(text))
	*f = clockFlag(c)
	return err
}
