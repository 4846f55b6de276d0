package playout

import "testing"

// Black closes the space at the marked point, and White is to attack it.
func TestVitalPoint(t *testing.T) {
	for _, c := range []struct{ name, board, closing, want string }{
		{"bent three", "ooooooo/oxxxxo./ox..xo./oxx.xo./oox.xo./.ooooo.", "D2", "D4"},
		{"square four", "ooooooo/oxxxxo./ox..xo./ox..xo./oxx.xo./.ooooo.", "D2", "pass"},
		{"bent four on the side", "......./oooooo./oxxxooo/ox.xxxo/ox....o", "F1", "pass"},
		{"bent four in the corner", "......./ooo..../xxoooo./.xxxxo./....xo.", "D1", "B1"},
		{"corner six", "......./ooooo../xxxxo../...xo../....o..", "D1", "B2"},
		{"corner six with a liberty", "......./o.ooo../xxxxo../...xo../....o..", "D1", "B1"},
		{"corner six with two liberties", "......./..ooo../xxxxo../...xo../....o..", "D1", "pass"},
		{"butterfly seven", "ooooooo./oxxxxxo./ox..xxo./ox...xo./oxx..xo./oxxx.xo./ooooooo.", "E2", "D4"},
		{"a stone inside", "......./oooooo./xxxxxo./o....o.", "E1", "pass"},
	} {
		b, _ := diagram(t, c.board)
		b.Play(b.vertex(t, c.closing))
		if got := b.To(b.VitalPoint()).String(); got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}

// Black's move at C1 puts its own stones in atari.
func TestOnlyKillingShapesAreGivenAway(t *testing.T) {
	for _, c := range []struct {
		name, board string
		wasteful    bool
	}{
		{"pyramid four", "......./ooooo../ooxoo../ox.x.o.", false},
		{"bulky five", "......./ooooo../oxxoo../ox.x.o.", false},
		{"straight four", "......./......./oooooo./xx.x.o.", true},
		{"bent four on the side", "......./ooooo../oxooo../ox.x.o.", true},
		{"bent four in the corner", "......./oo...../xooo.../xx..o..", false},
	} {
		b, _ := diagram(t, c.board)
		p := b.vertex(t, "C1")
		if stones, _ := b.selfAtari(p); stones < 4 || b.wasteful(p, stones) != c.wasteful {
			t.Errorf("%s: %d stones, want wasteful %v", c.name, stones, c.wasteful)
		}
	}
}
