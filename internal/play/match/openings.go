package match

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/kishi/kishi/internal/game"
)

// Openings says where games begin.
type Openings struct {
	Setup game.Setup
	// List is taken in order unless Shuffle is set, and again when it runs out.
	// Without one, openings of so many Plies are generated.
	List    []Opening
	Shuffle bool
	Plies   int

	game  game.Game
	seed  uint64
	order []int
}

// Opening is a game that is not yet over.
type Opening struct {
	Setup game.Setup
	Moves []game.Move
}

// MaxPlies is the longest opening that can be asked for.
const MaxPlies = 400

func (o *Openings) prepare(g game.Game, seed uint64) error {
	if o.Plies < 0 || o.Plies > MaxPlies {
		return fmt.Errorf("an opening has from 0 to %d plies", MaxPlies)
	}
	o.game = g
	o.seed = seed
	if o.Shuffle {
		o.order = randomSource(seed, forShuffle, 0).Perm(len(o.List))
	}
	if len(o.List) == 0 {
		o.Setup = withDefaults(g, o.Setup)
	}
	return nil
}

// withDefaults fills in a setup as the app's form for a new game does.
func withDefaults(g game.Game, setup game.Setup) game.Setup {
	for _, option := range g.Info().Options {
		hasDefault := option.Default != "" && option.Default != "0"
		given := setup[option.Key] != "" || option.Key == "size" && setup["position"] != ""
		if hasDefault && !given {
			setup = setup.With(option.Key, option.Default)
		}
	}
	return setup
}

// describe stands for the list among the settings, wherever its file may move.
func (o *Openings) describe() string {
	if len(o.List) == 0 {
		return "generated"
	}
	hash := sha256.New()
	for _, opening := range o.List {
		for _, key := range slices.Sorted(maps.Keys(opening.Setup)) {
			fmt.Fprintln(hash, key, opening.Setup[key])
		}
		fmt.Fprintln(hash, opening.Moves)
	}
	return fmt.Sprintf("a list of %d with checksum %x", len(o.List), hash.Sum(nil)[:6])
}

// state returns the beginning of both games of a pair.
func (o *Openings) state(ctx context.Context, pair int) (game.State, error) {
	if len(o.List) == 0 {
		return o.generate(ctx, pair)
	}
	i := pair % len(o.List)
	if o.Shuffle {
		i = o.order[i]
	}
	return game.Replay(o.game, o.List[i].Setup, o.List[i].Moves)
}

const (
	// An opening is balanced if a search of balanceNodes gives each side at least
	// minWinrate. If none of maxAttempts is, the most balanced is taken.
	balanceNodes = 1000
	minWinrate   = 0.35
	maxAttempts  = 30
)

// generate plays random moves. Each opening is drawn on its own, so a shard needs
// no others, and one that comes up twice is as good a sample as any.
func (o *Openings) generate(ctx context.Context, pair int) (game.State, error) {
	start, err := o.game.Start(o.Setup)
	if err != nil {
		return nil, err
	}
	if start.Outcome() != nil {
		return nil, errors.New("the game is over before it begins")
	}
	random := randomSource(o.seed, forOpening, pair)
	engine := o.game.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: 1})
	var best game.State
	bestWinrate := -1.0
	// The search goes on far longer while every random game has ended within its opening.
	for attempt := range 100 * maxAttempts {
		if bestWinrate >= minWinrate || attempt >= maxAttempts && best != nil {
			break
		}
		s := start.Clone()
		for ply := 0; ply < o.Plies && s.Outcome() == nil; ply++ {
			moves := plausible(s)
			if err := s.Play(moves[random.IntN(len(moves))]); err != nil {
				return nil, err
			}
		}
		if s.Outcome() != nil {
			continue
		}

		// Where moves are filtered a few cannot lose the game, and a search is expensive.
		if _, filtered := s.(game.MoveFilter); filtered || o.Plies == 0 {
			return s, nil
		}
		a, err := engine.Search(ctx, s, game.Limits{Nodes: balanceNodes}, nil)
		if err != nil {
			return nil, err
		}
		underdog := 0.5 - math.Abs(a.Candidates[0].Winrate-0.5)
		if underdog > bestWinrate {
			best, bestWinrate = s, underdog
		}
	}
	if best == nil {
		return nil, fmt.Errorf("games on this board do not last an opening of %d plies", o.Plies)
	}
	return best, nil
}

func plausible(s game.State) []string {
	if filter, ok := s.(game.MoveFilter); ok {
		if _, tempting := filter.PlausibleMoves(); len(tempting) > 0 {
			return tempting
		}
	}
	return s.Legal()
}
