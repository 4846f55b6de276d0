package playout

const (
	// longestLadder is in ataris, and is enough to cross the largest board.
	longestLadder = 52
	// ladderEffort bounds the ataris tried in all the branches of one ladder.
	ladderEffort = 4 * longestLadder
)

// LadderReader reads ladders on boards of its own.
type LadderReader struct {
	boards [longestLadder + 1]Board
	effort int
}

// Trapped reports whether the chain that the side to move extends by playing
// the legal move p can then be captured in a ladder.
func (l *LadderReader) Trapped(b *Board, p Point) bool {
	after := &l.boards[0]
	after.CopyFrom(b)
	after.Play(p)
	l.effort = ladderEffort
	return l.caught(after, p, 1)
}

// caught reports whether the side to move can capture prey by giving atari
// again and again.
func (l *LadderReader) caught(b *Board, prey Point, depth int) bool {
	if b.InAtari(prey) {
		return b.OnlyLiberty(prey) != b.ko
	}
	ataris, ok := b.twoLiberties(prey)
	if !ok || depth > longestLadder {
		return false
	}
	for _, atari := range ataris {
		if l.effort--; l.effort < 0 || !b.Legal(atari) {
			continue
		}
		next := &l.boards[depth]
		next.CopyFrom(b)
		next.Play(atari)
		if !next.InAtari(prey) || next.counterCapture(prey) != Pass {
			continue
		}
		escape := next.OnlyLiberty(prey)
		if !next.Legal(escape) {
			return true
		}
		if next.Play(escape); l.caught(next, prey, depth+1) {
			return true
		}
	}
	return false
}
