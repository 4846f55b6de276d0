package library

import (
	"context"
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/system/store"
)

// snapshot is the part of the index that a search reads, as it stood at one moment.
type snapshot struct {
	all      []store.Segment
	segments []*mapping
}

// openSnapshot maps the wanted segments, and first makes again any that cannot be read.
// The snapshot must be released.
func (l *Library) openSnapshot(ctx context.Context, wanted func(store.Segment) bool) (v snapshot, err error) {
	const tries = 20 // a file may also have gone because a writer has just replaced it
	var unread error
	for range tries {
		v.all, err = l.db.Segments()
		if err != nil {
			return snapshot{}, err
		}
		l.keepOnly(filesOf(v.all))
		var lost []store.Segment
		for _, s := range v.all {
			if !wanted(s) {
				continue
			}
			if m, err := l.acquire(s); err == nil {
				v.segments = append(v.segments, m)
			} else {
				lost = append(lost, s)
				unread = err
			}
		}
		if lost == nil {
			return v, nil
		}
		l.release(v)
		v.segments = nil
		for _, s := range lost {
			if err := errors.Join(l.rebuildSegment(s), ctx.Err()); err != nil {
				return snapshot{}, err
			}
		}
	}
	return snapshot{}, fmt.Errorf("the library's index cannot be read: %w", unread)
}

// acquire returns the memory map of a segment, from the cache if it is current, and counts a user of it.
func (l *Library) acquire(s store.Segment) (m *mapping, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	m = l.mapped[s.File]
	if m != nil && !m.current(l.path(s.File)) {
		m.release()
		delete(l.mapped, s.File)
	}
	m = l.mapped[s.File]
	if m == nil {
		m, err = mapSegment(l.path(s.File), boardOf(s))
		if err != nil {
			return nil, err
		}
		l.mapped[s.File] = m
	}
	m.users++
	return m, nil
}

func (l *Library) release(v snapshot) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, m := range v.segments {
		m.release()
	}
}

// keepOnly lets go of the segments whose files are not among those given.
func (l *Library) keepOnly(files map[string]bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for file, m := range l.mapped {
		if !files[file] {
			m.release()
			delete(l.mapped, file)
		}
	}
}
