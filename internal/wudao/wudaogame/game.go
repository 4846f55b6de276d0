// Package wudaogame presents Wudao chess through the seam of package game.
//
//	game.go      the setup with its handicaps, the engine, and the benchmarks
//	state.go     a game in progress; symmetry.go has its symmetries
//	gtp.go       how a game begins over GTP
//	level.go     the levels of play
//	record.go    the record formats, and Wudao in an SGF tree
//	movelist.go  the reader of plain lists of moves
//	prover.go    the solver's answers
//	openings.go  the table of first moves
//	mistakes.go  phases, kinds of mistake, and the proof of a win thrown away
//	lessons.go   the rules' lessons, why a move is illegal, overlays and the position editor
//
// problem_source.go has the endgame problems, built in and from games.
package wudaogame

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/search"
	"github.com/kishi/kishi/wudao"
)

// Game is Wudao chess. Its setup takes a size and a handicap, under the key "start" since it is not
// Go's kind, or a position as wudao.ParsePosition reads it.
type Game struct{}

const defaultSize = "5"

// Info implements [game.Game].
func (Game) Info() game.Info {
	return game.Info{
		Name:  "wudao",
		Title: "Wudao",
		Sides: [2]string{"Black", "White"},
		Options: []game.Option{
			{Key: "size", Default: defaultSize, Choices: []string{"3", "4", "5"}},
			{
				Key:       "start",
				Default:   "0",
				Choices:   []string{"0", "corner", "2", "3"},
				Handicaps: []string{"0", "2", "3"},
			},
		},
	}
}

// Start implements [game.Game].
func (Game) Start(setup game.Setup) (game.State, error) {
	p, err := parseSetup(setup)
	if err != nil {
		return nil, err
	}
	return &state{setup, wudao.NewGame(p)}, nil
}

func parseSetup(setup game.Setup) (wudao.Position, error) {
	if err := setup.CheckKeys("size", "start", "position"); err != nil {
		return wudao.Position{}, err
	}
	if setup["position"] != "" {
		p, err := wudao.ParsePosition(setup["position"])
		if size := setup["size"]; err == nil && size != "" && size != strconv.Itoa(p.Size()) {
			err = fmt.Errorf("the position is not of size %.20s", size)
		}
		if handicap := setup["start"]; err == nil && handicap != "" && handicap != "0" {
			err = errors.New("a game begins with a handicap or from a position, not both")
		}
		return p, err
	}
	size, err := strconv.Atoi(cmp.Or(setup["size"], defaultSize))
	if err != nil {
		return wudao.Position{}, fmt.Errorf("%.20q is not a board size", setup["size"])
	}
	p, err := wudao.Start(size, wudao.Black)
	if err != nil {
		return p, err
	}
	return withHandicap(p, cmp.Or(setup["start"], "0"))
}

// withHandicap sets black stones on an empty board, and gives White the move. One
// in the corner is the fairest of the [Openings].
func withHandicap(empty wudao.Position, handicap string) (wudao.Position, error) {
	near := min(empty.Size()-wudao.MinSize, 1)
	far := empty.Size() - 1 - near
	stars := wudao.Point(near, near).Bit() | wudao.Point(far, far).Bit()

	var stones wudao.Bitboard
	switch handicap {
	case "0":
		return empty, nil
	case "corner":
		stones = wudao.Point(0, 0).Bit()
	case "2":
		stones = stars
	case "3":
		stones = stars | wudao.Point(near, far).Bit()
	default:
		return empty, fmt.Errorf("%.20q is not a Wudao handicap: choose from 0, corner, 2 and 3", handicap)
	}
	return wudao.Arrange(empty.Size(), stones, 0, wudao.White)
}

// NewEngine implements [game.Game].
func (Game) NewEngine(options game.EngineOptions) game.Engine { return engine{search.New(options)} }

type engine struct{ *search.Engine }

func (e engine) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	return e.Engine.Search(ctx, s.(*state).game, limits, report)
}

// WithNetwork implements [game.Game]. The book and the proof rest on the built-in network.
func (Game) WithNetwork(string) (game.Game, error) {
	return nil, errors.New("only Go and minishogi take a network")
}

// benchmarkLines lead to the positions that the search benchmark uses.
var benchmarkLines = []string{"", "b2 d4 c3 b4", "b1 d2 c4 a3 b2 c2 c3 b3"}

// Benchmarks implements [game.Game].
func (g Game) Benchmarks() []game.Benchmark {
	perft := func(int) (nodes, signature uint64, err error) {
		start, err := wudao.Start(wudao.MaxSize, wudao.Black)
		nodes = wudao.NewGame(start).Perft(6)
		return nodes, nodes, err
	}
	return []game.Benchmark{
		{Name: "perft", Unit: "nodes", Run: perft},
		game.SearchBenchmark(g, "search", "nodes", nil, game.Limits{Depth: 10}, benchmarkLines...),
	}
}
