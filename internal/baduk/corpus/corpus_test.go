package corpus_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

func read(text string, skipped *corpus.Skipped) (games []*corpus.Game) {
	records := record.Reader{Games: []game.Game{gogame.Game{}, wudaogame.Game{}}}.Walk(strings.NewReader(text), "-")
	for g := range corpus.Distinct(records, skipped) {
		games = append(games, g)
	}
	return games
}

func TestRepeatsCountOnce(t *testing.T) {
	var warned error
	skipped := corpus.Skipped{Warn: func(err error) { warned = errors.Join(warned, err) }}
	games := read(`(;SZ[9:7]RE[W+R]AB[aa];W[bc];B[de])
		(;SZ[9:7]PB[mirrored]AB[ia];W[hc];B[fe];W[];B[])
		(;SZ[7:9]PB[transposed]AB[aa];W[cb];B[ed])
		(;SZ[9:7]PB[other setup]AB[ba];W[bc];B[de])
		(;SZ[9]PB[other board]AB[aa];W[bc];B[de])
		(;SZ[99];B[aa])`, &skipped)
	miscounted := skipped.Repeats != 2 || skipped.Failed != 1
	if len(games) != 3 || miscounted || !strings.Contains(fmt.Sprint(warned), "game 6") {
		t.Fatalf("%d games, %+v, %v", len(games), skipped, warned)
	}
	g := games[0]
	handicap := g.Start.At(baduk.Pt(0, 6))
	if fmt.Sprint(g.Moves) != "[white B5 black D3]" || g.Winner != baduk.White || handicap != baduk.Black {
		t.Errorf("the first game is %v, won by %v, on\n%v", g.Moves, g.Winner, g.Start)
	}
}

func TestTurnsEndWhereTheGameDoes(t *testing.T) {
	for _, rest := range []string{";B[aa];W[cc]", ";AE[aa];B[cc]", ";B[pp];W[cc]"} {
		turns := 0
		for range read("(;SZ[9];B[aa];W[bb]"+rest+")", new(corpus.Skipped))[0].Turns() {
			turns++
		}
		if turns != 2 {
			t.Errorf("%d turns before %s", turns, rest)
		}
	}
}

func TestTheSplitIsFixedAndEven(t *testing.T) {
	g := read("(;SZ[19];B[pd];W[dp];B[pq])", new(corpus.Skipped))[0]
	if got := g.Fingerprint(); got != 0x2e63259136f5e6c5 {
		t.Errorf("the fingerprint has changed to %#x, and with it the games that are held out", uint64(got))
	}
	random, parts := rand.New(rand.NewPCG(1, 1)), make([]int, corpus.Parts)
	for range 20_000 {
		for i := range g.Moves {
			g.Moves[i].Point = baduk.Pt(random.IntN(19), random.IntN(19))
		}
		parts[g.Fingerprint().Part()]++
	}
	if slices.Min(parts) < 880 || slices.Max(parts) > 1120 {
		t.Errorf("the parts have %v games", parts)
	}
}
