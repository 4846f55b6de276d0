package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"time"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

// Job improves a network on folders of self-play games. It writes the network after each epoch. When it
// is repeated it resumes, on the games that it began with, and ends as an unbroken run would.
type Job struct {
	Network *nnue.Network // the initial one
	Folders []string
	// Lambda is from 0, to learn each search's score, to 1, to learn the game's result.
	Lambda   float64
	Schedule Schedule
	Threads  int // 0 is one for each core
	// Sources says where the network came from. A checkpoint with others is refused.
	Sources map[string]any

	Output   string
	Outputs  *disk.Outputs
	Progress io.Writer
}

// Report is what a run has done.
type Report struct {
	Epochs              []Epoch `json:"epochs"` // of this run
	Positions           int     `json:"positions"`
	ValidationPositions int     `json:"validation_positions"`
}

// Run trains.
func (j Job) Run(ctx context.Context) (Report, error) {
	t, checkpoint, err := j.open(ctx)
	var report Report
	if err == nil {
		report, err = j.runEpochs(ctx, t, checkpoint)
	}
	if errors.Is(err, context.Canceled) {
		err = job.ErrInterrupted
	}
	return report, err
}

// open returns the trainer as its checkpoint left it, or else a new one.
func (j Job) open(ctx context.Context) (*trainer, job.Training, error) {
	saved, err := j.savedState()
	if err != nil {
		return nil, job.Training{}, err
	}
	threads := cmp.Or(j.Threads, runtime.GOMAXPROCS(0))
	data, err := openDataset(ctx, j.Folders, saved.extents, valueSampler(j.Lambda), threads)
	if err != nil {
		return nil, job.Training{}, err
	}

	settings := map[string]any{
		"positions": data.positions,
		"lambda":    j.Lambda,
		"epochs":    j.Schedule.Epochs,
		"rate":      j.Schedule.Rate,
		"seed":      j.Schedule.Seed,
	}
	maps.Copy(settings, j.Sources)
	file := job.WeightsFile[*nnue.Network]{Path: j.Output, Outputs: j.Outputs, Load: nnue.Load}
	checkpoint, err := job.OpenTraining(file, "minishogi-train", settings)
	if saved.model == nil {
		saved.model = newModel(j.Network, j.Schedule.Seed)
	}
	return newTrainer(saved.model, data, j.Schedule, threads), checkpoint, err
}

// savedState returns the state in the output's checkpoint, which has no model if there is none.
func (j Job) savedState() (saved state, err error) {
	checkpoint, err := job.ReadCheckpoint(j.Output)
	if err == nil {
		err = job.Resume(checkpoint, &saved, decodeState)
	}
	return saved, err
}

func (j Job) runEpochs(ctx context.Context, t *trainer, checkpoint job.Training) (Report, error) {
	report := Report{Positions: t.data.sizes[training], ValidationPositions: t.data.sizes[validation]}
	if checkpoint.Step >= t.Epochs {
		return report, fmt.Errorf("the checkpoint of %s is past the last epoch: delete it", j.Output)
	}
	progress := job.NewProgress(j.Progress, "train", "positions",
		checkpoint.Step*report.Positions, t.Epochs*report.Positions)
	defer progress.Close()

	for number := checkpoint.Step + 1; number <= t.Epochs; number++ {
		began := time.Now()
		epoch, err := t.epoch(ctx, number, func(samples int) { progress.Add(samples, "") })
		if err != nil {
			return report, err
		}
		progress.Close()
		fmt.Fprintf(j.Progress, "epoch %d of %d: training loss %.5f, validation loss %.5f; %.0f positions a second\n",
			number, t.Epochs, epoch.Training, epoch.Validation, float64(report.Positions)/time.Since(began).Seconds())

		report.Epochs = append(report.Epochs, epoch)
		saved := state{model: t.model, extents: t.data.extents}
		if err := checkpoint.SaveState(number, t.Epochs, t.model.export().Encode(), saved.encode()); err != nil {
			return report, err
		}
	}
	return report, nil
}
