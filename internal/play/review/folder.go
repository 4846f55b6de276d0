package review

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/kishi/kishi/internal/system/disk"
)

// folder is where annotated records go. A hidden folder inside it remembers the
// verdicts on each game, so that work is done once, and what each file was made
// from, so that no file is replaced except by a newer review of the same input.
type folder struct {
	root *os.Root
	// protected holds the files that were named as inputs.
	protected []fs.FileInfo
	// taken holds the names that this run has written, in lower case.
	taken map[string]bool
	// newer is set once a memo of a later version has been met. Nothing is written after that.
	newer error
}

const (
	memoryDir     = ".kishi-review"
	memoryVersion = 1
	// longestName is the most bytes kept of each part of a name. File systems take 255.
	longestName = 200
	deepestName = 16
)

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
		if info, err := os.Stat(input); err == nil && info.Mode().IsRegular() {
			f.protected = append(f.protected, info)
		}
	}
	// A folder that cannot be written should fail now, not after the first game.
	if err := root.MkdirAll(memoryDir, 0o777); err != nil {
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
	if f.newer != nil {
		return f.newer
	}
	if err := f.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path(name), err)
	}
	return disk.Replace(f.path(name), 0o666, disk.Bytes(data))
}

// memo is the form of everything that a folder remembers.
type memo[T any] struct {
	Version int `json:"version"`
	Value   T   `json:"value"`
}

func memoName(kind, key string) string {
	return path.Join(memoryDir, kind+"-"+digest([]byte(key))[:32]+".json")
}

// recall returns what was remembered under a key. A memo that is damaged counts as
// none, which costs time but no file.
func recall[T any](f *folder, kind, key string) (value T) {
	var m memo[T]
	data, err := f.root.ReadFile(memoName(kind, key))
	if err == nil {
		err = json.Unmarshal(data, &m) // it finds the version even if the value does not fit
	}
	if m.Version > memoryVersion {
		f.newer = fmt.Errorf("%s: %w", f.path(memoName(kind, key)), disk.CheckVersion(m.Version, memoryVersion))
	}
	if err != nil || m.Version != memoryVersion {
		return value
	}
	return m.Value
}

func remember[T any](f *folder, kind, key string, value T) error {
	data, err := json.Marshal(memo[T]{memoryVersion, value})
	if err != nil {
		return err
	}
	return f.write(memoName(kind, key), data)
}

// receiptFor ignores case, as many file systems do.
func (f *folder) receiptFor(name string) receipt {
	return recall[receipt](f, "file", strings.ToLower(name))
}

// untouched returns the digest of a file that a review wrote, and whether it is
// still as it was written and was not named as an input.
func (f *folder) untouched(r receipt) (string, bool) {
	info, err := f.root.Lstat(r.Name)
	if err != nil || !info.Mode().IsRegular() || slices.ContainsFunc(f.protected, func(input fs.FileInfo) bool { return os.SameFile(input, info) }) {
		return "", false
	}
	data, err := f.root.ReadFile(r.Name)
	return digest(data), err == nil && slices.Contains(r.Digests, digest(data))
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
	stem = f.clearWay(safeName(stem))
	for n := 1; ; n++ {
		name := stem + extension
		if n > 1 {
			name = fmt.Sprintf("%s-%d%s", stem, n, extension)
		}
		old, fresh := f.receiptFor(name), receipt{name, origin, []string{digest(data)}}
		present, untouched := f.untouched(old)
		switch {
		case f.taken[strings.ToLower(name)]:
			continue
		case untouched && old.Origin == origin && old.Name == name:
			fresh.Digests = append(fresh.Digests, present)
		case f.exists(name) || old.Name != "" && f.exists(old.Name):
			continue
		}
		f.taken[strings.ToLower(name)] = true
		if len(fresh.Digests) > 1 && present == fresh.Digests[0] {
			return f.path(name), nil
		}
		if err := remember(f, "file", strings.ToLower(name), fresh); err != nil {
			return "", err
		}
		return f.path(name), f.write(name, data)
	}
}

func (f *folder) exists(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

// clearWay renames each folder of a name whose place a file or a link has taken.
func (f *folder) clearWay(name string) string {
	parts := strings.Split(name, "/")
	for i := 0; i < len(parts)-1; i++ {
		if info, err := f.root.Lstat(path.Join(parts[:i+1]...)); err == nil && !info.IsDir() {
			parts[i] += "_"
			i--
		}
	}
	return path.Join(parts...)
}

var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)( *\.|$)`)

// safeName turns any text into a relative path with slashes that every system
// takes as it stands, and that hides nothing.
func safeName(name string) string {
	var parts []string
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '/' || r == '\\' }) {
		part = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) || r == unicode.ReplacementChar || strings.ContainsRune(`<>:"|?*`, r) {
				return '_'
			}
			return r
		}, part)
		part = strings.Trim(strings.ToValidUTF8(part[:min(len(part), longestName)], ""), ". ")
		if deviceName.MatchString(part) {
			part = "_" + part
		}
		if part != "" {
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		return "record"
	}
	return path.Join(parts[max(len(parts)-deepestName, 0):]...)
}
