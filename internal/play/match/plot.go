package match

import (
	"github.com/kishi/kishi/internal/play/match/elo"
	"github.com/kishi/kishi/internal/system/plot"
)

// plotPoints is the most estimates that a line has.
const plotPoints = 200

// plot draws the estimate of a head-to-head match as it grew, or the estimates of a
// tournament's pairings or engines.
func (st *standings) plot() []byte {
	labels := plot.Labels{Subtitle: st.settings.conditions(), YLabel: "Elo, with its 95% interval"}
	if len(st.pairings) > 1 {
		return st.plotTournament(labels)
	}
	return st.plotHeadToHead(labels)
}

func (st *standings) plotTournament(labels plot.Labels) []byte {
	var groups []string
	var series plot.Series
	if st.settings.Format == RoundRobin {
		labels.Title = "Each engine against the field"
		for i, engine := range st.settings.Engines {
			groups = append(groups, engine.Name)
			series.Points = append(series.Points, eloPoint(st.tally(i)))
		}
	} else {
		labels.Title = "Each pairing"
		for i, p := range st.pairings {
			groups = append(groups, st.versus(p))
			series.Points = append(series.Points, eloPoint(st.tallies[i]))
		}
	}
	return plot.Bars{Labels: labels, Groups: groups, Series: []plot.Series{series}}.SVG()
}

func (st *standings) plotHeadToHead(labels plot.Labels) []byte {
	labels.Title = st.versus(st.pairings[0])
	labels.XLabel = "Games"
	labels.Rules = []plot.Rule{{Y: 0}}
	if test := st.settings.SPRT; test != nil {
		labels.Rules = []plot.Rule{{Y: test.Elo0, Label: "H0"}, {Y: test.Elo1, Label: "H1"}}
	}

	var series plot.Series
	soFar := newStandings(st.settings)
	step := 2 * (1 + st.games/(2*plotPoints))
	for i, unit := range st.units {
		soFar.add(unit.Number, unit.Result)
		n := i + 1
		// The first estimates are so wide that they would flatten the rest.
		due := n%step == 0 && n >= st.games/20
		if due || n == st.games {
			series.Points = append(series.Points, eloPoint(soFar.tallies[0]))
		}
	}
	return plot.Lines{Labels: labels, Series: []plot.Series{series}}.SVG()
}

func (st *standings) versus(p pairing) string {
	return st.settings.Engines[p[0]].Name + " vs " + st.settings.Engines[p[1]].Name
}

func eloPoint(t elo.Tally) plot.Point {
	e := t.Estimate()
	return plot.Point{X: float64(t.Count()), Y: e.Elo, Low: e.Low, High: e.High}
}
