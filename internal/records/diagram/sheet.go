package diagram

import (
	"fmt"
	"math"

	"github.com/kishi/kishi/internal/game"
)

// Panel is a board of stones with a caption, and perhaps a shading.
type Panel struct {
	Diagram
	Shading *game.Shading
}

// The colours of shadings: for Black, for White, of an amount and of a region.
const (
	blackShade  = "#10306b"
	whiteShade  = "#ffffff"
	amountShade = "#b3122e"
	regionShade = "#0b7a4b"
)

// Sheet draws boards of one size side by side, each under its title.
func Sheet(title string, panels []Panel) []byte {
	const (
		caption = 56  // the height of a title and a legend
		gap     = 16  // between boards
		shown   = 420 // a board's width on the screen
	)
	across := min(len(panels), int(math.Ceil(math.Sqrt(float64(len(panels))))))
	if len(panels)%5 == 0 && len(panels) <= 10 {
		across = 5
	}
	view := panels[0].View
	width := len(view.Columns)*cellSize + 2*margin
	height := len(view.Rows)*cellSize + 2*margin
	zoom := float64(shown) / float64(max(width, height))
	if len(panels) == 1 {
		zoom = max(zoom, 1)
	}
	cellWidth := max(int(zoom*float64(width)), shown) + gap
	cellHeight := int(zoom*float64(height)) + caption
	down := (len(panels) + across - 1) / across

	sheet := new(canvas)
	sheet.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`role="img" font-family="sans-serif" text-anchor="middle">`, across*cellWidth+gap, down*cellHeight+gap)
	sheet.printf(`<title>%s</title>`+"\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`, escape(title))
	for i, p := range panels {
		left := gap + i%across*cellWidth
		top := i / across * cellHeight
		middle := left + (cellWidth-gap)/2
		sheet.text(middle, top+22, 17, black, p.Title)
		sheet.text(middle, top+42, 12, "#656d76", legend(p.Shading))

		c := newCanvas(p.Diagram)
		c.printf(`<rect width="%d" height="%d" fill="%s"/>`, width, height, wood)
		c.edgeLabels()
		c.shade(p.Shading)
		c.stones()
		c.marks()
		boardLeft := float64(middle) - zoom*float64(width)/2
		sheet.printf(`<g transform="translate(%.1f %d) scale(%.4f)">`+"\n%s</g>",
			boardLeft, top+caption, zoom, c.Bytes())
	}
	sheet.printf(`</svg>`)
	return sheet.Bytes()
}

func legend(o *game.Shading) string {
	switch {
	case o == nil || o.Kind == game.ShadeRegion:
		return ""
	case o.Kind == game.ShadeSides:
		return fmt.Sprintf("dark for Black and light for White, strongest at %.2g", o.Full)
	}
	return fmt.Sprintf("from none at 0 to deepest at %.2g", o.Full)
}

func (c *canvas) shade(o *game.Shading) {
	if o == nil {
		return
	}
	for i, v := range o.Values {
		colour := amountShade
		opacity := 0.85 * min(math.Abs(v)/o.Full, 1)
		switch {
		case o.Kind == game.ShadeRegion:
			colour = regionShade
			opacity = 0.5 * v
		case o.Kind == game.ShadeSides && v > 0:
			colour = blackShade
		case o.Kind == game.ShadeSides:
			colour = whiteShade
		}
		if x, y := c.centre(i); opacity >= 0.005 {
			c.printf(`<rect x="%d" y="%d" width="%[3]d" height="%[3]d" fill="%s" opacity="%.2f" `+
				`shape-rendering="crispEdges"/>`, x-cellSize/2, y-cellSize/2, cellSize, colour, opacity)
		}
	}
}

// ShadingPanels returns a panel for each shading of a state.
func ShadingPanels(s game.State, shadings []game.Shading) (panels []Panel) {
	d := Diagram{View: s.View()}
	if moves := s.Moves(); len(moves) > 0 {
		d.LastMove = moves[len(moves)-1].Text
	}
	for _, o := range shadings {
		d.Title = o.Title
		panels = append(panels, Panel{d, &o})
	}
	return panels
}
