package job

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/system/disk"
)

// Saved is what the journals of a job hold.
type Saved[R any] struct {
	Name     string
	Settings json.RawMessage
	Units    []Unit[R]     // in order of number, each once, perhaps with gaps
	CPU      time.Duration // that they took, outside programs apart
}

// Unit is a finished piece of work.
type Unit[R any] struct {
	Number int
	Result R
}

// Read returns the units of all the shards in some folders, which may still be
// running. It refuses folders whose settings differ.
func Read[R any](dirs ...string) (Saved[R], error) {
	f, err := readAll(dirs)
	if err != nil {
		return Saved[R]{}, err
	}
	saved := Saved[R]{Name: f.header.Name, Settings: f.header.Settings}
	for _, number := range slices.Sorted(maps.Keys(f.entries)) {
		e := f.entries[number]
		unit := Unit[R]{Number: number}
		if err := json.Unmarshal(e.Result, &unit.Result); err != nil {
			where := strings.Join(dirs, ", ")
			err = fmt.Errorf("%s: unit %d of the job %q cannot be read: %w", where, number, saved.Name, err)
			return Saved[R]{}, err
		}
		saved.Units = append(saved.Units, unit)
		saved.CPU += time.Duration(e.CPU * float64(time.Second))
	}
	return saved, nil
}

// Begun reports whether a folder has the journal of any job.
func Begun(dir string) bool {
	shards, _ := journals(dir) // a folder that cannot be read has none
	return len(shards) > 0
}

// Merge adds to a folder the units that other folders have of the same job. The
// folder may be new or one of them, and the job can then be resumed in it. Files
// in their subfolders, such as records of games, are copied if it lacks them.
func Merge(into string, from ...string) error {
	f, err := readAll(from)
	if err != nil {
		return err
	}
	j, have, err := openJournal(into, Shard{}, *f.header)
	if err != nil {
		return err
	}
	// The files go first, so that no unit is ever there without its own.
	for _, dir := range from {
		if err == nil {
			err = copySubfolders(into, dir)
		}
	}
	for _, number := range slices.Sorted(maps.Keys(f.entries)) {
		if _, ok := have[number]; !ok && err == nil {
			err = j.add(f.entries[number])
		}
	}
	return cmp.Or(err, j.close())
}

func copySubfolders(into, from string) error {
	var batch disk.Batch
	defer batch.Sync()
	return fs.WalkDir(os.DirFS(from), ".", func(name string, file fs.DirEntry, err error) error {
		source := filepath.Join(from, name)
		target := filepath.Join(into, name)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", from, err)
		case file.IsDir():
			if name != "." && Begun(source) {
				return fs.SkipDir // a job's own folder, perhaps the one being filled
			}
			return nil
		case !file.Type().IsRegular() || name == file.Name() || strings.HasPrefix(file.Name(), "."):
			return nil
		}
		if _, err := os.Stat(target); err == nil {
			return nil
		}
		data, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		return batch.WriteFile(target, data)
	})
}

// folder gathers the journals of one job.
type folder struct {
	header  *header // that all must agree with; if nil, the first one read
	entries map[int]entry
	sizes   map[string]int64 // of the complete lines in the last folder read, by path
}

func readAll(dirs []string) (*folder, error) {
	if len(dirs) == 0 {
		return nil, errors.New("no folder to read")
	}
	f := &folder{entries: map[int]entry{}}
	for _, dir := range dirs {
		err := f.read(dir)
		if errors.Is(err, fs.ErrNotExist) || err == nil && len(f.sizes) == 0 {
			return nil, noJournalError(dir)
		}
		if err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *folder) read(dir string) error {
	shards, err := journals(dir)
	if err != nil {
		return err
	}
	onEntry := func(e entry) {
		if _, ok := f.entries[e.Unit]; !ok {
			f.entries[e.Unit] = e
		}
	}
	f.sizes = map[string]int64{}
	for _, shard := range shards {
		path := journalPath(dir, shard)
		size, err := readJournal(path, f.headerCheck(dir), onEntry)
		if err != nil {
			return err
		}
		if size > 0 {
			f.sizes[path] = size
		}
	}
	return nil
}

// headerCheck returns a function that refuses the header of another job in a folder.
func (f *folder) headerCheck(dir string) func(header) error {
	return func(h header) error {
		if f.header == nil {
			f.header = &h
		}
		return h.checkSame(f.header.task, dir, "choose another folder")
	}
}

func noJournalError(dir string) error { return fmt.Errorf("%s holds no job's journal", dir) }

// journals lists the shards that have a journal in a folder.
func journals(dir string) ([]Shard, error) {
	files, err := os.ReadDir(dir)
	var shards []Shard
	for _, file := range files {
		var s Shard
		_, err := fmt.Sscanf(file.Name(), journalName, &s.Index, &s.Count)
		if err == nil && filepath.Base(journalPath(dir, s)) == file.Name() {
			shards = append(shards, s)
		}
	}
	return shards, err
}
