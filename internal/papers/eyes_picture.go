package papers

import (
	"bytes"
	"fmt"

	"github.com/kishi/kishi/internal/baduk/eye"
)

// The measures of the picture of Table 2.
const (
	eyePitch        = 13 // between lines of the board
	eyePictureWidth = 980
	eyeShapesLeft   = 190
	eyeMargin       = 16
)

// drawEyeClasses draws Table 2: each shape inside its wall, with the attacker's
// vital points in red. A shape that the run missed is pale.
func drawEyeClasses(classes []eyeClass) []byte {
	var body bytes.Buffer
	y := 70
	for _, c := range classes {
		fmt.Fprintf(&body, `<path d="M%d %dH%d" stroke="#d0d7de"/>`+"\n", eyeMargin, y, eyePictureWidth-eyeMargin)
		y += eyeMargin / 2
		fmt.Fprintf(&body, `<text x="%d" y="%d" font-weight="600">%d points (%v)</text>`+"\n",
			eyeMargin, y+16, c.size, c.tuple)
		fmt.Fprintf(&body, `<text x="%d" y="%d" fill="#656d76">%s, found %d of %d</text>`+"\n",
			eyeMargin, y+36, c.exact[0].Verdicts()[0].Status(), len(c.sampled), len(c.exact))
		x, height := eyeShapesLeft, 0
		for _, s := range c.exact {
			width := (s.Width + 2) * eyePitch
			if x+width > eyePictureWidth-eyeMargin {
				x = eyeShapesLeft
				y += height + eyeMargin
				height = 0
			}
			drawEyeShape(&body, s, x, y, c.sampled[s])
			x += width + eyeMargin
			height = max(height, (s.Height+2)*eyePitch)
		}
		y += height + eyeMargin/2
	}
	return fmt.Appendf(nil, eyePicture, eyePictureWidth, y+eyeMargin, eyeMargin, body.Bytes())
}

// eyePicture takes the width, the height, the margin and the body.
const eyePicture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[2]d" width="%[1]d" height="%[2]d" ` +
	`font-family="sans-serif" font-size="13" fill="#24292f">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="%[3]d" y="30" font-size="17" font-weight="600">Prototypical eye shapes by 4-tuple</text>
<text x="%[3]d" y="52" fill="#656d76">` +
	`Status in the centre. Red: where the attacker kills. Pale: missed by the first run.</text>
%[4]s</svg>
`

func drawEyeShape(w *bytes.Buffer, s eye.Space, left, top int, found bool) {
	opacity := 1.0
	if !found {
		opacity = 0.3
	}
	columns, rows := s.Width+2, s.Height+2
	fmt.Fprintf(w, `<g transform="translate(%d %d) scale(%d)" opacity="%g"><title>%v</title>`,
		left, top, eyePitch, opacity, s.Shape)
	fmt.Fprintf(w, `<rect width="%d" height="%d" rx=".4" fill="#e6bf78"/>`, columns, rows)
	for y := range rows {
		for x := range columns {
			cell := (y-1)*s.Width + x - 1
			if x < 1 || x > s.Width || y < 1 || y > s.Height || !s.Points.Has(cell) {
				fmt.Fprintf(w, `<circle cx="%d.5" cy="%d.5" r=".46"/>`, x, y)
				continue
			}
			fmt.Fprintf(w, `<path d="M%d %d.5h1m-.5-.5v1" stroke="#5c4520" stroke-width=".06"/>`, x, y)
			if s.Verdicts()[0].Attack.Has(cell) {
				fmt.Fprintf(w, `<circle cx="%d.5" cy="%d.5" r=".26" fill="#cf222e"/>`, x, y)
			}
		}
	}
	w.WriteString("</g>\n")
}
