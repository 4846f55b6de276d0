package problems

import (
	"context"
	"errors"
	"slices"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/system/store"
)

// Attempt is a try at a problem.
type Attempt struct {
	ProblemRef
	// Moves are both sides' from the diagram, the player's last.
	Moves []string `json:"moves"`
	// Again says that the problem was already solved or failed at this sitting, so
	// that this try does not count.
	Again bool `json:"again"`
}

// Searcher runs work that may use the engines' cores, for a limited time.
type Searcher func(work func(context.Context, game.EngineOptions)) error

// Played is the answer to an attempt's last move.
type Played struct {
	problem.Judgement
	Positions []opengame.Position `json:"positions"` // after the move, the reply and each move of a refutation
	Progress  Progress            `json:"progress"`
}

// Play judges the last move of an attempt, and saves the outcome if that ends it.
func (svc *Service) Play(a Attempt, search Searcher) (*Played, error) {
	l, err := svc.load(a.ProblemRef)
	if err != nil {
		return nil, err
	}
	if len(a.Moves)%2 == 0 {
		return nil, errors.New("the last move must be the player's")
	}
	after, err := l.playLine(a.Moves)
	if err != nil {
		return nil, err
	}

	played := &Played{}
	played.Judgement, err = l.judge(a.Moves, search)
	if err != nil {
		return nil, err
	}
	var reply []string
	if played.Reply != "" {
		reply = []string{played.Reply}
	}
	played.Positions = opengame.DescribeLine(after, slices.Concat(reply, played.Refutation))
	if len(played.Positions) == 1 {
		played.Reply = ""
		if played.Outcome == problem.InProgress { // a reply that cannot be played ends the line
			played.Outcome = problem.Solved
		}
	} else {
		l.allowRetakes(&played.Positions[1], slices.Concat(a.Moves, reply))
	}

	ended := played.Outcome != problem.InProgress && played.Outcome != problem.Unjudged
	counts := ended && !a.Again
	played.Progress, err = svc.recordOutcome(a.ProblemRef, counts, played.Outcome == problem.Solved)
	return played, err
}

// allows reports whether the problem itself has some moves as a line. The ko rule does not
// bar those: a book retakes a ko at once, as if after a threat.
func (l *loadedProblem) allows(moves []string) bool {
	return l.Lists(moves) || l.answer.Load().beginsWith(moves)
}

// playLine returns the state after some moves, or why the last is illegal.
func (l *loadedProblem) playLine(moves []string) (game.State, error) {
	after, err := opengame.PlayLine(l.Start, moves)
	if after != nil && err != nil && l.allows(moves) {
		return game.PlayAnyway(after, moves[len(moves)-1])
	}
	return after, err
}

// allowRetakes offers the retakes that the problem allows in the position after some moves.
func (l *loadedProblem) allowRetakes(p *opengame.Position, moves []string) {
	p.Barred = slices.DeleteFunc(p.Barred, func(move string) bool {
		allowed := l.allows(slices.Concat(moves, []string{move}))
		if allowed {
			p.Legal = append(p.Legal, move)
		}
		return allowed
	})
}

// judge answers the last of some moves. Along an answer that has been shown it repeats that
// answer, since a second search may choose another defence, or run out of time.
func (l *loadedProblem) judge(moves []string, search Searcher) (j problem.Judgement, err error) {
	if shown := l.answer.Load(); shown.beginsWith(moves) {
		return shown.judgements[len(moves)/2], nil
	}
	if mistake, ok := l.Referee.(*mistakeReferee); ok {
		if j, found := mistake.known(moves); found { // it need not wait for the engines
			return j, nil
		}
	}
	err = search(func(ctx context.Context, o game.EngineOptions) { j = l.Judge(ctx, moves, o) })
	return j, err
}

// recordOutcome saves how a try ended, if it counts.
func (svc *Service) recordOutcome(p ProblemRef, counts, solved bool) (Progress, error) {
	at, err := svc.load(p)
	if err != nil {
		return Progress{}, err
	}
	if counts {
		practice := at.snap.practice
		practice[at.key] = schedule(practice[at.key], solved, at.snap.now)
		err = saveError(svc.db.SavePractice(at.key, practice[at.key]))
	}
	return at.snap.progress(at.set, at.number), err
}

// saveError gives the error of a change, if there is one, the page's words.
func saveError(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrNoProblem):
		return errNoProblem
	}
	return &opengame.UserError{Key: "error.save", Err: err, Detailed: true}
}
