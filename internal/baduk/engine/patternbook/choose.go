package patternbook

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// Replies returns the mover's legal replies to the opponent's last move, the most
// frequent first.
func (b *Book) Replies(g *baduk.Game, mover baduk.Color) []Reply {
	moves := g.Moves()
	if len(moves) == 0 {
		return nil
	}
	last := moves[len(moves)-1]
	board := g.Board()
	if last.Point == baduk.Pass || last.Color == mover {
		return nil
	}
	s := Around(&board, last.Point)
	replies := slices.DeleteFunc(b.Lookup(nil, &s, last.Point, mover), func(r Reply) bool {
		return g.Check(baduk.Move{Color: mover, Point: r.Point}) != nil
	})
	slices.SortStableFunc(replies, func(a, b Reply) int { return cmp.Compare(b.Count, a.Count) })
	return replies
}

// OnUnseenEdge reports whether a reply is on an edge that the last move's window
// reaches but does not show. Such a window reads the same in the middle of the
// board, where most of the reply's count comes from.
func OnUnseenEdge(b *baduk.Board, last, reply baduk.Point) bool {
	unseen := func(last, reply, size int) bool {
		return reply == 0 && last == radius || reply == size-1 && last == reply-radius
	}
	width, height := b.Size()
	lastX, lastY := last.XY()
	x, y := reply.XY()
	return unseen(lastX, x, width) || unseen(lastY, y, height)
}

// Preference is one of the paper's two ways to choose among replies.
type Preference uint8

// The preferences.
const (
	MostFrequent  Preference = iota
	MostInfluence            // the most empty points under the mover's influence afterwards
)

// Choices returns the replies that the paper's player picks from, its favourite
// first. There are none during a ko, in which the move to find is a threat, or the
// answer to one, and may be anywhere on the board.
func (b *Book) Choices(g *baduk.Game, mover baduk.Color, prefer Preference) []Reply {
	if inKo(g) {
		return nil
	}
	replies := b.Replies(g, mover)
	if prefer == MostInfluence {
		points := map[baduk.Point]int{}
		for _, r := range replies {
			points[r.Point] = influenceAfter(g, baduk.Move{Color: mover, Point: r.Point})
		}
		slices.SortStableFunc(replies, func(a, b Reply) int { return cmp.Compare(points[b.Point], points[a.Point]) })
	}
	return replies
}

func influenceAfter(g *baduk.Game, legal baduk.Move) (points int) {
	if g.Play(legal) != nil {
		return 0
	}
	defer g.Undo()
	board := g.Board()
	m := influence.MapOf(&board)
	for p := range board.Points() {
		if board.At(p) == baduk.Empty && m.Owner(p) == legal.Color {
			points++
		}
	}
	return points
}

// koCycle is the moves of one round of a ko fight: capture, threat and answer.
const koCycle = 3

// inKo reports whether one of the last moves took a ko that is still open: it is
// a lone stone whose only liberty is closed in by its own side.
func inKo(g *baduk.Game) bool {
	moves := g.Moves()
	board := g.Board()
	return slices.ContainsFunc(moves[max(len(moves)-koCycle, 0):], func(m baduk.Move) bool {
		if m.Point == baduk.Pass || board.At(m.Point) != m.Color {
			return false
		}
		others := neighboursExcept(&board, m.Point, m.Color.Other())
		if len(others) != 1 || board.At(others[0]) != baduk.Empty {
			return false
		}
		return len(neighboursExcept(&board, others[0], m.Color)) == 0
	})
}

// neighboursExcept lists the neighbours of p that do not hold the colour c.
func neighboursExcept(b *baduk.Board, p baduk.Point, c baduk.Color) []baduk.Point {
	return slices.DeleteFunc(grid.Adjacent(b, p, grid.Orthogonal), func(q baduk.Point) bool { return b.At(q) == c })
}
