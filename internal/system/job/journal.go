package job

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/kishi/kishi/internal/system/disk"
)

// A journal is a file of JSON lines: a header, then an entry for each finished
// unit. Only its own shard writes it, by appending. A line counts once its
// newline is there, so a process that is killed loses only unfinished units.
const (
	version     = 1
	journalName = "journal-%d-of-%d.jsonl"
)

type header struct {
	Version int `json:"version"`
	task
}

type entry struct {
	Unit int `json:"unit"`
	// CPU is the seconds of processor time that the process used since its last entry.
	CPU    float64         `json:"cpu"`
	Result json.RawMessage `json:"result"`
}

type journal struct {
	file   *os.File
	lock   *flock.Flock
	cpu    time.Duration // at the last entry
	synced time.Time
	// writeErr is the failure of a write, which may have left half a line. No line can follow that.
	writeErr error
}

func journalPath(dir string, s Shard) string {
	return filepath.Join(dir, fmt.Sprintf(journalName, s.first()+1, s.step()))
}

// openJournal locks a shard's journal for writing, and returns the entries of all the folder's journals.
func openJournal(dir string, shard Shard, want header) (_ *journal, _ map[int]entry, err error) {
	path := journalPath(dir, shard)
	file, err := disk.OpenOrCreate(path)
	if err != nil {
		return nil, nil, err
	}
	j := &journal{file: file, lock: newLock(path), cpu: CPUTime()}
	defer func() {
		if err != nil {
			_ = j.close() // the first failure is the one to report
		}
	}()

	if heldByAnother(j.lock) {
		return nil, nil, busyError(dir, shard)
	}
	if err := checkIdle(dir, shard); err != nil {
		return nil, nil, err
	}

	saved := folder{header: &want, entries: map[int]entry{}}
	if err := saved.read(dir); err != nil {
		return nil, nil, err
	}

	// Drop any incomplete last line.
	size := saved.sizes[path]
	if err := file.Truncate(size); err != nil {
		return nil, nil, err
	}
	if _, err := file.Seek(size, io.SeekStart); err != nil {
		return nil, nil, err
	}
	if size == 0 {
		err = j.add(want)
	}
	return j, saved.entries, err
}

// cpuSinceLastEntry returns the seconds of processor time since the last call.
func (j *journal) cpuSinceLastEntry() float64 {
	before := j.cpu
	j.cpu = CPUTime().Round(time.Millisecond)
	return float64(max(j.cpu-before, 0).Milliseconds()) / 1000
}

func (j *journal) add(line any) error {
	data, err := json.Marshal(line)
	err = cmp.Or(j.writeErr, err)
	if err != nil {
		return err
	}
	_, j.writeErr = j.file.Write(append(data, '\n'))
	if j.writeErr != nil {
		return j.writeErr
	}
	// The write survives a killed process. Waiting for the disk as well guards
	// against a power cut, which may cost quick units a second's work.
	if time.Since(j.synced) < time.Second {
		return nil
	}
	j.synced = time.Now()
	return j.file.Sync()
}

func (j *journal) close() error {
	err := j.file.Sync()
	_ = j.lock.Unlock() // it ends with the process in any case
	return cmp.Or(err, j.file.Close())
}

// readJournal passes on a journal's complete lines, and returns their size.
func readJournal(path string, onHeader func(header) error, onEntry func(entry)) (size int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	err = eachLine(file, 1, func(number int, line []byte) error {
		size += int64(len(line))
		if number == 1 {
			return passHeader(path, line, onHeader)
		}
		e := entry{Unit: -1}
		if json.Unmarshal(line, &e) == nil && e.Unit >= 0 && e.Result != nil {
			onEntry(e)
			return nil
		}
		return checkBlank(path, number, line)
	})
	return size, err
}

// eachLine passes on the complete lines of a reader, numbered from first.
func eachLine(r io.Reader, first int, visit func(number int, line []byte) error) error {
	lines := bufio.NewReader(r)
	for number := first; ; number++ {
		line, err := lines.ReadBytes('\n')
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		if err := visit(number, line); err != nil {
			return err
		}
	}
}

// checkBlank refuses a line that is no entry, unless it is blank.
func checkBlank(path string, number int, line []byte) error {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	return fmt.Errorf("%s: line %d is damaged; delete the line to have its work done again", path, number)
}

// passHeader reads a journal's first line, and passes it on.
func passHeader(path string, line []byte, onHeader func(header) error) error {
	h, err := parseHeader(line)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return onHeader(h)
}

func parseHeader(line []byte) (h header, err error) {
	if json.Unmarshal(line, &h) != nil || h.Version == 0 || h.Settings == nil {
		return h, errors.New("line 1 is not the header of a journal")
	}
	return h, disk.CheckVersion(h.Version, version)
}
