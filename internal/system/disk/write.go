// Package disk is how Kishi's files are written and recognised.
//
// write.go replaces a file atomically, so that a reader, even after a crash, finds the old
// content or the new, and sync.go makes the change survive a power cut. outputs.go decides
// whether a command may overwrite a user's file, by the receipts of receipts.go. format.go
// gives each kind of file its signature, version, migrations and checksum.
// docs/reference/formats.md lists the kinds, and package compat keeps a sample of each.
package disk

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// draftPrefix begins the name of a draft: a temporary file that is renamed once it is complete.
const draftPrefix = ".kishi-"

// WriteFile is [Replace] for a path that a user may have prepared. It keeps a file's
// permissions, and writes through a link and into a pipe or a device, where a rename
// would put a plain file in their place.
func WriteFile(path string, data []byte) error { return unbatched.WriteFile(path, data) }

// WriteFile is [WriteFile] as a part of the batch.
func (b *Batch) WriteFile(path string, data []byte) error { return b.stream(path, writeBytes(data)) }

// stream is [Batch.WriteFile] for content that is made as it is written.
func (b *Batch) stream(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil {
		return b.replace(path, 0o666, func(draft *os.File) error { return buffered(draft, fill) })
	}
	if !old.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		err = buffered(device, fill)
		return cmp.Or(err, device.Close())
	}
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return b.replace(path, old.Mode().Perm(), func(draft *os.File) error {
		_ = draft.Chmod(old.Mode().Perm()) // it undoes the umask, where the file system has permissions
		return buffered(draft, fill)
	})
}

func buffered(file *os.File, fill func(io.Writer) error) error {
	w := bufio.NewWriter(file)
	if err := fill(w); err != nil {
		return err
	}
	return w.Flush()
}

// Bytes returns what fills a draft with some data.
func Bytes(data []byte) func(*os.File) error {
	return func(draft *os.File) error { return writeBytes(data)(draft) }
}

func writeBytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Replace makes the folders above a path, has fill write a draft, which it may also read, and
// renames that to the path. The file and its folder are synced. After an error the path is as it was.
func Replace(path string, perm fs.FileMode, fill func(draft *os.File) error) error {
	return unbatched.replace(path, perm, fill)
}

func (b *Batch) replace(path string, perm fs.FileMode, fill func(draft *os.File) error) error {
	dir := filepath.Dir(path)
	if err := b.makeFolder(dir); err != nil {
		return err
	}

	draft := filepath.Join(dir, draftPrefix+rand.Text())
	err := writeDraft(draft, perm, fill)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // the first failure is the one to report
		return hideDraft(err, draft, path)
	}

	b.changed(dir)
	return nil
}

func writeDraft(name string, perm fs.FileMode, fill func(draft *os.File) error) error {
	draft, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	err = fill(draft)
	if err == nil {
		err = draft.Sync()
	}
	return cmp.Or(err, draft.Close())
}

// hideDraft makes an error name the path, since the draft's name would mean nothing to the user.
func hideDraft(err error, draft, path string) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Path == draft {
		return &fs.PathError{Op: "cannot write", Path: path, Err: cause.Err}
	}
	if cause, ok := errors.AsType[*os.LinkError](err); ok {
		return &fs.PathError{Op: "cannot write", Path: path, Err: cause.Err}
	}
	return err
}

// RemoveStaleDrafts removes the drafts that killed processes left in a folder. One that was written
// to within minAge is kept, since its process may be alive.
func RemoveStaleDrafts(dir string, minAge time.Duration) {
	entries, _ := os.ReadDir(dir) // there may be no such folder yet
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), draftPrefix) || entry.IsDir() {
			continue
		}
		if info, err := entry.Info(); err == nil && (minAge == 0 || time.Since(info.ModTime()) > minAge) {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // it does no harm if it stays
		}
	}
}
