package policy

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/pages"
	"github.com/kishi/kishi/internal/vector"
)

// The numbers of training.
const (
	batchSize = 768 // positions
	// largeRate and smallRate are Adam's at the start. They fall evenly to nothing.
	largeRate, smallRate = 0.0016, 0.0012
	decay                = 0.05
	firstSpread          = 0.08 // of the few rows that do not start at zero
	// smallPasses is how often the games on small boards are seen, since they are few.
	smallPasses = 2

	// A pattern gets a weight once it has been played admission times. It is counted
	// only while it is within spareLevels of one that has.
	admission, spareLevels = 8, 2
	// patternRate is AdaGrad's, and patternDoubt what its sum of squares starts from.
	patternRate, patternDoubt = 0.12, 1.0

	// A move is a rival to the one played with this chance, plus rivalry times the share
	// of moves like it that were played.
	leastRivalry, rivalry = 0.012, 18
	// A smaller error in a move's chance is learned only now and then, and so much larger.
	leastError = 0.05
)

// Stage is how far a training has come. The zero value is its beginning.
type Stage struct {
	Positions int
	// Model has the weights so far. Those still being learned stand for the small boards'.
	Model *Model
}

// Train learns a model from games. The large boards' weights come from one pass over
// their games, and the small boards' go on from those. It calls progress after each
// batch, with the recent loss and a model that is good until progress returns.
//
// If ctx ends, the stage that it returns is one to go on from, with the same games and seed.
// That loses the counts of patterns that have no weight yet, and the sizes of past gradients.
func Train(ctx context.Context, games []*corpus.Game, seed uint64, from Stage, progress func(s Stage, loss float64)) (Stage, error) {
	large, small := corpus.BySize(games)
	t := &trainer{random: rand.New(rand.NewPCG(seed, 0)), coin: playout.Random(seed), from: from, progress: progress}
	t.gates, t.values = vector.NewLayer(rows, decay, 127*rowUnit), vector.NewLayer(rows, decay, 127*rowUnit)
	memory := pages.Make[vector.Row](4 * rows)
	for _, layer := range []*vector.Layer{t.gates, t.values} {
		layer.Weights, layer.Gradient, memory = memory[:rows], memory[rows:2*rows], memory[2*rows:]
		for r := potentialRows; r < matchRows; r++ {
			for i := range layer.Weights[r] {
				layer.Weights[r][i] = float32(t.random.NormFloat64() * firstSpread)
			}
		}
	}
	if len(large) > 0 {
		t.run(ctx, large, 1, largeRate)
		if t.large = (&weights{slices.Clone(t.gates.Weights), slices.Clone(t.values.Weights), t.weights.patterns}); t.seen < from.Positions {
			t.large = from.Model.large()
		}
	}
	if len(small) > 0 && ctx.Err() == nil {
		t.run(ctx, small, smallPasses, smallRate)
	}
	if t.seen < from.Positions {
		return from, ctx.Err()
	}
	return t.stage(), ctx.Err()
}

func (t *trainer) stage() Stage {
	return Stage{t.seen, modelOf(cmp.Or(t.large, &t.weights), &t.weights)}
}

// restore takes up the weights of an interrupted run.
func (t *trainer) restore(w *weights) {
	copy(t.gates.Weights, w.gates)
	copy(t.values.Weights, w.values)
	for _, e := range w.patterns.entries {
		if e.key != 0 {
			t.weights.patterns.add(e.key, e.weight)
		}
	}
}

// Positions returns about how many positions [Train] goes through.
func Positions(games []*corpus.Game) int {
	large, small := corpus.BySize(games)
	return corpus.CountMoves(large) + smallPasses*corpus.CountMoves(small)
}

type trainer struct {
	random   *rand.Rand
	coin     playout.Random
	progress func(Stage, float64)
	from     Stage
	seen     int      // positions, with those skipped on the way to from
	large    *weights // once they are learned

	gates, values *vector.Layer
	weights       weights
	squares       []float32 // of each pattern's gradients
	sightings     []uint8   // how often patterns without a weight were played, by key

	view   view
	fields [corpus.Tables]field
	// odds counts the moves played and seen, by their shape and distance from the last.
	odds   [shapes][8]struct{ played, seen float32 }
	rivals [playout.Cells]rival
}

// rival is a move that takes part in a position's softmax.
type rival struct {
	features
	sums  factors
	score float32
}

// run learns from some games, with a new dictionary.
func (t *trainer) run(ctx context.Context, games []*corpus.Game, passes int, rate float64) {
	moves := corpus.CountMoves(games)
	t.weights = weights{t.gates.Weights, t.values.Weights, newDictionary(min(moves, maxPatterns))}
	t.squares, t.sightings = pages.Make[float32](len(t.weights.patterns.entries)), pages.Make[uint8](min(16*moves+1, 1<<27))
	clear(t.odds[:])
	done, loss, recent := 0, 0.0, 0.0
	for pass := 0; pass < passes && ctx.Err() == nil; pass++ {
		corpus.Mix(games, t.random, func(table int, r *corpus.Replay) bool {
			done, t.seen = done+1, t.seen+1
			if t.seen == t.from.Positions {
				t.restore(t.from.Model.small())
			}
			if t.seen <= t.from.Positions {
				return ctx.Err() == nil
			}
			t.view.look(&r.Board, &t.fields[table])
			// Patterns are counted after they are learned from, and only once, so that no
			// move is ever predicted from a count that includes it.
			if loss += t.learn(r.Move); pass == 0 {
				t.sight(&t.rivals[0].features)
			}
			if done%batchSize == 0 {
				const warmUp = 50 * batchSize
				learned := min(done, t.seen-t.from.Positions)
				now := float32(rate * min(float64(learned)/warmUp, 1) * (1 - float64(done)/float64(passes*moves)))
				t.gates.Step(now)
				t.values.Step(now)
				recent += (loss/batchSize - recent) / float64(min(max(learned/batchSize, 1), 100))
				t.progress(t.stage(), recent)
				loss = 0
			}
			return ctx.Err() == nil
		})
	}
}

// learn adds the gradient of one position's loss, which it returns. It scores only a
// sample of the moves, and takes from each score the logarithm of the move's chance to
// be in the sample, which leaves the softmax's estimate unbiased.
func (t *trainer) learn(played playout.Point) (loss float64) {
	v, table, rivals := &t.view, shapeTable(), t.rivals[:1]
	b := v.board
	lastX, lastY := v.xy(b.Last())
	for _, p := range b.Empties() {
		x, y := v.xy(p)
		dx, dy := abs(x-lastX), abs(y-lastY)
		odds := &t.odds[table[v.around(spotAt(x, y))].number][min((dx+dy+max(dx, dy))/2, 7)]
		chance := min(leastRivalry+rivalry*(odds.played+0.1)/(odds.seen+10), 1)
		odds.seen++
		r, spare := &rivals[0], spareLevels
		if p == played {
			odds.played++
		} else if t.toss(chance) && b.Legal(p) {
			rivals = rivals[:len(rivals)+1]
			r, spare = &rivals[len(rivals)-1], 0
		} else {
			continue
		}
		if odds.seen > 1<<20 { // before a float32 stops counting
			odds.played, odds.seen = odds.played/2, odds.seen/2
		}
		v.describe(&r.features, p, &t.weights.patterns, table, spare)
		r.score = t.weights.score(&r.features, &r.sums) - float32(math.Log(float64(chance)))
	}

	most, total := rivals[0].score, float32(0)
	for i := range rivals {
		most = max(most, rivals[i].score)
	}
	for i := range rivals {
		rivals[i].score = exp(rivals[i].score - most)
		total += rivals[i].score
	}
	for i := range rivals {
		excess := rivals[i].score/total - float32(flag(i == 0))
		if i > 0 && excess < leastError {
			if !t.toss(excess / leastError) {
				continue
			}
			excess = leastError
		}
		t.correct(&rivals[i], excess)
	}
	return -math.Log(float64(rivals[0].score / total))
}

func (t *trainer) toss(chance float32) bool { return float32(t.coin.Below(1<<20)) < chance*(1<<20) }

// correct learns from a move whose chance was too high by so much.
func (t *trainer) correct(r *rival, excess float32) {
	var toGate, toValue vector.Row
	vector.AddScaled(&toValue, &r.sums.gate, excess)
	for i, gate := range r.sums.gate {
		open := -math.Float32bits(gate) >> 31 // 1 unless the gate is zero
		toGate[i] = math.Float32frombits(math.Float32bits(excess*r.sums.value[i]) * open)
	}
	vector.Scatter(t.gates.Gradient, r.picks[:], &toGate)
	vector.Scatter(t.values.Gradient, r.picks[:], &toValue)
	for _, slot := range r.slots[:r.hits] {
		t.squares[slot] += excess * excess
		t.weights.patterns.entries[slot].weight -= patternRate * excess / float32(math.Sqrt(float64(patternDoubt+t.squares[slot])))
	}
}

// sight counts the patterns of a move that was played, and admits those now common.
func (t *trainer) sight(f *features) {
	count := func(key uint32, admissible bool) (admitted bool) {
		n := &t.sightings[uint64(key)*uint64(len(t.sightings))>>32]
		if *n = min(*n+1, admission); *n == admission && admissible {
			t.weights.patterns.add(key, 0)
			return true
		}
		return false
	}
	// A larger pattern is never looked up without the smaller ones.
	reachable := true
	for _, key := range f.keys[f.matched:min(f.matched+spareLevels+1, levels)] {
		reachable = count(key, reachable)
	}
	if f.window != 0 && f.hits == f.matched {
		count(f.window, true)
	}
}
