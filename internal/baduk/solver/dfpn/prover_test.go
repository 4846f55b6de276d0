package dfpn

import (
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

func TestTableKeepsEntriesAsItGrows(t *testing.T) {
	table := newTable(41 << 20)
	defer table.memory.Release()
	rng := rand.New(rand.NewPCG(1, 2))
	kept := map[uint64]entry{}
	for i := range 3000 {
		key, zone := rng.Uint64(), localboard.Bitboard(rng.Uint64())
		v := []entry{won(zone, 7), lost(zone), {proof: 5, disproof: maxFinite, move: 3}}[i%3]
		v.nodes = 48
		table.store(key, v)
		kept[key] = v
		if v.solved() {
			table.store(key, entry{proof: 1, disproof: 1})
		}
	}
	for range 3 {
		table.grow()
	}
	if size := len(table.buckets) * bucketBytes; size != 40<<20 || table.room() < 1<<60 {
		t.Errorf("the table has %d bytes and room for %d nodes", size, table.room())
	}
	for key, want := range kept {
		if got, _ := table.load(key); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		if _, found := table.load(key ^ 1); found {
			t.Fatal("another key finds the entry")
		}
	}
}

func TestSearchAllocatesNothing(t *testing.T) {
	l := localboard.Layout{Target: []baduk.Point{baduk.Pt(2, 2)}}
	l.Board, _ = baduk.ParseBoard("...../...../..x../..o../.....")
	for p := range l.Board.Points() {
		l.Region = append(l.Region, p)
	}
	lb, _ := localboard.New(l)
	pool := NewPool(Config{Guide: guide.Default(), Bytes: 16 << 20})
	defer pool.Close()
	p := pool.Prover(lb)
	root := lb.Start(localboard.Attacker)
	if n := testing.AllocsPerRun(3, func() {
		p.limit = p.Nodes() + 2000
		p.stop.Store(false)
		p.worker(0).run(t.Context(), root, false)
	}); n > 1 || p.Nodes() < 8000 {
		t.Errorf("%v allocations in %d nodes", n, p.Nodes())
	}
}
