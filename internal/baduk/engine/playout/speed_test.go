package playout

import (
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
)

// plainLight plays a light playout on the general board.
func plainLight(b *board.Board, empty []baduk.Point, random *Random) {
	mover := baduk.Black
	for passes := 0; passes < 2 && len(b.History()) < 3*len(b.Points()); mover = mover.Other() {
		i := random.Below(len(empty))
		tried := 0
		for tried < len(empty) && (b.IsEye(empty[i], mover) || !b.Try(empty[i], mover)) {
			i = (i + 1) % len(empty)
			tried++
		}
		if tried == len(empty) {
			b.Play(baduk.Pass, mover)
			passes++
			continue
		}
		passes = 0
		empty[i] = empty[len(empty)-1]
		empty = append(empty[:len(empty)-1], b.Captured()...)
	}
}

// BenchmarkLight sets this board beside the general one, on 19x19.
func BenchmarkLight(bench *testing.B) {
	start, g := emptyBoard(bench, 19, 19)
	random := Random(1)
	bench.Run("playout", func(bench *testing.B) {
		b := new(Board)
		for bench.Loop() {
			b.CopyFrom(start)
			b.Light(&random)
		}
	})
	bench.Run("general", func(bench *testing.B) {
		stones := g.Board()
		b := board.New(&stones)
		empty := slices.Clone(b.Points())
		for bench.Loop() {
			b.Reset(19, 19)
			copy(empty, b.Points())
			plainLight(b, empty, &random)
		}
	})
}
