package papers

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/plot"
	"github.com/kishi/kishi/internal/wudao/paper"
	"github.com/kishi/kishi/internal/wudao/search"
	"github.com/kishi/kishi/wudao"
)

func init() {
	register(Experiment{
		Name:       "wudao",
		Paper:      "Zhang, 4.2",
		run:        runWudao,
		noPlayouts: true,
		Summary:    "breadth-first search against alpha-beta and against ours, in nodes, time and results",
	})
}

const (
	wudaoMoveTime = 100 * time.Millisecond
	// The searches are compared at each depth up to wudaoDepth.
	wudaoDepth = 5
)

// wudaoPlayer is a search with its evaluation. Ours has neither, and with no depth plays by the clock.
type wudaoPlayer struct {
	name     string
	search   paper.Search
	evaluate paper.Evaluation
	depth    int
}

var (
	wudaoSearches = []wudaoPlayer{
		{name: "breadth-first", search: paper.BreadthFirst, evaluate: paper.Material},
		{name: "alpha-beta", search: paper.AlphaBeta, evaluate: paper.Material},
		{name: "ours"},
	}
	ourWudao          = wudaoPlayer{name: "ours at 100 ms"}
	breadthFirstWudao = wudaoPlayer{"breadth-first, depth 4", paper.BreadthFirst, paper.Material, 4}
	materialWudao     = wudaoPlayer{"alpha-beta, depth 6", paper.AlphaBeta, paper.Material, 6}
	learnedWudao      = wudaoPlayer{"learned evaluation, depth 4", paper.AlphaBeta, paper.Learned, 4}
	// wudaoPairings are each played from one opening in every so many.
	wudaoPairings = []struct {
		players [2]wudaoPlayer
		every   int
		label   string // in the chart
	}{
		{[2]wudaoPlayer{materialWudao, breadthFirstWudao}, 1, "α-β 6 : BFS 4"},
		{[2]wudaoPlayer{ourWudao, breadthFirstWudao}, 5, "ours : BFS 4"},
		{[2]wudaoPlayer{ourWudao, materialWudao}, 1, "ours : α-β 6"},
		{[2]wudaoPlayer{ourWudao, learnedWudao}, 1, "ours : learned 4"},
	}
)

func (p wudaoPlayer) move(
	ctx context.Context, e *search.Engine, g *wudao.Game, random *rand.Rand,
) (m wudao.Move, nodes uint64, err error) {
	if p.search != nil {
		found := p.search(g, p.depth, p.evaluate, random)
		return found.Move, found.Nodes, ctx.Err()
	}
	limits := game.Limits{Depth: p.depth}
	if p.depth == 0 {
		limits.Time = wudaoMoveTime
	}
	a, err := e.Search(ctx, g, limits, nil)
	if err == nil {
		m, err = wudao.ParseMove(a.Best)
	}
	return m, a.Nodes, err
}

// wudaoOpening is the work from one opening.
type wudaoOpening struct {
	Position string `json:"position"`
	// Nodes and Seconds are by search and depth.
	Nodes   [3][wudaoDepth]float64 `json:"nodes"`
	Seconds [3][wudaoDepth]float64 `json:"seconds"`
	// Points has the first player's, by pairing, as Black and as White.
	Points map[int][2]float64 `json:"points"`
}

func runWudao(ctx context.Context, s *session) (*Report, error) {
	now := s.stopwatch()
	work := func(ctx context.Context, unit int, random *rand.Rand) (o wudaoOpening, err error) {
		e := search.New(game.EngineOptions{Threads: 1, MemoryMB: 16})
		start, err := e.Opening(ctx, random)
		if err != nil {
			return o, err
		}
		o.Position = start.Position().String()
		o.Points = map[int][2]float64{}

		// Time each search at each depth.
		for i, p := range wudaoSearches {
			for p.depth = 1; p.depth <= wudaoDepth; p.depth++ {
				e.NewGame()
				began := now()
				_, nodes, err := p.move(ctx, e, start, random)
				if err != nil {
					return o, err
				}
				o.Nodes[i][p.depth-1] = float64(nodes)
				o.Seconds[i][p.depth-1] = (now() - began).Seconds()
			}
		}

		// Play each pairing with both colours.
		for i, pairing := range wudaoPairings {
			if unit%pairing.every != 0 {
				continue
			}
			var points [2]float64
			for side := wudao.Black; side <= wudao.White; side++ {
				points[side], err = playWudao(ctx, e, start.Clone(), pairing.players, side, random)
				if err != nil {
					return o, err
				}
			}
			o.Points[i] = points
		}
		return o, nil
	}
	results, err := collect(ctx, s, &struct{}{}, s.scale(s.Samples, 20, 100), work)
	if err != nil {
		return nil, err
	}
	return reportWudao(results), nil
}

// playWudao plays a game out, and returns the points of the first player, who has a side.
func playWudao(
	ctx context.Context, e *search.Engine, g *wudao.Game, players [2]wudaoPlayer, side wudao.Color, random *rand.Rand,
) (float64, error) {
	e.NewGame()
	for !g.Over() {
		m, _, err := players[g.Position().ToMove()^side].move(ctx, e, g, random)
		if err != nil {
			return 0, err
		}
		g.MakeLegal(m)
	}
	switch lead := g.Lead(); {
	case lead == 0:
		return 0.5, nil
	case lead > 0 == (side == wudao.Black):
		return 1, nil
	}
	return 0, nil
}

func reportWudao(results []wudaoOpening) *Report {
	r := new(Report)
	var searches, games [][]any
	for i, p := range wudaoSearches {
		for d := range wudaoDepth {
			for _, o := range results {
				searches = append(searches, []any{o.Position, p.name, d + 1, o.Nodes[i][d], o.Seconds[i][d]})
			}
			if d+1 >= wudaoDepth-1 {
				name := fmt.Sprintf("%s, depth %d: ", p.name, d+1)
				nodes := column(results, func(o wudaoOpening) float64 { return o.Nodes[i][d] })
				milliseconds := column(results, func(o wudaoOpening) float64 { return 1000 * o.Seconds[i][d] })
				r.add(name+"nodes", "", mean(nodes))
				r.add(name+"milliseconds", "", mean(milliseconds))
			}
		}
	}

	chart := plot.Bars{
		Labels: plot.Labels{
			Title:    "Wudao searches against each other",
			Subtitle: "With 95% intervals",
			YLabel:   "Games won by the first",
			Percent:  true,
		},
		Series: []plot.Series{{Name: "Won"}},
	}
	for i, pairing := range wudaoPairings {
		first, second := pairing.players[0].name, pairing.players[1].name
		won, played := 0, 0
		for _, o := range results {
			if points, ok := o.Points[i]; ok {
				won += int(points[0]) + int(points[1])
				played += 2
				games = append(games, []any{o.Position, first, second, points[0], points[1]})
			}
		}
		r.addShare(first+" beats "+second, "", proportion(won, played))
		chart.Groups = append(chart.Groups, pairing.label)
		chart.Series[0].Points = append(chart.Series[0].Points, proportion(won, played).at(0))
	}
	r.note("The paper gives no figures. Its two searches count stones, and find the same value at the same depth.")
	r.note("Each opening is four random moves that leave the chances about even, and is played with both colours.")
	r.note("With --threads 1 the times are processor time. The 100 ms of a move are always those of the clock.")
	r.attach(".svg", chart.SVG())
	r.attachTable(".csv", []string{"position", "search", "depth", "nodes", "seconds"}, searches)
	r.attachTable("-games.csv", []string{"position", "first", "second", "points as black", "points as white"}, games)
	return r
}
