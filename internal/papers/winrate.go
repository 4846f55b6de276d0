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
		Name:    "win-rate",
		Paper:   potentialPaper + ", 3.3",
		run:     runWinRate,
		Summary: "how often plain Monte Carlo wins as Black on 9x9 when it searches only a region",
	})
}

const (
	potentialPaper = "Oshima, Yamada and Endo"
	// matchedThreshold is not in the paper. We chose it because a filter then saves about the paper's
	// 22% of Black's playouts, so only the strength there is a finding, and not the saving.
	matchedThreshold = 61
	// unfiltered is a threshold that 9x9 never reaches.
	unfiltered = 82
)

type winRateSettings struct {
	Playouts   int   `json:"per-candidate"` // in the curves
	Thresholds []int `json:"thresholds"`    // falling
}

// arm is a way for Black to play, with a point for each threshold.
type arm struct {
	Filter     influence.Method `json:"filter"`
	Playouts   int              `json:"playouts"`
	thresholds []int
}

// round lists the units that are repeated for each sample, so that any beginning
// of a run has all the points in the same proportions.
func (s winRateSettings) round() (arms []arm) {
	for _, m := range influence.Filters {
		arms = append(arms, arm{m, s.Playouts, s.Thresholds})
	}
	// Every curve is compared with the baseline, so that gets more games.
	baseline := arm{influence.None, s.Playouts, []int{unfiltered}}
	arms = append(arms, baseline, baseline, baseline)
	if s.Playouts != flatmc.PaperPlayouts {
		without := arm{influence.None, flatmc.PaperPlayouts, []int{unfiltered}}
		with := arm{influence.Crowded, flatmc.PaperPlayouts, []int{matchedThreshold}}
		arms = append(arms, without, with, without, with)
	}
	return arms
}

// branches is a game for each of an arm's thresholds.
type branches struct {
	arm
	Games []branch `json:"games"`
}

type branch struct {
	Threshold int  `json:"threshold"`
	Won       bool `json:"won"`      // by Black
	Searched  int  `json:"searched"` // Black's candidates, over the game
}

func runWinRate(ctx context.Context, s *session) (*Report, error) {
	settings := winRateSettings{Playouts: s.scale(s.Playouts, 25, flatmc.PaperPlayouts)}
	for threshold, step := 81, s.scale(0, 10, 2); threshold > 0; threshold -= step {
		if threshold < 81 || s.Full {
			settings.Thresholds = append(settings.Thresholds, threshold)
		}
	}
	round := settings.round()
	work := func(ctx context.Context, unit int, random *rand.Rand) (branches, error) {
		// Rotating each round by one gives every shard its share of the long games.
		return round[(unit+unit/len(round))%len(round)].play(ctx, random), nil
	}
	results, err := collect(ctx, s, &settings, len(round)*s.scale(s.Samples, 25, 1000), work)
	if err != nil {
		return nil, err
	}
	return reportWinRate(settings, results), nil
}

// play plays one game in which Black filters, and at each threshold a copy of it
// goes on without the filter. The games of a curve thus share their openings,
// which halves the work and leaves each point's games independent of each other.
func (a arm) play(ctx context.Context, random *rand.Rand) branches {
	result := branches{arm: a}
	trunk := newGoGame(9, usualKomi, random)
	for _, threshold := range a.thresholds {
		for trunk.inProgress(ctx) && (!trunk.blackToMove() || len(trunk.candidates) >= threshold) {
			trunk.move(ctx, a.Filter, a.Playouts)
		}
		rest := trunk.clone()
		for rest.inProgress(ctx) {
			rest.move(ctx, influence.None, a.Playouts)
		}
		result.Games = append(result.Games, branch{threshold, rest.blackWon(), rest.searched})
	}
	return result
}

func reportWinRate(settings winRateSettings, results []branches) *Report {
	type point struct {
		filter              influence.Method
		playouts, threshold int
	}
	wins := map[point]int{}
	costs := map[point][]float64{}
	for _, result := range results {
		for _, g := range result.Games {
			p := point{result.Filter, result.Playouts, g.Threshold}
			costs[p] = append(costs[p], float64(g.Searched*result.Playouts))
			if g.Won {
				wins[p]++
			}
		}
	}
	rate := func(p point) Estimate { return proportion(wins[p], len(costs[p])) }
	baseline := func(playouts int) point { return point{influence.None, playouts, unfiltered} }
	saving := func(p point) Estimate {
		whole := mean(costs[baseline(p.playouts)])
		d := difference(whole, mean(costs[p]))
		return Estimate{d.Value / whole.Value, d.Low / whole.Value, d.High / whole.Value, d.Samples}
	}

	r := new(Report)
	without := baseline(flatmc.PaperPlayouts)
	with := point{influence.Crowded, flatmc.PaperPlayouts, matchedThreshold}
	r.addShare("Black wins, no filter, 100 playouts", "57%", rate(without))
	r.addShare("Black wins, method 5 to threshold 61, 100 playouts", "57% or more", rate(with))
	gain := difference(rate(with), rate(without))
	r.addShare("The filter's gain", "0 or more", gain)
	r.addShare("Black's playouts saved", "22% at most", saving(with))
	r.note("Threshold 61 is not in the paper. It was chosen to save about 22%%, so that saving is no finding.")
	r.claim(matchesPaperBaseline(rate(without)),
		"Black wins 57%% with no filter, within %g points, at komi %g", 100*baselineTolerance, usualKomi)
	r.claim(above(gain, 0), "Method 5 loses no strength where it saves a fifth of Black's playouts")
	coarse := baseline(settings.Playouts)
	if coarse != without {
		r.addShare(fmt.Sprintf("Black wins, no filter, %d playouts", settings.Playouts), "", rate(coarse))
	}

	chart := plot.Lines{ReverseX: true, Labels: plot.Labels{
		Title:    "Black's win rate when only Black filters",
		Percent:  true,
		Subtitle: fmt.Sprintf("9x9, komi 6.5, %d playouts a candidate, with 95%% intervals", settings.Playouts),
		XLabel:   "Threshold: the filter is used until fewer moves than this are left",
		YLabel:   "Black wins",
		Rules: []plot.Rule{
			{Y: rate(coarse).Value, Label: "no filter"},
			{Y: paperBaseline.Value, Label: "the paper's baseline"},
		},
	}}
	var rows [][]any
	row := func(p point) {
		cells := append([]any{p.filter, p.playouts, p.threshold}, rate(p).cells()...)
		rows = append(rows, append(cells, mean(costs[p]).Value, saving(p).Value))
	}
	row(without)
	if coarse != without {
		row(with)
		row(coarse)
	}
	for _, m := range influence.Filters {
		curve := plot.Series{Name: m.Title()}
		for _, threshold := range settings.Thresholds {
			p := point{m, settings.Playouts, threshold}
			curve.Points = append(curve.Points, rate(p).at(float64(threshold)))
			row(p)
			if threshold == openingThreshold || threshold == matchedThreshold || threshold == middleThreshold {
				name := fmt.Sprintf("Black wins, %s, to threshold %d, %d playouts", m.Title(), threshold, p.playouts)
				r.addShare(name, "", rate(p))
			}
		}
		chart.Series = append(chart.Series, curve)
	}
	judgeCurves(r, rate(coarse), func(m influence.Method, threshold int) Estimate {
		return rate(point{m, settings.Playouts, threshold})
	})
	reportCrossings(r, settings, results)
	r.attach(".svg", chart.SVG())
	header := append([]string{"filter", "playouts", "threshold"}, estimateHeader("win_rate")...)
	r.attachTable(".csv", append(header, "black_playouts", "saved"), rows)
	return r
}
