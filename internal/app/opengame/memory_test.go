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
	r := newRoom(t)
	text := manyGames(2000)
	before := heapInUse()
	table := r.imported(text)
	found, err := table.Records("ＰＬＡＹＥＲ １９９９")
	r.check(err)
	if f := r.frame(table, at(found[0].Node)); f.Index != 1999 || f.Node != 1999*201 || f.Comment != `(;] \` {
		t.Errorf("the last game is %+v", f)
	}
	if used := heapInUse() - before; used > 2*len(text) {
		t.Errorf("%d bytes of games take %d", len(text), used)
	}
	runtime.KeepAlive(text)
}

func TestTablesShareABudget(t *testing.T) {
	r := newRoom(t)
	text := manyGames(100)
	var tables []*Table
	var tried []int
	for range 6 {
		table := r.imported(text)
		tables = append(tables, table)
		tried = append(tried, r.do(table, "move", Command{Look: at(50 * 201), Move: "E5"}).Node)
		r.do(table, "name", Command{Look: at(70 * 201), Text: "Ann"})
	}
	r.budget = 4 * len(text)
	r.frame(tables[5], Look{})
	held := 0
	for _, table := range tables {
		held += len(table.stored.text)
	}
	if held > r.budget || held == 0 {
		t.Errorf("the tables hold %d bytes of %d", held, r.budget)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if stamp := tables[0].stamp; tables[0].Watch(ended, stamp) != stamp || tables[0].stored.text != nil {
		t.Error("watching a table disturbs it")
	}
	for i, table := range tables {
		found, err := table.Records("ann")
		r.check(err)
		if f := r.frame(table, at(tried[i])); f.Index != 50 || f.Position.Last != "E5" || len(found) != 1 || found[0].Index != 70 {
			t.Errorf("table %d came back with %v and %+v", i, found, f)
		}
	}
}
