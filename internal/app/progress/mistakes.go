package progress

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/store"
)

const (
	examplesPerKind = 3
	maxCorners      = 6
	// minCornerCost is the mean loss in points from which a departure is worth unlearning.
	minCornerCost = 1.0
)

// Kind is a kind of mistake, with how often I made one and what they lost in all.
type Kind struct {
	Kind  game.MistakeKind `json:"kind"`
	Count int              `json:"count"`
	Lost  float64          `json:"lost"`
	// Examples are from the latest games that have one.
	Examples []Example `json:"examples"`
}

// Corner is a move with which I leave the masters' line.
type Corner struct {
	Count   int     `json:"count"`
	Lost    float64 `json:"lost"`
	Example Example `json:"example"`
}

// exampleFinder ranks the mistakes of some games, given the oldest first, and reads examples of them.
type exampleFinder struct {
	db    *store.DB
	game  game.Game
	games []reviewedGame
	err   error
}

// kinds returns the commonest first, and last those that fit no kind.
func (f *exampleFinder) kinds() []Kind {
	kinds := []Kind{}
	for kind, sum := range total(f.games, func(g figures) map[game.MistakeKind]tally { return g.Kinds }) {
		k := Kind{Kind: kind, Count: sum.Moves, Lost: sum.Lost, Examples: []Example{}}
		for _, g := range slices.Backward(f.games) {
			if g.Kinds[kind].Moves == 0 || len(k.Examples) == examplesPerKind {
				continue
			}
			if e, found := f.complete(g, f.examplesOf(g).Kinds[kind]); found {
				k.Examples = append(k.Examples, e)
			}
		}
		kinds = append(kinds, k)
	}
	rank := func(k Kind) int {
		if k.Kind == game.OtherMistake {
			return 0
		}
		return k.Count
	}
	slices.SortFunc(kinds, func(a, b Kind) int {
		return cmp.Or(cmp.Compare(rank(b), rank(a)), cmp.Compare(b.Lost, a.Lost), cmp.Compare(a.Kind, b.Kind))
	})
	return kinds
}

// corners returns those that have cost the most in all, each with its latest example.
func (f *exampleFinder) corners() []Corner {
	sums := total(f.games, func(g figures) map[string]tally { return g.Corners })
	maps.DeleteFunc(sums, func(_ string, t tally) bool { return t.Lost < minCornerCost*float64(t.Moves) })
	keys := slices.SortedFunc(maps.Keys(sums), func(a, b string) int {
		return cmp.Or(cmp.Compare(sums[b].Lost, sums[a].Lost), cmp.Compare(a, b))
	})

	corners := []Corner{}
	for _, key := range keys[:min(len(keys), maxCorners)] {
		for _, g := range slices.Backward(f.games) {
			if g.Corners[key].Moves == 0 {
				continue
			}
			if e, found := f.complete(g, f.examplesOf(g).Corners[key]); found {
				corners = append(corners, Corner{Count: sums[key].Moves, Lost: sums[key].Lost, Example: e})
				break
			}
		}
	}
	return corners
}

func (f *exampleFinder) examplesOf(g reviewedGame) (e examples) {
	text, err := f.db.Examples(g.RecordID)
	f.err = errors.Join(f.err, err)
	_ = json.Unmarshal(text, &e) // a game that has just been deleted has none
	return e
}

// complete adds to a stored example what the page needs, and reports whether there is one.
func (f *exampleFinder) complete(g reviewedGame, e Example) (Example, bool) {
	s, err := f.game.StartProblem(game.Setup{"position": e.Position})
	if e.Position == "" || err != nil {
		return e, false
	}
	e.Game = g.ID
	e.Date = dateOf(g.Day)
	e.View = new(s.View())
	return e, true
}
