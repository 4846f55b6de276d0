package explain

import (
	"testing"

	"github.com/kishi/kishi/baduk"
)

// Black closes the space at the first point, and White is to attack it.
func TestVitalSpace(t *testing.T) {
	for _, c := range []struct {
		name, board, closing, attack string
		size                         int
	}{
		{"bent three", "ooooooo/oxxxxo./ox..xo./oxx.xo./oox.xo./.ooooo.", "D2", "D4", 3},
		{"the end of a bent three", "ooooooo/oxxxxo./ox..xo./oxx.xo./oox.xo./.ooooo.", "D2", "C4", 0},
		{"square four", "ooooooo/oxxxxo./ox..xo./ox..xo./oxx.xo./.ooooo.", "D2", "D4", 0},
		{"bent four on the side", "......./oooooo./oxxxooo/ox.xxxo/ox....o", "F1", "C1", 0},
		{"bent four in the corner", "......./ooo..../xxoooo./.xxxxo./....xo.", "D1", "B1", 4},
		{"corner six", "......./ooooo../xxxxo../...xo../....o..", "D1", "B2", 6},
		{"butterfly seven", "ooooooo./oxxxxxo./ox..xxo./ox...xo./oxx..xo./oxxx.xo./ooooooo.", "E2", "D4", 7},
		{"a stone inside", "......./oooooo./xxxxxo./o....o.", "E1", "C1", 0},
	} {
		stones := diagram(t, c.board).Board()
		closing, _ := baduk.ParsePoint(c.closing)
		attack, _ := baduk.ParsePoint(c.attack)
		_ = stones.Set(closing, baduk.Black)
		owner, space := vitalSpace(&stones, baduk.Move{Color: baduk.White, Point: attack})
		if len(space) != c.size || (owner == baduk.Black) != (c.size > 0) {
			t.Errorf("%s: %v has %v, want %d points", c.name, owner, space, c.size)
		}
	}
}
