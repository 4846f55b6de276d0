package eyeatlas

import (
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/eye"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// The board must show the game that was solved: one solid wall, with the stated
// liberties, inside white stones that are in no danger.
func TestLayoutsHaveASolidWall(t *testing.T) {
	size, step := eye.MaxSize, 41
	if testing.Short() {
		size = 7
	}
	for i, s := range eye.AllSpaces(size) {
		if s.Size() > 6 && i%step != 0 {
			continue
		}
		l := newLayout(s, i%3)
		var inside []baduk.Point
		for cell := range (s.Points | s.Islands()).All() {
			inside = append(inside, l.point(cell))
		}
		outside := slices.DeleteFunc(grid.Liberties(&l.board, l.wall[0]), func(p baduk.Point) bool {
			return slices.Contains(inside, p)
		})
		slices.Sort(outside)
		if len(l.board.Chain(l.wall[0])) != len(l.wall) || len(outside) != i%3 || !slices.Equal(outside, l.outside) {
			t.Fatalf("%v %v with %d liberties: %v", s.Place, s.Shape, i%3, l.board)
		}
		var checked []baduk.Point
		for p := range l.board.Points() {
			if l.board.At(p) == baduk.White && !slices.Contains(checked, p) {
				checked = append(checked, l.board.Chain(p)...)
				if len(grid.Liberties(&l.board, p)) < 5 {
					t.Fatalf("%v %v: %v is weak in %v", s.Place, s.Shape, p, l.board)
				}
			}
		}
	}
}

func TestList(t *testing.T) {
	for filter, want := range map[Filter][2]int{
		{Size: 6, Place: "centre"}:                                 {35, 35},
		{Size: 6, Place: "centre", Tuple: "2,4,0,0"}:               {13, 13},
		{Size: 4, Place: "corner", Status: "ko"}:                   {2, 2},
		{Size: 4, Place: "corner", Status: "ko", Tuple: "0,4,0,0"}: {0, 0},
		{Size: 8, Place: "centre", Offset: -5}:                     {369, pageSize},
		{Size: 8, Place: "centre", Offset: 360}:                    {369, 9},
		{Size: 8, Place: "centre", Offset: 1 << 30}:                {369, 0},
	} {
		if l, err := List(filter); err != nil || [2]int{l.Total, len(l.Shapes)} != want {
			t.Errorf("%+v: %d in all and %d here, %v", filter, l.Total, len(l.Shapes), err)
		}
	}
	for _, filter := range []Filter{{Size: 11, Place: "side"}, {Size: 3}, {Size: 3, Place: "side", Liberties: -1}} {
		if _, err := List(filter); err == nil {
			t.Errorf("%+v is accepted", filter)
		}
	}
}

func TestBestPlayEnds(t *testing.T) {
	for _, c := range []struct {
		Fight
		want eye.Outcome
	}{
		{Fight{Shape: "..#/.../#.#", Place: "centre", Liberties: 2, First: 1}, eye.Dead},
		{Fight{Shape: "..#/.../#.#", Place: "centre", First: 0}, eye.Alive},
		{Fight{Shape: "..#/.../#..", Place: "side", First: 1}, eye.Seki},
		{Fight{Shape: ".../...", Place: "corner", Liberties: 1, First: 1, Threats: 1}, eye.Dead},
		{Fight{Shape: ".../...", Place: "corner", Liberties: 1, First: 1, Threats: 0}, eye.Alive},
	} {
		for {
			now, err := Assess(t.Context(), c.Fight)
			if err != nil {
				t.Fatalf("%+v: %v", c, err)
			}
			if now.Result != eye.Unknown {
				black := strings.Count(strings.Fields(now.Position.Position)[0], "x")
				if now.Result != c.want || (black == 0) != (c.want == eye.Dead) {
					t.Errorf("%+v ends %v: %s", c, now.Result, now.Position.Position)
				}
				break
			}
			c.Moves = append(c.Moves, now.Options[0].Move)
		}
	}
}

func TestBadFights(t *testing.T) {
	for want, f := range map[string]Fight{
		"connected":      {Shape: ".#.", Place: "corner"},
		"from 0 to 2":    {Shape: "...", Place: "corner", Liberties: 3},
		"sides 0 and 1":  {Shape: "...", Place: "corner", First: -1},
		"400 moves":      {Shape: "...", Place: "corner", Moves: make([]string, maxMoves+1)},
		`move 1: "G7"`:   {Shape: "...", Place: "corner", Moves: []string{"G7"}},
		`move 1: "what"`: {Shape: "...", Place: "corner", Moves: []string{"what"}},
		`move 1: "A3"`:   {Shape: "...", Place: "corner", Liberties: 1, Moves: []string{"A3"}},
		`move 2: "pass"`: {Shape: "...", Place: "corner", Moves: []string{"B1", "pass"}},
	} {
		if _, err := Assess(t.Context(), f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}
