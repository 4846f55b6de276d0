package opengame

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// In a teaching game each of the person's moves is judged before the engine replies, while
// no clock runs. After a large mistake the game stops. The command "undo" then tries again,
// and "resume" plays on.

// teachingTime is for each of the two positions around a move. Together they take no longer than
// the replyDelay that they replace, and only a suspected mistake is searched further.
const teachingTime = 80 * time.Millisecond

// Teaching is the part of a [PlayState] that makes it a teaching game.
type Teaching struct {
	// StopAt is the mildest grade that stops the game, "mistake" or "blunder", or "" if nothing does.
	StopAt review.Grade `json:"stop_at,omitempty"`
	// Unjudged says that the last move waits for its verdict.
	Unjudged bool `json:"unjudged,omitempty"`
	// Stop is the verdict on the last move, while the game is stopped for it.
	Stop *review.Verdict `json:"stop,omitempty"`
	// Declined is the better move of the last stop from which the person played on. While both
	// sides miss it every move is a mistake, so it does not stop the game again.
	Declined string `json:"declined,omitempty"`
}

// forgetMove drops all that is about the last move.
func (t *Teaching) forgetMove() {
	t.Unjudged = false
	t.Stop = nil
}

// playOn ends a stop, if there is one, and lets the mistake stand.
func (t *Teaching) playOn() {
	if t.Stop != nil {
		t.Declined = t.Stop.Best
		t.Stop = nil
	}
}

func (t *Teaching) stopsFor(v review.Verdict) bool {
	large := v.Grade == review.Blunder || v.Grade == t.StopAt
	return large && v.Best != t.Declined
}

func (p *PlayState) checkTeaching() error {
	switch {
	case p.StopAt == "":
		return nil
	case p.StopAt != review.Mistake && p.StopAt != review.Blunder:
		return fmt.Errorf("a teaching game stops at a mistake or at a blunder, not at %.20q", p.StopAt)
	case p.isEngine(game.Black) == p.isEngine(game.White):
		return errors.New("a teaching game is between a person and an engine")
	}
	return nil
}

// wasStoppedAt reports whether the game has stopped at a move before. To play it again is to insist.
func wasStoppedAt(n *sgf.Node) bool { return record.AnnotationOf(n) != "" }

// judgeLastMove judges the move that led to s, with the built-in engine whoever the opponent is.
func (og *Game) judgeLastMove(ctx context.Context, g game.Game, s game.State) {
	moves := s.Moves()
	last := moves[len(moves)-1]
	s.Undo()
	v, err := review.Judge(ctx, og.manager.engines.Engine(g, ""), s, last.Text, game.Limits{Time: teachingTime})

	og.commitBackground(ctx, func() error {
		if err != nil {
			return err
		}
		p := og.play
		p.Unjudged = false
		if p.stopsFor(v) {
			p.Stop = &v
			og.tree.set(p.Head, func(n *sgf.Node) { record.SetAnnotation(n, v.Grade.Annotation()) })
		}
		return nil
	})
}
