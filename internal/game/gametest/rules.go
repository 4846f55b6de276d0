// Package gametest holds the tests that every game and engine must pass: [Rules] and
// [Engine]. [Start], [Search] and [CheckAnalysis] are helpers for other tests.
package gametest

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
)

// Start returns the state after some moves, written with spaces between.
func Start(t testing.TB, g game.Game, setup game.Setup, moves string) game.State {
	t.Helper()
	s, err := g.Start(setup)
	if err == nil {
		err = game.PlayAll(s, strings.Fields(moves))
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// snapshot is all that can be seen of a state.
type snapshot struct {
	Position string
	Legal    []string
	Moves    int
	Outcome  *game.Outcome
	View     game.View
}

func snap(s game.State) snapshot {
	return snapshot{
		Position: s.Position(),
		Legal:    s.Legal(),
		Moves:    len(s.Moves()),
		Outcome:  s.Outcome(),
		View:     s.View(),
	}
}

// Rules plays random games, and checks at each move that the notation reads
// back, that only legal moves are accepted, and that undo and replay are exact.
func Rules(t *testing.T, g game.Game, setup game.Setup, games int) {
	same := func(what string, got, want snapshot) {
		t.Helper()
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	seen := []string{"", "?", "pass", "z99"}
	for range games {
		s := Start(t, g, setup, "")
		var history []snapshot
		for s.Outcome() == nil && len(history) < 300 {
			now := snap(s)
			again := Start(t, g, setup.With("position", now.Position), "")
			if again.Position() != now.Position || again.ToMove() != s.ToMove() {
				t.Fatalf("%s reads back as %s", now.Position, again.Position())
			}
			// Moves that were legal at some other time make plausible illegal ones.
			for range 8 {
				move := seen[random.IntN(len(seen))]
				if !slices.Contains(now.Legal, move) && s.Play(move) == nil {
					t.Fatalf("%s: %q was accepted but not listed", now.Position, move)
				}
			}

			move := now.Legal[random.IntN(len(now.Legal))]
			side := s.ToMove()
			if err := s.Clone().Play(move); err != nil {
				t.Fatalf("%s: %v", now.Position, err)
			}
			same("after refused moves, and a move on a clone", snap(s), now)
			if err := s.Play(move); err != nil || s.Moves()[len(history)] != (game.Move{Side: side, Text: move}) {
				t.Fatalf("%s: %s gave %v and the moves %v", now.Position, move, err, s.Moves())
			}
			history = append(history, now)
			seen = append(seen, move)
		}

		replayed, err := game.Replay(g, s.Setup(), s.Moves())
		if err != nil {
			t.Fatal(err)
		}
		same("replay", snap(replayed), snap(s))
		for _, before := range slices.Backward(history) {
			s.Undo()
			same("undo", snap(s), before)
		}
		if s.Undo() {
			t.Fatal("undo went past the start")
		}
	}
}
