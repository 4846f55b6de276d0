package library

import (
	"bytes"
	"hash/fnv"
	"maps"
	"slices"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// maxMergeSize is the compressed size past which a record takes in no more duplicates. Each merge
// rewrites the record, so without it a great many duplicates of one game would take quadratic time.
const maxMergeSize = 64 << 10

// saveResult is what became of a game that was saved.
type saveResult struct {
	id     int64 // of the entry that holds it
	added  bool  // the entry is new
	merged bool  // the entry gained notes from it
}

// batchSaver is one batch on its way into the database and the index.
type batchSaver struct {
	*Library
	c *store.LibraryChange
	// merges is false for the person's own games, whose notes must leave the library with them.
	merges  bool
	shelves map[store.Segment][]item // the new entries
	revised map[int64]item           // those whose facts a merge has changed
}

// save stores and indexes some games.
func (l *Library) save(c *store.LibraryChange, batch []parsedGame, merges bool) (results []saveResult, err error) {
	s := batchSaver{
		Library: l,
		c:       c,
		merges:  merges,
		shelves: map[store.Segment][]item{},
		revised: map[int64]item{},
	}
	for _, a := range batch {
		f, err := s.add(a)
		if err == nil && !f.added {
			f, err = s.addDuplicate(a)
		}
		if err != nil {
			return nil, err
		}
		results = append(results, f)
	}
	for shelf, items := range s.shelves {
		if err := l.extend(c, shelf, items); err != nil {
			return nil, err
		}
	}
	revised := func(it item) (item, bool) { return s.revised[it.id], true }
	return results, l.rewriteSegments(c, slices.Sorted(maps.Keys(s.revised)), revised)
}

func (a parsedGame) item(id int64) item { return item{id, a.Day, a.Winner, a.digest.Line} }

// add makes an entry, unless there is one with the fingerprint.
func (s batchSaver) add(a parsedGame) (saveResult, error) {
	id, err := s.c.Add(a.Listing, a.digest.Fingerprint, a.record)
	if id != 0 {
		shelf := store.Segment{Game: a.Game, Board: a.Board}
		s.shelves[shelf] = append(s.shelves[shelf], a.item(id))
	}
	return saveResult{id: id, added: id != 0}, err
}

// addDuplicate keeps whatever is new in a game whose moves the library has: in the entry that
// has them if it can, and else in one of its own.
func (s batchSaver) addDuplicate(a parsedGame) (saveResult, error) {
	stored, err := s.c.Find(a.digest.Fingerprint)
	if err != nil || bytes.Equal(stored.Record, a.record) {
		return saveResult{id: stored.ID}, err
	}

	kept, keptErr := s.decompress(stored)
	duplicate, duplicateErr := s.decompress(store.Stored{Record: a.record})
	if keptErr != nil || duplicateErr != nil {
		return s.addSeparately(a)
	}
	before := s.prepare(kept, stored.Source)
	m := merger{kept: kept, duplicate: duplicate}
	switch whole := m.merge(); {
	case !whole, !s.merges && m.noted:
		return s.addSeparately(a)
	case !s.merges, !m.changed:
		return saveResult{id: stored.ID}, nil
	}

	// A new fact, such as a handicap, may change how the record reads.
	kept, err = record.Open(s.games, kept.Root)
	if err != nil || len(stored.Record) > maxMergeSize {
		return s.addSeparately(a)
	}
	after := s.prepare(kept, stored.Source)
	if after.err != nil || after.digest.Fingerprint != a.digest.Fingerprint {
		return s.addSeparately(a)
	}
	if after.Listing != before.Listing || !bytes.Equal(after.digest.Line, before.digest.Line) {
		s.revised[stored.ID] = after.item(stored.ID)
	}
	return saveResult{id: stored.ID, merged: m.noted}, s.c.Update(stored.ID, after.Listing, after.record)
}

// addSeparately makes an entry for a duplicate, whose fingerprint is taken from its whole text.
func (s batchSaver) addSeparately(a parsedGame) (saveResult, error) {
	text, err := decompressor().DecodeAll(a.record, nil)
	if err != nil {
		return saveResult{}, err
	}
	hash := fnv.New64a()
	hash.Write(text)
	a.digest.Fingerprint ^= hash.Sum64()
	f, err := s.add(a)
	if err != nil || f.added {
		return f, err
	}
	stored, err := s.c.Find(a.digest.Fingerprint)
	return saveResult{id: stored.ID}, err
}
