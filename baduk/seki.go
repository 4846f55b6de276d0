package baduk

// largestNakade is the size of the largest eye space that can be made one eye.
const largestNakade = 6

// clearSekiEyes takes the eyes of groups in seki out of territory. The board b
// is final with its dead stones taken off.
//
// The Japanese rules call any living group with a neutral liberty a seki, which
// works only if the players fill every neutral point, and they seldom do. So a
// group is taken to be in seki when it has a neutral liberty and lives with one
// eye, even if it were given all the neutral points to connect through.
func (b *Board) clearSekiEyes(final, territory *Board) {
	surrounded := *territory
	for c := Black; c <= White; c++ {
		groups := *b
		for p := range b.Points() {
			if b.At(p) == Empty && surrounded.At(p) != c.Other() {
				groups.set(p, c)
			}
		}
		var seen [gridCells]bool
		for p := range b.Points() {
			if surrounded.At(p) != c || seen[p] {
				continue
			}
			eyeSpace := 0
			neutral := false
			for _, q := range groups.Chain(p) {
				seen[q] = true
				if surrounded.At(q) == c {
					eyeSpace++
				} else if b.At(q) == Empty {
					neutral = true
				}
			}
			if eye := b.Chain(p); neutral && len(eye) == eyeSpace && final.isOneEye(eye) {
				for _, q := range eye {
					territory.set(q, Empty)
				}
			}
		}
	}
}

// isOneEye reports whether an eye space is too small, or too full of dead
// stones, to be divided in two.
func (b *Board) isOneEye(space []Point) bool {
	vacant := 0
	for _, p := range space {
		if b.At(p) == Empty {
			vacant++
		}
	}
	return vacant <= 2 && len(space) <= largestNakade
}
