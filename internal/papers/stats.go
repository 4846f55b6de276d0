package papers

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/kishi/kishi/internal/system/plot"
)

// Estimate is a value with its 95% interval, whose ends are equal if it has none.
// With no samples to estimate from, the value is NaN.
type Estimate struct {
	Value   float64 `json:"value"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Samples int     `json:"samples,omitempty"`
}

// z95 is the normal quantile that leaves 2.5% on each side.
const z95 = 1.959964

// exact returns a value that was counted, not sampled.
func exact(v float64) Estimate { return Estimate{v, v, v, 0} }

// proportion returns the share of independent trials that hit, with Wilson's interval.
func proportion(hits, trials int) Estimate {
	n := float64(trials)
	p := float64(hits) / n
	weight := z95 * z95 / n
	middle := (p + weight/2) / (1 + weight)
	margin := z95 * math.Sqrt(p*(1-p)/n+weight/(4*n)) / (1 + weight)
	return Estimate{p, max(middle-margin, 0), min(middle+margin, 1), trials}
}

// mean returns the mean of independent samples, with Student's interval.
func mean(samples []float64) Estimate {
	m, deviation := stat.MeanStdDev(samples, nil)
	return studentInterval(m, deviation/math.Sqrt(float64(len(samples))), len(samples))
}

// ratio is the ratio estimator sum(tops)/sum(bottoms), where each pair comes from one
// game. The interval is by the delta method, so it allows for a game's moves being alike.
func ratio(tops, bottoms []float64) Estimate {
	e := signedRatio(tops, bottoms)
	e.Low = max(e.Low, 0)
	e.High = min(e.High, 1)
	return e
}

// signedRatio is [ratio] for what need not be a share, such as a difference of two in the same games.
func signedRatio(tops, bottoms []float64) Estimate {
	bottom := stat.Mean(bottoms, nil)
	r := stat.Mean(tops, nil) / bottom
	residuals := make([]float64, len(tops))
	for i := range tops {
		residuals[i] = (tops[i] - r*bottoms[i]) / bottom
	}
	return studentInterval(r, stat.StdDev(residuals, nil)/math.Sqrt(float64(len(tops))), len(tops))
}

// geometricMean returns that of independent samples, given their logarithms.
func geometricMean(logs []float64) Estimate {
	e := mean(logs)
	return Estimate{math.Exp(e.Value), math.Exp(e.Low), math.Exp(e.High), e.Samples}
}

// difference returns a less b, which are from independent samples, by Newcombe's method.
func difference(a, b Estimate) Estimate {
	d := a.Value - b.Value
	return Estimate{
		Value:   d,
		Low:     d - math.Hypot(a.Value-a.Low, b.High-b.Value),
		High:    d + math.Hypot(a.High-a.Value, b.Value-b.Low),
		Samples: min(a.Samples, b.Samples),
	}
}

func studentInterval(value, standardError float64, samples int) Estimate {
	margin := 0.0
	if samples > 1 {
		margin = standardError * distuv.StudentsT{Sigma: 1, Nu: float64(samples - 1)}.Quantile(0.975)
	}
	return Estimate{value, value - margin, value + margin, samples}
}

// at returns the estimate as a point of a chart.
func (e Estimate) at(x float64) plot.Point {
	return plot.Point{X: x, Y: e.Value, Low: e.Low, High: e.High}
}

// addBar adds an estimate to a chart of one series.
func addBar(chart *plot.Bars, name string, e Estimate) {
	chart.Groups = append(chart.Groups, name)
	chart.Series[0].Points = append(chart.Series[0].Points, e.at(0))
}

// cells returns the estimate as CSV cells, under [estimateHeader].
func (e Estimate) cells() []any { return []any{e.Value, e.Low, e.High, e.Samples} }

func estimateHeader(name string) []string { return []string{name, "low", "high", "samples"} }
