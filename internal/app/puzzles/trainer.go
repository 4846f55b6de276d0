// Package puzzles takes a person through sets of problems, and brings failed ones back.
//
// This file has the sets and what comes next, play.go one problem, answer.go its answer,
// upload.go a person's own files, and schedule.go the intervals. An [exercise.Course] judges
// its own; mate.go judges mates and endgames, and puzzles.go draws them from a person's games.
package puzzles

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/exercise"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// Trainer is safe for concurrent use.
type Trainer struct {
	db      *store.DB
	games   []game.Game
	now     func() time.Time
	courses map[string]exercise.Course
	builtIn []set

	mu sync.Mutex
	// recent keeps the problems in play, and so their proofs, by their keys.
	recent map[string]*loaded
	// drawing lets one search of the games at a time add to the puzzles.
	drawing sync.Mutex
}

// New returns a trainer that keeps its sets and progress in a database. The courses
// are by their games' names.
func New(db *store.DB, games []game.Game, courses map[string]exercise.Course) *Trainer {
	return &Trainer{db: db, games: games, now: time.Now, courses: courses, builtIn: builtInSets(games, courses), recent: map[string]*loaded{}}
}

// Place names a problem.
type Place struct {
	Set    string `json:"set"`    // a game's name, with any grade as in "go-1", or the number of an upload
	Number int    `json:"number"` // from 1
}

// set is a list of problems. The key of an uploaded one is its id.
type set struct {
	id, name string
	grade    int // of a course's built-in set
	keys     []string
	// texts has the problems of a built-in set, as SGF.
	texts []string
}

// grading is what a new version of the built-in set may change about a problem that it keeps.
var grading = regexp.MustCompile(`(DI|KN)\[\d+\]|\s`)

func builtInSet(id string, grade int, texts []string) set {
	s := set{id: id, grade: grade, texts: texts}
	for _, text := range texts {
		sum := sha256.Sum256([]byte(grading.ReplaceAllString(text, "")))
		s.keys = append(s.keys, fmt.Sprintf("k%x", sum[:8]))
	}
	return s
}

// builtInSets returns the grades of each game that has a course, and the set of each that has endgames.
func builtInSets(games []game.Game, courses map[string]exercise.Course) (sets []set) {
	for _, g := range games {
		name := g.Info().Name
		if course, ok := courses[name]; ok {
			for i, problems := range course.Graded() {
				sets = append(sets, builtInSet(fmt.Sprint(name, "-", i+1), i+1, problems))
			}
		}
		source, ok := g.(game.PuzzleSource)
		if !ok {
			continue
		}
		var texts []string
		for _, start := range source.BuiltInPuzzles() {
			texts = append(texts, record.FromState(g, start).SGF())
		}
		if len(texts) > 0 {
			sets = append(sets, builtInSet(name, 0, texts))
		}
	}
	return sets
}

// shelf is every set and all progress at one moment.
type shelf struct {
	sets     []set
	practice map[string]store.Practice
	now      time.Time
}

func (t *Trainer) shelf() (*shelf, error) {
	sh := &shelf{sets: slices.Clone(t.builtIn), now: t.now()}
	uploads, err := t.db.ProblemSets()
	for _, upload := range uploads {
		s := set{id: strconv.FormatInt(upload.ID, 10), name: upload.Name}
		for _, id := range upload.Problems {
			s.keys = append(s.keys, strconv.FormatInt(id, 10))
		}
		sh.sets = append(sh.sets, s)
	}
	if err == nil {
		sh.practice, err = t.db.Practice()
	}
	return sh, err
}

var errNoProblem = &opengame.Refusal{Key: "trainer.missing", Err: store.ErrNoProblem}

func (sh *shelf) find(p Place) (set, error) {
	for _, s := range sh.sets {
		if s.id == p.Set && p.Number >= 1 && p.Number <= len(s.keys) {
			return s, nil
		}
	}
	return set{}, errNoProblem
}

func (sh *shelf) state(key string) State {
	p, tried := sh.practice[key]
	return stateOf(p, tried, sh.now)
}

// due returns the problem that has been due the longest, but for one key, or nil.
func (sh *shelf) due(sets []set, except string) (place *Place) {
	oldest := sh.now.Add(time.Second)
	for _, s := range sets {
		for i, key := range s.keys {
			if key != except && sh.state(key) == Due && sh.practice[key].Due.Before(oldest) {
				place, oldest = &Place{s.id, i + 1}, sh.practice[key].Due
			}
		}
	}
	return place
}

// next returns what follows so many problems of a set: one of its own that is due, or
// else the next untried one, going round. It is nil if there is neither.
func (sh *shelf) next(s set, after int) *Place {
	current := ""
	if after > 0 {
		current = s.keys[after-1]
	}
	if place := sh.due([]set{s}, current); place != nil {
		return place
	}
	for i := range s.keys {
		if at := (after + i) % len(s.keys); s.keys[at] != current && sh.state(s.keys[at]) == Untried {
			return &Place{s.id, at + 1}
		}
	}
	return nil
}

// Summary is a set with the player's progress.
type Summary struct {
	ID    string `json:"id"`
	Name  string `json:"name,omitempty"`  // of an upload
	Grade int    `json:"grade,omitempty"` // of a built-in set
	// Endgames says that it is the built-in set of the game that ID names.
	Endgames bool `json:"endgames,omitempty"`
	// Drawn says that it is the set of puzzles from the person's games.
	Drawn  bool          `json:"drawn,omitempty"`
	Size   int           `json:"size"`
	Counts map[State]int `json:"counts"`
	Next   int           `json:"next"` // the problem to go on with
	// Cover is that problem's diagram.
	Cover *game.View `json:"cover,omitempty"`
}

func (sh *shelf) summary(s set) Summary {
	sum := Summary{ID: s.id, Name: s.name, Grade: s.grade, Size: len(s.keys), Counts: map[State]int{Untried: 0, Solved: 0, Waiting: 0, Due: 0}, Next: 1}
	sum.Endgames = s.texts != nil && s.grade == 0
	if s.name == drawnSet {
		sum.Name, sum.Drawn = "", true
	}
	for _, key := range s.keys {
		sum.Counts[sh.state(key)]++
	}
	if next := sh.next(s, 0); next != nil {
		sum.Next = next.Number
	}
	return sum
}

// Overview is every set, and the problem that is most overdue.
type Overview struct {
	Sets []Summary `json:"sets"`
	Due  *Place    `json:"due"`
}

// Overview lists the built-in sets, then the uploads.
func (t *Trainer) Overview() (Overview, error) {
	sh, err := t.shelf()
	o := Overview{Due: sh.due(sh.sets, "")}
	for _, s := range sh.sets {
		sum := sh.summary(s)
		if l, err := t.read(s, sum.Next); err == nil { // one that cannot be read says so when it is opened
			sum.Cover = new(l.Start.View())
		}
		o.Sets = append(o.Sets, sum)
	}
	return o, err
}
