package opengame

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

const (
	mostMistakes = 40
	longestLook  = 60_000 // milliseconds for a position
	retryLook    = 300 * time.Millisecond
)

// reviewing is the review under way, if cancel is set, or why the last one failed.
type reviewing struct {
	cancel  context.CancelFunc
	failure string
	// pending has the nodes yet to be judged. Each keeps any old verdict until then.
	pending map[int]bool
}

// Review is what is known of the moves of a line. A variation that has not been
// reviewed has the Sides and Mistakes of the line that it left.
type Review struct {
	Running bool            `json:"running,omitempty"`
	Judged  int             `json:"judged"`
	Total   int             `json:"total"`
	Failure string          `json:"failure,omitempty"`
	Sides   [2]review.Tally `json:"sides"`
	// Mistakes has the worst first.
	Mistakes []Mistake       `json:"mistakes"`
	Here     *review.Verdict `json:"here,omitempty"`
}

// Mistake is a verdict with its place in the tree.
type Mistake struct {
	review.Verdict
	Node   int `json:"node"`
	Parent int `json:"parent"`
}

func (t *Table) report(steps []Step, at int) Review {
	r := Review{Running: t.reviewing.cancel != nil, Failure: t.reviewing.failure, Mistakes: []Mistake{}}
	lastJudged := 0
	for i, s := range steps {
		if s.Move != "" && !s.Illegal {
			r.Total++
		}
		v, judged := t.verdicts[s.ID]
		if !judged {
			continue
		}
		lastJudged = i
		if !t.reviewing.pending[s.ID] {
			r.Judged++
		}
		if i == at {
			r.Here = &v
		}
	}
	verdicts, nodes := t.verdictsOf(t.tree.line(t.reviewedEnd(steps[lastJudged:])))
	summary := review.Summarize(verdicts)
	r.Sides = summary.Sides
	for _, i := range summary.Mistakes[:min(len(summary.Mistakes), mostMistakes)] {
		r.Mistakes = append(r.Mistakes, Mistake{verdicts[i], nodes[i], max(t.tree.parent(nodes[i]), t.tree.root)})
	}
	return r
}

// reviewedEnd returns the end of the reviewed line that some steps leave, or else their own.
// Only the first of them may have a verdict.
func (t *Table) reviewedEnd(steps []Step) int {
	judged := func(n *sgf.Node) bool {
		_, ok := t.verdicts[t.tree.id(n)]
		return ok
	}
	for _, s := range steps[:len(steps)-1] {
		children := t.tree.node(s.ID).Children
		if i := slices.IndexFunc(children, judged); i >= 0 {
			return t.tree.id(children[i])
		}
	}
	return steps[len(steps)-1].ID
}

// verdictsOf returns the verdicts on a line, and the node of each.
func (t *Table) verdictsOf(line []*sgf.Node) (verdicts []review.Verdict, nodes []int) {
	for _, n := range line {
		if v, judged := t.verdicts[t.tree.id(n)]; judged {
			verdicts = append(verdicts, v)
			nodes = append(nodes, t.tree.id(n))
		}
	}
	return verdicts, nodes
}

// Review begins to judge the moves of the line through a node that have no verdict,
// or all if each has one. With no time for a position, it only stops the review under way.
func (t *Table) Review(node int, engine string, look Milliseconds) error {
	if look < 0 || look > longestLook {
		return detailed("error.other", errors.New("a review may take up to a minute for a position"))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.reach(node); err != nil {
		return err
	}
	if t.reviewing.cancel != nil {
		t.reviewing.cancel()
	}
	t.reviewing, t.watched = reviewing{}, time.Now()
	defer t.announce()
	if look == 0 {
		return nil
	}

	line := t.tree.line(node)
	r, err := t.copyOf(line) // the tree may change while the review reads
	if err != nil {
		return err
	}
	steps := t.steps(t.tree.record, line)
	known := t.report(steps, 0)
	pending := map[int]int{} // the node of each move's number
	t.reviewing.pending = map[int]bool{}
	for _, s := range steps {
		if _, judged := t.verdicts[s.ID]; s.Move != "" && (!judged || known.Judged >= known.Total) {
			pending[s.Number] = s.ID
			t.reviewing.pending[s.ID] = true
		}
	}
	ctx, cancel := context.WithCancel(t.ctx)
	t.reviewing.cancel = cancel
	t.spawn(func() {
		defer cancel()
		t.runReview(ctx, r, pending, engine, game.Limits{Time: look.duration()})
	})
	return nil
}

func (t *Table) copyOf(line []*sgf.Node) (*record.Record, error) {
	var below []*sgf.Node
	for _, n := range slices.Backward(line) {
		below = []*sgf.Node{{Properties: slices.Clone(n.Properties), Children: below}}
	}
	return record.Open(t.hall.games, below[0])
}

// annotated returns the whole of the open game, with the verdicts on all its lines written in.
func (t *Table) annotated() (*record.Record, error) {
	r, err := t.copyRecord()
	if err != nil {
		return nil, err
	}
	twins := newTree(r, 0, 0)
	if verdicts, _ := t.verdictsOf(t.tree.record.MainPath()); len(verdicts) > 0 {
		review.Annotate(r, review.Summarize(verdicts), "Kishi")
	}
	for i, n := range t.tree.written() {
		node := t.tree.id(n)
		if v, judged := t.verdicts[node]; judged && !t.tree.onMainLine(node) {
			review.AnnotateMove(r, twins.node(twins.parent(i)), twins.node(i), v)
		}
	}
	return r, nil
}

func (t *Table) runReview(ctx context.Context, r *record.Record, pending map[int]int, engine string, limits game.Limits) {
	var saving error
	goOn := true
	turns := func(yield func(review.Turn) bool) {
		for turn := range review.RecordTurns(r) {
			if _, wanted := pending[turn.Number]; !goOn || wanted && !yield(turn) {
				return
			}
		}
	}
	_, err := review.Run(ctx, t.hall.engines.Engine(r.Game, engine), turns, limits, func(v review.Verdict) {
		t.mu.Lock()
		defer t.mu.Unlock()
		text, err := json.Marshal(v)
		if err == nil {
			t.verdicts[pending[v.Number]] = v
			delete(t.reviewing.pending, pending[v.Number])
			err = t.hall.db.SaveVerdict(t.entry.ID, pending[v.Number], text)
		}
		saving, goOn = err, err == nil && time.Since(t.watched) < unwatched
		t.announce()
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	if ctx.Err() == nil {
		t.reviewing = reviewing{}
		if err := errors.Join(err, saving); err != nil {
			t.reviewing.failure = err.Error()
		}
		t.announce()
	}
}

// Judge grades a move at a node, without playing it.
func (t *Table) Judge(ctx context.Context, node int, move, engine string) (review.Verdict, error) {
	g, s, err := t.StateAt(node)
	if err == nil {
		err = Move(s.Clone(), move)
	}
	if err != nil {
		return review.Verdict{}, err
	}
	v, err := review.Judge(ctx, t.hall.engines.Engine(g, engine), s, move, game.Limits{Time: retryLook})
	return v, detailed("error.engine", err)
}
