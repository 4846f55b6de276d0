package wudao

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

func play(g *Game, moves string) error {
	for _, text := range strings.Fields(moves) {
		m, err := ParseMove(text)
		if err == nil {
			err = g.Play(m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func start(t *testing.T, position, moves string) *Game {
	t.Helper()
	p, err := ParsePosition(position)
	g := NewGame(p)
	if err == nil {
		err = play(g, moves)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestPerft(t *testing.T) {
	for _, row := range testenv.Table(t, "testdata/perft.tsv") {
		if testing.Short() && len(row["nodes"]) > 7 {
			continue
		}
		depth, _ := strconv.Atoi(row["depth"])
		if got := strconv.FormatUint(start(t, row["position"], row["moves"]).Perft(depth), 10); got != row["nodes"] {
			t.Errorf("%s depth %d: got %s, want %s", row["id"], depth, got, row["nodes"])
		}
	}
}

func TestCaptures(t *testing.T) {
	for _, row := range testenv.Table(t, "testdata/captures.tsv") {
		g := start(t, row["position"], row["moves"])
		before := g.Position()
		err := play(g, row["move"])
		if row["legal"] == "no" {
			if err == nil || g.Position() != before {
				t.Errorf("%s: %s gave %v and %v", row["id"], row["move"], err, g.Position())
			}
			continue
		}
		m, _ := ParseMove(row["move"])
		var captured []string
		for b := before.Captures(m); b != 0; b &= b - 1 {
			captured = append(captured, b.First().String())
		}
		slices.Sort(captured)
		if err != nil || strings.Join(captured, " ") != row["captured"] || g.Position().String() != row["after"] {
			t.Errorf("%s (%s): got %v, %v, %v", row["id"], row["note"], err, captured, g.Position())
		}
	}
}

// plainCaptures reads the rule off the board, point by point.
func plainCaptures(p Position, file, rank int) (captured Bitboard) {
	for _, d := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		at := func(steps int) Bitboard {
			f, r := file+steps*d[0], rank+steps*d[1]
			if min(f, r) < 0 || max(f, r) >= p.Size() {
				return 0
			}
			return Point(f, r).Bit()
		}
		if at(-1)&p.own != 0 && at(2)&p.enemy == 0 {
			captured |= at(1) & p.enemy
		}
		if at(1)&p.own != 0 && at(3)&p.enemy == 0 {
			captured |= at(2) & p.enemy
		}
	}
	return captured
}

func TestBitboardsMatchThePlainRuleOnEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 900 {
		p, _ := Start(MinSize+i%3, Color(i%2))
		for g := NewGame(p); !g.Over(); p = g.Position() {
			var moves []Move
			for b := g.LegalMoves(); b != 0; b &= b - 1 {
				moves = append(moves, b.First())
			}
			for b := p.Empty(); b != 0; b &= b - 1 {
				m := b.First()
				want := plainCaptures(p, int(m%stride), int(m/stride))
				if p.Captures(m) != want || p.Capturing(p.ToMove()).Has(m) != (want != 0) {
					t.Fatalf("%v at %v: captures %b, want %b; capturing %b",
						p, m, p.Captures(m), want, p.Capturing(p.ToMove()))
				}
			}
			g.MakeLegal(moves[random.IntN(len(moves))])
		}
	}
}

func TestIllegalMovesSayWhy(t *testing.T) {
	const empty = "...../...../...../...../..... x"
	for _, c := range []struct{ position, moves, move, reason string }{
		{empty, "c3", "C3", "occupied"},
		{empty, "", "pass", "only when"},
		{empty, "", "f1", "not a Wudao move"},
		{".../.../... x", "", "d1", "off the board"},
		{empty, "b1 d2 c4 a3 b2 c2 c3 b3 b2", "c2", "white has already played it"},
		{"xox/oxo/xox o", "", "a1", "over"},
	} {
		if err := play(start(t, c.position, c.moves), c.move); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s after %q: got %v, want %q", c.move, c.moves, err, c.reason)
		}
	}
}

var badPositions = map[string]string{
	"":                "want ranks",
	".../.../...":     "want ranks",
	".../.../... xo":  "side to move",
	"../.. x":         "2 ranks",
	".../..../... x":  "rank 2 has 4 points",
	".../.../.é. x":   "rank 1 has 'é'",
	"/////// x":       "8 ranks",
	"...//xxxxxxxx x": "rank 2 has 0 points",
}

func TestBadPositionsSayWhy(t *testing.T) {
	for text, reason := range badPositions {
		if _, err := ParsePosition(text); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%q: got %v, want %q", text, err, reason)
		}
	}
}

func FuzzPosition(f *testing.F) {
	f.Add("...../..x../o..../.x.o./.x... o", "c2 c3")
	for text := range badPositions {
		f.Add(text, "pass")
	}
	f.Fuzz(func(t *testing.T, text, moves string) {
		p, err := ParsePosition(text)
		if err != nil {
			return
		}
		g := NewGame(p)
		_ = play(g, moves)
		if again, err := ParsePosition(g.Position().String()); again != g.Position() {
			t.Fatalf("%v reads back as %v, %v", g.Position(), again, err)
		}
	})
}
