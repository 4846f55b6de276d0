package puzzles

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/exercise"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// exercise returns the problem that a record begins with.
func (t *Trainer) exercise(r *record.Record) (*exercise.Exercise, error) {
	if course, ok := t.courses[r.Game.Info().Name]; ok {
		return course.Read(r)
	}
	if source, ok := r.Game.(game.PuzzleSource); ok {
		return newMate(source, r)
	}
	return nil, fmt.Errorf("%s has no problems", r.Game.Info().Title)
}

type loaded struct {
	*exercise.Exercise
	store.Problem
	key, game string
	// answer is the one that has been shown, if any.
	answer atomic.Pointer[answer]
}

func (t *Trainer) read(s set, number int) (l *loaded, err error) {
	l = &loaded{key: s.keys[number-1]}
	if s.texts != nil {
		l.SGF = s.texts[number-1]
	} else {
		id, _ := strconv.ParseInt(l.key, 10, 64) // shelf wrote it
		l.Problem, err = t.db.Problem(id)
		if err != nil {
			return nil, err
		}
	}
	r, err := record.Reader{Games: t.games}.First([]byte(l.SGF))
	if err == nil {
		l.game = r.Game.Info().Name
		l.Exercise, err = t.exercise(r)
	}
	return l, err
}

const mostRecent = 16

// load is read for a problem that is being played.
func (t *Trainer) load(p Place) (*shelf, set, *loaded, error) {
	sh, err := t.shelf()
	if err != nil {
		return nil, set{}, nil, err
	}
	s, err := sh.find(p)
	if err != nil {
		return nil, s, nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	l := t.recent[s.keys[p.Number-1]]
	if l == nil {
		l, err = t.read(s, p.Number)
		if err != nil {
			return nil, s, nil, err
		}
		if len(t.recent) == mostRecent {
			clear(t.recent)
		}
		t.recent[l.key] = l
	}
	return sh, s, l, nil
}

// Progress is where a problem and its set stand.
type Progress struct {
	Set Summary `json:"set"`
	// States are those of the problems around this one, from number From on.
	From   int     `json:"from"`
	States []State `json:"states"`
	// Wait is the milliseconds until this problem comes back, if it is waiting.
	Wait int64 `json:"wait,omitempty"`
	// Next is what follows in the set, and NextDue among all the problems that are due.
	Next    *Place `json:"next"`
	NextDue *Place `json:"next_due"`
}

const statesShown = 60

func (sh *shelf) progress(s set, number int) Progress {
	key, from := s.keys[number-1], (number-1)/statesShown*statesShown
	p := Progress{Set: sh.summary(s), From: from + 1, Next: sh.next(s, number), NextDue: sh.due(sh.sets, key)}
	for _, key := range s.keys[from:min(from+statesShown, len(s.keys))] {
		p.States = append(p.States, sh.state(key))
	}
	if sh.state(key) == Waiting {
		p.Wait = sh.practice[key].Due.Sub(sh.now).Milliseconds() + 1
	}
	return p
}

// Shown is a problem as it is first seen. It gives nothing away.
type Shown struct {
	Game string `json:"game"`
	Name string `json:"name,omitempty"`
	exercise.Task
	Position opengame.Position `json:"position"`
	Progress Progress          `json:"progress"`
}

// Open returns a problem.
func (t *Trainer) Open(p Place) (*Shown, error) {
	sh, s, l, err := t.load(p)
	if err != nil {
		return nil, err
	}
	shown := Shown{l.game, l.Name, l.Task, opengame.DescribeLine(l.Start, nil)[0], sh.progress(s, p.Number)}
	if s.grade > 0 {
		shown.Marks = nil // the target is plain to see
	}
	return &shown, nil
}

// Record returns a problem's SGF, with its answers.
func (t *Trainer) Record(p Place) (string, error) {
	_, _, l, err := t.load(p)
	if err != nil {
		return "", err
	}
	return l.SGF, nil
}

// Attempt is a try at a problem.
type Attempt struct {
	Place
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
	exercise.Judgement
	Positions []opengame.Position `json:"positions"` // after the move, and after the reply
	Progress  Progress            `json:"progress"`
}

// Play judges the last move of an attempt, and saves the outcome if that ends it.
func (t *Trainer) Play(a Attempt, search Searcher) (*Played, error) {
	_, _, l, err := t.load(a.Place)
	if err != nil {
		return nil, err
	}
	if len(a.Moves)%2 == 0 {
		return nil, errors.New("the last move must be the player's")
	}
	after, err := l.follow(a.Moves)
	if err != nil {
		return nil, err
	}
	played := &Played{}
	played.Judgement, err = l.judge(a.Moves, search)
	if err != nil {
		return nil, err
	}
	played.Positions = opengame.DescribeLine(after, nil)
	if played.Reply != "" {
		played.Positions = opengame.DescribeLine(after, []string{played.Reply})
	}
	if len(played.Positions) == 1 {
		played.Reply = ""
		if played.Outcome == exercise.Going { // a reply that cannot be played ends the line
			played.Outcome = exercise.Solved
		}
	} else {
		l.unbar(&played.Positions[1], slices.Concat(a.Moves, []string{played.Reply}))
	}
	counts := !a.Again && played.Outcome != exercise.Going && played.Outcome != exercise.Unjudged
	played.Progress, err = t.settle(a.Place, counts, played.Outcome == exercise.Solved)
	return played, err
}

// allows reports whether the problem itself has some moves as a line. The ko rule does not
// bar those: a book retakes a ko at once, as if after a threat.
func (l *loaded) allows(moves []string) bool {
	return l.Lists(moves) || l.answer.Load().begins(moves)
}

// follow returns the state after some moves, or a refusal of the last.
func (l *loaded) follow(moves []string) (game.State, error) {
	after, err := opengame.Follow(l.Start, moves)
	if after != nil && err != nil && l.allows(moves) {
		return game.PlayAnyway(after, moves[len(moves)-1])
	}
	return after, err
}

// unbar offers the retakes that the problem allows in the position after some moves.
func (l *loaded) unbar(p *opengame.Position, moves []string) {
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
func (l *loaded) judge(moves []string, search Searcher) (j exercise.Judgement, err error) {
	if shown := l.answer.Load(); shown.begins(moves) {
		return shown.judgements[len(moves)/2], nil
	}
	err = search(func(ctx context.Context, o game.EngineOptions) { j = l.Judge(ctx, moves, o) })
	return j, err
}

// settle saves how a try ended, if it counts.
func (t *Trainer) settle(p Place, counts, solved bool) (Progress, error) {
	sh, s, l, err := t.load(p)
	if err != nil {
		return Progress{}, err
	}
	if counts {
		sh.practice[l.key] = schedule(sh.practice[l.key], solved, sh.now)
		err = unsaved(t.db.SavePractice(l.key, sh.practice[l.key]))
	}
	return sh.progress(s, p.Number), err
}

// unsaved gives the error of a change, if there is one, the page's words.
func unsaved(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrNoProblem):
		return errNoProblem
	}
	return &opengame.Refusal{Key: "error.save", Err: err, Detailed: true}
}
