package review

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/disk"
)

// The cache is a hidden folder inside the output folder, with one JSON file for each entry.
const (
	cacheDir     = ".kishi-review"
	cacheVersion = 1
)

// The kinds of entry.
const (
	verdictsEntry = "game"  // a []Verdict, under a verdictsKey
	previewsEntry = "quick" // a []Preview, under the same key, until the game is finished
	kindsEntry    = "kinds" // the kinds of its mistakes by their moves' numbers, under the same key
	receiptEntry  = "file"  // a receipt, under the file's name in lower case
)

type cacheEntry[T any] struct {
	Version int `json:"version"`
	Value   T   `json:"value"`
}

func cachePath(kind, key string) string {
	return path.Join(cacheDir, kind+"-"+digest([]byte(key))[:32]+".json")
}

// readCache returns what was stored under a key. An entry that is damaged counts as
// none, which costs time but no file.
func readCache[T any](f *folder, kind, key string) (value T) {
	var entry cacheEntry[T]
	name := cachePath(kind, key)
	data, err := f.root.ReadFile(name)
	if err == nil {
		err = json.Unmarshal(data, &entry) // it finds the version even if the value does not fit
	}
	if entry.Version > cacheVersion {
		f.versionErr = fmt.Errorf("%s: %w", f.path(name), disk.CheckVersion(entry.Version, cacheVersion))
	}
	if err != nil || entry.Version != cacheVersion {
		return value
	}
	return entry.Value
}

func writeCache[T any](f *folder, kind, key string, value T) error {
	data, err := json.Marshal(cacheEntry[T]{Version: cacheVersion, Value: value})
	if err != nil {
		return err
	}
	return f.write(cachePath(kind, key), data)
}

// verdictsKey names the verdicts of a reviewer on a main line.
func verdictsKey(r *record.Record, reviewer Reviewer) string {
	hash := sha256.New()
	fmt.Fprintln(hash, r.Game.Info().Name, reviewer.Settings)
	for step := range r.Steps() {
		fmt.Fprintln(hash, step.Before.Setup(), step.Move)
	}
	return string(hash.Sum(nil))
}

// checkpointInterval bounds the work that is lost if the process is killed.
const checkpointInterval = 5 * time.Second

// checkpoint is the review of one game so far, which it writes to the cache now and then.
type checkpoint struct {
	folder   *folder
	key      string
	previews map[int]Preview // by the move's number
	verdicts map[int]Verdict
	kinds    map[int]game.MistakeKind
	changed  bool
	written  time.Time
}

func readCheckpoint(f *folder, key string) (*checkpoint, error) {
	c := &checkpoint{
		folder:   f,
		key:      key,
		previews: map[int]Preview{},
		verdicts: map[int]Verdict{},
		kinds:    map[int]game.MistakeKind{},
		written:  time.Now(),
	}
	maps.Copy(c.kinds, readCache[map[int]game.MistakeKind](f, kindsEntry, key))
	for _, p := range readCache[[]Preview](f, previewsEntry, key) {
		if p.Valid() {
			c.previews[p.Number] = p
		}
	}
	for _, v := range readCache[[]Verdict](f, verdictsEntry, key) {
		if v.Valid() {
			c.verdicts[v.Number] = v
		}
	}
	return c, f.versionErr
}

func (c *checkpoint) addPreview(p Preview) {
	c.previews[p.Number] = p
	c.writeIfDue()
}

func (c *checkpoint) addVerdict(v Verdict) {
	c.verdicts[v.Number] = v
	delete(c.kinds, v.Number)
	c.writeIfDue()
}

// kind returns the kind of a judged move. Go's takes several evaluations, so it is found only once.
func (c *checkpoint) kind(v Verdict, g game.Game, before game.State) game.MistakeKind {
	if c.kinds[v.Number] == "" {
		c.kinds[v.Number] = v.Kind(g, before)
		c.writeIfDue()
	}
	return c.kinds[v.Number]
}

func (c *checkpoint) writeIfDue() {
	c.changed = true
	if time.Since(c.written) >= checkpointInterval {
		_ = c.write() // close reports a failure
	}
}

func (c *checkpoint) write() error {
	c.written = time.Now()
	if len(c.previews) > 0 {
		if err := writeCache(c.folder, previewsEntry, c.key, inOrder(c.previews)); err != nil {
			return err
		}
	}
	if len(c.kinds) > 0 {
		if err := writeCache(c.folder, kindsEntry, c.key, c.kinds); err != nil {
			return err
		}
	}
	return writeCache(c.folder, verdictsEntry, c.key, inOrder(c.verdicts))
}

// close writes what is new. A finished game has no more use for its previews.
func (c *checkpoint) close(finished bool) error {
	if finished {
		clear(c.previews)
		defer c.folder.root.Remove(cachePath(previewsEntry, c.key)) // there may be none, and one does no harm
	}
	if !c.changed {
		return nil
	}
	return c.write()
}

func inOrder[T any](byNumber map[int]T) (values []T) {
	for _, number := range slices.Sorted(maps.Keys(byNumber)) {
		values = append(values, byNumber[number])
	}
	return values
}
