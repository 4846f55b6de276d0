package papers

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
)

func TestWhichMarkingsYieldThePapersExample(t *testing.T) {
	board, _ := baduk.NewBoard(9, 9)
	last := baduk.Move{Color: baduk.Black, Point: baduk.Pt(4, 4)}
	_ = board.Set(last.Point, last.Color)
	example := strings.Replace("00#000$$$0$$!$$0$$$000$00", "!", "E", 1)
	var yielding []string
	for _, m := range markings {
		for p, pattern := range m.patterns(&board, last) {
			if p == baduk.Pt(4, 2) && pattern == example {
				yielding = append(yielding, m.name)
			}
		}
	}
	if want := column(markings[1:4], func(m marking) string { return m.name }); !slices.Equal(yielding, want) {
		t.Errorf("got %q, want %q", yielding, want)
	}
}

// crowdedOpenings returns games that keep to the middle of the board, and so often match each other.
func crowdedOpenings(count int) (games []*corpus.Game) {
	random := rand.New(rand.NewPCG(6, 6))
	empty, _ := baduk.NewBoard(9, 9)
	for i := range count {
		g := &corpus.Game{Name: fmt.Sprint(i), Start: empty}
		for number, cell := range random.Perm(12)[:openingTo] {
			color := baduk.Black + baduk.Color(number%2)
			g.Moves = append(g.Moves, baduk.Move{Color: color, Point: baduk.Pt(3+cell%3, 3+cell/3)})
		}
		games = append(games, g)
	}
	return games
}

func TestMarkingsAgreeWithTheBookAndKeepTheirBounds(t *testing.T) {
	games := crowdedOpenings(150)
	matched := make([]int, len(markings))
	for i, m := range markings {
		book := m.mine(t.Context(), games)
		for _, g := range games {
			matched[i] += m.test(book, g).Opening.Matched
		}
	}
	if matched[0] != slices.Max(matched) || matched[len(matched)-1] != slices.Min(matched) || slices.Min(matched) == 0 {
		t.Errorf("the matches are %v", matched)
	}

	want := 0
	for part := range corpus.Parts {
		for _, letters := range (bookResult{Part: part}).run(t.Context(), games).Tested {
			want += len(letters) - strings.Count(letters, string(noMatch))
		}
	}
	if matched[1] != want {
		t.Errorf("our marking matches %d times, and the book %d", matched[1], want)
	}
}

func TestTheBookPlayerCountsItsOwnTurns(t *testing.T) {
	master := crowdedOpenings(1)[0]
	var miner patternbook.Miner
	miner.Add(master)
	master.Moves = master.Moves[:1]
	pairing := openingPairing{onMiss: 3, opponent: 3}
	for side, turns := range map[baduk.Color]int{baduk.Black: 4, baduk.White: 5} {
		g, err := pairing.play(t.Context(), miner.Book(1), side, master, rand.New(rand.NewPCG(7, 7)))
		missedTheFirstReply := side == baduk.White && g.Opening.Matched == 0
		if err != nil || g.Opening.Moves != turns || missedTheFirstReply {
			t.Errorf("as %v: %+v, %v", side, g, err)
		}
	}
}
