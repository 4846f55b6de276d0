package opening

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/minishogi"
)

// In small the rooks can go out and back for ever. Sente would lose by that, so it must play 2e3d.
const small = `Kishi minishogi book 2 nodes 100 network 0
rbsgk/4p/5/P4/KGSBR b - 1: 1e1d 20 2e3d 50
rbsgk/4p/5/P1B2/KGS1R w - 2: 4a3b,4e4d 90
rbsgk/4p/5/P3R/KGSB1 w - 2: 5a5b -10
1bsgk/r3p/5/P3R/KGSB1 b - 3: 1d1e 30
1bsgk/r3p/5/P4/KGSBR w - 4: 5b5a -35
`

func decode(t *testing.T, text string) *Book {
	t.Helper()
	b, err := Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// moveAfter returns the book's choice after some moves, or "none".
func moveAfter(t *testing.T, b *Book, moves string, minNodes uint64) string {
	t.Helper()
	g := minishogi.NewGame(minishogi.Start())
	for name := range strings.FieldsSeq(moves) {
		m, _ := minishogi.ParseMove(name)
		if err := g.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	if choice, found := b.Move(g, minNodes); found {
		return fmt.Sprint(choice.Line, choice.Value)
	}
	return "none"
}

func TestAFileComesBackWhole(t *testing.T) {
	if got := decode(t, "\ufeff"+strings.ReplaceAll(small, "\n", "\r\n")).Encode(); string(got) != small {
		t.Errorf("it came back as\n%s", got)
	}
}

func TestSenteMustLeaveACycle(t *testing.T) {
	b := decode(t, small)
	for moves, want := range map[string]string{
		"":                    "[2e3d 4a3b 4e4d] -90",
		"1e1d":                "[5a5b 1d1e 5b5a 2e3d 4a3b 4e4d] 90",
		"1e1d 5a5b 1d1e":      "none", // the move would repeat
		"1e1d 5a5b 1d1e 5b5a": "none", // the position has
		"5d5c":                "none",
	} {
		if got := moveAfter(t, b, moves, 0); got != want {
			t.Errorf("after %q the book has %s, not %s", moves, got, want)
		}
	}

	trapped := decode(t, strings.Replace(small, " 2e3d 50", "", 1))
	start := minishogi.Start()
	if got := moveAfter(t, trapped, "", 0); got != "none" || trapped.Choices(&start)[0].Value != -20000 {
		t.Errorf("with no way out, sente has %s", got)
	}
}

func TestGoteGainsNothingByPerpetualCheck(t *testing.T) {
	b := decode(t, `Kishi minishogi book 2 nodes 100 network 0
4k/1r3/5/5/K4 w - 2: 4b5b 300
4k/r4/5/5/K4 b - 3: 5e4e -300
4k/r4/5/5/1K3 w - 4: 5b4b 300
4k/1r3/5/5/1K3 b - 5: 4e5e -300
`)
	if got := b.Choices(&b.entries[0].position)[0].Value; got != 300 {
		t.Errorf("the check is worth %d", got)
	}
}

func TestAThinLineIsLeftToALongSearch(t *testing.T) {
	b := decode(t, small)
	if short, long := moveAfter(t, b, "2e3d", 100), moveAfter(t, b, "2e3d", 101); short == "none" || long != "none" {
		t.Errorf("one position of 100 nodes gives %s, and then %s", short, long)
	}
	if moveAfter(t, b, "", 1e9) == "none" {
		t.Error("the whole book is not enough")
	}
}

func newEngines(count int) (engines []*search.Engine) {
	for range count {
		engines = append(engines, search.New(game.EngineOptions{Threads: 1, MemoryMB: 1}, nil, search.DefaultParams))
	}
	return engines
}

func TestMoreMovesAreSearchedOnceTheListedOnesFail(t *testing.T) {
	b := decode(t, `Kishi minishogi book 2 nodes 2000 network 0
rbsgk/4p/5/P4/KGSBR b - 1: 1e1d 0 1e1c 0 5d5c 0 5e4d 0
rbsgk/4p/5/P3R/KGSB1 w - 2: 4a3b 5000
rbsgk/4p/4R/P4/KGSB1 w - 2: 4a3b 5000
rbsgk/4p/P4/5/KGSBR w - 2: 4a3b 5000
rbsgk/4p/5/PK3/1GSBR w - 2: 4a3b 5000
`)
	if got := moveAfter(t, b, "", 0); got != "none" {
		t.Errorf("the book plays %s, which it knows to lose", got)
	}
	if grew, err := b.Grow(t.Context(), newEngines(2)); !grew {
		t.Fatal(err)
	}
	start := minishogi.Start()
	if choices := b.Choices(&start); len(choices) != 8 || choices[3].Value < -1000 || choices[4].Value != -5000 {
		t.Errorf("the choices are %v", choices)
	}
}

func TestGrowingResumesFromItsFile(t *testing.T) {
	engines := newEngines(2)
	whole, resumed := New(2000, "0"), New(2000, "0")
	for range 12 {
		var err error
		resumed, err = Decode(resumed.Encode())
		if err != nil {
			t.Fatal(err)
		}
		for _, b := range []*Book{whole, resumed} {
			if grew, err := b.Grow(t.Context(), engines); !grew {
				t.Fatal(err)
			}
		}
	}
	if whole.Len() < 12 || string(whole.Encode()) != string(resumed.Encode()) {
		t.Errorf("%s\ndiffers from\n%s", whole.Encode(), resumed.Encode())
	}
}

func TestDamageIsNamed(t *testing.T) {
	for want, text := range map[string]string{
		"not a book": "", "version 3": "Kishi minishogi book 3 of another kind",
		`"4a3b,4e4c"`: strings.Replace(small, "4e4d", "4e4c", 1),
		"line 3":      strings.Replace(small, "4a3b", "4a4b", 1), "line 6": small[:len(small)-5],
	} {
		if _, err := Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("wanted %q, and got %v", want, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(small)
	f.Fuzz(func(t *testing.T, text string) {
		if b, err := Decode([]byte(text)); err == nil {
			if again, err := Decode(b.Encode()); err != nil || again.Len() != b.Len() {
				t.Errorf("it did not come back: %v", err)
			}
		}
	})
}
