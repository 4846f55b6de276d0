package review

import (
	"context"
	"math"
)

// With an engine that estimates points, the quick pass settles the moves that seem sound, and the
// effort that it saved is spent on the positions before and after each suspect. A suspect is
// graded by the mean of its two searches. Their errors differ, and with a small network the mean
// agrees better with a large one than the deep search does alone.
const (
	// maxDeepEffort bounds the multiple of the limits for a suspect, so a game with few is finished sooner.
	maxDeepEffort = 4
	// A deep search whose lead is over discoveryPoints from the quick one's has found something. Then
	// the deep searches before and after the move count alone.
	discoveryPoints = 12
)

// judgeSuspects gives every move its verdict, and searches only the suspects for it.
func (r *run) judgeSuspects(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, m := range r.moves {
		if m.verdict == nil && !m.Suspect() {
			r.publish(m, m.Verdict)
		}
	}

	deep := newJudge(r.engine, scaled(r.limits, r.deepEffort()))
	for i := r.mostUrgent(); i >= 0; i = r.mostUrgent() {
		if err := r.judgeSuspect(ctx, deep, i); err != nil {
			return moveError(r.moves[i].Number, err)
		}
	}
	return nil
}

// deepEffort returns the multiple of the limits that shares what the quick pass saved among the suspects.
func (r *run) deepEffort() float64 {
	var positions, suspectPositions int
	for i, m := range r.moves {
		// The position before a move is counted already if the last move led to it.
		positions++
		if !m.follows {
			positions++
		}
		if m.Suspect() {
			suspectPositions++
			if !m.follows || !r.moves[i-1].Suspect() {
				suspectPositions++
			}
		}
	}
	saved := float64(positions)*(1-1.0/quickDivisor) - float64(r.fullSearches)
	return min(max(saved/float64(max(suspectPositions, 1)), 1), maxDeepEffort)
}

func (r *run) judgeSuspect(ctx context.Context, deep *judge, i int) error {
	replayed, err := r.replay(i, i+1)
	if err != nil {
		return err
	}
	a := replayed[0]
	if err := deep.searchAround(ctx, a); err != nil {
		return err
	}
	a.blend(r.moves[i].Preview)
	r.publish(r.moves[i], a.verdict())

	// The search after the move may have found a punishment that the next move missed.
	if i+1 == len(r.moves) || len(a.reply.pv) == 0 {
		return nil
	}
	next := r.moves[i+1]
	missed := lossBetween(a.reply, next.Played.forSide(next.Side))
	if next.follows && !next.final && !next.Suspect() && missed >= blunderLoss {
		next.Suspicion = missed
		next.verdict = nil
	}
	return nil
}

// blend replaces a move's deep values with the mean of them and the quick ones. It averages
// both or neither, since a loss between a mean and a deep value would be neither search's.
func (a *analysis) blend(quick Preview) {
	choice := quick.Before.forSide(quick.Side)
	played := quick.Played.forSide(quick.Side)
	if agree(a.choice, choice) && agree(a.played, played) {
		a.choice = a.choice.averagedWith(choice)
		a.played = a.played.averagedWith(played)
		a.better = a.choice
	}
}

func agree(deep, quick evaluation) bool {
	return deep.lead != nil && quick.lead != nil && math.Abs(*deep.lead-*quick.lead) <= discoveryPoints
}
