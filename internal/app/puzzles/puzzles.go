package puzzles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// drawnSet is the stored name of the set of puzzles from a person's games. An upload is
// named for a file or a folder, and so has no slash.
const drawnSet = "kishi/puzzles"

// drawingTime is how long one call of Draw goes on taking up records.
const drawingTime = time.Second

// Bookmark is a place in the stored games. The zero value is their beginning.
type Bookmark struct {
	Game   int64 `json:"game"`
	Record int   `json:"record"` // of a collection
}

// Drawn is what some of the stored games gave.
type Drawn struct {
	Games int `json:"games"`
	Added int `json:"added"`
	// Next is where to go on from, or nil at the end.
	Next *Bookmark `json:"next"`
}

// Draw adds to the puzzles those of the stored games that are new, working for about a
// second. The function read gives a stored game's records as SGF.
func (t *Trainer) Draw(from Bookmark, read func(id int64) ([]byte, error), search Searcher) (*Drawn, error) {
	t.drawing.Lock()
	defer t.drawing.Unlock()
	entries, err := t.puzzling(from)
	if err != nil {
		return nil, err
	}
	set, known, err := t.drawn()
	if err != nil {
		return nil, err
	}

	drawn, problems := &Drawn{}, []store.Problem(nil)
	work := func(ctx context.Context, _ game.EngineOptions) {
		began := t.now()
		for _, entry := range entries {
			var data []byte
			data, err = read(entry.ID)
			if errors.Is(err, store.ErrNoGame) {
				err = nil // it has been deleted meanwhile
				continue
			} else if err != nil {
				return
			}
			at := Bookmark{entry.ID, -1}
			for r, unreadable := range (record.Reader{Games: t.games}).Read(data) {
				at.Record++
				if unreadable != nil || at.Game == from.Game && at.Record < from.Record {
					continue
				}
				if drawn.Games > 0 && t.now().Sub(began) >= drawingTime {
					drawn.Next = &at
					return
				}
				drawn.Games++
				problems = append(problems, puzzlesOf(ctx, r, entry.Updated, known)...)
			}
		}
	}
	if failure := search(work); failure != nil || err != nil {
		return nil, cmp.Or(failure, err)
	}
	drawn.Added = len(problems)
	if drawn.Added > 0 {
		_, err = t.db.AddProblems(set, drawnSet, problems)
	}
	return drawn, unsaved(err)
}

// puzzling lists the stored games that may have puzzles, from a bookmark on, the oldest first.
func (t *Trainer) puzzling(from Bookmark) (entries []store.Entry, err error) {
	for _, g := range t.games {
		if _, ok := g.(game.PuzzleSource); ok && err == nil {
			var more []store.Entry
			more, err = t.db.List(store.Filter{Game: g.Info().Name, Limit: -1})
			entries = append(entries, more...)
		}
	}
	entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return e.ID < from.Game })
	slices.SortFunc(entries, func(a, b store.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return entries, err
}

// drawn returns the id of the set of puzzles, or 0 if there is none yet, and their positions.
func (t *Trainer) drawn() (id int64, positions map[string]bool, err error) {
	positions = map[string]bool{}
	sets, err := t.db.ProblemSets()
	i := slices.IndexFunc(sets, func(s store.ProblemSet) bool { return s.Name == drawnSet })
	if err != nil || i < 0 {
		return 0, positions, err
	}
	for _, problem := range sets[i].Problems {
		p, err := t.db.Problem(problem)
		if err != nil {
			return 0, nil, err
		}
		if r, err := (record.Reader{Games: t.games}).First([]byte(p.SGF)); err == nil {
			positions[game.Beginning(r.End()).Position()] = true
		}
	}
	return sets[i].ID, positions, nil
}

// puzzlesOf returns the puzzles of a record's main line whose positions are not yet known,
// and makes them known. Each is named for its game and move.
func puzzlesOf(ctx context.Context, r *record.Record, stored time.Time, known map[string]bool) (problems []store.Problem) {
	finder, ok := r.Game.(game.PuzzleSource)
	if !ok {
		return nil
	}
	info := r.Info()
	players := strings.Trim(strings.Join(info.Players[:], " – "), " –")
	source := strings.TrimPrefix(shortened(cmp.Or(players, info.Name)+" · "+cmp.Or(info.Date, stored.Local().Format(time.DateOnly))), " · ")
	for _, p := range finder.Puzzles(ctx, r.End()) {
		if position := p.Start.Position(); !known[position] && game.PlayAll(p.Start, p.Line) == nil {
			known[position] = true
			problems = append(problems, store.Problem{Name: fmt.Sprintf("%s · #%d", source, p.After+1), SGF: record.FromState(r.Game, p.Start).SGF()})
		}
	}
	return problems
}
