package problems

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// set is a list of problems. The key of an uploaded one is its id.
type set struct {
	id, name string
	game     string // unless it is an upload
	grade    int    // of a built-in set that a [problem.Kind] grades
	keys     []string
	// texts has the problems of a built-in set, as SGF.
	texts []string
	// drills has those of a set from my games, which may be of one kind of mistake.
	drills []listedDrill
	kind   string
}

// gradeProperties matches what a new version of the built-in set may change about a problem that it keeps.
var gradeProperties = regexp.MustCompile(`(DI|KN)\[\d+\]|\s`)

func builtInSet(id, game string, grade int, texts []string) set {
	s := set{id: id, game: game, grade: grade, texts: texts}
	for _, text := range texts {
		sum := sha256.Sum256([]byte(gradeProperties.ReplaceAllString(text, "")))
		s.keys = append(s.keys, fmt.Sprintf("k%x", sum[:8]))
	}
	return s
}

// builtInSets returns the grades of each game that has its own kind of problem, and the set of each that has endgames.
func builtInSets(games []game.Game, kinds map[string]problem.Kind) (sets []set) {
	for _, g := range games {
		name := g.Info().Name
		if kind := kinds[name]; kind.Graded != nil {
			for i, problems := range kind.Graded() {
				sets = append(sets, builtInSet(fmt.Sprint(name, "-", i+1), name, i+1, problems))
			}
		}
		source, ok := g.(game.ProblemSource)
		if !ok {
			continue
		}
		var texts []string
		for _, start := range source.BuiltInProblems() {
			texts = append(texts, record.FromState(g, start).SGF())
		}
		if len(texts) > 0 {
			sets = append(sets, builtInSet(name, name, 0, texts))
		}
	}
	return sets
}

// snapshot is every set and all progress at one moment.
type snapshot struct {
	sets     []set
	practice map[string]store.Practice
	now      time.Time
}

func (svc *Service) snapshot() (*snapshot, error) {
	snap := &snapshot{sets: slices.Clone(svc.builtIn), now: svc.now()}
	uploads, err := svc.db.ProblemSets()
	for _, upload := range uploads {
		s := set{id: strconv.FormatInt(upload.ID, 10), name: upload.Name}
		for _, id := range upload.Problems {
			s.keys = append(s.keys, strconv.FormatInt(id, 10))
		}
		snap.sets = append(snap.sets, s)
	}
	if err == nil {
		snap.practice, err = svc.db.Practice()
	}
	if err != nil {
		return nil, err
	}
	mine, err := svc.mySets(snap.practice)
	snap.sets = append(snap.sets, mine...)
	return snap, err
}

var errNoProblem = &opengame.UserError{Key: "trainer.missing", Err: store.ErrNoProblem}

// find returns a problem's set, and its number there.
func (snap *snapshot) find(p ProblemRef) (s set, number int, err error) {
	for _, s := range snap.sets {
		number = p.Number
		if p.Key != "" {
			number = slices.Index(s.keys, p.Key) + 1
		}
		if s.id == p.Set && number >= 1 && number <= len(s.keys) {
			return s, number, nil
		}
	}
	return set{}, 0, errNoProblem
}

func (snap *snapshot) state(key string) State {
	p, tried := snap.practice[key]
	return stateOf(p, tried, snap.now)
}

// due returns the problem that has been due the longest, but for one key, or nil.
func (snap *snapshot) due(sets []set, except string) (place *ProblemRef) {
	oldest := snap.now.Add(time.Second)
	for _, s := range sets {
		for i, key := range s.keys {
			if key != except && snap.state(key) == Due && snap.practice[key].Due.Before(oldest) {
				place = &ProblemRef{Set: s.id, Number: i + 1}
				oldest = snap.practice[key].Due
			}
		}
	}
	return place
}

// next returns what follows so many problems of a set: one of its own that is due, or
// else the next untried one, going round. It is nil if there is neither but the current key.
func (snap *snapshot) next(s set, after int, current string) *ProblemRef {
	if place := snap.due([]set{s}, current); place != nil {
		return place
	}
	for i := range s.keys {
		at := (after + i) % len(s.keys)
		if s.keys[at] != current && snap.state(s.keys[at]) == Untried {
			return &ProblemRef{Set: s.id, Number: at + 1}
		}
	}
	return nil
}

// Summary is a set with the player's progress.
type Summary struct {
	ID    string `json:"id"`
	Game  string `json:"game,omitempty"`  // in an upload, that of its cover
	Name  string `json:"name,omitempty"`  // of an upload
	Grade int    `json:"grade,omitempty"` // of a built-in set
	// Endgames says that it is the built-in set of the game that ID names.
	Endgames bool `json:"endgames,omitempty"`
	// Drawn says that it is the set of mates and endgames that a search of all games has found.
	Drawn bool `json:"drawn,omitempty"`
	// Mine says that it comes from the person's reviews. Kinds then has a set for each
	// kind of mistake in it, which Kind names.
	Mine  bool      `json:"mine,omitempty"`
	Kind  string    `json:"kind,omitempty"`
	Kinds []Summary `json:"kinds,omitempty"`

	Size   int           `json:"size"`
	Counts map[State]int `json:"counts"`
	Next   int           `json:"next"` // the problem to go on with
	// Cover is that problem's diagram.
	Cover *game.View `json:"cover,omitempty"`
}

func (snap *snapshot) summary(s set) Summary {
	sum := Summary{
		ID:       s.id,
		Game:     s.game,
		Name:     s.name,
		Grade:    s.grade,
		Endgames: s.texts != nil && s.grade == 0,
		Mine:     s.drills != nil,
		Kind:     s.kind,
		Size:     len(s.keys),
		Counts:   map[State]int{Untried: 0, Solved: 0, Waiting: 0, Due: 0},
		Next:     1,
	}
	if s.name == extractedSet {
		sum.Name = ""
		sum.Drawn = true
	}
	for _, key := range s.keys {
		sum.Counts[snap.state(key)]++
	}
	if next := snap.next(s, snap.freshest(s), ""); next != nil {
		sum.Next = next.Number
	}
	return sum
}

// Progress is where a problem and its set stand.
type Progress struct {
	Set Summary `json:"set"`
	// States are the states of the problems around this one, from number From on.
	From   int     `json:"from"`
	States []State `json:"states"`
	// Wait is the milliseconds until this problem comes back, if it is waiting.
	Wait int64 `json:"wait,omitempty"`
	// Next is what follows in the set, and NextDue among all the problems that are due.
	Next    *ProblemRef `json:"next"`
	NextDue *ProblemRef `json:"next_due"`
}

const statesShown = 60

func (snap *snapshot) progress(s set, number int) Progress {
	key := s.keys[number-1]
	from := (number - 1) / statesShown * statesShown
	p := Progress{
		Set:     snap.summary(s),
		From:    from + 1,
		Next:    snap.next(s, number, key),
		NextDue: snap.due(snap.sets, key),
	}
	for _, key := range s.keys[from:min(from+statesShown, len(s.keys))] {
		p.States = append(p.States, snap.state(key))
	}
	if snap.state(key) == Waiting {
		p.Wait = snap.practice[key].Due.Sub(snap.now).Milliseconds() + 1
	}
	return p
}
