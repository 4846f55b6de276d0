// Package problems is the back end of the app's Problems page: it takes a person through sets of
// problems, and brings failed ones back. Its routes and messages have the prefix "trainer".
//
// Start at [Service]. sets.go has the sets and what comes next, attempt.go a try at one problem,
// answer.go its answer, and schedule.go the intervals of the spaced repetition. Sets also come
// from a person's files (upload.go) and games (extract.go). A [problem.Kind] judges its own
// problems; referee.go judges mates and endgames.
package problems

import (
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// Service sets problems, judges attempts and keeps the person's progress. It is safe for concurrent use.
type Service struct {
	db      *store.DB
	games   []game.Game
	now     func() time.Time
	kinds   map[string]problem.Kind
	builtIn []set

	mu sync.Mutex
	// cache keeps the problems in play, and so their proofs, by their keys.
	cache map[string]*loadedProblem
	// extractMu lets one search of the games at a time add to their set.
	extractMu sync.Mutex
}

// New returns a service that keeps its sets and progress in a database. The kinds
// are by their games' names.
func New(db *store.DB, games []game.Game, kinds map[string]problem.Kind) *Service {
	return &Service{
		db:      db,
		games:   games,
		now:     time.Now,
		kinds:   kinds,
		builtIn: builtInSets(games, kinds),
		cache:   map[string]*loadedProblem{},
	}
}

// ProblemRef names a problem.
type ProblemRef struct {
	Set    string `json:"set"`    // a game's name, with any grade as in "go-1", or the number of an upload
	Number int    `json:"number"` // from 1
}

// Overview is every set, and the problem that is most overdue.
type Overview struct {
	Sets []Summary   `json:"sets"`
	Due  *ProblemRef `json:"due"`
}

// Overview lists the built-in sets, then the uploads.
func (svc *Service) Overview() (Overview, error) {
	snap, err := svc.snapshot()
	o := Overview{Due: snap.due(snap.sets, "")}
	for _, s := range snap.sets {
		sum := snap.summary(s)
		if l, err := svc.read(s, sum.Next); err == nil { // one that cannot be read says so when it is opened
			sum.Game = l.game
			sum.Cover = new(l.Start.View())
		}
		o.Sets = append(o.Sets, sum)
	}
	return o, err
}

// Parse returns the problem that a record begins with. The kinds are by their games' names.
func Parse(kinds map[string]problem.Kind, r *record.Record) (*problem.Problem, error) {
	kind, ok := kinds[r.Game.Info().Name]
	if !ok {
		return nil, fmt.Errorf("%s has no problems", r.Game.Info().Title)
	}
	return kind.Read(r)
}

type loadedProblem struct {
	*problem.Problem
	stored    store.Problem
	key, game string
	// answer is the one that has been shown, if any.
	answer atomic.Pointer[answer]
}

func (svc *Service) read(s set, number int) (l *loadedProblem, err error) {
	l = &loadedProblem{key: s.keys[number-1]}
	if s.texts != nil {
		l.stored.SGF = s.texts[number-1]
	} else {
		id, _ := strconv.ParseInt(l.key, 10, 64) // snapshot wrote it
		l.stored, err = svc.db.Problem(id)
		if err != nil {
			return nil, err
		}
	}
	r, err := record.Reader{Games: svc.games}.First([]byte(l.stored.SGF))
	if err == nil {
		l.game = r.Game.Info().Name
		l.Problem, err = Parse(svc.kinds, r)
	}
	return l, err
}

const maxCached = 16

// load is read through the cache, for a problem that is being played.
func (svc *Service) load(p ProblemRef) (*snapshot, set, *loadedProblem, error) {
	snap, err := svc.snapshot()
	if err != nil {
		return nil, set{}, nil, err
	}
	s, err := snap.find(p)
	if err != nil {
		return nil, s, nil, err
	}
	svc.mu.Lock()
	defer svc.mu.Unlock()
	l := svc.cache[s.keys[p.Number-1]]
	if l == nil {
		l, err = svc.read(s, p.Number)
		if err != nil {
			return nil, s, nil, err
		}
		if len(svc.cache) == maxCached {
			clear(svc.cache)
		}
		svc.cache[l.key] = l
	}
	return snap, s, l, nil
}

// Shown is a problem as it is first seen. It gives nothing away.
type Shown struct {
	Game string `json:"game"`
	Name string `json:"name,omitempty"`
	problem.Task
	Position opengame.Position `json:"position"`
	Progress Progress          `json:"progress"`
}

// Open returns a problem.
func (svc *Service) Open(p ProblemRef) (*Shown, error) {
	snap, s, l, err := svc.load(p)
	if err != nil {
		return nil, err
	}
	shown := Shown{
		Game:     l.game,
		Name:     l.stored.Name,
		Task:     l.Task,
		Position: opengame.DescribeLine(l.Start, nil)[0],
		Progress: snap.progress(s, p.Number),
	}
	if s.grade > 0 {
		shown.Marks = nil // the target is plain to see
	}
	return &shown, nil
}

// Record returns a problem's SGF, with its answers.
func (svc *Service) Record(p ProblemRef) (string, error) {
	_, _, l, err := svc.load(p)
	if err != nil {
		return "", err
	}
	return l.stored.SGF, nil
}

// Records returns the problems of a set. Each record begins at its diagram.
func (svc *Service) Records(id string) (records []store.Problem, err error) {
	snap, err := svc.snapshot()
	if err != nil {
		return nil, err
	}
	s, err := snap.find(ProblemRef{Set: id, Number: 1})
	if err != nil {
		return nil, err
	}
	for i := range s.keys {
		l, err := svc.read(s, i+1)
		if err != nil {
			return nil, err
		}
		records = append(records, l.stored)
	}
	return records, nil
}
