package library

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/store"
)

// smallSegment is the size below which the last segment of a board takes in the next
// games, so that adding games one at a time does not make a file for each.
const smallSegment = 2 << 20

func (l *Library) path(file string) string { return filepath.Join(l.dir, "index", file) }

func boardOf(s store.Segment) Board {
	board, _ := ParseBoard(s.Board) // we wrote it
	return board
}

// change runs work in a transaction, and then deletes the files that the index does
// not name: those replaced, and those of a process that failed or was killed.
func (l *Library) change(work func(*store.LibraryChange) error) error {
	err := l.db.Change(work)
	// What cannot be deleted now, such as a file that Windows has mapped, goes the next time.
	_ = l.db.Change(func(c *store.LibraryChange) error {
		segments, err := c.Segments()
		if err != nil {
			return err
		}
		named := filesOf(segments)
		files, err := os.ReadDir(l.path(""))
		for _, file := range files {
			if !named[file.Name()] {
				_ = os.Remove(l.path(file.Name()))
			}
		}
		return err
	})
	return err
}

func filesOf(segments []store.Segment) map[string]bool {
	files := map[string]bool{}
	for _, s := range segments {
		files[s.File] = true
	}
	return files
}

// write puts the items in place of a segment, which need not have a file yet.
func (l *Library) write(c *store.LibraryChange, s store.Segment, items []item) error {
	old := s.File
	s.Games = len(items)
	if s.Games > 0 {
		s.File = rand.Text() + ".index"
		s.First = items[0].id
		s.Last = items[len(items)-1].id
		data := encodeSegment(l.Index(s.Game), boardOf(s), items)
		if err := disk.Replace(l.path(s.File), 0o600, disk.Bytes(data)); err != nil {
			return fmt.Errorf("the library's index cannot be written: %w", err)
		}
	}
	return c.Replace(old, s)
}

// read returns the games of a segment: from its file if that is sound, and else from their records.
func (l *Library) read(c *store.LibraryChange, s store.Segment) ([]item, error) {
	data, _ := os.ReadFile(l.path(s.File)) // one that cannot be read is not sound
	segment, err := decodeSegment(boardOf(s), data)
	if err != nil {
		return l.itemsFromRecords(c, s)
	}
	items := make([]item, segment.Games)
	for i := range items {
		items[i] = item{segment.id(i), segment.day(i), segment.winner(i), segment.Line(i)}
	}
	return items, nil
}

func (l *Library) itemsFromRecords(c *store.LibraryChange, s store.Segment) (items []item, err error) {
	err = c.Records(s, func(stored store.Stored) error {
		r, err := l.decompress(stored)
		if err != nil {
			return err
		}
		digest, err := l.Index(s.Game).Digest(r)
		items = append(items, item{stored.ID, stored.Day, stored.Winner, digest.Line})
		return err
	})
	return items, err
}

// extend adds games, of the kind and board of a segment that has no file, to the index.
func (l *Library) extend(c *store.LibraryChange, s store.Segment, items []item) error {
	segments, err := c.Segments()
	if err != nil {
		return err
	}
	for _, last := range slices.Backward(segments) {
		if last.Game != s.Game || last.Board != s.Board {
			continue
		}
		if info, err := os.Stat(l.path(last.File)); err == nil && info.Size() < smallSegment {
			before, err := l.read(c, last)
			if err != nil {
				return err
			}
			s = last
			items = append(before, items...)
		}
		break
	}
	return l.write(c, s, items)
}

// Remove deletes the games that pass a filter, and says how many.
func (l *Library) Remove(f Filter) (removed int, err error) {
	selection, err := f.selection()
	if err != nil {
		return 0, err
	}
	err = l.change(func(c *store.LibraryChange) (err error) {
		removed, err = l.remove(c, selection)
		return err
	})
	return removed, err
}

func (l *Library) remove(c *store.LibraryChange, selection store.Selection) (int, error) {
	ids, err := c.Remove(selection)
	if err != nil {
		return 0, err
	}
	return len(ids), l.rewriteSegments(c, ids, func(it item) (item, bool) { return it, false })
}

// rewriteSegments writes again the segments that hold some games, whose ids are in order. For each of
// them, edit gives what takes its place, or false to leave it out.
func (l *Library) rewriteSegments(c *store.LibraryChange, ids []int64, edit func(item) (item, bool)) error {
	segments, err := c.Segments()
	if err != nil {
		return err
	}
	for _, s := range segments {
		if at, _ := slices.BinarySearch(ids, s.First); at == len(ids) || ids[at] > s.Last {
			continue
		}
		before, err := l.read(c, s)
		if err != nil {
			return err
		}
		var after []item
		edited := false
		for _, it := range before {
			stays := true
			if _, found := slices.BinarySearch(ids, it.id); found {
				it, stays = edit(it)
				edited = true
			}
			if stays {
				after = append(after, it)
			}
		}
		// A segment that was read from the records already lacks those that were removed.
		if edited || len(after) != s.Games {
			if err := l.write(c, s, after); err != nil {
				return err
			}
		}
	}
	return nil
}

// Rebuild makes the index of a kind of game again from the records, and tells progress
// of each number of games done. Searches go on meanwhile.
func (l *Library) Rebuild(ctx context.Context, game string, progress func(games int)) error {
	segments, err := l.db.Segments()
	for _, s := range segments {
		err = errors.Join(err, ctx.Err())
		if err != nil {
			break
		}
		if s.Game == game {
			err = l.rebuildSegment(s)
			progress(s.Games)
		}
	}
	return err
}

// rebuildSegment writes a segment again from the records, unless it has been replaced meanwhile.
func (l *Library) rebuildSegment(s store.Segment) error {
	return l.change(func(c *store.LibraryChange) error {
		segments, err := c.Segments()
		if err != nil || !slices.Contains(segments, s) {
			return err
		}
		items, err := l.itemsFromRecords(c, s)
		if err != nil {
			return err
		}
		return l.write(c, s, items)
	})
}
