package policy

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// Kind names something that a move does.
type Kind string

// The kinds, in the order in which [Reasons] gives them. The last two are warnings.
const (
	Ko          Kind = "ko"           // takes a ko
	Capture     Kind = "capture"      // takes stones otherwise
	Save        Kind = "save"         // frees its own stones from atari, by running or capturing
	Kill        Kind = "kill"         // takes the vital point of the opponent's eye space
	Live        Kind = "live"         // takes that of its own
	DoubleAtari Kind = "double-atari" // puts two chains in atari
	Ladder      Kind = "ladder"       // gives an atari from which there is no running
	Atari       Kind = "atari"        // gives any other
	Connect     Kind = "connect"      // joins two chains where the opponent could have cut
	Cut         Kind = "cut"          // stands where the opponent could have joined two chains
	SelfAtari   Kind = "self-atari"   // leaves its own chain with one liberty
	Caught      Kind = "caught"       // runs in a ladder that works
)

// Reason is one of the predictor's tactical features, for people to read.
type Reason struct {
	Kind   Kind
	Stones int           // how many are captured, saved, in atari or caught
	Points []baduk.Point // the eye space, for Kill and Live
}

// Reasons returns what a move would do in a game, the weightiest first. A pass and
// an illegal move do nothing.
func Reasons(g *baduk.Game, m baduk.Move) (reasons []Reason) {
	if m.Point == baduk.Pass || g.Check(m) != nil {
		return nil
	}
	b, f := new(playout.Board), new(fights)
	b.Load(g, m.Color)
	p := b.From(m.Point)
	if !b.Legal(p) {
		return nil // a suicide
	}
	f.read(b)
	t := f.of(p)
	add := func(when bool, kind Kind, stones int) {
		if when {
			reasons = append(reasons, Reason{Kind: kind, Stones: stones})
		}
	}

	after := new(playout.Board)
	after.CopyFrom(b)
	after.Play(p)
	ko, exposed := after.Ko() != playout.Pass, after.InAtari(p)
	add(ko, Ko, 1)
	add(t.captured > 0 && !ko, Capture, t.captured)
	saved := 0
	for stone := range playout.Point(b.Limit()) {
		if b.At(stone) == m.Color && b.InAtari(stone) && !after.InAtari(stone) && !(t.trapped && after.Head(stone) == after.Head(p)) {
			saved++
		}
	}
	add(saved > 0, Save, saved)
	if owner, space := b.VitalSpace(p, []playout.Point{}); owner != baduk.Empty {
		r := Reason{Kind: Kill}
		if owner == m.Color {
			r.Kind = Live
		}
		for _, q := range space {
			r.Points = append(r.Points, b.To(q))
		}
		slices.Sort(r.Points)
		reasons = append(reasons, r)
	}
	add(t.ataris > 1 && !exposed, DoubleAtari, t.ataried)
	add(t.ataris == 1 && t.laddered > 0, Ladder, t.laddered)
	add(t.ataris == 1 && t.laddered == 0 && !exposed, Atari, t.ataried)
	add(!exposed && splits(b, p, m.Color), Connect, 0)
	add(!exposed && t.captured == 0 && splits(b, p, m.Color.Other()), Cut, 0)
	add(exposed && t.captured == 0, SelfAtari, t.size)
	add(t.trapped && t.extended > 0, Caught, t.size)
	return reasons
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
