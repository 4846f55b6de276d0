package train

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newJob(t *testing.T, folders ...string) Job {
	return Job{
		Network:  Untrained(1),
		Folders:  folders,
		Lambda:   0.3,
		Schedule: Schedule{Epochs: 2, Rate: 0.004},
		Output:   filepath.Join(t.TempDir(), "new.nnue"),
		Outputs:  &disk.Outputs{Receipts: filepath.Join(t.TempDir(), "receipts")},
		Progress: io.Discard,
	}
}

func runJob(t *testing.T, j Job) (Report, []byte) {
	t.Helper()
	report, err := j.Run(t.Context())
	network, readErr := os.ReadFile(j.Output)
	check(t, cmp.Or(err, readErr))
	return report, network
}

func TestASmallBufferStreamsEachSampleOnce(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays hundreds of games")
	}
	first, second := selfPlay(t, SelfPlay{Games: 400, Seed: 1}), selfPlay(t, SelfPlay{Games: 100, Seed: 2})
	want := [sets]map[sample]int{training: {}, validation: {}}
	for _, u := range append(readGames(t, first), readGames(t, second)...) {
		samples, err := valueSampler(0.3)(nil, u.Result)
		check(t, err)
		s := training
		if u.Number%validationEvery == 0 {
			s = validation
		}
		for _, sample := range samples {
			want[s][sample]++
		}
	}

	// Games that two folders hold count once.
	d, err := openDataset(t.Context(), []string{first, second, first}, nil, valueSampler(0.3), 2)
	check(t, err)
	d.bufferSize = d.sizes[training] / 2
	for _, s := range []set{training, validation} {
		got := map[sample]int{}
		check(t, d.eachBatch(t.Context(), s, rand.New(rand.NewPCG(1, 1)), 100, func(b batch[sample]) {
			for _, pick := range b.picks {
				got[b.buffer[pick]]++
			}
		}))
		if !maps.Equal(got, want[s]) || cap(d.buffer) > d.bufferSize {
			t.Errorf("set %d has %d positions of %d, in a buffer of %d", s, len(got), len(want[s]), cap(d.buffer))
		}
	}
}

// cancelOnWrite interrupts a job when it reports its first epoch.
type cancelOnWrite context.CancelFunc

func (cancel cancelOnWrite) Write(text []byte) (int, error) {
	if bytes.HasPrefix(text, []byte("epoch")) {
		cancel()
	}
	return len(text), nil
}

func TestTrainingLearnsTheSameOnAnyThreadsAndAcrossABreak(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains twice")
	}
	games := selfPlay(t, SelfPlay{Games: 1200})
	unbroken := newJob(t, games)
	unbroken.Threads = 1
	learner, _, err := unbroken.open(t.Context())
	check(t, err)
	before, err := learner.validationLoss(t.Context())
	check(t, err)
	report, want := runJob(t, unbroken)
	if after := report.Epochs[1].Validation; !(after < before*2/3) {
		t.Errorf("the loss went from %v to %v", before, after)
	}

	broken := newJob(t, games)
	ctx, cancel := context.WithCancel(t.Context())
	broken.Threads, broken.Progress = 3, cancelOnWrite(cancel)
	if _, err := broken.Run(ctx); !errors.Is(err, job.ErrInterrupted) {
		t.Fatalf("the interruption gave %v", err)
	}
	selfPlay(t, SelfPlay{Dir: games, Games: 1210})
	broken.Threads = 5
	resumed, got := runJob(t, broken)
	if len(resumed.Epochs) != 1 || resumed.Epochs[0] != report.Epochs[1] || !bytes.Equal(got, want) {
		t.Errorf("the resumed run gave %+v and not %+v, or another network", resumed, report)
	}
}

func TestACheckpointWithOnlyANetworkResumes(t *testing.T) {
	j := newJob(t, selfPlay(t, SelfPlay{Games: 3}))
	d, err := openDataset(t.Context(), j.Folders, nil, valueSampler(j.Lambda), 1)
	check(t, err)
	settings := map[string]any{"positions": d.sizes[training], "lambda": 0.3, "epochs": 2, "rate": 1e-9, "seed": 0}
	checkpoint, err := job.OpenCheckpoint(j.Output, "minishogi-train", settings)
	check(t, err)
	saved := Untrained(2).Encode()
	check(t, checkpoint.Save(1, saved))

	j.Schedule.Rate = 1e-9
	if report, got := runJob(t, j); len(report.Epochs) != 1 || !bytes.Equal(got, saved) {
		t.Errorf("it did %+v, or began with another network", report)
	}
}

func TestBadFoldersAreRefused(t *testing.T) {
	const header = `{"version":1,"job":"minishogi-selfplay","settings":{"format":1}}` + "\n"
	for want, journal := range map[string]string{
		"no job's journal":  "",
		"too few games":     header + "\n" + `{"unit":0,"result":{"moves":"2e`,
		"line 3 is damaged": header + "\n" + `{"unit":0}` + "\n",
		"game 7: move 1":    header + `{"unit":7,"result":{"moves":"1a1b"}}` + "\n",
		"does not hold":     strings.Replace(header, "minishogi-selfplay", "match", 1),
	} {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, "journal-1-of-1.jsonl"), []byte(journal), 0o600))
		if _, err := newJob(t, dir).Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("wanted %q, and got %v", want, err)
		}
	}
}
