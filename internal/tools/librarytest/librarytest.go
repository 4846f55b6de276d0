// Package librarytest makes games and libraries for tests.
package librarytest

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// Games are those that the libraries take.
var Games = []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}

// Open opens the library of a folder, with an index for Go, until the test ends.
func Open(t testing.TB, dir string, goIndex library.Index) *library.Library {
	t.Helper()
	l, err := library.Open(dir, Games, map[string]library.Index{"go": goIndex})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close() })
	return l
}

// Files yields each text as a file, named by its index.
func Files(texts ...string) iter.Seq2[source.File, error] {
	return func(yield func(source.File, error) bool) {
		for i, text := range texts {
			if name := fmt.Sprint(i, ".sgf"); !yield(source.File{Name: name, Path: name, Data: []byte(text)}, nil) {
				return
			}
		}
	}
}

// Add adds texts to a library.
func Add(t testing.TB, l *library.Library, texts ...string) library.Counts {
	t.Helper()
	counts, err := l.Add(t.Context(), Files(texts...), library.Import{})
	if err != nil {
		t.Fatal(err)
	}
	return counts
}

// Read returns the first record of a text.
func Read(t testing.TB, text string) *record.Record {
	t.Helper()
	r, err := record.Reader{Games: Games}.First([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// RandomGo returns a game whose moves fall anywhere, on stones too. An odd one also has
// passes, moves out of turn, comments, variations, and stones set up at any time.
func RandomGo(random *rand.Rand, width, height, moves int, odd bool) string {
	point := func() string { return fmt.Sprintf("[%c%c]", 'a'+random.IntN(width), 'a'+random.IntN(height)) }
	setup := func() string { return "AB" + point() + point() + "AW" + point() + "AE" + point() }
	var text strings.Builder
	player := random.IntN(3)
	year := 2000 + random.IntN(4)
	result := []string{"B+R", "W+2.5", "0", "?"}[random.IntN(4)]
	fmt.Fprintf(&text, "(;SZ[%d:%d]PB[Player %d]DT[%d-05-01]RE[%s]", width, height, player, year, result)
	if random.IntN(4) == 0 {
		text.WriteString(setup())
	}
	closing := ")"
	for i := range moves {
		move := "BW"[i%2:][:1] + point()
		kind := -1
		if odd {
			kind = random.IntN(50)
		}
		switch kind {
		case 0:
			move = "BW"[i%2:][:1] + "[]"
		case 1:
			move = "C[a remark]"
		case 2:
			move = setup()
		case 3:
			move += setup()
		case 4:
			move = "B[z?]"
		case 5:
			text.WriteString("(")
			closing = ")(;W" + point() + ")" + closing
		}
		text.WriteString(";" + move)
	}
	return text.String() + closing
}
