package opengame

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// A review starts by itself when a game ends or is opened. Of those that opening has started, only the
// latest runs, so that looking through many games leaves no work behind.

const (
	// A record that is opened again within reopenTime is only being polled.
	reopenTime = time.Second

	// A record with no result is taken for a game from shortGame moves, or if it looks like a
	// problem or a dictionary, from longGame.
	shortGame = 10
	longGame  = 40
	// maxNodesPerMove is how many times its main line such a record's whole tree may be.
	maxNodesPerMove = 10
)

// reviewRegistry is what a [Manager] knows of the reviews of all its games.
type reviewRegistry struct {
	automatic atomic.Bool
	// opened is the run that opening a game has started, while it lasts.
	opened atomic.Pointer[reviewRun]
	// running has the id of each run's game, by the run.
	running sync.Map
}

// ReviewAutomatically has games reviewed when they end or are opened.
func (m *Manager) ReviewAutomatically() { m.reviews.automatic.Store(true) }

// Reviewing reports whether a review of a game is under way.
func (m *Manager) Reviewing(id int64) bool {
	for _, reviewed := range m.reviews.running.Range {
		if reviewed == id {
			return true
		}
	}
	return false
}

// reviewIfDue starts or resumes the review of the record that a node view is about to show.
func (og *Game) reviewIfDue(request NodeViewRequest) {
	reviews := &og.manager.reviews
	record := og.tree.index
	opened := og.noteOpening(request)
	resumes := og.reviewing.waiting[record] && reviews.opened.Load() == nil
	current := og.reviewing.run
	if !reviews.automatic.Load() || !opened && !resumes || current.isOf(record) {
		return
	}

	plan, due := og.dueReview()
	// Another record's review goes on if it was asked for, or if its page has not been left for this one.
	mustWait := current != nil && (!opened || current != reviews.opened.Load())
	og.reviewing.waiting[record] = due
	if !due || mustWait {
		return
	}
	run := og.startUnasked(plan)
	if run == nil {
		return
	}
	if displaced := reviews.opened.Swap(run); displaced != nil {
		displaced.cancel()
	}
}

// noteOpening reports whether a request opens its record. A page that shows one names the line that it is on.
func (og *Game) noteOpening(request NodeViewRequest) bool {
	record := og.tree.index
	if request.Toward != nil && og.stored.exists(*request.Toward) && og.stored.indexOf(*request.Toward) == record {
		return false
	}
	polled := record == og.reviewing.lastOpenedRecord && time.Since(og.reviewing.lastOpened) < reopenTime
	og.reviewing.lastOpened = time.Now()
	og.reviewing.lastOpenedRecord = record
	return !polled
}

// reviewIfFinished starts the review of a game that a change has ended. It runs to its end whatever else is opened.
func (og *Game) reviewIfFinished(before *PlayState) {
	if !og.manager.reviews.automatic.Load() || !before.live() || og.play.live() {
		return
	}
	if plan, due := og.dueReview(); due {
		og.startUnasked(plan)
	}
}

// startUnasked is startReview for a caller that has nobody to tell of an error. The node view then has it.
func (og *Game) startUnasked(plan reviewPlan) *reviewRun {
	run, err := og.startReview(plan, newReviewChanges())
	if err != nil {
		og.reviewing.failures[og.tree.index] = err.Error()
	}
	return run
}

// dueReview returns the review that the open record should get without being asked, if any.
func (og *Game) dueReview() (plan reviewPlan, due bool) {
	plan = og.plannedReview()
	if og.play.live() || plan.Stopped {
		return plan, false
	}
	if _, unfinished := og.reviewing.plans[og.tree.index]; unfinished {
		if og.manager.engines.Check(og.tree.record.Game, plan.Engine) != nil {
			plan.Engine = "" // it has been taken out of the configuration
		}
		return plan, true
	}
	return plan, (og.play != nil || isGame(og.tree.record)) && !og.isAllJudged(og.tree.line(plan.End))
}

// isGame reports whether a record seems to be of a game, and not a problem or a dictionary of openings.
func isGame(r *record.Record) bool {
	moves := r.Length()
	decided := r.Result() != nil
	players := r.Info().Players
	named := !slices.ContainsFunc(players[:], store.IsPlaceholder)
	nodes := 0
	for range preorder(r.Root) {
		nodes++
	}
	branches := nodes > len(r.MainPath())

	longEnough := moves >= longGame || named && moves >= shortGame
	switch {
	case beginsArranged(r): // as a problem does, whose ladder may be as long as a game
		return longEnough && (decided || named)
	case branches && !decided:
		return longEnough && nodes <= maxNodesPerMove*moves
	}
	return decided || moves >= shortGame
}

// beginsArranged reports whether both sides have men on the board before the first move, and not in their usual places.
func beginsArranged(r *record.Record) bool {
	for step := range r.Steps() {
		cells := step.Before.View().Cells
		has := func(side game.Side) bool {
			return slices.ContainsFunc(cells, func(c game.Cell) bool { return c.Side == side })
		}
		usual, err := r.Game.Start(nil)
		return has(game.Black) && has(game.White) && (err != nil || usual.Position() != step.Before.Position())
	}
	return false
}

// ReviewStored gives the first record of a game the review that opening it would, and waits for
// that to end, or to be stopped.
func (m *Manager) ReviewStored(ctx context.Context, id int64) error {
	return m.With(id, func(og *Game) error {
		for {
			run, started, err := og.joinReview()
			if run == nil {
				return err
			}
			select {
			case <-run.done:
			case <-ctx.Done():
				if started {
					run.cancel()
				}
				return ctx.Err()
			case <-og.ctx.Done():
				return og.ctx.Err()
			}

			og.mu.Lock()
			failure := og.reviewing.failures[0]
			complete := run.record == 0 && !og.reviewing.waiting[0] && og.reviewing.run == nil
			og.mu.Unlock()
			if failure != "" {
				return errors.New(failure)
			}
			if complete {
				return nil
			}
		}
	})
}

// joinReview returns the run under way, or else starts any that the first record is due.
func (og *Game) joinReview() (run *reviewRun, started bool, err error) {
	og.mu.Lock()
	defer og.mu.Unlock()
	if og.reviewing.run != nil {
		return og.reviewing.run, false, nil
	}
	if err := og.openRecord(0); err != nil {
		return nil, false, err
	}
	plan, due := og.dueReview()
	if !due {
		return nil, false, nil
	}
	run, err = og.startReview(plan, newReviewChanges())
	return run, true, err
}
