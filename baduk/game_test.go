package baduk

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func diagram(t testing.TB, rules, text string) *Game {
	t.Helper()
	board, boardErr := ParseBoard(text)
	r, rulesErr := ParseRules(rules)
	g, err := NewGame(Setup{Board: board, First: Black, Rules: r})
	if err := errors.Join(boardErr, rulesErr, err); err != nil {
		t.Fatal(err)
	}
	return g
}

func points(t testing.TB, vertices string) (points []Point) {
	t.Helper()
	for _, vertex := range strings.Fields(vertices) {
		p, err := ParsePoint(vertex)
		if err != nil {
			t.Fatal(err)
		}
		points = append(points, p)
	}
	return points
}

// lastMove plays the moves in turn, and returns the verdict on the last.
func lastMove(t *testing.T, g *Game, vertices string) (err error) {
	t.Helper()
	for _, p := range points(t, vertices) {
		if err != nil {
			t.Fatalf("%v on %v", err, g.Board())
		}
		before, prisoners := g.Board(), g.prisoners
		err = g.Play(Move{g.ToMove(), p})
		if err != nil && (g.Board() != before || g.prisoners != prisoners) {
			t.Fatalf("%v changed %v to %v", err, before, g.Board())
		}
	}
	return err
}

func TestRuleSets(t *testing.T) {
	const ko = `
		. X O . .
		X O . O .
		. X O . .`
	const corner = `
		O O O .
		X . O .`
	// Black sends two stones, White takes them, and Black takes one back: the
	// board returns, with the other side to move.
	const sendTwo = `
		. . . . .
		O O X X .
		. X . X .`
	for _, c := range []struct {
		name, rules, board, moves string
		want                      error
	}{
		{"ko", "japanese", ko, "C2 B2", ErrKo},
		{"ko under superko", "chinese", ko, "C2 B2", ErrKo},
		{"ko after a threat", "chinese", ko, "C2 E1 E3 B2", nil},
		{"ko after passes", "japanese", ko, "C2 pass pass B2", nil},
		{"superko after passes", "aga", ko, "C2 pass pass B2", ErrSuperko},
		{"occupied", "chinese", ko, "B2", ErrOccupied},
		{"off the board", "chinese", ko, "A4", ErrOffBoard},
		{"suicide", "chinese", corner, "B1", ErrSuicide},
		{"suicide allowed", "new-zealand", corner, "B1", nil},
		{"suicide of one stone", "tromp-taylor", "O./.O", "A1", ErrSuicide},
		{"suicide that repeats", "tromp-taylor", "../..", "A1 pass A2 pass B1 pass B2", ErrSuperko},
		{"send two, simple ko", "japanese", sendTwo, "A1 C1 B1", nil},
		{"send two, positional", "chinese", sendTwo, "A1 C1 B1", ErrSuperko},
		{"send two, situational", "aga", sendTwo, "A1 C1 B1", nil},
		{"send two, situational again", "aga", sendTwo, "A1 C1 B1 pass A1", ErrSuperko},
	} {
		if err := lastMove(t, diagram(t, c.rules, c.board), c.moves); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
}

func TestSuicideGivesPrisonersAndUndoes(t *testing.T) {
	g := diagram(t, "new-zealand", "OOO./X.O.")
	before := g.Board()
	if err := lastMove(t, g, "B1"); err != nil || g.Board().String() != "ooo./..o." || g.Prisoners(White) != 2 {
		t.Fatalf("got %v, %v and %d prisoners", err, g.Board(), g.Prisoners(White))
	}
	g.Undo()
	if g.Board() != before || g.Prisoners(White) != 0 {
		t.Errorf("undo left %v and %d prisoners", g.Board(), g.Prisoners(White))
	}
}

func TestOverNeedsAPassFromEach(t *testing.T) {
	g := diagram(t, "chinese", "../..")
	for i, c := range []Color{Black, Black, White} {
		if err := g.Play(Move{c, Pass}); err != nil || g.Over() != (i == 2) {
			t.Errorf("after pass %d: %v, over %v", i+1, err, g.Over())
		}
	}
}

func TestBadSetups(t *testing.T) {
	board, _ := ParseBoard("../..")
	withoutLiberties, _ := ParseBoard("xo/o.")
	for reason, setup := range map[string]Setup{
		"no board":          {First: Black},
		"first player":      {Board: board},
		"komi":              {Board: board, First: Black, Komi: math.NaN()},
		"handicap":          {Board: board, First: Black, Handicap: -1},
		"A2 has no liberty": {Board: withoutLiberties, First: Black},
	} {
		if _, err := NewGame(setup); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

func TestSizesAndVertices(t *testing.T) {
	for _, size := range [][2]int{{1, 9}, {9, 26}, {-1, -1}} {
		if _, err := NewBoard(size[0], size[1]); err == nil {
			t.Errorf("%v was accepted", size)
		}
	}
	largest, _ := NewBoard(MaxSize, MaxSize)
	for p := range largest.Points() {
		if again, err := ParsePoint(strings.ToLower(p.String())); again != p {
			t.Errorf("%v reads back as %v, %v", p, again, err)
		}
	}
	if got := Pt(8, 9).String() + Pt(24, 24).String(); got != "J10Z25" {
		t.Errorf("got %s", got)
	}
	for _, bad := range []string{"", "D", "I5", "A0", "A26", "A+1", "4D", "é1"} {
		if p, err := ParsePoint(bad); err == nil {
			t.Errorf("%q was read as %v", bad, p)
		}
	}
}

func FuzzBoard(f *testing.F) {
	f.Add(".xo./xo.o/.xo.", "C2 B2 pass")
	f.Add("x.\n.o", "Z25 a1")
	f.Fuzz(func(t *testing.T, text, moves string) {
		board, err := ParseBoard(text)
		if err != nil {
			return
		}
		g, err := NewGame(Setup{Board: board, First: Black, Rules: Rules{Scoring: Territory, Suicide: true}})
		if err != nil {
			return
		}
		for _, vertex := range strings.Fields(moves) {
			if p, err := ParsePoint(vertex); err == nil {
				_ = g.Play(Move{g.ToMove(), p})
			}
		}
		if again, err := ParseBoard(g.Board().String()); again != g.Board() {
			t.Fatalf("%v reads back as %v, %v", g.Board(), again, err)
		}
		if _, err := g.Count(nil); err != nil {
			t.Fatal(err)
		}
		for g.Undo() {
		}
		if g.Board() != board {
			t.Fatalf("undo led to %v, not %v", g.Board(), board)
		}
	})
}
