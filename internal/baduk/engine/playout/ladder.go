package playout

const (
	// ladderForks is how many times over a ladder may offer two ataris.
	ladderForks = 6
	// ladderEffort bounds the ataris in all the branches of one ladder, and is enough
	// to cross the largest board twice.
	ladderEffort = 104
)

// LadderReader reads ladders on boards of its own.
type LadderReader struct {
	boards [ladderForks + 1]Board
	effort int
}

// Trapped reports whether the chain that the side to move makes by playing the
// legal move p can then be captured in a ladder.
func (l *LadderReader) Trapped(b *Board, p Point) bool {
	after := &l.boards[0]
	after.CopyFrom(b)
	after.Play(p)
	l.effort = ladderEffort
	return l.caught(p, 0)
}

// Catching returns the ataris that capture a chain with two liberties in a ladder,
// as if its opponent were to move. The others are Pass.
func (l *LadderReader) Catching(b *Board, prey Point) (ataris [2]Point) {
	two, ok := b.TwoLiberties(prey)
	for i := 0; ok && i < 2; i++ {
		if b.runsFree(two[1-i], two[i]) {
			continue
		}
		next := &l.boards[0]
		next.CopyFrom(b)
		if next.toMove == b.At(prey) {
			next.Play(Pass)
		}
		l.effort = ladderEffort
		if next.Legal(two[i]) && l.chase(prey, two[i], 0) {
			ataris[i] = two[i]
		}
	}
	return ataris
}

// runsFree reports whether running to escape gains three liberties in spite of an atari.
func (b *Board) runsFree(escape, atari Point) bool {
	step := max(escape, atari) - min(escape, atari)
	return b.openSides(escape) == 3 && step != 1 && step != b.stride
}

// caught reports whether the side to move on one of the boards can capture prey by
// giving atari again and again. It plays on that board, and copies it only at a fork.
func (l *LadderReader) caught(prey Point, depth int) bool {
	b := &l.boards[depth]
	if b.InAtari(prey) {
		return b.OnlyLiberty(prey) != b.ko
	}
	two, ok := b.TwoLiberties(prey)
	if !ok {
		return false
	}
	first := !b.runsFree(two[1], two[0]) && b.Legal(two[0])
	second := !b.runsFree(two[0], two[1]) && b.Legal(two[1])
	if first && second && depth < ladderForks {
		l.boards[depth+1].CopyFrom(b)
		if l.chase(prey, two[0], depth+1) {
			return true
		}
	}
	if second {
		return l.chase(prey, two[1], depth)
	}
	return first && l.chase(prey, two[0], depth)
}

// chase plays an atari and the run from it, and reports whether prey is caught.
func (l *LadderReader) chase(prey, atari Point, depth int) bool {
	b := &l.boards[depth]
	b.Play(atari)
	l.effort--
	if l.effort < 0 || !b.InAtari(prey) || b.counterCapture(prey) != Pass {
		return false
	}
	escape := b.OnlyLiberty(prey)
	if !b.Legal(escape) {
		return true
	}
	b.Play(escape)
	return l.caught(prey, depth)
}
