package explain

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
)

func diagram(t testing.TB, text string) *baduk.Game {
	t.Helper()
	stones, err := baduk.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	g, err := baduk.NewGame(baduk.Setup{Board: stones, First: baduk.Black})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestTactics(t *testing.T) {
	for _, c := range []struct{ board, move, want string }{
		{"...../.xx../xoo../.xx../.....", "D3", "capture 2"},
		{"...../.xo../xo.o./.xo../.....", "C3", "ko 1"},
		{"...../..o../.oxo./...../.....", "C2", "save 1"},
		{"...../..ox./.oxox/...../.....", "D2", "capture 1, save 1"},
		{"......./......./......./......./.o...../ox...../.oo....", "C2", "caught 2"},
		{"......./.....x./......./......./.o...../ox...../.oo....", "C2", "save 1"},
		{"......./......./......./......./..x..../.xo..../...x...", "D2", "ladder 1"},
		{"......./......./......./..x..../.xo..../......./.......", "D3", "atari 1"},
		{"......./......./..x..../.xo..../...ox../...x.../.......", "D4", "double-atari 2"},
		{"......./......./......./.oo..../..xo.../...o.../.......", "D4", "cut 0"},
		{"......./xxxxxxx/xooooox/xo...ox", "D1", "kill 0 straight three"},
		{"......./ooooooo/oxxxxxo/ox...xo", "D1", "live 0 straight three"},
		{"...../..o../.x.x./...../.....", "C3", "connect 0"},
		{"...../..o../.o.o./...../.....", "C3", "self-atari 1"},
		{"...../...../...../...../.....", "C3", ""},
		{"...../...../..x../...../.....", "C3", ""},
		{"...../...../...../...../.....", "pass", ""},
	} {
		p, _ := baduk.ParsePoint(c.move)
		var got []string
		for _, r := range tactics(diagram(t, c.board), baduk.Move{Color: baduk.Black, Point: p}) {
			got = append(got, strings.TrimSpace(fmt.Sprint(r.Key, " ", r.Count, " ", r.Shape)))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s in %s: %q, want %q", c.move, c.board, got, c.want)
		}
	}
}
