package papers

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/baduk/engine/flatmc"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/system/plot"
)

func init() {
	register(Experiment{
		Name:    "win-rate-komi",
		Paper:   potentialPaper + ", 3.3",
		run:     runKomi,
		Summary: "how often plain Monte Carlo wins as Black on 9x9 with no filter, by komi",
	})
}

type komiSettings struct {
	Playouts int       `json:"per-candidate"`
	Komis    []float64 `json:"komis"`
}

type komiGame struct {
	Komi float64 `json:"komi"`
	Won  bool    `json:"won"` // by Black
}

func runKomi(ctx context.Context, s *session) (*Report, error) {
	settings := komiSettings{
		Playouts: s.scale(s.Playouts, flatmc.PaperPlayouts, flatmc.PaperPlayouts),
		// Without a seki a lead in area is odd on 9x9, so a komi one lower would give the same games.
		Komis: []float64{0.5, 2.5, 4.5, usualKomi},
	}
	work := func(ctx context.Context, unit int, random *rand.Rand) (komiGame, error) {
		komi := settings.Komis[unit%len(settings.Komis)]
		g := newGoGame(9, komi, random)
		for g.inProgress(ctx) {
			g.move(ctx, influence.None, settings.Playouts)
		}
		return komiGame{komi, g.blackWon()}, nil
	}
	results, err := collect(ctx, s, &settings, len(settings.Komis)*s.scale(s.Samples, 40, 1000), work)
	if err != nil {
		return nil, err
	}
	return reportKomi(settings, results), nil
}

func reportKomi(settings komiSettings, results []komiGame) *Report {
	games := map[float64]int{}
	wins := map[float64]int{}
	for _, g := range results {
		games[g.Komi]++
		if g.Won {
			wins[g.Komi]++
		}
	}

	r := new(Report)
	var curve plot.Series
	var rows [][]any
	for _, komi := range settings.Komis {
		if games[komi] == 0 {
			continue
		}
		rate := proportion(wins[komi], games[komi])
		r.addShare(fmt.Sprintf("Black wins, komi %g, %d playouts", komi, settings.Playouts), "57%", rate)
		r.claim(matchesPaperBaseline(rate),
			"Black wins 57%%, within %g points, at komi %g", 100*baselineTolerance, komi)
		curve.Points = append(curve.Points, rate.at(komi))
		rows = append(rows, append([]any{komi}, rate.cells()...))
	}
	r.note("The paper gives no komi. Games are scored by area.")
	chart := plot.Lines{Series: []plot.Series{curve}, Labels: plot.Labels{
		Title:    "Black's win rate with no filter",
		Subtitle: fmt.Sprintf("9x9, %d playouts a candidate, with 95%% intervals", settings.Playouts),
		XLabel:   "Komi",
		YLabel:   "Black wins",
		Percent:  true,
		Rules:    []plot.Rule{{Y: paperBaseline.Value, Label: "the paper's baseline"}},
	}}
	r.attach(".svg", chart.SVG())
	r.attachTable(".csv", append([]string{"komi"}, estimateHeader("win_rate")...), rows)
	return r
}
