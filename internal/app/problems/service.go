// Package problems is the back end of the app's Problems page: it takes a person through sets of
// problems, and brings failed ones back. Its routes and messages have the prefix "trainer".
//
// Start at [Service]. sets.go has the sets and what comes next, attempt.go a try at one problem,
// answer.go its answer, and schedule.go the intervals of the spaced repetition. Sets also come
// from a person's files (upload.go), and from a search of all their games for mates and endgames
// (extract.go). A [problem.Kind] judges those.
//
// The person's reviewed games give problems by themselves: collect.go makes them, mine.go has
// their sets, and mistake.go judges them.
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
	// Key, if it is given, is [Shown.Key], and finds the problem though its number has changed.
	Key string `json:"key,omitempty"`
}

// Overview is every set, and the problem that is most overdue.
type Overview struct {
	Sets []Summary   `json:"sets"`
	Due  *ProblemRef `json:"due"`
	// Collecting counts, by game, the reviewed games that have yet to give their problems.
	Collecting map[string]int `json:"collecting"`
}

// Overview lists the built-in sets, then the uploads, then the sets from my games.
func (svc *Service) Overview() (*Overview, error) {
	snap, err := svc.snapshot()
	if err != nil {
		return nil, err
	}
	o := &Overview{Due: snap.due(snap.sets, ""), Collecting: map[string]int{}}
	for _, s := range snap.sets {
		sum := snap.summary(s)
		if s.kind != "" { // it follows the set that it is a part of
			whole := &o.Sets[len(o.Sets)-1]
			whole.Kinds = append(whole.Kinds, sum)
			continue
		}
		if l, err := svc.read(s, sum.Next); err == nil { // one that cannot be read says so when it is opened
			sum.Game = l.game
			sum.Cover = new(l.Start.View())
		}
		o.Sets = append(o.Sets, sum)
	}
	waiting, err := svc.uncollected(snap)
	for _, s := range waiting {
		o.Collecting[s.Game]++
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
	rules     string
	// answer is the one that has been shown, if any.
	answer atomic.Pointer[answer]
}

func (svc *Service) read(s set, number int) (l *loadedProblem, err error) {
	l = &loadedProblem{key: s.keys[number-1]}
	var fromGame store.Drill
	switch {
	case s.texts != nil:
		l.stored.SGF = s.texts[number-1]
	case s.drills != nil:
		fromGame, err = svc.db.Drill(s.drills[number-1].id)
		l.stored = fromGame.Problem
	default:
		id, _ := strconv.ParseInt(l.key, 10, 64) // snapshot wrote it
		l.stored, err = svc.db.Problem(id)
	}
	if err != nil {
		return nil, err
	}

	r, err := record.Reader{Games: svc.games}.First([]byte(l.stored.SGF))
	if err != nil {
		return nil, err
	}
	l.game = r.Game.Info().Name
	l.rules, _ = r.Facts()["rules"].(string)
	if fromGame.Best != "" {
		l.Problem, err = newMistake(svc.db, s.drills[number-1].id, fromGame.Best, r)
	} else {
		l.Problem, err = Parse(svc.kinds, r)
	}
	return l, err
}

const maxCached = 16

// placedProblem is a problem with its place, at one moment.
type placedProblem struct {
	*loadedProblem
	snap   *snapshot
	set    set
	number int
}

// load is read through the cache, for a problem that is being played.
func (svc *Service) load(p ProblemRef) (*placedProblem, error) {
	snap, err := svc.snapshot()
	if err != nil {
		return nil, err
	}
	s, number, err := snap.find(p)
	if err != nil {
		return nil, err
	}
	svc.mu.Lock()
	defer svc.mu.Unlock()
	l := svc.cache[s.keys[number-1]]
	if l == nil {
		l, err = svc.read(s, number)
		if err != nil {
			return nil, err
		}
		if len(svc.cache) == maxCached {
			clear(svc.cache)
		}
		svc.cache[l.key] = l
	}
	return &placedProblem{loadedProblem: l, snap: snap, set: s, number: number}, nil
}

// Shown is a problem as it is first seen. It gives nothing away.
type Shown struct {
	Game string `json:"game"`
	Name string `json:"name,omitempty"`
	Key  string `json:"key"`
	problem.Task
	Position opengame.Position `json:"position"`
	Progress Progress          `json:"progress"`
	Origin   *Origin           `json:"origin,omitempty"`
}

// Open returns a problem.
func (svc *Service) Open(p ProblemRef) (*Shown, error) {
	at, err := svc.load(p)
	if err != nil {
		return nil, err
	}
	shown := Shown{
		Game:     at.game,
		Name:     at.stored.Name,
		Key:      at.key,
		Task:     at.Task,
		Position: opengame.DescribeLine(at.Start, nil)[0],
		Progress: at.snap.progress(at.set, at.number),
	}
	if at.set.grade > 0 {
		shown.Marks = nil // the target is plain to see
	}
	if at.set.drills != nil {
		shown.Origin = originOf(at.loadedProblem, at.set.drills[at.number-1].source)
	}
	return &shown, nil
}

// Record returns a problem's SGF, with its answers. That of a mistake is the game up to it.
func (svc *Service) Record(p ProblemRef) (string, error) {
	at, err := svc.load(p)
	if err != nil {
		return "", err
	}
	return at.stored.SGF, nil
}

// Records returns the problems of a set. Each record begins at its diagram.
func (svc *Service) Records(id string) (records []store.Problem, err error) {
	snap, err := svc.snapshot()
	if err != nil {
		return nil, err
	}
	s, _, err := snap.find(ProblemRef{Set: id, Number: 1})
	if err != nil {
		return nil, err
	}
	for i := range s.keys {
		l, err := svc.read(s, i+1)
		if err != nil {
			return nil, err
		}
		if mistake, ok := l.Referee.(*mistakeReferee); ok {
			l.stored.SGF, err = mistake.diagram()
		}
		if err != nil {
			return nil, err
		}
		records = append(records, l.stored)
	}
	return records, nil
}
