package explain

import (
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/baduk/study/mistake"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

const (
	// fullShade is the opacity of a point that changes sides altogether, by two points.
	fullShade = 0.7
	// markedChange is the change on a stone, which hides its shading, that earns it a mark.
	markedChange = 0.9
	// minPrecedents is the fewest moves by masters that are worth telling of.
	minPrecedents = 5
	// minShapePrecedents is more, since a shape says less about a position.
	minShapePrecedents = 20
)

// Mistakes is the [game.Explainer] for Go.
type Mistakes struct {
	Game gogame.Custom // for its pattern book and its networks
}

// Explain implements [game.Explainer].
func (x Mistakes) Explain(m game.Mistake) game.Explanation {
	board, _ := pattern.BoardOf(m.Before) // it is a game of Go
	comparison := gogame.CompareLines(m)
	e := game.Explanation{Kind: comparison.Kind(), Masters: x.precedent(&board, m)}
	e.Provable = e.Kind == mistake.LifeAndDeath
	e.Human = x.Game.Network.HasHuman()
	for _, place := range largest(comparison.Places()) {
		e.Places = append(e.Places, game.Place{Name: place.Name, Points: hundredths(place.Points)})
		e.Shading = append(e.Shading, shading(&board, place)...)
	}
	return e
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }

// largest keeps, of places that are in order, the worst loss and the next largest change either way.
func largest(places []mistake.Place) []mistake.Place {
	if len(places) <= 2 {
		return places
	}
	next, last := places[1], places[len(places)-1]
	if last.Points > -next.Points {
		next = last
	}
	return []mistake.Place{places[0], next}
}

func shading(b *baduk.Board, place mistake.Place) (signs []game.Sign) {
	for _, c := range place.Changes {
		sign := game.Sign{Shape: "fill", Cell: c.Point.String(), Tone: "lost"}
		if c.Gain > 0 {
			sign.Tone = "gained"
		}
		// The root keeps small changes visible beside whole captures.
		sign.Strength = hundredths(fullShade * math.Sqrt(math.Abs(c.Gain)/2))
		signs = append(signs, sign)
		if b.At(c.Point) != baduk.Empty && math.Abs(c.Gain) >= markedChange {
			signs = append(signs, game.Sign{Shape: "dot", Cell: sign.Cell, Tone: sign.Tone})
		}
	}
	return signs
}

// precedent returns what masters played in the closest match that bears on either move:
// the whole board, a corner, or the shape round the last move.
func (x Mistakes) precedent(b *baduk.Board, m game.Mistake) *game.Precedent {
	mover := m.Before.ToMove()
	moves := []string{m.Better[0], m.Played[0]}
	choices := joseki.Masters().OnBoard(b, mover).Choices(mover)
	if choices.Total() >= minPrecedents {
		return choices.Precedent(game.MastersOnBoard, moves...)
	}
	for _, move := range slices.Backward(moves) {
		p := cornerPrecedent(b, mover, move, moves)
		if p != nil {
			return p
		}
	}
	return x.shapePrecedent(m.Before, moves)
}

// cornerPrecedent counts those of some moves that are in the corner of one. It is nil if
// that one is on its outskirts and rare among masters, since it may belong to another fight.
func cornerPrecedent(b *baduk.Board, mover game.Side, move string, moves []string) *game.Precedent {
	corner, exists := joseki.CornerAt(b, pointOf(move))
	if !exists {
		return nil
	}
	inside := slices.DeleteFunc(slices.Clone(moves), func(m string) bool { return !corner.Has(pointOf(m)) })
	choices := joseki.Masters().InCorner(b, corner, mover).Choices(mover)
	isRare := float64(choices.Count(move)) < joseki.RareShare*float64(choices.Total())
	if choices.Total() < minPrecedents || isRare && !corner.IsNear(pointOf(move)) {
		return nil
	}
	return choices.Precedent(game.MastersInCorner, inside...)
}

// shapePrecedent counts those of some moves that the pattern book has as replies. The book
// drops rare replies, so it has no total, and cannot say that a move was never played.
func (x Mistakes) shapePrecedent(s game.State, moves []string) *game.Precedent {
	var choices library.Choices
	for _, reply := range x.Game.MasterMoves(s) {
		if !reply.Doubtful {
			choices = append(choices, library.Continuation{Move: reply.Move, Count: reply.Count})
		}
	}
	known := slices.DeleteFunc(slices.Clone(moves), func(move string) bool { return choices.Count(move) == 0 })
	if len(known) == 0 || choices.Total() < minShapePrecedents {
		return nil
	}
	p := choices.Precedent(game.MastersInShape, known...)
	p.Total = 0
	return p
}

func pointOf(legalMove string) baduk.Point {
	p, _ := baduk.ParsePoint(legalMove)
	return p
}
