package review

import (
	"context"
	"iter"
)

// hindsight is how many later moves may correct a verdict before it is given.
const hindsight = 2

// onePass judges each move in turn at the full limits, and publishes each verdict.
func (j *judge) onePass(ctx context.Context, turns iter.Seq[Turn], publish func(Verdict)) error {
	var recent []*analysis // the latest moves, which hindsight may yet correct
	publishAllBut := func(n int) {
		for ; len(recent) > n; recent = recent[1:] {
			publish(recent[0].verdict())
		}
	}

	var last *analysis
	for t := range turns {
		var err error
		last, err = j.analyze(ctx, t, last)
		if err != nil {
			return moveError(t, err)
		}
		recent = append(recent, last)
		if err := j.backUp(ctx, recent); err != nil {
			return moveError(t, err)
		}
		publishAllBut(hindsight)
	}
	publishAllBut(0)
	return nil
}

// backUp corrects moves from the last but one to the first, for as long as each changes.
func (j *judge) backUp(ctx context.Context, moves []*analysis) error {
	for i := len(moves) - 1; i > 0; i-- {
		changed, err := j.correct(ctx, moves[i-1], moves[i])
		if err != nil || !changed {
			return err
		}
	}
	return nil
}

// correct revalues a move if the next has shown the position between them to be far
// from what it seemed, as after a sacrifice, and reports whether it did.
func (j *judge) correct(ctx context.Context, a, next *analysis) (bool, error) {
	reply := next.better
	if next.playedBest() || next.played.winrate > reply.winrate {
		reply = next.played
	}
	surprise := max(lossBetween(reply, a.reply), lossBetween(a.reply, reply))
	if !a.leadsTo(next) || surprise < mistakeLoss {
		return false, nil
	}

	a.reply = reply
	a.played = reply.backedUp(a.move)
	if !a.suspect() {
		return true, nil
	}
	return true, j.verify(ctx, a)
}
