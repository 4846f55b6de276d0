package job

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kishi/kishi/internal/system/disk"
)

type settings struct {
	Seed    uint64   `json:"seed"`
	Engines []string `json:"engines"`
}

func squares(dir string, calls *atomic.Int32) Job[int] {
	return Job[int]{Name: "squares", Dir: dir, Units: 20, Workers: 3, Settings: settings{1<<63 + 1, []string{"a", "b"}},
		Work: func(_ context.Context, _, unit int) (int, error) { calls.Add(1); return unit * unit, nil }}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v, want an error with %q", err, words)
	}
}

func wantAllSquares(t *testing.T, dirs ...string) {
	t.Helper()
	saved, err := Read[int](dirs...)
	must(t, err)
	var want []Unit[int]
	for i := range 20 {
		want = append(want, Unit[int]{i, i * i})
	}
	if !reflect.DeepEqual(saved.Units, want) {
		t.Fatalf("saved %v", saved.Units)
	}
}

// A killed process leaves some prefix of its journal.
func TestResumesFromAnyPrefix(t *testing.T) {
	dir, calls := t.TempDir(), new(atomic.Int32)
	must(t, squares(dir, calls).Run(t.Context()))
	path := journalPath(dir, Shard{})
	whole, err := os.ReadFile(path)
	must(t, err)
	for size := len(whole); size >= 0; size -= 17 {
		must(t, os.WriteFile(path, whole[:size], 0o600))
		calls.Store(0)
		var seen []int
		j := squares(dir, calls)
		j.Observe = func(unit, result int) bool {
			if unit != len(seen) || result != unit*unit {
				t.Errorf("after %v came unit %d with %d", seen, unit, result)
			}
			seen = append(seen, unit)
			return false
		}
		must(t, j.Run(t.Context()))
		kept := max(strings.Count(string(whole[:size]), "\n")-1, 0)
		if int(calls.Load()) != 20-kept || len(seen) != 20 {
			t.Fatalf("with %d units kept, %d were done and %d seen", kept, calls.Load(), len(seen))
		}
		wantAllSquares(t, dir)
	}
}

func TestShardsMergeIntoOneRun(t *testing.T) {
	a, b, merged, calls := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "new"), new(atomic.Int32)
	for i, dir := range []string{a, a, b} {
		j := squares(dir, calls)
		j.Shard = Shard{i + 1, 3}
		must(t, j.Run(t.Context()))
	}
	wantAllSquares(t, a, b, a)
	must(t, disk.WriteFile(filepath.Join(b, "games", "2.sgf"), []byte("(;)")))
	must(t, Merge(merged, a, b))
	if data, err := os.ReadFile(filepath.Join(merged, "games", "2.sgf")); string(data) != "(;)" {
		t.Errorf("the merged game is %q (%v)", data, err)
	}
	must(t, Merge(merged, merged, b))
	must(t, squares(merged, calls).Run(t.Context()))
	wantAllSquares(t, merged)
	if calls.Load() != 20 {
		t.Errorf("%d units were done", calls.Load())
	}
	wantError(t, Merge(merged, t.TempDir()), "holds no job")
}

func TestNamesAChangedSetting(t *testing.T) {
	dir, calls := t.TempDir(), new(atomic.Int32)
	j := squares(dir, calls)
	must(t, j.Run(t.Context()))
	j.Settings, j.Shard = settings{1 << 63, []string{"a", "c"}}, Shard{2, 2}
	wantError(t, j.Run(t.Context()), `engines 2 was "b", now "c"; seed was 9223372036854775809, now 9223372036854775808`)
	wantAllSquares(t, dir)
	j.Dir = t.TempDir()
	must(t, j.Run(t.Context()))
	wantError(t, Merge(dir, j.Dir), "seed was")
	j.Name = "cubes"
	wantError(t, j.Run(t.Context()), `holds the job "squares"`)
}

func TestRefusesUnitsThatAnotherIsRunning(t *testing.T) {
	dir := t.TempDir()
	first := squares(dir, nil)
	first.Shard, first.Units = Shard{1, 2}, 1
	first.Work = func(context.Context, int, int) (int, error) {
		for shard, free := range map[Shard]bool{{1, 2}: false, {}: false, {3, 4}: false, {2, 2}: true, {2, 4}: true} {
			second := squares(dir, new(atomic.Int32))
			second.Shard = shard
			err := second.Run(t.Context())
			if free != (err == nil) || !free && !strings.Contains(err.Error(), "running shard 1/2") {
				t.Errorf("shard %s: %v", shard, err)
			}
		}
		return 0, nil
	}
	must(t, first.Run(t.Context()))
}

func TestStopsAtTheSameUnitWhenResumed(t *testing.T) {
	dir, calls := t.TempDir(), new(atomic.Int32)
	for range 2 {
		calls.Store(0)
		last, j := 0, squares(dir, calls)
		j.Observe = func(unit, result int) bool { last = unit; return result >= 49 }
		must(t, j.Run(t.Context()))
		if last != 7 {
			t.Errorf("stopped at %d", last)
		}
	}
	if calls.Load() != 0 {
		t.Errorf("a stopped job did %d more units", calls.Load())
	}
}

func TestKeepsOnlyFinishedUnits(t *testing.T) {
	broken := errors.New("broken")
	for _, want := range []error{ErrInterrupted, broken} {
		ctx, cancel := context.WithCancel(t.Context())
		j := squares(t.TempDir(), nil)
		j.Workers = 1
		j.Work = func(_ context.Context, _, unit int) (int, error) {
			if unit == 5 && want == broken {
				return -1, broken
			}
			if unit == 5 {
				cancel()
				return -1, nil
			}
			return unit * unit, nil
		}
		if err := j.Run(ctx); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		cancel()
		var log strings.Builder
		j = squares(j.Dir, new(atomic.Int32))
		j.Progress = &log
		must(t, j.Run(t.Context()))
		if log.String() != "squares: resuming with 5 of 20 units done\n" {
			t.Errorf("progress: %q", log.String())
		}
		wantAllSquares(t, j.Dir)
	}
}

func TestNamesTheDamage(t *testing.T) {
	for text, words := range map[string]string{
		"hello\n":                            "line 1 is not the header",
		`{"version":9,"settings":{}}` + "\n": "version 9",
		`{"version":1,"settings":{}}` + "\n" + `{"unit":` + "\n": "line 2 is damaged",
	} {
		dir := t.TempDir()
		must(t, os.WriteFile(journalPath(dir, Shard{}), []byte(text), 0o600))
		_, err := Read[int](dir)
		wantError(t, err, words)
	}
}

func TestShardText(t *testing.T) {
	var s Shard
	for _, bad := range []string{"", "3", "0/2", "3/2", "-1/2", "1/2/3", "1/1000000"} {
		wantError(t, s.UnmarshalText([]byte(bad)), "is not a shard")
	}
	must(t, s.UnmarshalText([]byte("2/3")))
	if s.String() != "2/3" || s.Size(7) != 2 || s.Size(8) != 3 || s.Size(1) != 0 {
		t.Errorf("shard %s has %d of 7 and %d of 8", s, s.Size(7), s.Size(8))
	}
}

// Any journal keeps its lines, and is either refused or resumed until it has every unit.
func FuzzJournal(f *testing.F) {
	const head = `{"version":1,"job":"squares","settings":{"seed":9223372036854775809,"engines":["a","b"]}}` + "\n"
	f.Add([]byte(head + `{"unit":1,"cpu":0.5,"result":1}` + "\n\n" +
		`{"unit":77,"result":2}` + "\r\n" + `{"unit":0,"res`))
	f.Add([]byte(strings.Replace(head, `"b"`, `{"c":[1e9]}`, 1)))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, journal []byte) {
		must(t, os.WriteFile(journalPath(dir, Shard{}), journal, 0o600))
		j, seen := squares(dir, new(atomic.Int32)), 0
		j.Units = 3
		j.Workers = 1
		j.Observe = func(int, int) bool {
			seen++
			return false
		}
		err := j.Run(t.Context())
		after, _ := os.ReadFile(journalPath(dir, Shard{}))
		if whole := journal[:bytes.LastIndexByte(journal, '\n')+1]; !bytes.HasPrefix(after, whole) {
			t.Fatalf("lines were lost: %q", after)
		}
		saved, readErr := Read[json.RawMessage](dir)
		if err == nil && (readErr != nil || seen != 3 || saved.Units[2].Number != 2) {
			t.Errorf("%d units were seen, and %+v saved: %v", seen, saved, readErr)
		}
	})
}

func TestNoLineFollowsAFailedWrite(t *testing.T) {
	dir := t.TempDir()
	j, _, err := openJournal(dir, Shard{}, header{version, task{"squares", []byte("{}")}})
	must(t, err)
	defer j.close()
	writable := j.file
	j.file, err = os.Open(writable.Name())
	must(t, err)
	failure := j.add(entry{Result: []byte("0")})
	must(t, j.file.Close())
	j.file = writable
	if failure == nil || j.add(entry{Unit: 1, Result: []byte("1")}) != failure {
		t.Errorf("the journal went on after %v", failure)
	}
}
