package explain

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// tactics returns what a stone would do at once, the weightiest first and the warnings
// last. An illegal move and a suicide do nothing.
func tactics(g *baduk.Game, m baduk.Move) (reasons []Reason) {
	stones := g.Board()
	before := board.New(&stones)
	after := board.New(&stones)
	p := m.Point
	if p == baduk.Pass || g.Check(m) != nil || !after.Try(p, m.Color) {
		return nil
	}
	add := func(when bool, key string, stones int) {
		if when {
			reasons = append(reasons, Reason{Key: key, Count: stones})
		}
	}

	captured := len(after.Captured())
	ko := after.Ko != baduk.Pass
	add(ko, "ko", 1)
	add(captured > 0 && !ko, "capture", captured)

	chain := slices.Clone(after.Chain(p))
	selfAtari := inAtari(after, p)
	trapped := canBeLaddered(after, p)
	saved := 0
	runsInVain := false
	for _, stone := range before.Points() {
		if before.At(stone) != m.Color || !inAtari(before, stone) || inAtari(after, stone) {
			continue
		}
		if trapped && slices.Contains(chain, stone) {
			runsInVain = true
		} else {
			saved++
		}
	}
	add(saved > 0, "save", saved)

	if owner, space := vitalSpace(&stones, m); owner == m.Color {
		reasons = append(reasons, Reason{Key: "live", Shape: eyeName(space)})
	} else if owner != baduk.Empty {
		reasons = append(reasons, Reason{Key: "kill", Shape: eyeName(space)})
	}

	targets, threatened := ataris(before, m)
	atari := len(targets) == 1 && !selfAtari
	ladder := atari && new(board.LadderReader).Works(before, p, targets[0])
	add(len(targets) > 1 && !selfAtari, "double-atari", threatened)
	add(ladder, "ladder", threatened)
	add(atari && !ladder, "atari", threatened)
	add(!selfAtari && grid.IsCuttingPoint(&stones, p, m.Color), "connect", 0)
	add(!selfAtari && captured == 0 && grid.IsCuttingPoint(&stones, p, m.Color.Other()), "cut", 0)
	add(selfAtari && captured == 0, "self-atari", len(chain))
	add(runsInVain, "caught", len(chain))
	return reasons
}

func inAtari(b *board.Board, stone baduk.Point) bool { return b.Liberties(stone, 2) == 1 }

// canBeLaddered reports whether a chain has two liberties, and an atari on one of them
// captures it in a ladder.
func canBeLaddered(b *board.Board, stone baduk.Point) bool {
	if b.Liberties(stone, 3) != 2 {
		return false
	}
	_, found := b.Found()
	one, other := found[0], found[1]
	var ladders board.LadderReader
	return ladders.Works(b, one, stone) || ladders.Works(b, other, stone)
}

// ataris returns a stone of each chain that a move puts in atari, and how many stones they have.
func ataris(b *board.Board, m baduk.Move) (targets []baduk.Point, stones int) {
	for _, n := range grid.Neighbours(m.Point) {
		if b.At(n) != m.Color.Other() || b.Liberties(n, 3) != 2 {
			continue
		}
		chain, _ := b.Found()
		if first := slices.Min(chain); !slices.Contains(targets, first) {
			targets = append(targets, first)
			stones += len(chain)
		}
	}
	return targets, stones
}
