package opengame

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

const (
	maxReviewTime = 60_000 // milliseconds for a position
	// saveInterval is how often a review stores what it has found, and tells the pages.
	saveInterval = 250 * time.Millisecond

	// A quick review of Go has quickVisits for a position of quickBoard points, and more by as much as a smaller
	// board costs less. It counts visits so that it is as good on a slow computer as on a fast one.
	quickVisits    = 64
	quickBoard     = 19 * 19
	maxQuickVisits = 4 * quickVisits
	// quickTime is for a position of the other games.
	quickTime = 100 * time.Millisecond
)

// reviewRun is a review under way.
type reviewRun struct {
	record int
	cancel context.CancelFunc
	done   chan struct{}

	// The review reads copies, since the tree may change meanwhile.
	line  *record.Record
	nodes map[int]int // the node of each move's number
	me    game.Side   // guarded by the game's lock

	mu      sync.Mutex
	unsaved reviewChanges
}

func (run *reviewRun) isOf(record int) bool { return run != nil && run.record == record }

// Review begins to judge the moves of the line through a node that have no verdict, or all
// if each has one. With no time for a position it is a quick review. It goes on if its page is left.
func (og *Game) Review(node int, engine string, perPosition Milliseconds) error {
	if perPosition < 0 || perPosition > maxReviewTime {
		return withDetail("error.other", errors.New("a review may take up to a minute for a position"))
	}
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.openNode(node); err != nil {
		return err
	}
	if err := og.manager.engines.Check(og.tree.record.Game, engine); err != nil {
		return withDetail("error.engine", err)
	}
	og.pauseReview()

	line := og.tree.line(node)
	plan := reviewPlan{End: og.tree.id(line[len(line)-1]), Engine: engine, Time: perPosition}
	last, unfinished := og.reviewing.plans[og.tree.index]
	sameLine := unfinished && last.End == plan.End
	sameEffort := last.Engine == plan.Engine && last.Time == plan.Time
	if sameLine {
		plan.Again = last.Again
	}

	// What a quick review has done by itself is no reason to give less than is now asked.
	counts := og.countReviewed(og.steps(og.tree.record, line))
	replacesQuick := sameLine && !sameEffort && last.Time == 0
	if counts.Judged == counts.Total || replacesQuick {
		plan.Again = map[int]bool{}
		_, judged := og.verdictsOf(line)
		for _, node := range judged {
			plan.Again[node] = true
		}
	}

	changes := newReviewChanges()
	if !sameEffort {
		og.dropPreviews(line, changes)
	}
	_, err := og.startReview(plan, changes)
	return err
}

// StopReview stops the review of a node's record, which then goes on only when it is asked to.
func (og *Game) StopReview(node int) error {
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.openNode(node); err != nil {
		return err
	}
	record := og.tree.index
	if og.reviewing.run.isOf(record) {
		og.pauseReview()
	}
	delete(og.reviewing.waiting, record)
	delete(og.reviewing.failures, record)
	defer og.notify()
	return og.abandonReview()
}

// abandonReview keeps the open record's review from going on by itself. Any earlier verdicts stand again.
func (og *Game) abandonReview() error {
	record := og.tree.index
	plan := og.plannedReview()
	plan.Again = nil
	plan.Stopped = true
	line := og.tree.line(plan.End)
	changes := newReviewChanges()
	changes.plans[record] = &plan
	if og.isAllJudged(line) {
		changes.plans[record] = nil
		og.dropPreviews(line, changes)
	}
	return og.saveReviews(changes)
}

// plannedReview returns the unfinished review of the open record, or else a quick one of its main line.
func (og *Game) plannedReview() reviewPlan {
	plan, unfinished := og.reviewing.plans[og.tree.index]
	if !unfinished || !og.tree.has(plan.End) {
		main := og.tree.line(og.tree.root)
		plan.End = og.tree.id(main[len(main)-1])
	}
	return plan
}

// isAllJudged reports whether each move of a line has a verdict, even one that is to be replaced.
func (og *Game) isAllJudged(line []*sgf.Node) bool {
	isUnjudged := func(s Step) bool { return s.Move != "" && !s.Illegal && s.Grade == "" }
	return !slices.ContainsFunc(og.steps(og.tree.record, line), isUnjudged)
}

func (og *Game) dropPreviews(line []*sgf.Node, changes reviewChanges) {
	for _, n := range line {
		if _, previewed := og.reviewing.previews[og.tree.id(n)]; previewed {
			changes.previews[og.tree.id(n)] = nil
		}
	}
}

// pauseReview ends the run under way, if there is one, and leaves its review waiting.
func (og *Game) pauseReview() {
	run := og.reviewing.run
	if run == nil {
		return
	}
	og.endRun(run)
	og.reviewing.waiting[run.record] = true
}

func (og *Game) endRun(run *reviewRun) {
	run.cancel()
	og.manager.reviews.opened.CompareAndSwap(run, nil)
	og.reviewing.run = nil
	og.notify()
}

// startReview stores the plan for the open record with some other changes, and begins to carry it out.
func (og *Game) startReview(plan reviewPlan, changes reviewChanges) (*reviewRun, error) {
	og.pauseReview()
	record := og.tree.index
	delete(og.reviewing.waiting, record)
	delete(og.reviewing.failures, record)

	line := og.tree.line(plan.End)
	copied, err := og.copyLine(line)
	if err != nil {
		return nil, err
	}
	changes.plans[record] = &plan
	if err := og.saveReviews(changes); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithCancel(og.ctx)
	run := &reviewRun{
		record:  record,
		cancel:  cancel,
		done:    make(chan struct{}),
		line:    copied,
		nodes:   map[int]int{},
		unsaved: newReviewChanges(),
	}
	run.me, _ = og.mySide()
	earlier := review.Progress{Previews: map[int]review.Preview{}, Verdicts: map[int]review.Verdict{}}
	for _, s := range og.steps(og.tree.record, line) {
		if s.Move == "" {
			continue
		}
		run.nodes[s.Number] = s.ID
		if preview, previewed := og.reviewing.previews[s.ID]; previewed {
			earlier.Previews[s.Number] = preview
		}
		if !og.isPending(s.ID) {
			earlier.Verdicts[s.Number] = og.verdicts[s.ID]
		}
	}

	og.reviewing.run = run
	og.manager.reviews.running.Store(run, og.entry.ID)
	og.spawn(func() {
		defer close(run.done)
		defer og.manager.reviews.running.Delete(run)
		og.runReview(ctx, run, plan, earlier)
	})
	return run, nil
}

func (og *Game) copyLine(line []*sgf.Node) (*record.Record, error) {
	var below []*sgf.Node
	for _, n := range slices.Backward(line) {
		below = []*sgf.Node{{Properties: slices.Clone(n.Properties), Children: below}}
	}
	return record.Open(og.manager.games, below[0])
}

// runReview searches in another goroutine, and saves what that finds, so that no search waits for the disk.
func (og *Game) runReview(ctx context.Context, run *reviewRun, plan reviewPlan, progress review.Progress) {
	progress.Me = func() game.Side {
		og.mu.Lock()
		defer og.mu.Unlock()
		return run.me
	}
	graphed := make(chan struct{}, 1)
	progress.Previewed = func(p review.Preview) {
		run.mu.Lock()
		defer run.mu.Unlock()
		run.unsaved.previews[run.nodes[p.Number]] = &p
		if p.Number == len(run.nodes) {
			graphed <- struct{}{}
		}
	}
	progress.Judged = func(v review.Verdict) {
		run.mu.Lock()
		defer run.mu.Unlock()
		run.unsaved.verdicts[run.nodes[v.Number]] = &v
	}

	ended := make(chan error)
	go func() {
		engine := og.manager.engines.Background(run.line.Game, plan.Engine)
		_, err := review.Run(ctx, engine, review.RecordTurns(run.line), plan.limits(run.line), progress)
		engine.Close()
		ended <- err
	}()

	ticker := time.NewTicker(saveInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			og.saveRun(run)
		case <-graphed:
			og.saveRun(run)
		case err := <-ended:
			og.saveRun(run)
			og.finishRun(run, err, ctx.Err() != nil)
			return
		}
	}
}

// limits returns those for a position of a record.
func (p reviewPlan) limits(r *record.Record) game.Limits {
	start := r.Cursor().State()
	_, counted := start.(game.TerritoryScorer)
	switch {
	case p.Time > 0:
		return game.Limits{Time: p.Time.duration()}
	case p.Engine != "":
		return game.Limits{Time: review.DefaultTime}
	case !counted:
		return game.Limits{Time: quickTime}
	}
	visits := min(quickVisits*quickBoard/len(start.View().Cells), maxQuickVisits)
	return game.Limits{Nodes: uint64(visits), Time: review.DefaultTime} // a large network runs out of time first
}

// saveRun saves what a run has found, unless it has been stopped or replaced. A failure ends it.
func (og *Game) saveRun(run *reviewRun) {
	run.mu.Lock()
	changes := run.unsaved
	run.unsaved = newReviewChanges()
	run.mu.Unlock()

	og.mu.Lock()
	defer og.mu.Unlock()
	if og.reviewing.run != run {
		return
	}
	plan := og.reviewing.plans[run.record]
	if len(plan.Again) > 0 && len(changes.verdicts) > 0 {
		plan.Again = maps.Clone(plan.Again)
		for node := range changes.verdicts {
			delete(plan.Again, node)
		}
		changes.plans[run.record] = &plan
	}
	if err := og.saveReviews(changes); err != nil {
		og.endRun(run)
		og.reviewing.failures[run.record] = err.Error()
	}
}

// finishRun ends a run whose searches have ended, unless it has been stopped or replaced.
func (og *Game) finishRun(run *reviewRun, err error, cancelled bool) {
	og.mu.Lock()
	defer og.mu.Unlock()
	if og.reviewing.run != run {
		return
	}
	if err != nil && cancelled {
		og.pauseReview()
		return
	}

	og.endRun(run)
	if err != nil {
		// An engine that has failed would fail again whenever the game was opened.
		if og.openRecord(run.record) == nil {
			err = errors.Join(err, og.abandonReview())
		}
		og.reviewing.failures[run.record] = err.Error()
		return
	}

	changes := newReviewChanges()
	changes.plans[run.record] = nil
	for _, node := range run.nodes {
		changes.previews[node] = nil
	}
	if err := og.saveReviews(changes); err != nil {
		og.reviewing.failures[run.record] = err.Error()
	}
}
