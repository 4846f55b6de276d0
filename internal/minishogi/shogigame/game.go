// Package shogigame presents minishogi through the seam of package game.
//
//	game.go      the setup, the engine and the benchmarks
//	book.go      the opening book, in play and for study
//	state.go     a game in progress; symmetry.go has its symmetries
//	fen.go       positions in the FEN of chess tools
//	handicap.go  the usual handicaps
//	level.go     the levels of play
//	record.go    minishogi in an SGF tree
//	format.go    the record formats: add one here, and its reader and writer to package kifu
//	format_*.go  conversion between a kifu.Record and an SGF tree
//	prover.go    mates, by package mate; problem.go reads a problem's position
//	mistakes*.go phases, kinds of mistake, material lost and mates missed
//	lessons.go   the rules' lessons, why a move is illegal, and the position editor
//
// problem_source.go finds mating problems in games.
package shogigame

import (
	"cmp"
	"context"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/opening"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/minishogi"
)

// Game is minishogi. Its setup takes a position, in SFEN, or else a handicap of handicap.go.
type Game struct {
	network *nnue.Network  // nil for the built-in one
	book    *opening.Book  // nil for the built-in one
	params  *search.Params // nil for the default ones
}

// Info implements [game.Game].
func (Game) Info() game.Info {
	return game.Info{
		Name:       "minishogi",
		Title:      "Minishogi",
		Sides:      [2]string{"Sente", "Gote"},
		Options:    []game.Option{handicapOption()},
		USIVariant: "minishogi",
	}
}

// Start implements [game.Game].
func (Game) Start(setup game.Setup) (game.State, error) {
	setup, err := resolveHandicap(setup)
	if err != nil {
		return nil, err
	}
	p, err := minishogi.ParseSFEN(sfenOf(cmp.Or(setup["position"], minishogi.StartSFEN)))
	if err != nil {
		return nil, err
	}
	return &state{setup, minishogi.NewGame(p)}, nil
}

// NewEngine implements [game.Game].
func (g Game) NewEngine(options game.EngineOptions) game.Engine {
	return engine{Engine: search.New(options, g.network, g.searchParams()), game: g, options: options}
}

func (g Game) searchParams() search.Params { return *cmp.Or(g.params, &search.DefaultParams) }

// Parameters implements [game.Tunable].
func (g Game) Parameters() []game.Parameter { return g.searchParams().List() }

// WithParameter implements [game.Tunable].
func (g Game) WithParameter(name string, value int) game.Game {
	g.params = new(g.searchParams().With(name, value))
	return g
}

// WithNetwork implements [game.Game].
func (g Game) WithNetwork(path string) (game.Game, error) {
	network, err := nnue.Load(path)
	g.network = network
	return g, err
}

type engine struct {
	*search.Engine
	game    Game
	options game.EngineOptions
}

func (e engine) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	g := s.(*state).game
	if a, found := e.bookMove(g, limits); found {
		return a, nil
	}
	return e.Engine.Search(ctx, g, limits, report)
}

// StaticEvaluation implements [game.StaticEvaluator].
func (e engine) StaticEvaluation(s game.State, _ int) string {
	return e.Engine.Trace(s.(*state).game.Position())
}

// benchmarkLines lead to the positions that the search benchmark uses: the
// opening, the exchanges that follow, and middle games with pieces in hand.
var benchmarkLines = []string{
	"",
	"4e4d 4a3b 2e3d 2a2b 1e2e 5a4a",
	"4e4d 4a3b 2e3d 2a2b 1e2e 5a4a 3d4e 3b4c 2e2b 3a2b 4d4c 4a4c",
}

// Benchmarks implements [game.Game].
func (g Game) Benchmarks() []game.Benchmark {
	perft := func(int) (nodes, signature uint64, err error) {
		start := minishogi.Start()
		nodes = start.Perft(7)
		return nodes, nodes, nil
	}
	return []game.Benchmark{
		{Name: "perft", Unit: "nodes", Run: perft},
		game.SearchBenchmark(g, "search", "nodes", nil, game.Limits{Depth: 18}, benchmarkLines...),
	}
}
