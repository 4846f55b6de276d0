package opengame

import (
	"bytes"
	"strings"
	"testing"
)

func TestACollectionIsSavedWhole(t *testing.T) {
	const goGame, shogiGame = "(;SZ[9]PB[Ann];B[aa])", "(;GM[minishogi]PB[Bob];B[5e4d])"
	r := newFixture(t)
	for _, c := range []struct{ text, asked, want string }{
		{goGame + goGame + goGame, "", ".sgf"},
		{shogiGame + shogiGame + shogiGame, "", ".kifu"},
		{shogiGame + shogiGame + shogiGame, ".csa", ".csa"},
		{shogiGame + goGame + shogiGame, ".kifu", ".sgf"},
		{goGame + goGame + shogiGame, ".kifu", ".sgf"},
	} {
		id, err := r.Import("", strings.NewReader(c.text))
		r.check(err)
		og := r.get(id)
		for count, node := range map[int]*int{3: nil, 1: new(og.stored.root(2))} {
			file, err := og.File(node, c.asked, false)
			r.check(err)
			id, err := r.Import("", bytes.NewReader(file.Data))
			r.check(err)
			f := r.frame(r.get(id), NodeViewRequest{})
			if f.Records != count || len(f.Line) != 2 || f.Names[0] == "" || node == nil && file.Extension != c.want {
				t.Errorf("%d of %s as %q gave %s:\n%s", count, c.text, c.asked, file.Extension, file.Data)
			}
		}
	}
}
