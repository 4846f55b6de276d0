package disk

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Batch writes many files, and syncs each of their folders once, at the end. To sync a folder
// after every file would double the time that small files take. Each file is still replaced
// atomically, but until [Batch.Sync] a power cut may undo that. A nil Batch syncs at once.
type Batch struct {
	folders map[string]bool // that have changed
}

var unbatched *Batch

// Sync makes all that the batch has written survive a power cut.
func (b *Batch) Sync() {
	for _, dir := range slices.Sorted(maps.Keys(b.folders)) {
		syncFolder(dir)
	}
	b.folders = nil
}

// changed is told of each folder that has a new entry.
func (b *Batch) changed(dir string) {
	if b == nil {
		syncFolder(dir)
		return
	}
	if b.folders == nil {
		b.folders = map[string]bool{}
	}
	b.folders[dir] = true
}

// makeFolder is os.MkdirAll. Each folder that it makes is a new entry of its parent.
func (b *Batch) makeFolder(dir string) error {
	var parents []string
	for missing := dir; missing != filepath.Dir(missing); missing = filepath.Dir(missing) {
		if _, err := os.Stat(missing); err == nil {
			break
		}
		parents = append(parents, filepath.Dir(missing))
	}

	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, parent := range parents {
		b.changed(parent)
	}
	return nil
}

// OpenOrCreate opens a file that is written in place, for reading and writing. It makes the
// file and its folders if need be, and syncs them. The caller syncs what it writes.
func OpenOrCreate(path string) (*os.File, error) {
	dir := filepath.Dir(path)
	if err := unbatched.makeFolder(dir); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err == nil {
		syncFolder(dir)
	}
	return file, err
}

// Created makes the name of a file that the caller has just created survive a power cut.
func Created(path string) { unbatched.changed(filepath.Dir(path)) }

// syncFolder flushes a folder's entries to the disk, as syncing a file does not. Failure is
// no error: the file is in place, and Windows and some network file systems cannot do it.
// Tests replace it.
var syncFolder = func(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
