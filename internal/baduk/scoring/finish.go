package scoring

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/network"
)

// finisher plays the moves that players leave out of a record: in turn they fill the neutral
// points, close the last gaps and defend. The network proposes and the reader vetoes, so
// that nothing called alive is ever taken and nothing called dead is revived.
type finisher struct {
	captureReader
	distances distances
	// net is nil if only the neutral points in fillable are filled, in any order.
	net      *boardEvaluator
	fillable []point
	// agreed says that the position was given as final, by two passes or by setting it up. Only
	// the reader may then ask for a stone inside a territory.
	agreed bool
	// undefendable are the stones whose danger no single move cures. They are left as they are.
	undefendable [grid.Cells]bool
	moves        []baduk.Move
	// dead are the stones that were marked dead, whether or not they have been taken since.
	dead []baduk.Move
}

func newFinisher(orientation *orientation) *finisher {
	f := &finisher{captureReader: captureReader{markedBoard: newMarkedBoard(&orientation.stones), budget: captureNodes}}
	for _, p := range orientation.dead {
		f.marks[p] = false
		f.dead = append(f.dead, baduk.Move{Color: f.At(p), Point: p})
	}
	f.distances.update(f.markedBoard)
	return f
}

// earlyDivisor divides the nodes for a game that is far from its end, which no reading would settle.
const earlyDivisor = 8

// A game is nearly over when one point in fullShare holds a stone, and at most one in
// contestedShare is about as near to one side as to the other.
const fullShare, contestedShare = 3, 6

func (f *finisher) nearlyOver() bool {
	stones, contested := 0, 0
	for _, p := range f.Points() {
		gap := int(f.distances.steps[baduk.Black][p]) - int(f.distances.steps[baduk.White][p])
		if f.occupied(p) {
			stones++
		} else if max(gap, -gap) <= 1 {
			contested++
		}
	}
	return stones*fullShare >= len(f.Points()) && contested*contestedShare <= len(f.Points())
}

// fillNeutralPoints plays the points that are neutral now, with the defences that this forces.
func (f *finisher) fillNeutralPoints() {
	if !f.nearlyOver() {
		f.budget /= earlyDivisor
	}
	f.fillable = slices.DeleteFunc(slices.Clone(f.Points()), func(p point) bool {
		return !f.vacant(p) || !f.neutral(p)
	})
	f.finish()
}

// An ending is played only once if it takes more than longFinish moves or hardFinish nodes.
const longFinish, hardFinish = 32, 80_000

// finishByVote plays out the ending up to three times, with a different symmetry
// for the network, and returns the one with the median score.
func finishByVote(orientation *orientation, agreed bool) *finisher {
	e := evaluatorPool.Get().(network.Evaluator)
	defer evaluatorPool.Put(e)
	play := func(symmetry int) *finisher {
		f := newFinisher(orientation)
		// At an even komi the network plays for every point.
		f.net = newBoardEvaluator(e, &orientation.stones, f.distances.lead(f.markedBoard), symmetry)
		f.agreed = agreed
		f.finish()
		return f
	}

	first := play(0)
	if len(first.moves) == 0 || len(first.moves) > longFinish || first.nodes > hardFinish {
		return first
	}
	second := play(3)
	if second.lead() == first.lead() {
		return first
	}
	all := []*finisher{first, second, play(6)}
	slices.SortStableFunc(all, func(a, b *finisher) int { return cmp.Compare(a.lead(), b.lead()) })
	return all[1]
}

// finish plays, Black first, until neither side has a move.
func (f *finisher) finish() {
	for c, passes := baduk.Black, 0; passes < 2; c = c.Other() {
		m := baduk.Move{Color: c, Point: f.choose(c)}
		if m.Point == baduk.Pass {
			passes++
			continue
		}
		passes = 0
		f.play(m.Point, c, livingStone)
		f.moves = append(f.moves, m)
		if f.net != nil {
			f.net.play(m)
		}
		f.distances.update(f.markedBoard)
	}
}

// A side adds a stone to its own territory against a danger that the reader does not see, if
// that move's policy exceeds urgentPolicy, or it has nothing else and a pass's is below
// rarePassPolicy.
const urgentPolicy, rarePassPolicy = 0.5, 0.05

// choose returns the move of c, or Pass.
func (f *finisher) choose(c baduk.Color) point {
	var byPolicy []point
	moves := f.fillable
	if f.net != nil {
		byPolicy = f.net.rank(c)
		moves = byPolicy
	}
	if p := f.defence(c, byPolicy); p != baduk.Pass {
		return p
	}

	free := len(byPolicy) > 0 && !f.agreed && f.distances.nearest(byPolicy[0]) != c.Other()
	if free && f.net.policy(byPolicy[0]) > urgentPolicy && f.safe(byPolicy[0], c) {
		return byPolicy[0]
	}
	for _, p := range moves {
		if (f.distances.frontier(p, c) || f.shutsInDead(p, c)) && f.safe(p, c) {
			return p
		}
	}

	if free && f.net.policy(baduk.Pass) < rarePassPolicy && f.safe(byPolicy[0], c) {
		return byPolicy[0]
	}
	if f.net == nil || f.agreed {
		return baduk.Pass
	}
	return f.semedori(c, byPolicy)
}

func (f *finisher) mayFill(p point) bool { return f.fillable == nil || slices.Contains(f.fillable, p) }

// shutsInDead reports whether p is a liberty of a dead enemy stone that could still get out.
func (f *finisher) shutsInDead(p point, c baduk.Color) bool {
	steps := &f.distances.steps
	return f.joinsDead(p, c.Other()) && steps[c][p] < unreachable && steps[c.Other()][p] == 1
}

// safe reports whether a stone of c on p would be in no danger. A ko may be taken.
func (f *finisher) safe(p point, c baduk.Color) bool {
	defer f.undoTo(f.ply())
	return f.playIfSafe(p, c)
}

// playIfSafe is like safe, but may leave the stone on the board.
func (f *finisher) playIfSafe(p point, c baduk.Color) bool {
	if f.joinsDead(p, c) {
		return false
	}
	played := f.play(p, c, livingStone)
	if !played.legal || played.capturedLiving {
		return false
	}
	return played.ko != baduk.Pass || played.own.libertyCount > 1 && f.attack(p) == baduk.Pass
}

func sign(c baduk.Color) float64 { return [...]float64{baduk.Black: 1, baduk.White: -1}[c] }
