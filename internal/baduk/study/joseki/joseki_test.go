package joseki_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/tools/librarytest"
)

var allGo = library.Scope{Filter: library.Filter{Game: "go"}}

// cornerGame plays in few places, so that positions recur in all their images.
func cornerGame(random *rand.Rand) string {
	text := fmt.Sprintf("(;SZ[13]DT[%d]RE[%c+R]", 2000+random.IntN(3), "BW?"[random.IntN(3)])
	line := func() int { return [...]int{0, 1, 1, 11, 11, 12}[random.IntN(6)] }
	for i := range 6 + random.IntN(25) {
		text += fmt.Sprintf(";%c[%c%c]", "BW"[i%2], 'a'+line(), 'a'+line())
	}
	return text + ")"
}

func TestStatisticsEqualSearches(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	l := librarytest.Open(t, t.TempDir(), pattern.Index{})
	var texts []string
	for range 150 {
		texts = append(texts, cornerGame(random))
	}
	librarytest.Add(t, l, texts...)
	var counter joseki.Counter
	err := l.Records(library.Filter{}, func(k library.Entry) error {
		d, err := pattern.Index{}.Digest(k.Record)
		counter.Add(d, library.Day(k.Info().Date), library.Winner(k.Record))
		return err
	})
	statistics, decodeErr := joseki.Decode(counter.Statistics(1).Encode())
	if err != nil || decodeErr != nil {
		t.Fatal(err, decodeErr)
	}
	for _, text := range texts[:8] {
		for step := range librarytest.Read(t, text).Steps() {
			for _, area := range []string{"board", "corner"} {
				s := step.Before
				board, _ := pattern.BoardOf(s)
				p, topLeft, _ := joseki.PatternOf(joseki.Question{Area: area}, &board, s.Moves())
				q := pattern.Search(p, pattern.Options{Swap: true, Next: s.ToMove(), TopLeft: topLeft})
				got := statistics.Find(library.BoardOf(s), p, q)
				want, err := l.Search(t.Context(), q, allGo)
				if err != nil {
					t.Fatal(err)
				}
				if want.Games < joseki.MinGamesWithYears {
					want.Years = []library.Year{}
				}
				// In a position that is its own image with the colours swapped, either side may be Black.
				if got.BlackWins+got.WhiteWins == want.BlackWins+want.WhiteWins && isOwnNegative(p) {
					got.BlackWins, got.WhiteWins = want.BlackWins, want.WhiteWins
				}
				if want.Games == 0 || !reflect.DeepEqual(got, want) {
					t.Fatalf("%s\n got %+v\nwant %+v", strings.Join(p.Rows(), "\n"), got, want)
				}
			}
		}
	}
}

func isOwnNegative(p pattern.Pattern) bool {
	for _, image := range p.Images(true)[8:] {
		if image.Cells == p.Cells {
			return true
		}
	}
	return false
}

func explore(t *testing.T, l *library.Library, q joseki.Question, moves string) (joseki.Answer, error) {
	s, _ := gogame.Game{}.Start(game.Setup{"size": "19"})
	if err := game.PlayAll(s, strings.Fields(moves)); err != nil {
		t.Fatal(err)
	}
	return joseki.Explore(t.Context(), l, s, q, allGo)
}

func TestTheMastersAnswerUntilGamesAreAdded(t *testing.T) {
	if len(joseki.Embedded) > 3e6 {
		t.Errorf("the statistics take %d bytes", len(joseki.Embedded))
	}
	l := librarytest.Open(t, t.TempDir(), pattern.Index{})
	for _, c := range []struct{ area, moves, want string }{
		{"board", "", "Q16"},
		{"corner", "D4 C3 D3", "C4"},     // the 3-3 invasion crawls
		{"corner", "K10 Q4 R3 R4", "Q3"}, // and in White's corner
	} {
		a, err := explore(t, l, joseki.Question{Area: c.area}, c.moves)
		if err != nil || a.Source != joseki.FromMasters || a.Searched < 50_000 || a.Continuations[0].Move != c.want {
			t.Errorf("after %q: %+v, %v", c.moves, a.Continuations[:1], err)
		}
	}
	librarytest.Add(t, l, "(;B[jj];W[jk];B[kk])")
	if a, err := explore(t, l, joseki.Question{}, ""); err != nil || a.Source != joseki.FromLibrary || a.Games != 1 {
		t.Errorf("with a library: %+v, %v", a, err)
	}
	region := joseki.Question{Area: "region", Corners: [2]string{"B2", "A1"}, Wildcards: map[string]string{"A2": "*"}}
	for _, games := range []int{0, 1} {
		if a, err := explore(t, l, region, "A1 B1 A2"); err != nil || a.Games != games {
			t.Errorf("%+v: %+v, %v", region, a.Result, err)
		}
		region.Anywhere = true
	}
	for _, q := range []joseki.Question{
		{Area: "side"},
		{Area: "region"},
		{Source: "x"},
		{Source: joseki.FromMasters, NoSwap: true},
		{Next: new(game.Side(5))},
	} {
		if _, err := explore(t, l, q, ""); err == nil {
			t.Errorf("%+v was answered", q)
		}
	}
}

// Whatever statistics are accepted can be searched, and come back from their file.
func FuzzDecode(f *testing.F) {
	var counter joseki.Counter
	d, _ := pattern.Index{}.Digest(librarytest.Read(f, "(;SZ[5];B[cc];W[bb])"))
	counter.Add(d, 20000101, 0)
	seed, _ := zstd.DecodeTo(nil, joseki.Format.Unchecked(counter.Statistics(1).Encode()))
	f.Add(seed)
	empty, _ := baduk.NewBoard(5, 5)
	p, topLeft := pattern.Whole(&empty)
	q := pattern.Search(p, pattern.Options{Swap: true, TopLeft: topLeft})
	f.Fuzz(func(t *testing.T, numbers []byte) {
		s, err := joseki.DecodeNumbers(numbers)
		if err != nil {
			return
		}
		again, err := joseki.Decode(s.Encode())
		if err != nil || !reflect.DeepEqual(again.Find(d.Board, p, q), s.Find(d.Board, p, q)) {
			t.Errorf("they changed on a round trip: %v", err)
		}
	})
}
