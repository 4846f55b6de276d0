package match

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
)

// Format says which engines meet. With two engines all formats are the same.
type Format string

// The formats.
const (
	RoundRobin Format = "round-robin" // each meets every other
	Gauntlet   Format = "gauntlet"    // the first meets every other
	Ladder     Format = "ladder"      // each meets the next
)

// UnmarshalText reads the name of a format.
func (f *Format) UnmarshalText(text []byte) error {
	*f = Format(text)
	if *f != RoundRobin && *f != Gauntlet && *f != Ladder {
		return fmt.Errorf("%.40q is not %s, %s or %s", text, RoundRobin, Gauntlet, Ladder)
	}
	return nil
}

// pairing is two engines by their places, the earlier first.
type pairing [2]int

func (f Format) pairings(engines int) (all []pairing) {
	for i := range engines {
		for j := i + 1; j < engines; j++ {
			if f.meets(i, j) {
				all = append(all, pairing{i, j})
			}
		}
	}
	return all
}

// meets reports whether engine i plays a later engine j.
func (f Format) meets(i, j int) bool {
	switch f {
	case Gauntlet:
		return i == 0
	case Ladder:
		return j == i+1
	}
	return f == RoundRobin
}

// scheduledGame is the place of a game in the match. The pairings take turns, so that
// a match can be stopped or made longer and still be even.
type scheduledGame struct {
	pairing int
	// pair counts the pairing's pairs of games, and is the number of their opening.
	pair int
	// swapped says that the pairing's first engine is White.
	swapped bool
}

func schedule(number, pairings int) scheduledGame {
	nth := number / pairings
	return scheduledGame{pairing: number % pairings, pair: nth / 2, swapped: nth%2 == 1}
}

// sides returns the engines that are Black and White.
func (g scheduledGame) sides(pairings []pairing) [2]int {
	p := pairings[g.pairing]
	if g.swapped {
		return [2]int{p[1], p[0]}
	}
	return p
}

// The uses of a match's seed.
const (
	forOpening = iota
	forShuffle
	forEngines
)

// randomSource returns a source that depends only on the seed, its use and a number.
func randomSource(seed uint64, use byte, number int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(number))
	key[16] = use
	return rand.New(rand.NewChaCha8(key))
}
