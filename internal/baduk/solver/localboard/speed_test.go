package localboard

import (
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
)

// BenchmarkExpand sets a local board beside the general board, on what the proof search does at
// a new node: play each move, and ask whether the target is then alive.
func BenchmarkExpand(bench *testing.B) {
	stones, _ := baduk.ParseBoard(`
		o o o o o o o
		o x x x x o o
		x x . . x x o
		. . x o . x o
		. o . . . . o`)
	target := baduk.Pt(0, 2)
	region := slices.DeleteFunc(slices.Collect(stones.Points()), func(p baduk.Point) bool {
		return slices.Contains(stones.Chain(baduk.Pt(6, 4)), p)
	})

	bench.Run("local", func(bench *testing.B) {
		lb, _ := New(Layout{Board: stones, Target: []baduk.Point{target}, Region: region})
		p := lb.Start(Defender)
		var next Position
		for bench.Loop() {
			for left := lb.Empty(&p); left != 0; left &= left - 1 {
				if lb.Play(&p, left.First(), &next) {
					lb.alive(&next, true)
				}
			}
		}
	})
	bench.Run("general", func(bench *testing.B) {
		b := board.New(&stones)
		var life board.Life
		for bench.Loop() {
			for _, p := range region {
				if b.At(p) == baduk.Empty && b.Try(p, baduk.Black) {
					life.Find(b, baduk.Black, false)
					b.Undo()
				}
			}
		}
	})
}
