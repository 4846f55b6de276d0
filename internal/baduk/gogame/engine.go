package gogame

import (
	"context"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/book"
	"github.com/kishi/kishi/internal/baduk/flat"
	"github.com/kishi/kishi/internal/baduk/influence"
	"github.com/kishi/kishi/internal/baduk/mcts"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/policy"
	"github.com/kishi/kishi/internal/baduk/puct"
	"github.com/kishi/kishi/internal/baduk/settle"
	"github.com/kishi/kishi/internal/game"
)

// Custom is Go with another book, with a network, or with an engine that plays in one
// of the papers' ways. The zero value is the same as [Game].
type Custom struct {
	Game
	Book    *book.Book // nil for the built-in one
	BookUse BookUse
	Filter  influence.Filter
	// Predictor is nil for the built-in one.
	Predictor *policy.Model
	// PlainPlayouts, unless it is 0, replaces the tree search by plain Monte Carlo
	// with so many playouts for each candidate. That has no use for priors.
	PlainPlayouts int
	// Network, while it holds one, replaces playouts by a search with that network.
	Network *network.Slot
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
func (c Custom) Patterns() *book.Book {
	if c.Book == nil {
		return book.BuiltIn()
	}
	return c.Book
}

// NewEngine implements [game.Game].
func (Game) NewEngine(options game.EngineOptions) game.Engine { return Custom{}.NewEngine(options) }

// NewEngine implements [game.Game].
func (c Custom) NewEngine(options game.EngineOptions) game.Engine {
	if c.Network != nil {
		return &follower{custom: c, options: options}
	}
	return c.builtIn(options)
}

func (c Custom) builtIn(options game.EngineOptions) engine {
	if c.PlainPlayouts > 0 {
		return engine{custom: c, plain: &flat.Engine{Playouts: c.PlainPlayouts, Filter: c.Filter, Seed: options.Seed}}
	}
	knowledge := mcts.Knowledge{Predictor: c.Predictor, Filter: c.Filter}
	if c.BookUse == BookAsPrior {
		knowledge.Book = c.Book // the predictor has learned the windows of the built-in one
	}
	return engine{custom: c, tree: mcts.New(options, knowledge)}
}

// engine has one of the three searches.
type engine struct {
	custom Custom
	tree   *mcts.Engine
	plain  *flat.Engine
	neural *puct.Engine
}

func (e engine) Search(ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis)) (game.Analysis, error) {
	st := s.(*state)
	a := e.fromBook(st, limits)
	switch {
	case a.Best != "":
	case e.neural != nil:
		return e.neural.Search(ctx, st.game, st.toMove, limits, report), nil
	case e.tree != nil:
		return e.tree.Search(ctx, st.game, st.toMove, limits, report), nil
	default:
		a = e.plain.Search(ctx, st.game, st.toMove, mcts.AreaKomi(st.game, st.toMove), limits)
	}
	if report != nil {
		report(a)
	}
	return a, nil
}

// fromBook returns the book's answer, if the engine plays from it and it has one.
// Analysis without a limit is always a search.
func (e engine) fromBook(s *state, limits game.Limits) (a game.Analysis) {
	prefer, first := map[BookUse]book.Preference{BookByFrequency: book.MostFrequent, BookByInfluence: book.MostInfluence}[e.custom.BookUse]
	if !first || !limits.Bounded() {
		return a
	}
	began := time.Now()
	for _, r := range e.custom.Patterns().Choices(s.game, s.toMove, prefer) {
		move := r.Point.String()
		if len(limits.Only) > 0 && !slices.Contains(limits.Only, move) || limits.Lines > 0 && len(a.Candidates) == limits.Lines {
			continue
		}
		// One win and one loss more keep a rare pattern from looking decisive.
		winrate := (float64(r.Wins) + 1) / (float64(r.Wins) + float64(r.Losses) + 2)
		a.Candidates = append(a.Candidates, game.Candidate{Move: move, PV: []string{move}, Winrate: winrate})
		a.Best, a.Depth, a.Elapsed = a.Candidates[0].Move, 1, time.Since(began)
	}
	return a
}

func (e engine) NewGame() {
	if e.neural != nil {
		e.neural.NewGame()
	}
	if e.tree != nil {
		e.tree.NewGame()
	}
}

// Ponder implements [game.Ponderer].
func (e engine) Ponder(ctx context.Context, s game.State) {
	switch st := s.(*state); {
	case e.neural != nil:
		e.neural.Search(ctx, st.game, st.toMove, game.Limits{}, nil)
	case e.tree != nil:
		e.tree.Ponder(ctx, st.game, st.toMove)
	}
}

// Ponder implements [game.Ponderer].
func (f *follower) Ponder(ctx context.Context, s game.State) { f.current().Ponder(ctx, s) }

// DeadStones implements [game.Judge].
func (e engine) DeadStones(ctx context.Context, s game.State) ([]string, error) {
	judge := func(ctx context.Context, g *baduk.Game) ([]baduk.Point, error) {
		return settle.Judge(ctx, g, network.BuiltIn().NewEvaluator())
	}
	if e.neural != nil {
		judge = e.neural.DeadStones
	}
	dead, err := judge(ctx, s.(*state).game)
	names := make([]string, len(dead))
	for i, p := range dead {
		names[i] = p.String()
	}
	return names, err
}
