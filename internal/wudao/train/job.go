package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/eval"
)

// roundsBetweenSaves is a few seconds' work.
const roundsBetweenSaves = 50

// Job is a [Run] that writes its network as it goes, and resumes when it is repeated.
type Job struct {
	Network  string // the file of the initial one, or "" for random weights
	Schedule Schedule

	Output   string
	Outputs  *disk.Outputs
	Progress io.Writer
}

// Run trains, and returns the last round.
func (j Job) Run(ctx context.Context) (last Round, err error) {
	schedule := j.Schedule
	network := Untrained(schedule.Seed)
	if j.Network != "" {
		network, err = eval.Load(j.Network)
		if err != nil {
			return last, err
		}
	}

	settings := map[string]any{
		"rounds":  schedule.Rounds,
		"rate":    schedule.Rate,
		"network": j.Network,
		"seed":    schedule.Seed,
	}
	file := job.WeightsFile[*eval.Network]{Path: j.Output, Outputs: j.Outputs, Load: eval.Load, Decode: eval.Decode}
	training, err := job.ResumeTraining(file, "wudao-train", settings, &network)
	if err != nil {
		return last, err
	}
	schedule.Done = training.Step
	last.Number = training.Step
	save := func() error { return training.SaveWeights(last.Number, schedule.Rounds, network.Encode()) }

	progress := job.NewProgress(j.Progress, "train", "rounds", schedule.Done, schedule.Rounds)
	defer progress.Close()
	err = Run(ctx, network, schedule, func(r Round) error {
		progress.Add(1, fmt.Sprintf("errors %.4f and %.3f", r.ChanceError, r.CostError))
		last = r
		if r.Number%roundsBetweenSaves == 1 || r.Number == schedule.Rounds {
			return save()
		}
		return nil
	})
	if errors.Is(err, context.Canceled) {
		return last, cmp.Or(save(), job.ErrInterrupted)
	}
	return last, err
}
