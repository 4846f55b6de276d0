package explain

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/playout"
)

// tactics returns what a stone would do at once, the weightiest first and the warnings
// last. An illegal move and a suicide do nothing.
func tactics(g *baduk.Game, m baduk.Move) (reasons []Reason) {
	b, after, ladders := new(playout.Board), new(playout.Board), new(playout.LadderReader)
	b.Load(g, m.Color)
	p := b.From(m.Point)
	if m.Point == baduk.Pass || g.Check(m) != nil || !b.Legal(p) {
		return nil
	}
	after.CopyFrom(b)
	after.Play(p)
	add := func(when bool, key string, stones int) {
		if when {
			reasons = append(reasons, Reason{Key: key, Count: stones})
		}
	}

	captured := len(after.Empties()) - len(b.Empties()) + 1
	ko, exposed := after.Ko() != playout.Pass, after.InAtari(p)
	add(ko, "ko", 1)
	add(captured > 0 && !ko, "capture", captured)

	trapped := !exposed && ladders.Trapped(b, p)
	saved, runs := 0, false
	for stone := range playout.Point(b.Limit()) {
		if b.At(stone) != m.Color || !b.InAtari(stone) || after.InAtari(stone) {
			continue
		}
		if trapped && after.Head(stone) == after.Head(p) {
			runs = true
		} else {
			saved++
		}
	}
	add(saved > 0, "save", saved)

	if owner, space := b.VitalSpace(p); owner == m.Color {
		reasons = append(reasons, Reason{Key: "live", Shape: eyeName(space)})
	} else if owner != baduk.Empty {
		reasons = append(reasons, Reason{Key: "kill", Shape: eyeName(space)})
	}

	chains, stones := ataris(b, p)
	laddered := false
	if len(chains) == 1 {
		catching := ladders.Catching(b, chains[0])
		laddered = slices.Contains(catching[:], p)
	}
	add(len(chains) > 1 && !exposed, "double-atari", stones)
	add(laddered, "ladder", stones)
	add(len(chains) == 1 && !laddered && !exposed, "atari", stones)
	add(!exposed && splits(b, p, m.Color), "connect", 0)
	add(!exposed && captured == 0 && splits(b, p, m.Color.Other()), "cut", 0)
	add(exposed && captured == 0, "self-atari", after.ChainSize(p))
	add(runs, "caught", after.ChainSize(p))
	return reasons
}

// ataris returns the chains that a move on p puts in atari, and how many stones they have.
func ataris(b *playout.Board, p playout.Point) (heads []playout.Point, stones int) {
	for _, n := range b.Neighbours(p) {
		if b.At(n) != b.ToMove().Other() || slices.Contains(heads, b.Head(n)) {
			continue
		}
		if _, two := b.TwoLiberties(n); two {
			heads = append(heads, b.Head(n))
			stones += b.ChainSize(n)
		}
	}
	return heads, stones
}

// splits reports whether p is the only liberty that some two chains of a colour share,
// and is near a stone of the other.
func splits(b *playout.Board, p playout.Point, c baduk.Color) bool {
	around := b.Neighbours(p)
	north, south := around[0], around[3]
	if !slices.ContainsFunc(append(around[:], north-1, north+1, south-1, south+1), func(n playout.Point) bool { return b.At(n) == c.Other() }) {
		return false
	}
	touches := func(q, stone playout.Point) bool {
		beside := b.Neighbours(q)
		return slices.ContainsFunc(beside[:], func(n playout.Point) bool { return b.Head(n) == b.Head(stone) })
	}
	for i, x := range around {
		for _, y := range around[:i] {
			elsewhere := func(q playout.Point) bool { return q != p && touches(q, x) && touches(q, y) }
			if b.At(x) == c && b.At(y) == c && b.Head(x) != b.Head(y) && !slices.ContainsFunc(b.Empties(), elsewhere) {
				return true
			}
		}
	}
	return false
}
