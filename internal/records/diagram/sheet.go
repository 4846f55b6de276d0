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

// Sheet draws boards of one size side by side, each under its title, as SVG.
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
	down := (len(panels) + across - 1) / across
	board := newCanvas(panels[0].Diagram).size
	zoom := shown / max(board.x, board.y)
	if len(panels) == 1 {
		zoom = max(zoom, 1)
	}
	cell := point{max(zoom*board.x, shown) + gap, zoom*board.y + caption}

	sheet := Picture{title: title, size: point{float64(across)*cell.x + gap, float64(down)*cell.y + gap}, zoom: 1}
	sheet.shapes = []shape{rectangle{size: sheet.size, paint: paint{fill: paper}}}
	for i, p := range panels {
		top := point{(float64(i%across)+0.5)*cell.x + gap/2, float64(i/across) * cell.y}
		c := newCanvas(p.Diagram)
		c.draw(p.Shading)
		sheet.shapes = append(sheet.shapes,
			text{at: top.plus(point{0, 22}), size: 17, colour: black, text: p.Title},
			text{at: top.plus(point{0, 42}), size: 12, colour: "#656d76", text: legend(p.Shading)},
			group{corner: top.plus(point{-zoom * board.x / 2, caption}), scale: zoom, shapes: c.shapes})
	}
	return sheet.SVG()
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
		if opacity >= 0.005 {
			c.add(square(c.centre(i), paint{fill: colour, transparency: 1 - opacity}))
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
