package review

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/system/disk"
)

// folder is where annotated records go. Its cache (cache.go) holds the
// verdicts on each game, so that work is done once, and what each file was made
// from, so that no file is replaced except by a newer review of the same input.
type folder struct {
	root *os.Root
	// protected holds the files that were named as inputs.
	protected []fs.FileInfo
	// taken holds the names that this run has written, in lower case.
	taken map[string]bool
	// versionErr is set once a cache entry of a later version has been met. Nothing is written after that.
	versionErr error
}

// receipt says where a file in the folder came from.
type receipt struct {
	Name   string `json:"name"`
	Origin string `json:"origin"`
	// Digests are of its last content and the one before, since the receipt is
	// written first and the process may die in between.
	Digests []string `json:"digests"`
}

func openFolder(dir string, inputs []string) (*folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}

	f := &folder{root: root, taken: map[string]bool{}}
	for _, input := range inputs {
		info, err := os.Stat(input)
		if err == nil && info.Mode().IsRegular() {
			f.protected = append(f.protected, info)
		}
	}

	// A folder that cannot be written should fail now, not after the first game.
	if err := root.MkdirAll(cacheDir, 0o777); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", dir, err), root.Close())
	}
	return f, nil
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (f *folder) path(name string) string {
	return filepath.Join(f.root.Name(), filepath.FromSlash(name))
}

// write replaces a file, unless a symbolic link would lead it out of the folder.
func (f *folder) write(name string, data []byte) error {
	if f.versionErr != nil {
		return f.versionErr
	}
	if err := f.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path(name), err)
	}
	return disk.Replace(f.path(name), 0o666, disk.Bytes(data))
}

// receiptFor ignores case, as many file systems do.
func (f *folder) receiptFor(name string) receipt {
	return readCache[receipt](f, receiptEntry, strings.ToLower(name))
}

// untouched returns the digest of a file that a review wrote, and whether it is
// still as it was written and was not named as an input.
func (f *folder) untouched(r receipt) (string, bool) {
	info, err := f.root.Lstat(r.Name)
	if err != nil || !info.Mode().IsRegular() || f.isProtected(info) {
		return "", false
	}
	data, err := f.root.ReadFile(r.Name)
	current := digest(data)
	return current, err == nil && slices.Contains(r.Digests, current)
}

func (f *folder) isProtected(file fs.FileInfo) bool {
	return slices.ContainsFunc(f.protected, func(input fs.FileInfo) bool { return os.SameFile(input, file) })
}

// wrote reports whether a file, met in a folder of inputs, is one of the outputs.
func (f *folder) wrote(file string) bool {
	name, err := filepath.Rel(disk.Resolved(f.root.Name()), disk.Resolved(file))
	if err != nil || !filepath.IsLocal(name) {
		return false
	}
	r := f.receiptFor(filepath.ToSlash(name))
	_, untouched := f.untouched(r)
	return untouched && r.Name == filepath.ToSlash(name)
}

// save writes the review of an origin as stem+extension or, if that name belongs
// to something else, with a number added. It returns the file's path.
func (f *folder) save(origin, stem, extension string, data []byte) (string, error) {
	stem = f.avoidFiles(safeName(stem))
	for n := 1; ; n++ {
		name := stem + extension
		if n > 1 {
			name = fmt.Sprintf("%s-%d%s", stem, n, extension)
		}
		if f.taken[strings.ToLower(name)] {
			continue
		}

		old := f.receiptFor(name)
		oldDigest, untouched := f.untouched(old)
		replaceable := untouched && old.Origin == origin && old.Name == name
		occupied := f.exists(name) || old.Name != "" && f.exists(old.Name)
		if occupied && !replaceable {
			continue
		}
		f.taken[strings.ToLower(name)] = true

		fresh := receipt{Name: name, Origin: origin, Digests: []string{digest(data)}}
		if replaceable {
			if oldDigest == fresh.Digests[0] {
				return f.path(name), nil
			}
			fresh.Digests = append(fresh.Digests, oldDigest)
		}
		if err := writeCache(f, receiptEntry, strings.ToLower(name), fresh); err != nil {
			return "", err
		}
		return f.path(name), f.write(name, data)
	}
}

func (f *folder) exists(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

// avoidFiles renames each folder of a name whose place a file or a link has taken.
func (f *folder) avoidFiles(name string) string {
	parts := strings.Split(name, "/")
	for i := 0; i < len(parts)-1; i++ {
		info, err := f.root.Lstat(path.Join(parts[:i+1]...))
		if err == nil && !info.IsDir() {
			parts[i] += "_"
			i-- // the new name may be taken too
		}
	}
	return path.Join(parts...)
}
