package library

import (
	"bytes"
	"hash/fnv"
	"maps"
	"slices"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// largestMerge is the packed size past which a record takes in no more repeats. Each merge
// rewrites the record, so without it a great many repeats of one game would take quadratic time.
const largestMerge = 64 << 10

// fate is what became of an arrival.
type fate struct {
	id     int64 // of the entry that holds it
	added  bool  // the entry is new
	merged bool  // the entry gained notes from it
}

// saving is one batch on its way into the database and the index.
type saving struct {
	*Library
	c *store.LibraryChange
	// merges is false for the person's own games, whose notes must leave the library with them.
	merges  bool
	shelves map[store.Segment][]item // the new entries
	revised map[int64]item           // those whose facts a merge has changed
}

// save stores and indexes some games.
func (l *Library) save(c *store.LibraryChange, batch []arrival, merges bool) (fates []fate, err error) {
	s := saving{l, c, merges, map[store.Segment][]item{}, map[int64]item{}}
	for _, a := range batch {
		f, err := s.add(a)
		if err == nil && !f.added {
			f, err = s.addRepeat(a)
		}
		if err != nil {
			return nil, err
		}
		fates = append(fates, f)
	}
	for shelf, items := range s.shelves {
		if err := l.extend(c, shelf, items); err != nil {
			return nil, err
		}
	}
	return fates, l.revise(c, slices.Sorted(maps.Keys(s.revised)), func(it item) (item, bool) { return s.revised[it.id], true })
}

func (a arrival) item(id int64) item { return item{id, a.Day, a.Winner, a.digest.Line} }

// add makes an entry, unless there is one with the fingerprint.
func (s saving) add(a arrival) (fate, error) {
	id, err := s.c.Add(a.Listing, a.digest.Fingerprint, a.record)
	if id != 0 {
		shelf := store.Segment{Game: a.Game, Board: a.Board}
		s.shelves[shelf] = append(s.shelves[shelf], a.item(id))
	}
	return fate{id: id, added: id != 0}, err
}

// addRepeat keeps whatever is new in a game whose moves the library has: in the entry that
// has them if it can, and else in one of its own.
func (s saving) addRepeat(a arrival) (fate, error) {
	stored, err := s.c.Find(a.digest.Fingerprint)
	if err != nil || bytes.Equal(stored.Record, a.record) {
		return fate{id: stored.ID}, err
	}
	kept, keptErr := s.unpack(stored)
	repeat, repeatErr := s.unpack(store.Stored{Record: a.record})
	if keptErr != nil || repeatErr != nil {
		return s.addApart(a)
	}
	before := s.prepare(kept, stored.Source)
	m := merger{kept: kept, repeat: repeat}
	switch whole := m.merge(); {
	case !whole, !s.merges && m.noted:
		return s.addApart(a)
	case !s.merges, !m.changed:
		return fate{id: stored.ID}, nil
	}
	// A new fact, such as a handicap, may change how the record reads.
	kept, err = record.Open(s.games, kept.Root)
	if err != nil || len(stored.Record) > largestMerge {
		return s.addApart(a)
	}
	after := s.prepare(kept, stored.Source)
	if after.err != nil || after.digest.Fingerprint != a.digest.Fingerprint {
		return s.addApart(a)
	}
	if after.Listing != before.Listing || !bytes.Equal(after.digest.Line, before.digest.Line) {
		s.revised[stored.ID] = after.item(stored.ID)
	}
	return fate{id: stored.ID, merged: m.noted}, s.c.Update(stored.ID, after.Listing, after.record)
}

// addApart makes an entry for a repeat, whose fingerprint is that of its whole text.
func (s saving) addApart(a arrival) (fate, error) {
	text, err := unpacker().DecodeAll(a.record, nil)
	if err != nil {
		return fate{}, err
	}
	hash := fnv.New64a()
	hash.Write(text)
	a.digest.Fingerprint ^= hash.Sum64()
	f, err := s.add(a)
	if err != nil || f.added {
		return f, err
	}
	stored, err := s.c.Find(a.digest.Fingerprint)
	return fate{id: stored.ID}, err
}
