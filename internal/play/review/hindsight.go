package review

import "context"

// hindsight is how many later moves may correct a verdict before it is given.
const hindsight = 2

// judgeWithHindsight judges every move at the full limits. The quick pass decides only
// their order, since a mate or a proof that it missed would otherwise stay missed.
func (r *run) judgeWithHindsight(ctx context.Context) error {
	j := newJudge(r.engine, r.limits)
	for i := r.mostUrgent(); i >= 0; i = r.mostUrgent() {
		if err := r.settle(ctx, j, i); err != nil {
			return moveError(r.moves[i].Number, err)
		}
	}
	return nil
}

// settle analyses a move and those that may correct it, unless that has been done, and publishes its verdict.
func (r *run) settle(ctx context.Context, j *judge, i int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	moves := r.moves[i:min(i+1+hindsight, len(r.moves))]
	analyses, err := r.replay(i, i+len(moves))
	if err != nil {
		return err
	}
	for k, a := range analyses {
		if moves[k].deep != nil {
			a.findings = *moves[k].deep
		} else if err := j.analyze(ctx, a); err != nil {
			return err
		}
		if err := j.backUp(ctx, analyses[:k+1]); err != nil {
			return err
		}
	}

	for k, a := range analyses {
		moves[k].deep = new(a.findings)
	}
	r.publish(moves[0], analyses[0].verdict())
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
	if !a.leadsTo(next) || len(a.reply.pv) == 0 || surprise < mistakeLoss {
		return false, nil
	}

	a.reply = reply
	a.played = reply.backedUp(a.move)
	if !a.suspect() {
		return true, nil
	}
	return true, j.verify(ctx, a)
}
