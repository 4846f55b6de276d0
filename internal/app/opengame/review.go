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
	maxMistakes   = 40
	maxReviewTime = 60_000 // milliseconds for a position
	judgeTime     = 300 * time.Millisecond
)

// reviewProgress is the review under way, if cancel is set, or why the last one failed.
type reviewProgress struct {
	cancel  context.CancelFunc
	failure string
	// pending has the nodes yet to be judged. Each keeps any old verdict until then.
	pending map[int]bool
}

// Review is what is known of the moves of a line. A variation that has not been
// reviewed has the Sides and Mistakes of the line that it left.
type Review struct {
	Running bool   `json:"running,omitempty"`
	Judged  int    `json:"judged"`
	Total   int    `json:"total"`
	Failure string `json:"failure,omitempty"`
	// Me is the side that the person played, or -1. AskMe says that nothing tells which.
	Me    game.Side       `json:"me"`
	AskMe bool            `json:"ask_me,omitempty"`
	Sides [2]review.Tally `json:"sides"`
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

func (og *Game) reviewOf(steps []Step, at int) Review {
	r := Review{Running: og.reviewing.cancel != nil, Failure: og.reviewing.failure, Mistakes: []Mistake{}}
	me, known := og.mySide()
	r.Me = me
	r.AskMe = !known
	lastJudged := 0
	for i, s := range steps {
		if s.Move != "" && !s.Illegal {
			r.Total++
		}
		v, judged := og.verdicts[s.ID]
		if !judged {
			continue
		}
		lastJudged = i
		if !og.reviewing.pending[s.ID] {
			r.Judged++
		}
		if i == at {
			r.Here = &v
		}
	}

	reviewedLine := og.tree.line(og.reviewedEnd(steps[lastJudged:]))
	verdicts, nodes := og.verdictsOf(reviewedLine)
	summary := review.Summarize(verdicts)
	r.Sides = summary.Sides
	for _, i := range summary.Mistakes[:min(len(summary.Mistakes), maxMistakes)] {
		parent := max(og.tree.parent(nodes[i]), og.tree.root)
		r.Mistakes = append(r.Mistakes, Mistake{Verdict: verdicts[i], Node: nodes[i], Parent: parent})
	}
	return r
}

// reviewedEnd returns the end of the reviewed line that some steps leave, or else their own.
// Only the first of them may have a verdict.
func (og *Game) reviewedEnd(steps []Step) int {
	judged := func(n *sgf.Node) bool {
		_, ok := og.verdicts[og.tree.id(n)]
		return ok
	}
	for _, s := range steps[:len(steps)-1] {
		children := og.tree.node(s.ID).Children
		if i := slices.IndexFunc(children, judged); i >= 0 {
			return og.tree.id(children[i])
		}
	}
	return steps[len(steps)-1].ID
}

// verdictsOf returns the verdicts on a line, and the node of each.
func (og *Game) verdictsOf(line []*sgf.Node) (verdicts []review.Verdict, nodes []int) {
	for _, n := range line {
		if v, judged := og.verdicts[og.tree.id(n)]; judged {
			verdicts = append(verdicts, v)
			nodes = append(nodes, og.tree.id(n))
		}
	}
	return verdicts, nodes
}

// Review begins to judge the moves of the line through a node that have no verdict,
// or all if each has one. With no time for a position, it only stops the review under way.
func (og *Game) Review(node int, engine string, perPosition Milliseconds) error {
	if perPosition < 0 || perPosition > maxReviewTime {
		return withDetail("error.other", errors.New("a review may take up to a minute for a position"))
	}
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.openNode(node); err != nil {
		return err
	}
	if og.reviewing.cancel != nil {
		og.reviewing.cancel()
	}
	og.reviewing = reviewProgress{}
	og.lastWatched = time.Now()
	defer og.notify()
	if perPosition == 0 {
		return nil
	}

	line := og.tree.line(node)
	r, err := og.copyLine(line) // the tree may change while the review reads
	if err != nil {
		return err
	}
	steps := og.steps(og.tree.record, line)
	known := og.reviewOf(steps, 0)
	again := known.Judged >= known.Total
	pending := map[int]int{} // the node of each move's number
	og.reviewing.pending = map[int]bool{}
	for _, s := range steps {
		_, judged := og.verdicts[s.ID]
		if s.Move != "" && (again || !judged) {
			pending[s.Number] = s.ID
			og.reviewing.pending[s.ID] = true
		}
	}
	ctx, cancel := context.WithCancel(og.ctx)
	og.reviewing.cancel = cancel
	og.spawn(func() {
		defer cancel()
		og.runReview(ctx, r, pending, engine, game.Limits{Time: perPosition.duration()})
	})
	return nil
}

func (og *Game) copyLine(line []*sgf.Node) (*record.Record, error) {
	var below []*sgf.Node
	for _, n := range slices.Backward(line) {
		below = []*sgf.Node{{Properties: slices.Clone(n.Properties), Children: below}}
	}
	return record.Open(og.manager.games, below[0])
}

// annotated returns the whole of the open record, with the verdicts on all its lines written in.
func (og *Game) annotated() (*record.Record, error) {
	r, err := og.copyRecord()
	if err != nil {
		return nil, err
	}
	copied := newTree(r, 0, 0)
	if verdicts, _ := og.verdictsOf(og.tree.record.MainPath()); len(verdicts) > 0 {
		review.Annotate(r, review.Summarize(verdicts), "Kishi")
	}
	for i, n := range og.tree.inFileOrder() {
		node := og.tree.id(n)
		v, judged := og.verdicts[node]
		if judged && !og.tree.onMainLine(node) {
			review.AnnotateMove(r, copied.node(copied.parent(i)), copied.node(i), v)
		}
	}
	return r, nil
}

// runReview judges the pending moves, given as the node of each move's number. It stops
// early if a verdict cannot be saved, or no page is watching.
func (og *Game) runReview(ctx context.Context, r *record.Record, pending map[int]int, name string, limits game.Limits) {
	var saveErr error
	stopped := false
	turns := func(yield func(review.Turn) bool) {
		for turn := range review.RecordTurns(r) {
			if stopped {
				return
			}
			_, wanted := pending[turn.Number]
			if wanted && !yield(turn) {
				return
			}
		}
	}
	engine := og.manager.engines.Engine(r.Game, name)
	_, err := review.Run(ctx, engine, turns, limits, review.Progress{
		Preview: func(v review.Verdict) {
			og.mu.Lock()
			defer og.mu.Unlock()
			og.winrates[pending[v.Number]] = v.After.Winrate
			stopped = time.Since(og.lastWatched) >= watchTimeout
			og.notify()
		},
		Judged: func(v review.Verdict) {
			og.mu.Lock()
			defer og.mu.Unlock()
			saveErr = og.saveVerdict(pending[v.Number], v)
			stopped = saveErr != nil || time.Since(og.lastWatched) >= watchTimeout
			og.notify()
		},
	})

	og.mu.Lock()
	defer og.mu.Unlock()
	if ctx.Err() != nil {
		return // it was stopped or replaced
	}
	og.reviewing = reviewProgress{}
	if err := errors.Join(err, saveErr); err != nil {
		og.reviewing.failure = err.Error()
	}
	og.notify()
}

func (og *Game) saveVerdict(node int, v review.Verdict) error {
	text, err := json.Marshal(v)
	if err != nil {
		return err
	}
	og.verdicts[node] = v
	delete(og.reviewing.pending, node)
	return og.manager.db.SaveVerdict(og.entry.ID, node, text)
}

// Judge grades a move at a node, without playing it.
func (og *Game) Judge(ctx context.Context, node int, move, engine string) (review.Verdict, error) {
	g, s, err := og.StateAt(node)
	if err == nil {
		err = PlayMove(s.Clone(), move)
	}
	if err != nil {
		return review.Verdict{}, err
	}
	v, err := review.Judge(ctx, og.manager.engines.Engine(g, engine), s, move, game.Limits{Time: judgeTime})
	return v, withDetail("error.engine", err)
}
