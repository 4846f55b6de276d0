package kataconfig

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// Values gives the settings of a [Config] their types. Each method takes a key, and a variable that it
// leaves alone unless the key has a value that is sound. Err then says if any was not.
type Values struct {
	unread Config
	err    error
}

// Values begins a reading of the configuration.
func (c Config) Values() *Values { return &Values{unread: maps.Clone(c)} }

// Err returns the first fault of a value that has been read.
func (v *Values) Err() error { return v.err }

// Unread lists the keys that have not been asked for.
func (v *Values) Unread() []string { return slices.Sorted(maps.Keys(v.unread)) }

// Skip marks keys as read.
func (v *Values) Skip(keys ...string) {
	for _, key := range keys {
		delete(v.unread, key)
	}
}

// Text reads any value, and reports whether there is one. An empty one counts as none, as in KataGo.
func (v *Values) Text(key string, to *string) bool {
	text := v.unread[key]
	v.Skip(key)
	if text != "" {
		*to = text
	}
	return text != ""
}

func (v *Values) refuse(key, text, wanted string) {
	if v.err == nil {
		v.err = fmt.Errorf("%s is %.40q, and must be %s", key, text, wanted)
	}
}

// Number reads a number from least to most, and reports whether there is one.
func (v *Values) Number(key string, to *float64, least, most float64) bool {
	var text string
	if !v.Text(key, &text) {
		return false
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || !(x >= least && x <= most) {
		v.refuse(key, text, fmt.Sprintf("a number from %g to %g", least, most))
		return false
	}
	*to = x
	return true
}

// Int reads a whole number from least to most, and reports whether there is one.
func (v *Values) Int(key string, to *int, least, most int) bool {
	var text string
	if !v.Text(key, &text) {
		return false
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		v.refuse(key, text, fmt.Sprintf("a whole number from %d to %d", least, most))
		return false
	}
	*to = n
	return true
}

// choose reads one of some words, in any case.
func choose[T any](v *Values, key string, to *T, choices map[string]T, wanted string) {
	var text string
	if !v.Text(key, &text) {
		return
	}
	choice, known := choices[strings.ToLower(text)]
	if !known {
		v.refuse(key, text, wanted)
		return
	}
	*to = choice
}

// Bool reads true or false.
func (v *Values) Bool(key string, to *bool) {
	choose(v, key, to, map[string]bool{"true": true, "false": false}, "true or false")
}

var sides = map[string]game.Side{
	"b": game.Black, "black": game.Black, "w": game.White, "white": game.White, "sidetomove": game.Nobody,
}

// Side reads BLACK, WHITE, or SIDETOMOVE for [game.Nobody].
func (v *Values) Side(key string, to *game.Side) {
	choose(v, key, to, sides, "BLACK, WHITE or SIDETOMOVE")
}

// KataGo's bounds, which are far beyond any search.
const (
	MaxVisits  = 1 << 50
	MaxSeconds = 1e20
	MaxThreads = 16384
)

// Limits reads maxVisits, maxPlayouts and maxTime.
func (v *Values) Limits(visits *uint64, duration *time.Duration) {
	var most, playouts int
	if v.Int("maxVisits", &most, 1, MaxVisits) {
		*visits = uint64(most)
	}
	if v.Int("maxPlayouts", &playouts, 1, MaxVisits) && (*visits == 0 || uint64(playouts) < *visits) {
		*visits = uint64(playouts)
	}
	var seconds float64
	if v.Number("maxTime", &seconds, 0, MaxSeconds) {
		*duration = Seconds(seconds)
	}
}

// Seconds converts a time to a duration that is above zero, and does not overflow.
func Seconds(seconds float64) time.Duration {
	const longest = 1e9
	return max(time.Duration(min(seconds, longest)*float64(time.Second)), 1)
}

// SearchThreads reads how many threads search one position, under either of its names.
func (v *Values) SearchThreads(to *int) {
	v.Int("numSearchThreads", to, 1, MaxThreads)
	v.Int("numSearchThreadsPerAnalysisThread", to, 1, MaxThreads)
}
