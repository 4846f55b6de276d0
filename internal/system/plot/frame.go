package plot

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
)

// The picture's width, the edges of the data's area, and the mean width of a letter.
const (
	width       = 760.0
	left, right = 72.0, 732.0
	top, bottom = 68.0, 388.0
	letterWidth = 6.8
)

const (
	textColor = "#24292f"
	axisColor = "#656d76"
	gridColor = "#e6e8eb"
)

// color is from Okabe and Ito's palette, which the colour-blind can tell apart.
func color(series int) string {
	palette := [...]string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555", "#8c6d31"}
	return palette[series%len(palette)]
}

// frame is a chart being drawn: titles, the Y axis, rules and the legend.
type frame struct {
	bytes.Buffer
	labels Labels
	series []Series
	y      scale
}

func newFrame(labels Labels, series []Series, fromZero bool) *frame {
	var ys []float64
	if fromZero {
		ys = append(ys, 0)
	}
	for _, rule := range labels.Rules {
		ys = append(ys, rule.Y)
	}
	for _, s := range series {
		for _, p := range s.Points {
			ys = append(ys, p.Y)
			if p.isFinite() && p.hasInterval() {
				ys = append(ys, p.Low, p.High)
			}
		}
	}

	f := &frame{labels: labels, series: series, y: newScale(ys, bottom, top, true)}
	f.text(left, 28, `font-size="17" font-weight="600"`, labels.Title)
	f.text(left, 48, `fill="`+axisColor+`"`, labels.Subtitle)
	f.text((left+right)/2, bottom+42, `text-anchor="middle"`, labels.XLabel)
	f.text(-(top+bottom)/2, 20, `text-anchor="middle" transform="rotate(-90)"`, labels.YLabel)

	for _, tick := range f.y.ticks() {
		label := f.y.label(tick, 1)
		if labels.Percent {
			label = f.y.label(tick, 100) + "%"
		}
		f.printf(`<path d="M%g %.1fH%g" stroke="%s"/>`, left, f.y.at(tick), right, gridColor)
		f.text(left-8, f.y.at(tick)+4, `text-anchor="end" fill="`+axisColor+`"`, label)
	}
	f.printf(`<path d="M%g %gH%g" stroke="%s"/>`, left, bottom, right, axisColor)
	return f
}

func (f *frame) printf(format string, args ...any) { fmt.Fprintf(f, format+"\n", args...) }

func (f *frame) text(x, y float64, attributes, text string) {
	if text != "" {
		f.printf(`<text x="%.1f" y="%.1f" %s>%s</text>`, x, y, attributes, escape(text))
	}
}

// escape also replaces the characters that XML forbids.
func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}

// truncate cuts a text to about a width.
func truncate(text string, room float64) string {
	letters := []rune(text)
	fit := max(int(room/letterWidth), 2)
	if len(letters) > fit {
		return string(letters[:fit-1]) + "…"
	}
	return text
}

func (f *frame) xTick(x float64, label string) {
	f.printf(`<path d="M%.1f %gv5" stroke="%s"/>`, x, bottom, axisColor)
	f.text(x, bottom+20, `text-anchor="middle" fill="`+axisColor+`"`, label)
}

func (f *frame) errorBar(x float64, p Point, color string) {
	if p.hasInterval() {
		f.printf(`<path d="M%.1f %.1fh8m-4 0V%.1fm-4 0h8" fill="none" stroke="%s"/>`,
			x-4, f.y.at(p.Low), f.y.at(p.High), color)
	}
}

// finish adds the rules and the legend, and returns the picture.
func (f *frame) finish() []byte {
	for _, rule := range f.labels.Rules {
		if finite(rule.Y) {
			y := f.y.at(rule.Y)
			f.printf(`<path d="M%g %.1fH%g" stroke="%s" stroke-dasharray="5 4"/>`, left, y, right, textColor)
			f.text(right-4, y-6, `text-anchor="end" stroke="#fff" stroke-width="3" paint-order="stroke"`, rule.Label)
		}
	}
	height := f.legend()

	const document = `<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" ` +
		`role="img" font-family="system-ui, sans-serif" font-size="12.5" fill="%s">` + "\n" +
		"<title>%s</title>\n" +
		`<rect width="100%%" height="100%%" fill="#fff"/>` + "\n" +
		"%s</svg>\n"
	return fmt.Appendf(nil, document, width, height, textColor, escape(f.labels.Title), f.Bytes())
}

// legend lists the series under the chart, and returns the picture's height.
func (f *frame) legend() (height float64) {
	x, y := left, bottom+70
	height = bottom + 56
	for i, s := range f.series {
		if s.Name == "" {
			continue
		}
		name := truncate(s.Name, right-left-20)
		room := 36 + letterWidth*float64(len([]rune(name)))
		if x > left && x+room > width {
			x, y = left, y+20
		}
		f.printf(`<rect x="%.1f" y="%g" width="12" height="12" rx="2" fill="%s"/>`, x, y-10, color(i))
		f.text(x+18, y, "", name)
		x += room
		height = y + 16
	}
	return height
}
