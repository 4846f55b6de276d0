package flatmc

import "github.com/kishi/kishi/baduk"

// areaKomi returns the komi under which counting area, as playouts do, gives the
// game's result. A territory count is the area count less the stones played.
func areaKomi(g *baduk.Game, side baduk.Color) float64 {
	setup := g.Setup()
	board := g.Board()
	if setup.Rules.Scoring == baduk.Area {
		return setup.Bonus()
	}
	sign := [...]float64{baduk.Black: 1, baduk.White: -1}
	// The side to move is as likely as not to play one stone more.
	played := sign[side]/2 + float64(g.Prisoners(baduk.White)-g.Prisoners(baduk.Black))
	for p := range board.Points() {
		played += sign[board.At(p)]
	}
	return setup.Bonus() + played
}
