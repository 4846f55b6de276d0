package scoring

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// unreachable is the distance to a point that a colour cannot reach.
const unreachable = 255

// distances says how far each vacant point is from the living stones of each colour.
type distances struct {
	steps [3][grid.Cells]uint8
}

func (r *distances) update(b *markedBoard) {
	for c := baduk.Black; c <= baduk.White; c++ {
		steps := &r.steps[c]
		queue := make([]point, 0, len(b.Points()))
		for _, p := range b.Points() {
			steps[p] = unreachable
			if b.vacant(p) && b.touches(p, c) {
				steps[p] = 1
				queue = append(queue, p)
			}
		}
		for i := 0; i < len(queue); i++ {
			for _, n := range grid.Neighbours(queue[i]) {
				if b.vacant(n) && steps[n] == unreachable {
					steps[n] = min(steps[queue[i]]+1, unreachable-1)
					queue = append(queue, n)
				}
			}
		}
	}
}

// lead estimates Black's lead in territory and dead stones, by giving each point to the nearer side.
func (r *distances) lead(b *markedBoard) (lead float64) {
	for _, p := range b.Points() {
		if b.vacant(p) {
			lead += sign(r.nearest(p)) - sign(b.At(p))
		}
	}
	return lead
}

// nearest returns the colour that is nearer to a vacant point, if one is.
func (r *distances) nearest(p point) baduk.Color {
	switch black, white := r.steps[baduk.Black][p], r.steps[baduk.White][p]; {
	case black < white:
		return baduk.Black
	case white < black:
		return baduk.White
	}
	return baduk.Empty
}

// frontier reports whether a stone of c on p would extend its own towards the opponent's.
func (r *distances) frontier(p point, c baduk.Color) bool {
	return r.steps[c][p] == 1 && r.steps[c.Other()][p] <= 3
}
