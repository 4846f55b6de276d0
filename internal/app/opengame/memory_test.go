package opengame

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func heapInUse() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func manyGames(count int) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, "(;SZ[9]PB[player %d]C[(;\\] \\\\]%s)", i, strings.Repeat(";B[];W[]", 100))
	}
	return b.String()
}

func TestAnOpenCollectionTakesLittleMoreThanItsText(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
	r := newFixture(t)
	text := manyGames(2000)
	before := heapInUse()
	og := r.imported(text)
	found, err := og.Records("ＰＬＡＹＥＲ １９９９")
	r.check(err)
	if f := r.frame(og, at(found[0].Node)); f.Index != 1999 || f.Node != 1999*201 || f.Comment != `(;] \` {
		t.Errorf("the last game is %+v", f)
	}
	if used := heapInUse() - before; used > 2*len(text) {
		t.Errorf("%d bytes of games take %d", len(text), used)
	}
	runtime.KeepAlive(text)
}

func TestGamesShareABudget(t *testing.T) {
	r := newFixture(t)
	text := manyGames(100)
	var games []*Game
	var tried []int
	for range 6 {
		og := r.imported(text)
		games = append(games, og)
		tried = append(tried, r.do(og, "move", Command{NodeViewRequest: at(50 * 201), Move: "E5"}).Node)
		r.do(og, "name", Command{NodeViewRequest: at(70 * 201), Text: "Ann"})
	}
	r.budget = 4 * len(text)
	r.frame(games[5], NodeViewRequest{})
	held := 0
	for _, og := range games {
		held += len(og.stored.text)
	}
	if held > r.budget || held == 0 {
		t.Errorf("the games hold %d bytes of %d", held, r.budget)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if stamp := games[0].stamp; games[0].Watch(ended, stamp) != stamp || games[0].stored.text != nil {
		t.Error("watching a game disturbs it")
	}
	for i, og := range games {
		found, err := og.Records("ann")
		r.check(err)
		f := r.frame(og, at(tried[i]))
		if f.Index != 50 || f.Position.Last != "E5" || len(found) != 1 || found[0].Index != 70 {
			t.Errorf("game %d came back with %v and %+v", i, found, f)
		}
	}
}
