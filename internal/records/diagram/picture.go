package diagram

import (
	"math"

	"github.com/rivo/uniseg"
)

// Picture is a drawing, as shapes from the back to the front.
type Picture struct {
	// Truncated says that the legend had more than [MaxLegendLines].
	Truncated bool

	title string
	size  point
	// zoom is the pixels to a unit on a screen.
	zoom   float64
	shapes []shape
}

// shape is something that both back ends draw.
type shape interface {
	writeSVG(*svgWriter)
	rasterise(*raster)
}

// point is a place or a size, with y downwards.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{k * p.x, k * p.y} }

// direction returns the vector of length 1 that points as p does.
func (p point) direction() point { return p.times(1 / math.Hypot(p.x, p.y)) }

// normal returns the vector at a right angle to p.
func (p point) normal() point { return point{-p.y, p.x} }

// placed returns points that are given around the origin, scaled and moved to a middle.
func placed(points []point, middle point, scale float64) []point {
	moved := make([]point, len(points))
	for i, p := range points {
		moved[i] = middle.plus(p.times(scale))
	}
	return moved
}

// paint has colours as "#rrggbb", or "" for none.
type paint struct {
	fill, stroke string
	width        float64 // of the stroke, whose ends and corners are round
	transparency float64 // of the fill, from 0 to 1
}

type circle struct {
	middle point
	radius float64
	paint
}

// rectangle is only filled.
type rectangle struct {
	corner, size point
	paint
}

// path is straight lines through points. Only a closed one is filled.
type path struct {
	lines  [][]point
	closed bool
	paint
}

func polygon(points []point, p paint) path {
	return path{lines: [][]point{points}, closed: true, paint: p}
}

// text is one line, centred on a point.
type text struct {
	at           point
	size         float64
	colour, text string
	// language chooses the forms of Chinese characters, and may be "".
	language string
	// fromLeft begins the line at the point.
	fromLeft bool
	// condensed is the share of its width that the text gives up.
	condensed     float64
	turned, serif bool
}

// baselineDrop is how far the baseline is below the middle of a line, in ems.
const baselineDrop = 0.36

// group is shapes that are moved and scaled together.
type group struct {
	corner point
	scale  float64
	shapes []shape
}

// ems returns about how wide a text is. Fonts differ, so it allows for a wide one.
func ems(s string) (width float64) {
	const narrow, capital = 0.56, 0.68
	for _, r := range s {
		switch columns := uniseg.StringWidth(string(r)); {
		case columns > 1:
			width++
		case r >= '0' && r <= 'Z' || r == 'm' || r == 'w':
			width += capital
		default:
			width += narrow * float64(columns)
		}
	}
	return width
}

// scale returns how a text is stretched about its point.
func (t text) scale() point {
	scale := point{1 - t.condensed, 1}
	if t.turned {
		return scale.times(-1)
	}
	return scale
}
