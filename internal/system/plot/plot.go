// Package plot writes figures as SVG charts and CSV tables, in which users' text
// stays text.
//
// [Lines] in lines.go and [Bars] in bars.go draw on the frame of frame.go, with
// the scales of scale.go. [CSV] is in csv.go.
//
// It stands in for gonum/plot, which embeds its fonts: v0.17.0 added 7.3 MB to a stripped
// linux/amd64 program that already had gonum's statistics. Those fonts have no CJK, so it also
// lays out a name in kanji or kana at 78% of its width.
package plot

import "math"

// Labels is what charts of every kind have around their data.
type Labels struct {
	Title, Subtitle string
	XLabel, YLabel  string
	Percent         bool   // Y is a share from 0 to 1, to be shown in percent
	Rules           []Rule // levels to compare with
}

// Rule is a dashed line across a chart.
type Rule struct {
	Y     float64
	Label string
}

// Series is a line, or the bars of one colour.
type Series struct {
	Name   string
	Points []Point
}

// Point is a value, with an interval if Low is below High. A point that is not
// finite is left out, and an interval that is not runs to the chart's edge.
type Point struct{ X, Y, Low, High float64 }

func finite(v float64) bool       { return !math.IsNaN(v) && !math.IsInf(v, 0) }
func (p Point) isFinite() bool    { return finite(p.X) && finite(p.Y) }
func (p Point) hasInterval() bool { return p.Low < p.High }
