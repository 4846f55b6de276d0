package coach

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/playout"
)

const (
	balanceRate, balanceDoubt = 0.25, 10000
	// trials is the number of playouts from a lesson for one step.
	trials = 12
	// A choice is held to account for the points within reach lines of it.
	reach = 3
	// A lesson is kept with a chance of its last error over plainError, or leastWorth if that is more.
	plainError, leastWorth = 0.05, 0.1
)

// fork is a choice that a playout made, with another that it might as well have made.
type fork struct{ taken, other playout.Choice }

// trial is a playout from a lesson.
type trial struct {
	forks  []fork
	owners playout.Ownership
}

// drill plays lessons out.
type drill struct {
	policy *playout.Policy
	random playout.Random
	replay corpus.Replay
	board  playout.Board
	player playout.Player
	trials [trials]trial
	sums   playout.Ownership
	// merit is by row and column the sum of the merits of all points below and to the left.
	merit [baduk.MaxSize + 1][baduk.MaxSize + 1]float32
}

// Balance moves the mean ownership in a policy's playouts toward that of some lessons, which
// it takes at random so many times. It calls progress after each.
func Balance(ctx context.Context, policy *playout.Policy, lessons []Lesson, steps int, seed uint64, progress func()) {
	d, l := &drill{policy: policy, random: playout.Random(seed)}, newLearner(policy, balanceDoubt)
	// A lesson that the policy gets nearly right has little but noise to give, so it is
	// mostly skipped next time.
	var order []int
	worth := slices.Repeat([]float64{1}, len(lessons))
	random := rand.New(rand.NewPCG(seed, 2))
	for step := 0; step < steps && len(lessons) > 0 && ctx.Err() == nil; step++ {
		next := -1
		for ; next < 0 || random.Float64() > worth[next]; next, order = order[0], order[1:] {
			if len(order) == 0 {
				order = random.Perm(len(lessons))
			}
		}
		lesson := &lessons[next]
		loss := d.play(lesson, true)
		worth[next] = max(loss/plainError, leastWorth)
		for i := range d.trials {
			t := &d.trials[i]
			d.judge(lesson, t)
			// The two choices of a fork were equally likely to be the one taken. So if the
			// points near them turned out well, that speaks for it and against the other.
			for _, f := range t.forks {
				merit := d.meritNear(f.taken.Move) + d.meritNear(f.other.Move)
				l.favour(f.taken, merit)
				l.favour(f.other, -merit)
			}
		}
		l.step(balanceRate * fading(step, steps))
		progress()
	}
}

// Error estimates the mean square by which the ownership in a policy's playouts, from -1
// to 1, would differ from that of some lessons if there were no end of playouts.
func Error(policy *playout.Policy, lessons []Lesson) (loss float64) {
	d := &drill{policy: policy}
	for i := range lessons {
		loss += d.play(&lessons[i], false) / float64(len(lessons))
	}
	return loss
}

// play fills the trials, with their forks if asked, and returns the lesson's error.
func (d *drill) play(lesson *Lesson, forks bool) (loss float64) {
	lesson.setUp(&d.replay)
	b := &d.board
	clear(d.sums[:])
	for i := range d.trials {
		t := &d.trials[i]
		t.forks = t.forks[:0]
		b.CopyFrom(&d.replay.Board)
		d.player.Start(b, d.policy)
		for passes, left := 0, b.MoveLimit(); passes < 2 && left > 0; left-- {
			d.player.Consider()
			taken := d.player.Draw(&d.random)
			if passes++; taken.Move != playout.Pass {
				if passes = 0; forks {
					if other := d.player.Draw(&d.random); other != taken {
						t.forks = append(t.forks, fork{taken, other})
					}
				}
			}
			d.player.Play(taken.Move)
		}
		clear(t.owners[:b.Limit()])
		b.Score(&t.owners)
		for p, owner := range t.owners[:b.Limit()] {
			d.sums[p] += owner
		}
	}
	i := 0
	for point := range lesson.Start.Points() {
		// Products of the errors of different playouts leave out their own spread.
		p, target := b.From(point), float64(lesson.Owners[i])/fullOwner
		var sum, squares float64
		for k := range d.trials {
			e := float64(d.trials[k].owners[p]) - target
			sum, squares = sum+e, squares+e*e
		}
		loss += (sum*sum - squares) / (trials * (trials - 1))
		i++
	}
	return loss / float64(i)
}

// judge finds the merit of each point in a trial: how far it differs from the mean of the
// other trials in the direction in which that mean should move.
func (d *drill) judge(lesson *Lesson, t *trial) {
	width, height := d.board.Size()
	i := 0
	for point := range lesson.Start.Points() {
		x, y := point.XY()
		p := d.board.From(point)
		mean := float32(d.sums[p]-t.owners[p]) / (trials - 1)
		d.merit[y+1][x+1] = (float32(lesson.Owners[i])/fullOwner - mean) * (float32(t.owners[p]) - mean)
		i++
	}
	for y := range height {
		var row float32
		for x := range width {
			row += d.merit[y+1][x+1]
			d.merit[y+1][x+1] = d.merit[y][x+1] + row
		}
	}
}

func (d *drill) meritNear(p playout.Point) float32 {
	width, height := d.board.Size()
	x, y := d.board.To(p).XY()
	left, right, bottom, top := max(x-reach, 0), min(x+reach+1, width), max(y-reach, 0), min(y+reach+1, height)
	return d.merit[top][right] - d.merit[top][left] - d.merit[bottom][right] + d.merit[bottom][left]
}
