package joseki

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

// The sources of an answer.
const (
	FromLibrary = "library"
	FromMasters = "masters"
)

// Question asks about a part of a position.
type Question struct {
	// Area is "board" or "", "corner" for the corner of the last move, or "region" for the
	// rectangle between the Corners.
	Area    string    `json:"area"`
	Corners [2]string `json:"corners"`
	// A region may have a wildcard, "*", "x" or "o", on any point, and may be freed from the edges that it touches.
	Wildcards map[string]string `json:"wildcards"`
	Anywhere  bool              `json:"anywhere"`

	NoSwap bool       `json:"no_swap"`
	Next   *game.Side `json:"next"` // who must have played next in the area
	// Source is one of the two, or "" for the library if games of this size have been added
	// to it. The masters' statistics know no regions, filters or limits.
	Source string `json:"source"`
}

// Answer is a result, with what was searched.
type Answer struct {
	*library.Result
	Source  string   `json:"source"`
	Corners []string `json:"corners,omitempty"` // of the area, unless it is the whole board
}

// pattern returns the pattern that is asked about, and the point of its top left.
func (q Question) pattern(board *baduk.Board, moves []game.Move) (p pattern.Pattern, topLeft baduk.Point, err error) {
	var size library.Board
	size.Width, size.Height = board.Size()
	point := func(name string) baduk.Point {
		at, _ := baduk.ParsePoint(name) // what is no point is a pass, which is not on the board
		if !board.Contains(at) {
			err = fmt.Errorf("%.20q is not a point of the board", name)
			return baduk.Pt(0, 0)
		}
		return at
	}

	switch q.Area {
	case "", "board":
		p, topLeft = pattern.Whole(board)
	case "corner":
		last := baduk.Pt(size.Width-1, size.Height-1)
		for _, m := range moves {
			if m.Text != game.Pass {
				last = point(m.Text)
			}
		}
		from, to := cornerOf(size, last)
		p, topLeft = pattern.Cut(board, from, to)
	case "region":
		p, topLeft = pattern.Cut(board, point(q.Corners[0]), point(q.Corners[1]))
		if q.Anywhere {
			p.Edges = pattern.Anywhere
		}
		cells := []byte(p.Cells)
		left, top := topLeft.XY()
		for name, letter := range q.Wildcards {
			if !slices.Contains(strings.Split("*xo", ""), letter) {
				return p, topLeft, fmt.Errorf("a wildcard is *, x or o, not %.20q", letter)
			}
			if x, y := point(name).XY(); x >= left && x-left < p.Width && y <= top && top-y < p.Height {
				cells[(top-y)*p.Width+x-left] = letter[0]
			}
		}
		p.Cells = string(cells)
	default:
		err = fmt.Errorf("an area is board, corner or region, not %.20q", q.Area)
	}
	return p, topLeft, err
}

// Explore answers a question about a game of Go.
func Explore(ctx context.Context, l *library.Library, s game.State, q Question, scope library.Scope) (Answer, error) {
	var a Answer
	board, err := pattern.BoardOf(s)
	if err != nil {
		return a, err
	}
	size := library.BoardOf(s)
	p, topLeft, err := q.pattern(&board, s.Moves())
	if err != nil {
		return a, err
	}
	if p.Edges != pattern.Board {
		left, top := topLeft.XY()
		a.Corners = []string{topLeft.String(), baduk.Pt(left+p.Width-1, top-p.Height+1).String()}
	}
	next := *cmp.Or(q.Next, new(s.ToMove()))
	if next != game.Black && next != game.White {
		return a, errors.New("the next to play is 0 or 1")
	}
	query := pattern.Search(p, pattern.Options{Swap: !q.NoSwap, Next: next, OnlyNext: q.Next != nil, TopLeft: topLeft})

	unfiltered := !scope.Filter.Narrow() && scope.Limits == library.Limits{}
	plain := unfiltered && q.Area != "region" && !q.NoSwap && q.Next == nil
	a.Source = q.Source
	if a.Source == "" {
		imported, err := l.Imported(scope.Filter.Game, size)
		if err != nil {
			return a, err
		}
		a.Source = FromLibrary
		if plain && !imported && Masters().Games(size) > 0 {
			a.Source = FromMasters
		}
	}
	// A corner or a region fits on other boards too, where it is played differently.
	if p.Edges != pattern.Board && scope.Filter.Size == "" {
		scope.Filter.Size = size.String()
	}
	switch {
	case a.Source == FromLibrary:
		a.Result, err = l.Search(ctx, query, scope)
	case a.Source != FromMasters:
		err = fmt.Errorf("a source is library or masters, not %.20q", a.Source)
	case !plain:
		err = errors.New("the built-in statistics have only whole boards and corners, with no filter")
	default:
		a.Result = Masters().Find(size, p, query)
	}
	return a, err
}
