package gogame

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/flatmc"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
	"github.com/kishi/kishi/internal/baduk/engine/puct"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/predict"
	"github.com/kishi/kishi/internal/baduk/scoring"
	"github.com/kishi/kishi/internal/game"
)

// CustomOf returns a game of Go as a [Custom], and reports whether it is Go.
func CustomOf(g game.Game) (Custom, bool) {
	custom, isCustom := g.(Custom)
	_, isPlain := g.(Game)
	return custom, isCustom || isPlain
}

// Custom is Go with another book, with another network, or with an engine that plays in
// one of the papers' ways. The zero value is the same as [Game].
type Custom struct {
	Game
	Book    *patternbook.Book // nil for the built-in one
	BookUse BookUse
	Filter  influence.Filter
	// PlainPlayouts, unless it is 0, replaces the tree search by plain Monte Carlo
	// with so many playouts for each candidate. That has no use for priors.
	PlainPlayouts int
	Network       *network.Slot // nil for the built-in one
	// Cache, unless it is nil, has the evaluations that all the engines' analyses share. The
	// network must then stay the same.
	Cache *puct.Cache
}

// BookUse is what an engine does with the pattern book.
type BookUse uint8

// The uses of a book. The last two play from it first, and search only on a miss.
const (
	BookAsPrior BookUse = iota
	BookOff
	BookByFrequency
	BookByInfluence
)

// Patterns returns the game's book.
func (c Custom) Patterns() *patternbook.Book {
	if c.Book == nil {
		return patternbook.BuiltIn()
	}
	return c.Book
}

// WithNetwork implements [game.Game], for a network in KataGo's format.
func (Game) WithNetwork(path string) (game.Game, error) { return Custom{}.WithNetwork(path) }

// WithNetwork implements [game.Game].
func (c Custom) WithNetwork(path string) (game.Game, error) {
	n, err := network.Load(path)
	if err != nil {
		return nil, err
	}
	c.Network = network.NewSlot(n)
	return c, nil
}

// NewEngine implements [game.Game].
func (Game) NewEngine(options game.EngineOptions) game.Engine { return Custom{}.NewEngine(options) }

// NewEngine implements [game.Game].
func (c Custom) NewEngine(options game.EngineOptions) game.Engine {
	e := &engine{custom: c, options: options}
	if c.PlainPlayouts > 0 {
		e.plain = &flatmc.Engine{Playouts: c.PlainPlayouts, Filter: c.Filter}
	} else {
		e.currentNetwork() // so that the network is read before any clock starts
	}
	return e
}

// engine searches with whatever network its slot holds when each search begins.
type engine struct {
	custom  Custom
	options game.EngineOptions
	plain   *flatmc.Engine // or nil

	// The search and the predictor are made for a network when they are first needed.
	network   *network.Network
	search    *puct.Engine
	predictor *predict.Predictor
}

// currentNetwork returns the slot's network. If that has changed, it drops what was made for the old one.
func (e *engine) currentNetwork() *network.Network {
	if n := e.custom.Network.Network(); n != e.network {
		e.network = n
		e.search, e.predictor = nil, nil
	}
	return e.network
}

// treeSearch returns the tree search for the network in use.
func (e *engine) treeSearch() *puct.Engine {
	n := e.currentNetwork()
	if e.search == nil {
		e.search = puct.New(n, e.options)
		e.search.SetCache(e.custom.Cache)
		if e.custom.BookUse == BookAsPrior {
			e.search.SetBook(e.custom.Book)
		}
	}
	return e.search
}

func (e *engine) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	st := s.(*state)
	a := e.fromBook(st, limits)
	switch {
	case a.Best != "":
	case e.plain != nil:
		e.plain.Seed = e.options.Seed
		a = e.plain.Search(ctx, st.game, st.toMove, limits)
	default:
		if len(limits.Only) == 0 {
			limits.Only = e.region(st)
		}
		return e.treeSearch().Search(ctx, st.game, st.toMove, limits, report), nil
	}
	if report != nil {
		report(a)
	}
	return a, nil
}

// region returns the moves to which the filter confines the root, or nil for all.
func (e *engine) region(s *state) []string {
	if e.custom.Filter.Method == influence.None {
		return nil
	}
	moves := new(flatmc.Position).Load(s.game, s.toMove, 0)
	random := rand.New(rand.NewPCG(e.options.Seed, uint64(len(s.game.Moves()))))
	kept := e.custom.Filter.Keep(new(influence.Field), s.game, moves, random)
	if len(kept) == len(moves) {
		return nil
	}
	return append(verticesOf(kept), game.Pass)
}

// fromBook returns the book's answer, if the engine plays from it and it has one.
// Analysis without a limit is always a search.
func (e *engine) fromBook(s *state, limits game.Limits) (a game.Analysis) {
	if !limits.Bounded() {
		return a
	}
	var prefer patternbook.Preference
	switch e.custom.BookUse {
	case BookByFrequency:
		prefer = patternbook.MostFrequent
	case BookByInfluence:
		prefer = patternbook.MostInfluence
	default:
		return a
	}

	began := time.Now()
	for _, r := range e.custom.Patterns().Choices(s.game, s.toMove, prefer) {
		move := r.Point.String()
		allowed := len(limits.Only) == 0 || slices.Contains(limits.Only, move)
		full := limits.Lines > 0 && len(a.Candidates) == limits.Lines
		if !allowed || full {
			continue
		}
		// Laplace smoothing keeps a rare pattern from looking decisive.
		winrate := (float64(r.Wins) + 1) / (float64(r.Wins) + float64(r.Losses) + 2)
		a.Candidates = append(a.Candidates, game.Candidate{Move: move, PV: []string{move}, Winrate: winrate})
		a.Best = a.Candidates[0].Move
		a.Depth = 1
		a.Elapsed = time.Since(began)
	}
	return a
}

func (e *engine) NewGame() {
	if e.search != nil {
		e.search.NewGame()
	}
}

// Reseed implements [game.Reseeder].
func (e *engine) Reseed(seed uint64) {
	e.options.Seed = seed
	if e.search != nil {
		e.search.Reseed(seed)
	}
}

// Ponder implements [game.Ponderer].
func (e *engine) Ponder(ctx context.Context, s game.State) {
	st := s.(*state)
	if e.plain == nil {
		e.treeSearch().Search(ctx, st.game, st.toMove, game.Limits{}, nil)
	}
}

// DeadStones implements [game.DeadStoneFinder].
func (e *engine) DeadStones(ctx context.Context, s game.State) ([]string, error) {
	dead, err := scoring.DeadStones(ctx, s.(*state).game, e.currentNetwork().NewEvaluator())
	return verticesOf(dead), err
}

// StaticEvaluation implements [game.StaticEvaluator].
func (e *engine) StaticEvaluation(s game.State, symmetry int) string {
	st := s.(*state)
	return e.treeSearch().Raw(st.game, st.toMove, symmetry)
}

func verticesOf(points []baduk.Point) []string {
	names := make([]string, len(points))
	for i, p := range points {
		names[i] = p.String()
	}
	return names
}
