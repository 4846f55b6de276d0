// Package disk is how Kishi's files are written and recognised.
//
// write.go replaces a file so that a reader, even after a crash, finds the old content or
// the new. outputs.go decides whether a command may replace a user's file, by the receipts
// of receipts.go. format.go gives each kind of file its signature, version and checksum.
// docs/formats.md lists the kinds, and package compat keeps a sample of each.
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

// draftPrefix begins the name of a file that is still being written.
const draftPrefix = ".kishi-"

// WriteFile is [Replace] for a path that a user may have prepared. It keeps a file's
// permissions, and writes through a link and into a pipe or a device, where a rename
// would put a plain file in their place.
func WriteFile(path string, data []byte) error { return stream(path, writing(data)) }

// stream is [WriteFile] for content that is made as it is written.
func stream(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil {
		return Replace(path, 0o666, func(draft *os.File) error { return buffered(draft, fill) })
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
	return Replace(path, old.Mode().Perm(), func(draft *os.File) error {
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
	return func(draft *os.File) error { return writing(data)(draft) }
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Replace makes the folders above a path, has fill write a draft, which it may also read,
// and puts that in place of whatever was there. After an error the path is as it was.
func Replace(path string, perm fs.FileMode, fill func(draft *os.File) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	name := filepath.Join(filepath.Dir(path), draftPrefix+rand.Text())
	draft, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, perm)
	if err == nil {
		err = fill(draft)
		if err == nil {
			err = draft.Sync()
		}
		err = cmp.Or(err, draft.Close())
		if err == nil {
			err = os.Rename(name, path)
		}
	}
	if err == nil {
		return nil
	}
	_ = os.Remove(name) // the first failure is the one to report

	// The draft's name would mean nothing to the user.
	if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Path == name {
		return &fs.PathError{Op: "cannot write", Path: path, Err: cause.Err}
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		return &fs.PathError{Op: "cannot write", Path: path, Err: cause.Err}
	}
	return err
}

// Sweep removes the drafts that killed processes left in a folder. One that was written
// to within the given time is spared, since its process may be alive.
func Sweep(dir string, spared time.Duration) {
	entries, _ := os.ReadDir(dir) // there may be no such folder yet
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), draftPrefix) || entry.IsDir() {
			continue
		}
		if info, err := entry.Info(); err == nil && (spared == 0 || time.Since(info.ModTime()) > spared) {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // it does no harm if it stays
		}
	}
}
