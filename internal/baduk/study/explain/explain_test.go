package explain

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

func TestMoves(t *testing.T) {
	const pair = "......./......./......./..xo.../......./......./....... x"
	for _, c := range []struct{ position, played, move, want string }{
		{"...../..o../.oxo./...../..... x", "", "C2", `\[{save 1 }\]`},
		{"......./xxxxxxx/xooooox/xoo..ox/xo...ox x", "", "D1", `\[{kill 0 bulky five}\]`},
		{"......./xxxxxxx/xooooox/xo...ox o", "", "D1", `\[{live 0 straight three}\]`},
		{"...../.xo../xo.o./.xo../..... x", "C3", "B3", `\[\]`}, // the ko forbids it
		{pair, "", "D5", `\[{hane 0 }\]`},
		{pair, "", "D3", `\[{hane 0 }\]`},
		{pair, "", "C5", `\[{stretch 0 }\]`},
		{pair, "", "E4", `\[{attach 0 }\]`},
		{pair, "", "B3", `\[{diagonal 0 }\]`},
		{pair, "", "C2", `\[{jump 0 }\]`},
		{pair, "", "B6", `\[{knight 0 }\]`},
		{pair, "", "G7", `\[\]`},
		{pair, "", "pass", `\[\]`},
		{pair, "", "Z99", `\[\]`},
		{"", "", "D4", `\[{corner 0 } {masters-board \d{4,} }\]`},
		{"", "Q16 D4 Q3 D16", "F17", `\[{approach 0 } {masters-board \d+ }\]`},
		{"", "Q16 D4 Q3 D16", "C3", `\[{three-three 0 } {masters-board \d+ }\]`},
		{"", "A19 T19 K10 K11", "L11", `\[{hane 0 } {masters-shape \d+ }\]`},
	} {
		s := gametest.Start(t, gogame.Game{}, game.Setup{"position": c.position}, c.played)
		all, err := Moves(t.Context(), gogame.Game{}, s, Question{[]string{c.move}})
		if got := fmt.Sprint(all[c.move]); err != nil || !regexp.MustCompile("^"+c.want+"$").MatchString(got) {
			t.Errorf("%s after %q in %q: got %s, %v; want %s", c.move, c.played, c.position, got, err, c.want)
		}
	}
}

func TestOtherGamesAndLongQuestions(t *testing.T) {
	s := gametest.Start(t, wudaogame.Game{}, nil, "c3 b2")
	if all, err := Moves(t.Context(), wudaogame.Game{}, s, Question{s.Legal()}); len(all) > 0 || err != nil {
		t.Errorf("got %v, %v", all, err)
	}
	s = gametest.Start(t, gogame.Game{}, nil, "")
	if _, err := Moves(t.Context(), gogame.Game{}, s, Question{s.Legal()}); err == nil {
		t.Error("every legal move was explained")
	}
}
