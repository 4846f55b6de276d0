package library

import (
	"maps"
	"slices"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// SyncOwnGames makes the library hold the person's own games as they are now. It is given
// the revision of each by its id, and loads only those that are new or changed. One
// that has been removed from the library stays out until it changes.
func (l *Library) SyncOwnGames(revisions map[int64]int64, load func(id int64) (*record.Record, error)) error {
	l.ownGamesMu.Lock()
	defer l.ownGamesMu.Unlock()
	had, err := l.db.Own()
	if err != nil || maps.Equal(had, revisions) {
		return err
	}

	// Take out the games that have been changed or deleted.
	var stale []int64
	for id, revision := range had {
		if now, ok := revisions[id]; !ok || now != revision {
			stale = append(stale, id)
		}
	}
	if stale != nil {
		err = l.change(func(c *store.LibraryChange) error {
			entries, err := c.Disown(stale)
			if err == nil {
				_, err = l.remove(c, store.Selection{IDs: entries})
			}
			return err
		})
		if err == nil {
			had, err = l.db.Own()
		}
		if err != nil {
			return err
		}
	}

	// Take in those that the library now lacks.
	var fresh []int64
	var batch []parsedGame
	for _, id := range slices.Sorted(maps.Keys(revisions)) {
		if _, ok := had[id]; ok {
			continue
		}
		// One that has just been deleted, or is damaged, must not keep the others out.
		if r, err := load(id); err == nil {
			if a := l.prepare(r, ""); a.err == nil {
				fresh = append(fresh, id)
				batch = append(batch, a)
			}
		}
	}
	if batch == nil {
		return nil
	}
	return l.change(func(c *store.LibraryChange) error {
		results, err := l.save(c, batch, false)
		for i := 0; i < len(results) && err == nil; i++ {
			entry := results[i].id
			if !results[i].added {
				entry = 0
			}
			err = c.SetOwn(fresh[i], revisions[fresh[i]], entry)
		}
		return err
	})
}

// Imported reports whether the library has games of a kind and board other than the person's own.
func (l *Library) Imported(game string, board Board) (bool, error) {
	own, err := l.db.CountOwn(game, board.String())
	if err != nil {
		return false, err
	}
	shelves, err := l.Shelves()
	hasOthers := func(s Shelf) bool { return s.Game == game && s.Board == board.String() && s.Games > own }
	return slices.ContainsFunc(shelves, hasOthers), err
}
