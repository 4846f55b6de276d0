package testenv

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// JosekiDictionary returns the SGF of a made-up dictionary of about so many nodes: random
// lines in one corner that fork widely at first, with a comment and a label here and there.
func JosekiDictionary(nodes int) string {
	d := dictionary{random: rand.New(rand.NewPCG(1, uint64(nodes)))}
	d.text.WriteString("(;GM[1]FF[4]SZ[19]")
	d.writeBelow(nodes-1, nil)
	d.text.WriteString(")")
	return d.text.String()
}

type dictionary struct {
	random *rand.Rand
	text   strings.Builder
}

// writeBelow writes so many nodes after some moves.
func (d *dictionary) writeBelow(nodes int, played []string) {
	const shortestLine, widestFork = 8, 12
	width := 1
	if len(played) < 3 || d.random.IntN(3) > 0 {
		width = max(min(2+d.random.IntN(max(widestFork-len(played), 2)), nodes/shortestLine), 1)
	}
	tried := slices.Clone(played)
	for i := 0; i < width && nodes > 0; i++ {
		point := d.freePoint(tried)
		tried = append(tried, point)
		fmt.Fprintf(&d.text, "(;%c[%s]", "BW"[len(played)%2], point)
		if d.random.IntN(10) == 0 {
			fmt.Fprintf(&d.text, "C[Black can also play at A.]LB[%s:A]", d.freePoint(tried))
		}
		share := nodes / (width - i)
		nodes -= share
		d.writeBelow(share-1, append(slices.Clip(played), point))
		d.text.WriteString(")")
	}
}

func (d *dictionary) freePoint(taken []string) string {
	const corner = 10 // lines from the upper right
	for {
		point := fmt.Sprintf("%c%c", 's'-d.random.IntN(corner), 'a'+d.random.IntN(corner))
		if !slices.Contains(taken, point) {
			return point
		}
	}
}
