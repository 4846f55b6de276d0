package opening

import (
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/minishogi"
)

const small = `Kishi minishogi book 1 nodes 100 network 0
rbsgk/4p/5/P4/KGSBR b - 1: 2e3d 50 1e1d 20
rbsgk/4p/5/P1B2/KGS1R w - 2: 4a3b 90
rbsgk/4p/5/P3R/KGSB1 w - 2: 5a5b -10
1bsgk/r3p/5/P3R/KGSB1 b - 3: 1d1e 30
1bsgk/r3p/5/P4/KGSBR w - 4: 5b5a -35
`

func TestValuesBackUpAndRepetitionsAreLeftToTheSearch(t *testing.T) {
	b, err := Decode([]byte("\ufeff" + strings.ReplaceAll(small, "\n", "\r\n")))
	if err != nil || string(b.Encode()) != small {
		t.Fatalf("it did not come back whole: %v", err)
	}
	g := minishogi.NewGame(minishogi.Start())
	for _, want := range []string{"1e1d", "5a5b", "1d1e"} {
		m, value := b.Move(g)
		if m.String() != want || max(value, -value) != 35 {
			t.Fatalf("after %v the book has %v, worth %d", g.Moves(), m, value)
		}
		g.MakeLegal(m)
	}
	if m, _ := b.Move(g); m != minishogi.NoMove {
		t.Errorf("it repeats with %v", m)
	}
}

func TestGrowingResumesFromItsFile(t *testing.T) {
	engines := []*search.Engine{search.New(game.EngineOptions{Threads: 1, MemoryMB: 1}, nil, search.DefaultParams)}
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
	if len(whole.byKey) != 12 || string(whole.Encode()) != string(resumed.Encode()) {
		t.Errorf("%s\ndiffers from\n%s", whole.Encode(), resumed.Encode())
	}
}

func TestDamageIsNamed(t *testing.T) {
	for want, text := range map[string]string{
		"not a book": "", "version 2": "Kishi minishogi book 2 of another kind",
		"line 3": strings.Replace(small, "4a3b", "4a4b", 1), "line 6": small[:len(small)-5],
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
