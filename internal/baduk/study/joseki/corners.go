package joseki

import (
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

const (
	// minLineMoves is how often masters must have moved in a position for it to be on their line.
	minLineMoves = 20
	// A choice that masters made in less than RareShare of the cases leaves their line,
	// unless it is a move that they made establishedCount times.
	RareShare        = 0.02
	establishedCount = 100
	// cornerLines is how far from both edges a move still belongs to the corner's sequence.
	cornerLines = 7
)

// Corner is the square in a corner of a board for which the statistics are kept.
type Corner struct {
	from, to baduk.Point
	tip      baduk.Point // the point in the very corner
}

// CornerAt returns the corner that has a point, and reports whether there is one.
func CornerAt(b *baduk.Board, p baduk.Point) (Corner, bool) {
	size := sizeOf(b)
	if !b.Contains(p) || min(size.Width, size.Height) < minSizeWithCorners {
		return Corner{}, false
	}
	from, to := cornerOf(size, p)
	x, y := from.XY()
	if x > 0 {
		x = size.Width - 1
	}
	if y > 0 {
		y = size.Height - 1
	}
	c := Corner{from: from, to: to, tip: baduk.Pt(x, y)}
	return c, c.Has(p)
}

func sizeOf(b *baduk.Board) (size library.Board) {
	size.Width, size.Height = b.Size()
	return size
}

// Has reports whether a point is in the corner.
func (c Corner) Has(p baduk.Point) bool {
	x, y := p.XY()
	left, bottom := c.from.XY()
	right, top := c.to.XY()
	return p != baduk.Pass && x >= left && x <= right && y >= bottom && y <= top
}

// IsNear reports whether a point is so deep in the corner that a move there is surely about it.
func (c Corner) IsNear(p baduk.Point) bool {
	x, y := p.XY()
	tipX, tipY := c.tip.XY()
	return c.Has(p) && max(x-tipX, tipX-x, y-tipY, tipY-y) < cornerLines
}

// InCorner returns what was played next in a corner as it stands.
func (s *Statistics) InCorner(b *baduk.Board, c Corner, mover game.Side) *library.Result {
	p, topLeft := pattern.Cut(b, c.from, c.to)
	return s.findAt(b, p, topLeft, mover)
}

// OnBoard returns what was played next in a whole position.
func (s *Statistics) OnBoard(b *baduk.Board, mover game.Side) *library.Result {
	p, topLeft := pattern.Whole(b)
	return s.findAt(b, p, topLeft, mover)
}

func (s *Statistics) findAt(b *baduk.Board, p pattern.Pattern, topLeft baduk.Point, mover game.Side) *library.Result {
	return s.Find(sizeOf(b), p, pattern.Search(p, pattern.Options{Swap: true, Next: mover, TopLeft: topLeft}))
}

// Departures follows each corner of a game of Go for as long as masters have, and returns the
// first move in each that they seldom or never chose, in the order of play.
func Departures(end game.State) (departures []game.Departure) {
	state := game.Beginning(end)
	b, err := pattern.BoardOf(state)
	if err != nil {
		return nil
	}
	followers := followersOf(&b)
	for i, m := range end.Moves() {
		p, _ := baduk.ParsePoint(m.Text) // it was played
		followers = slices.DeleteFunc(followers, func(f *follower) bool {
			d, onLine := f.follow(&b, m, p)
			if d != nil {
				d.Index = i
				departures = append(departures, *d)
			}
			return !onLine
		})
		if len(followers) == 0 || game.GiveTurn(state, m.Side) != nil || state.Play(m.Text) != nil {
			break
		}
		b, _ = pattern.BoardOf(state) // as above
	}
	return departures
}

// follower is a corner that is still on the masters' line.
type follower struct {
	Corner
	sequence []game.Move
	// justPlayed says that the game's last move was here.
	justPlayed bool
}

func followersOf(b *baduk.Board) (followers []*follower) {
	width, height := b.Size()
	for _, y := range []int{0, height - 1} {
		for _, x := range []int{0, width - 1} {
			c, exists := CornerAt(b, baduk.Pt(x, y))
			if exists {
				followers = append(followers, &follower{Corner: c})
			}
		}
	}
	return followers
}

// follow takes the game's next move, on p, and reports whether the corner is still on the line.
// There is no departure if the line has merely run out.
func (f *follower) follow(b *baduk.Board, m game.Move, p baduk.Point) (_ *game.Departure, onLine bool) {
	inside := f.Has(p)
	answerIsDue := f.justPlayed && f.sequence[len(f.sequence)-1].Side != m.Side
	f.justPlayed = inside
	if !inside && !answerIsDue {
		return nil, true
	}

	result := Masters().InCorner(b, f.Corner, m.Side)
	choices := result.Choices(m.Side)
	d := &game.Departure{Move: m, Elsewhere: !inside, Sequence: f.sequence, Total: choices.Total()}
	if d.Total < minLineMoves {
		return nil, !inside
	}
	d.Played = choices.Count(m.Text)
	if !inside {
		d.Played = result.Elsewhere
		d.Total = result.Hits
	}
	if float64(d.Played) >= RareShare*float64(d.Total) || inside && d.Played >= establishedCount {
		if inside {
			f.sequence = append(f.sequence, m)
		}
		return nil, true
	}
	if inside && !f.IsNear(p) {
		return nil, false
	}

	d.Usual = choices[0].Move
	d.Count = choices[0].Count
	stones := f.stonesOf(b)
	d.Position = stones.String() + [...]string{" x", " o"}[m.Side]
	if !inside {
		p = baduk.Pass
	}
	d.Key = departureKey(&stones, baduk.Move{Color: baduk.Black + baduk.Color(m.Side), Point: p})
	return d, false
}

// stonesOf returns a board with only the stones that are in the corner.
func (c Corner) stonesOf(b *baduk.Board) baduk.Board {
	stones := *b
	for p := range b.Points() {
		if !c.Has(p) {
			_ = stones.Set(p, baduk.Empty) // it is on the board
		}
	}
	return stones
}

// departureKey lists the mover's stones, the opponent's and the move, under the symmetry that sorts first.
func departureKey(b *baduk.Board, m baduk.Move) string {
	width, height := b.Size()
	var keys []string
	for _, symmetry := range grid.Symmetries {
		var stones [baduk.White + 1][]baduk.Point
		for p := range b.Points() {
			stones[b.At(p)] = append(stones[b.At(p)], symmetry.Point(p, width, height))
		}
		own, opposing := stones[m.Color], stones[m.Color.Other()]
		slices.Sort(own)
		slices.Sort(opposing)
		move := m.Point
		if move != baduk.Pass {
			move = symmetry.Point(move, width, height)
		}
		keys = append(keys, fmt.Sprintf("%v %v %v %v", sizeOf(b), own, opposing, move))
	}
	return slices.Min(keys)
}
