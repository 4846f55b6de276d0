package problems

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/drill"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// extractedSet is the stored name of the set of problems from a person's games. An upload is
// named for a file or a folder, and so has no slash.
const extractedSet = "kishi/puzzles"

// extractTime is how long one call of Extract goes on taking up records.
const extractTime = time.Second

// Cursor is a place in the stored games. The zero value is their beginning.
type Cursor struct {
	Game   int64 `json:"game"`
	Record int   `json:"record"` // of a collection
}

// Extracted is what some of the stored games gave.
type Extracted struct {
	Games int `json:"games"`
	Added int `json:"added"`
	// Next is where to go on from, or nil at the end.
	Next *Cursor `json:"next"`
}

// Extract adds the new problems in the stored games to their set, working for about a
// second. The function read gives a stored game's records as SGF.
func (svc *Service) Extract(from Cursor, read func(id int64) ([]byte, error), search Searcher) (*Extracted, error) {
	svc.extractMu.Lock()
	defer svc.extractMu.Unlock()
	entries, err := svc.candidateGames(from)
	if err != nil {
		return nil, err
	}
	set, known, err := svc.extractedPositions()
	if err != nil {
		return nil, err
	}
	collected, err := svc.db.DrillPositions(store.RecordID{}, store.NoSide)
	if err != nil {
		return nil, err
	}
	maps.Copy(known, collected)

	result := &Extracted{}
	var problems []store.Problem
	work := func(ctx context.Context, _ game.EngineOptions) {
		began := svc.now()
		for _, entry := range entries {
			var data []byte
			data, err = read(entry.ID)
			if errors.Is(err, store.ErrNoGame) {
				err = nil // it has been deleted meanwhile
				continue
			}
			if err != nil {
				return
			}

			at := Cursor{Game: entry.ID, Record: -1}
			for r, unreadable := range (record.Reader{Games: svc.games}).Read(data) {
				at.Record++
				alreadyRead := at.Game == from.Game && at.Record < from.Record
				if unreadable != nil || alreadyRead {
					continue
				}
				if result.Games > 0 && svc.now().Sub(began) >= extractTime {
					result.Next = &at
					return
				}
				result.Games++
				problems = append(problems, problemsOf(ctx, r, entry.Updated, known)...)
			}
		}
	}
	searchErr := search(work)
	if err := cmp.Or(searchErr, err); err != nil {
		return nil, err
	}
	result.Added = len(problems)
	if result.Added > 0 {
		_, err = svc.db.AddProblems(set, extractedSet, problems)
	}
	return result, saveError(err)
}

// candidateGames lists the stored games that may have problems, from a cursor on, the oldest first.
func (svc *Service) candidateGames(from Cursor) (entries []store.Entry, err error) {
	for _, g := range svc.games {
		if _, ok := g.(game.ProblemSource); !ok {
			continue
		}
		more, err := svc.db.List(store.Filter{Game: g.Info().Name, Limit: -1})
		if err != nil {
			return nil, err
		}
		entries = append(entries, more...)
	}
	entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return e.ID < from.Game })
	slices.SortFunc(entries, func(a, b store.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return entries, nil
}

// extractedPositions returns the id of the set of problems, or 0 if there is none yet, and their positions.
func (svc *Service) extractedPositions() (id int64, positions map[string]bool, err error) {
	positions = map[string]bool{}
	sets, err := svc.db.ProblemSets()
	i := slices.IndexFunc(sets, func(s store.ProblemSet) bool { return s.Name == extractedSet })
	if err != nil || i < 0 {
		return 0, positions, err
	}
	for _, problemID := range sets[i].Problems {
		p, err := svc.db.Problem(problemID)
		if err != nil {
			return 0, nil, err
		}
		if r, err := (record.Reader{Games: svc.games}).First([]byte(p.SGF)); err == nil {
			positions[drill.Key(r.Game, game.Beginning(r.End()))] = true
		}
	}
	return sets[i].ID, positions, nil
}

// problemsOf returns the problems of a record's main line whose positions are not yet known,
// and makes them known.
func problemsOf(ctx context.Context, r *record.Record, stored time.Time, known map[string]bool) []store.Problem {
	source, ok := r.Game.(game.ProblemSource)
	if !ok {
		return nil
	}
	var problems []store.Problem
	for _, p := range source.FindProblems(ctx, r.End()) {
		position := drill.Key(r.Game, p.Start)
		if known[position] || game.PlayAll(p.Start, p.Line) != nil {
			continue
		}
		known[position] = true
		problems = append(problems, store.Problem{
			Name: problemName(r, stored, p.After+1),
			SGF:  record.FromState(r.Game, p.Start).SGF(),
		})
	}
	return problems
}

// problemName names a problem for its game and move.
func problemName(r *record.Record, stored time.Time, move int) string {
	info := r.Info()
	players := strings.Trim(strings.Join(info.Players[:], " – "), " –")
	date := cmp.Or(info.Date, stored.Local().Format(time.DateOnly))
	title := strings.TrimPrefix(truncateName(cmp.Or(players, info.Name)+" · "+date), " · ")
	return fmt.Sprintf("%s · #%d", title, move)
}
