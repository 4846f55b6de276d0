package plot

import (
	"fmt"
	"slices"
	"strings"
)

// maxMarkers is the most points of a line that are each marked with a dot.
const maxMarkers = 30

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
		points := slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return !p.isFinite() })
		var line, upper, lower []string
		for _, p := range points {
			at := func(y float64) string { return fmt.Sprintf("%.1f,%.1f", x.at(p.X), f.y.at(y)) }
			line = append(line, at(p.Y))
			if p.hasInterval() {
				upper = append(upper, at(p.High))
				lower = append(lower, at(p.Low))
			}
			if len(points) <= maxMarkers {
				fmt.Fprintf(&lines, `<circle cx="%.1f" cy="%.1f" r="3" fill="%s"/>`+"\n",
					x.at(p.X), f.y.at(p.Y), color(i))
			}
			if len(points) == 1 {
				f.errorBar(x.at(p.X), p, color(i))
			}
		}

		if len(upper) > 1 {
			slices.Reverse(lower)
			band := strings.Join(append(upper, lower...), " ")
			f.printf(`<polygon points="%s" fill="%s" opacity="0.13"/>`, band, color(i))
		}
		const polyline = `<polyline points="%s" fill="none" stroke="%s" stroke-width="2" stroke-linejoin="round"/>`
		fmt.Fprintf(&lines, polyline+"\n", strings.Join(line, " "), color(i))
	}
	f.WriteString(lines.String())
	return f.finish()
}
