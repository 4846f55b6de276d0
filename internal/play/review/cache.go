package review

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"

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
	verdictsEntry = "game" // a []Verdict, under a verdictsKey
	receiptEntry  = "file" // a receipt, under the file's name in lower case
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
