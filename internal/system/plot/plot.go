// Package plot writes figures as SVG charts and CSV tables, in which users' text
// stays text.
//
// [Lines] in this file and [Bars] in bars.go draw on the frame of frame.go, with
// the scales of scale.go. [CSV] is in csv.go.
package plot

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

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
func (p Point) drawn() bool       { return finite(p.X) && finite(p.Y) }
func (p Point) hasInterval() bool { return p.Low < p.High }

// Lines is a line chart, with intervals as bands.
type Lines struct {
	Labels
	Series   []Series
	ReverseX bool // X falls from left to right
}

// SVG draws the chart.
func (c Lines) SVG() []byte {
	var xs []float64
	for _, s := range c.Series {
		for _, p := range s.Points {
			xs = append(xs, p.X)
		}
	}
	f := newFrame(c.Labels, c.Series, false)
	x := newScale(xs, left, right, false)
	if c.ReverseX {
		x.from, x.to = x.to, x.from
	}
	for _, tick := range x.ticks() {
		f.xTick(x.at(tick), x.label(tick, 1))
	}
	// All the bands go first, so that none covers a line.
	var lines strings.Builder
	for i, s := range c.Series {
		points := slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return !p.drawn() })
		var line, upper, lower []string
		for _, p := range points {
			at := func(y float64) string { return fmt.Sprintf("%.1f,%.1f", x.at(p.X), f.y.at(y)) }
			line = append(line, at(p.Y))
			if p.hasInterval() {
				upper, lower = append(upper, at(p.High)), append(lower, at(p.Low))
			}
			if len(points) <= 30 {
				fmt.Fprintf(&lines, `<circle cx="%.1f" cy="%.1f" r="3" fill="%s"/>`+"\n", x.at(p.X), f.y.at(p.Y), color(i))
			}
			if len(points) == 1 {
				f.whisker(x.at(p.X), p, color(i))
			}
		}
		slices.Reverse(lower)
		if len(upper) > 1 {
			f.printf(`<polygon points="%s" fill="%s" opacity="0.13"/>`, strings.Join(append(upper, lower...), " "), color(i))
		}
		fmt.Fprintf(&lines, `<polyline points="%s" fill="none" stroke="%s" stroke-width="2" stroke-linejoin="round"/>`+"\n", strings.Join(line, " "), color(i))
	}
	f.WriteString(lines.String())
	return f.finish()
}
