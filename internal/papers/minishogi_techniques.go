package papers

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/minishogi/paper"
	"github.com/kishi/kishi/internal/system/plot"
)

func init() {
	register(Experiment{
		Name:       "minishogi-techniques",
		Paper:      minishogiPaper + ", the seven techniques",
		run:        runAblations,
		noPlayouts: true,
		Summary:    "the nodes of a full-width search with each of the seven techniques left out in turn",
	})
}

// ablation compares a search with the same search less one technique.
type ablation struct {
	name          string
	with, without paper.Techniques
	depth         int
	paperSays     string
}

// windowed is the techniques that narrow alpha-beta's window, and so mean nothing without it.
const windowed = paper.PVS | paper.Aspiration

const savesNodes = "under 100%"

var ablations = []ablation{
	// Plain minimax cannot go as deep as the rest.
	{"Alpha-beta", paper.All &^ windowed, paper.AlphaBeta, 3, savesNodes},
	// The paper has quiescence for a sounder result, and not to save work.
	{"Quiescence", paper.All, paper.Quiescence, 6, ""},
	{"Table", paper.All, paper.Table, 6, savesNodes},
	{"Ordering", paper.All, paper.Ordering, 6, savesNodes},
	{"PVS", paper.All, paper.PVS, 6, savesNodes},
	{"Deepening", paper.All, paper.Deepening, 6, savesNodes},
	{"Aspiration", paper.All, paper.Aspiration, 6, savesNodes},
}

// ablated is one position's searches with and without a technique.
type ablated struct {
	Nodes     [2]uint64 `json:"nodes"` // those of quiescence included
	SameScore bool      `json:"same_score"`
}

// ablatedPosition is one position, with its searches by the name of their technique.
type ablatedPosition struct {
	Position   string             `json:"position"`
	Techniques map[string]ablated `json:"techniques"`
}

func runAblations(ctx context.Context, s *session) (*Report, error) {
	work := func(ctx context.Context, unit int, random *rand.Rand) (ablatedPosition, error) {
		return ablate(ctx, ablations, stageOf(unit, random), random)
	}
	results, err := collect(ctx, s, &struct{}{}, s.scale(s.Samples, 100, 400), work)
	if err != nil {
		return nil, err
	}
	return reportAblations(results), nil
}

// ablate searches the position at a share of a new game's length.
func ablate(ctx context.Context, list []ablation, share float64, random *rand.Rand) (ablatedPosition, error) {
	g, err := paper.Sample(ctx, random, share)
	if err != nil {
		return ablatedPosition{}, err
	}
	type setting struct {
		uses  paper.Techniques
		depth int
	}
	searched := map[setting]paper.Result{}
	search := func(s setting) paper.Result {
		if _, done := searched[s]; !done {
			searched[s], _ = paper.New(s.uses).Search(ctx, g, s.depth) // its only error is ctx's
		}
		return searched[s]
	}

	result := ablatedPosition{Position: g.Position().String(), Techniques: map[string]ablated{}}
	for _, a := range list {
		with := search(setting{a.with, a.depth})
		without := search(setting{a.with &^ a.without, a.depth})
		result.Techniques[a.name] = ablated{
			Nodes:     [2]uint64{with.Nodes + with.Quiescent, without.Nodes + without.Quiescent},
			SameScore: with.Score == without.Score,
		}
	}
	return result, ctx.Err()
}

func reportAblations(results []ablatedPosition) *Report {
	r := new(Report)
	chart := plot.Bars{Series: make([]plot.Series, 1), Labels: plot.Labels{
		Title:    "What each technique saves",
		Subtitle: "Geometric means, with 95% intervals",
		YLabel:   "Nodes with it, as a share of nodes without",
		Percent:  true,
		Rules:    []plot.Rule{{Y: 1, Label: "no saving"}},
	}}
	var rows [][]any
	for _, a := range ablations {
		var logs []float64
		sameScores := 0
		for _, p := range results {
			pair := p.Techniques[a.name]
			logs = append(logs, math.Log(float64(pair.Nodes[0])/float64(pair.Nodes[1])))
			if pair.SameScore {
				sameScores++
			}
			rows = append(rows, []any{p.Position, a.name, a.depth, pair.Nodes[0], pair.Nodes[1], pair.SameScore})
		}
		share := geometricMean(logs)
		name := fmt.Sprintf("%s, depth %d: ", a.name, a.depth)
		r.addShare(name+"nodes with, over without", a.paperSays, share)
		r.addShare(name+"the same score without", "", proportion(sameScores, len(results)))
		if a.paperSays == savesNodes {
			r.claim(below(share, 1), "%s saves nodes at depth %d", a.name, a.depth)
		}
		addBar(&chart, a.name, share)
	}
	r.note("Shares are geometric means over the positions, and count the nodes of quiescence too.")
	r.note("Alpha-beta is compared without PVS and aspiration, which need it. Quiescence always prunes within itself.")
	r.note("Aspiration needs deepening, and goes with it.")
	r.attach(".svg", chart.SVG())
	r.attachTable(".csv", []string{"position", "technique", "depth", "with", "without", "same_score"}, rows)
	return r
}
