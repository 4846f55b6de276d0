package certificate

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/checker"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

func winning(t *testing.T, dir string) []string {
	t.Helper()
	r, err := checker.Verify(dir, checker.Observer{})
	if err != nil {
		t.Fatal(err)
	}
	return r.Winning
}

func TestShardsResumeAndJoin(t *testing.T) {
	j := Job{Dir: t.TempDir(), Size: 3, First: []wudao.Move{wudao.Point(1, 0)}, Threads: 2, MemoryMB: 1}
	j.Shard = job.Shard{Index: 2, Count: 2}
	if r, err := j.Run(t.Context()); err != nil || r.Complete || r.Won == 0 || len(winning(t, j.Dir)) > 0 {
		t.Fatal(r, err)
	}

	// A process that is killed leaves a block unfinished.
	paths, _ := lemmaFiles(j.Dir)
	file, _ := os.ReadFile(paths[0])
	if err := os.WriteFile(paths[0], append(file, 200, 0, 0, 0, 1, 0, 0, 0, 9, 9, 9, 9, 1, 2), 0o666); err != nil {
		t.Fatal(err)
	}
	ended, stop := context.WithCancel(t.Context())
	stop()
	j.Shard = job.Shard{}
	if _, err := j.Run(ended); !errors.Is(err, job.ErrInterrupted) {
		t.Fatal(err)
	}
	want := []string{"b1", "a2", "c2", "b3"}
	if r, err := j.Run(t.Context()); err != nil || !r.Complete || !slices.Equal(winning(t, j.Dir), want) {
		t.Fatal(r, err)
	}

	if err := os.WriteFile(paths[0], append(file, make([]byte, 100)...), 0o666); err != nil {
		t.Fatal(err)
	}
	if r, err := j.Run(t.Context()); err != nil || !r.Complete || len(winning(t, j.Dir)) == 0 {
		t.Fatal("after a power cut:", r, err)
	}

	file[len(file)-1] ^= 1
	if err := os.WriteFile(paths[0], file, 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := j.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "is damaged") {
		t.Errorf("a damaged file gave %v", err)
	}
}

func TestAMiddleGameChecksOut(t *testing.T) {
	dir := t.TempDir()
	log := newWriter(dir, nil, wudao.MaxSize, job.Shard{})
	p, _ := wudao.ParsePosition(".x.o./.oo../ooo../.x.xx/ox.x. x")
	task := solver.Task{Board: board.Of(p), ProverToMove: true}
	won, _ := solver.NewProver(board.Full, 4, log.add).Prove(t.Context(), task)
	if !won || log.close() != nil {
		t.Fatal("it was not proved")
	}
	var strategy Strategy
	if r, err := checker.Verify(dir, checker.Observer{Lost: strategy.Add}); err != nil || len(r.Winning) > 0 {
		t.Errorf("it proves %v, %v", r.Winning, err)
	}
	if _, err := strategy.Choose(10); err == nil {
		t.Error("part of a proof gave a strategy")
	}
}

func TestADrawIsCertified(t *testing.T) {
	if testing.Short() {
		t.Skip("it solves 4x4")
	}
	j := Job{Dir: t.TempDir(), Size: 4, First: []wudao.Move{wudao.Point(1, 1)}, Threads: 2, MemoryMB: 16}
	if r, err := j.Run(t.Context()); err != nil || r.Openings[0].Result != game.Draw {
		t.Fatal(r, err)
	}
	r, err := checker.Verify(j.Dir, checker.Observer{})
	if err != nil || !slices.Contains(r.Drawing, "b2") || len(r.Winning)+len(r.Losing) > 0 {
		t.Error(r, err)
	}
}

// A block with a right checksum gives its lemmas or is called damaged, whatever follows it.
func FuzzLemmas(f *testing.F) {
	f.Add([]byte("\x01\x00\x00\x00\x00\x00\x00\x00\x02ab\x02\x00\x00\x00\x00\x00\x00\x00\x00"), []byte{9, 0, 0, 0, 1})
	path := filepath.Join(f.TempDir(), "lemmas")
	f.Fuzz(func(t *testing.T, body, tail []byte) {
		header := []uint32{uint32(len(body)), 1, crc32.ChecksumIEEE(body)}
		file, _ := binary.Append(firstLine(3), binary.LittleEndian, header)
		if err := os.WriteFile(path, slices.Concat(file, body, tail), 0o600); err != nil {
			t.Fatal(err)
		}
		lemmas := 0
		err := readLemmas(t.Context(), []string{path}, 3, func(lost []solver.Lemma) { lemmas += len(lost) })
		tooMany := 9*lemmas > len(body)+len(tail)
		skipped := err == nil && len(body) > 0 && lemmas == 0
		otherError := err != nil && !strings.Contains(err.Error(), "is damaged")
		if tooMany || skipped || otherError {
			t.Errorf("got %d lemmas, %v", lemmas, err)
		}
	})
}
