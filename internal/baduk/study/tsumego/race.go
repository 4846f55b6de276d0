package tsumego

import (
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
)

// newRace draws a crosscut above the edge. Below it each side has a chain that hangs down beside the
// other's, in a room of its own that the opponent has walled in.
func newRace(rng *rand.Rand) *draft {
	d := &draft{defender: baduk.Black, kind: race, corner: rng.IntN(3) > 0}
	d.board, _ = baduk.NewBoard(boardSize, boardSize) // a size that exists
	top := 2 + rng.IntN(2)
	widths := [2]int{2 + rng.IntN(3), 2 + rng.IntN(2)}
	middle := widths[0] // the first column of the right room
	if !d.corner {
		middle += 6
	}

	color := baduk.Black + baduk.Color(rng.IntN(2))
	for room, outward := range [2]int{-1, 1} {
		column := func(steps int) int { return middle - 1 + room + outward*steps }
		wall := func(x, y int) {
			if x >= 0 {
				d.put(baduk.Pt(x, y), color.Other())
			}
		}
		for steps := range widths[room] {
			wall(column(steps), top+1)
			for y := range top + 1 {
				d.inner = append(d.inner, baduk.Pt(column(steps), y))
			}
		}
		for y := 1; y <= top+rng.IntN(2); y++ {
			wall(column(widths[room]), y)
		}
		wall(column(1), top+2)

		d.rivals = append(d.rivals, baduk.Pt(column(0), top))
		for y := 1 + rng.IntN(top-1); y <= top; y++ {
			d.put(baduk.Pt(column(0), y), color)
		}
		row := 1 + rng.IntN(top)
		for steps := range 1 + rng.IntN(widths[room]) {
			d.put(baduk.Pt(column(steps), row), color)
		}
		// The wall takes a corner of the room, so that it is no mere box.
		wall(column(widths[room]-1), top)
		color = color.Other()
	}
	d.inner = slices.DeleteFunc(d.inner, func(p baduk.Point) bool { return slices.Contains(d.rivals, p) })
	return d
}
