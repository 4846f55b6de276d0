package diagram

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
)

// SVG returns the picture as a file. It has no style sheet, so a page with a strict content policy can show it.
func (p Picture) SVG() []byte { return p.svg(p.zoom, "") }

// SVGElement returns the picture for a page, with cells of so many millimetres.
func (p Picture) SVGElement(cell float64) []byte { return p.svg(cell/cellSize, "mm") }

func (p Picture) svg(scale float64, unit string) []byte {
	w := new(svgWriter)
	w.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%s%s" height="%s%[2]s" viewBox="0 0 %[4]s %s" role="img"`,
		decimal(p.size.x*scale), unit, decimal(p.size.y*scale), decimal(p.size.x), decimal(p.size.y))
	w.WriteString(` font-family="Helvetica, Arial, sans-serif" text-anchor="middle"`)
	w.WriteString(` stroke-linecap="round" stroke-linejoin="round">` + "\n<title>")
	w.escape(p.title)
	w.WriteString("</title>\n")
	for _, s := range p.shapes {
		s.writeSVG(w)
	}
	w.WriteString("</svg>\n")
	return w.Bytes()
}

type svgWriter struct{ bytes.Buffer }

func (w *svgWriter) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

// escape also replaces the characters that XML cannot hold.
func (w *svgWriter) escape(s string) {
	_ = xml.EscapeText(w, []byte(s)) // a Buffer never fails
}

// decimal writes a length as briefly as it needs.
func decimal(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64) }

// endWith closes an element with its paint.
func (w *svgWriter) endWith(p paint) {
	if p.fill == "" {
		p.fill = "none"
	}
	w.printf(` fill="%s"`, p.fill)
	if p.transparency > 0 {
		w.printf(` fill-opacity="%s"`, decimal(1-p.transparency))
	}
	if p.stroke != "" {
		w.printf(` stroke="%s" stroke-width="%s"`, p.stroke, decimal(p.width))
	}
	w.WriteString("/>\n")
}

func (c circle) writeSVG(w *svgWriter) {
	w.printf(`<circle cx="%s" cy="%s" r="%s"`, decimal(c.middle.x), decimal(c.middle.y), decimal(c.radius))
	w.endWith(c.paint)
}

func (r rectangle) writeSVG(w *svgWriter) {
	w.printf(`<rect x="%s" y="%s" width="%s" height="%s" shape-rendering="crispEdges"`,
		decimal(r.corner.x), decimal(r.corner.y), decimal(r.size.x), decimal(r.size.y))
	w.endWith(r.paint)
}

func (p path) writeSVG(w *svgWriter) {
	w.WriteString(`<path d="`)
	for _, line := range p.lines {
		command := 'M'
		for _, at := range line {
			w.printf("%c%s %s", command, decimal(at.x), decimal(at.y))
			command = 'L'
		}
		if p.closed {
			w.WriteByte('Z')
		}
	}
	w.WriteByte('"')
	w.endWith(p.paint)
}

func (t text) writeSVG(w *svgWriter) {
	if t.turned || t.condensed > 0 {
		scale := t.scale()
		w.printf(`<text transform="translate(%s %s) scale(%s %s)" y="%s"`,
			decimal(t.at.x), decimal(t.at.y), decimal(scale.x), decimal(scale.y), decimal(baselineDrop*t.size))
	} else {
		w.printf(`<text x="%s" y="%s"`, decimal(t.at.x), decimal(t.at.y+baselineDrop*t.size))
	}
	w.printf(` font-size="%s" fill="%s"`, decimal(t.size), t.colour)
	if t.fromLeft {
		w.WriteString(` text-anchor="start"`)
	}
	if t.serif {
		w.WriteString(` font-family="serif"`)
	}
	if t.language != "" {
		// An SVG file heeds the first, and an HTML page the second.
		w.printf(` xml:lang="%s" lang="%[1]s"`, t.language)
	}
	w.WriteByte('>')
	w.escape(t.text)
	w.WriteString("</text>\n")
}

func (g group) writeSVG(w *svgWriter) {
	w.printf(`<g transform="translate(%s %s) scale(%.4g)">`+"\n", decimal(g.corner.x), decimal(g.corner.y), g.scale)
	for _, s := range g.shapes {
		s.writeSVG(w)
	}
	w.WriteString("</g>\n")
}
