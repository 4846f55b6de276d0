package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

// Job is a run of [Train] that writes its network after each epoch, and resumes when it is repeated.
type Job struct {
	Network  *nnue.Network // the initial one
	Data     Data
	Schedule Schedule
	// Sources says where the network and the data came from. A checkpoint with others is refused.
	Sources map[string]any

	Output   string
	Outputs  *disk.Outputs
	Progress io.Writer
}

// Run trains, and returns the epochs that this run has done, without their networks.
func (j Job) Run(ctx context.Context) ([]Epoch, error) {
	schedule := j.Schedule
	positions, _ := j.Data.Sizes()
	settings := map[string]any{
		"positions": positions,
		"epochs":    schedule.Epochs,
		"rate":      schedule.Rate,
		"seed":      schedule.Seed,
	}
	maps.Copy(settings, j.Sources)
	file := job.WeightsFile[*nnue.Network]{Path: j.Output, Outputs: j.Outputs, Load: nnue.Load, Decode: nnue.Decode}
	training, err := job.ResumeTraining(file, "minishogi-train", settings, &j.Network)
	if err != nil {
		return nil, err
	}
	schedule.Done = training.Step

	progress := job.NewProgress(j.Progress, "train", "epochs", schedule.Done, schedule.Epochs)
	defer progress.Close()
	var epochs []Epoch
	err = Train(ctx, j.Network, j.Data, schedule, func(e Epoch) error {
		progress.Close()
		fmt.Fprintf(j.Progress, "epoch %d of %d: training loss %.5f, validation loss %.5f\n",
			e.Number, schedule.Epochs, e.Training, e.Validation)
		progress.Add(1, "")

		weights := e.Network.Encode()
		e.Network = nil
		epochs = append(epochs, e)
		return training.SaveWeights(e.Number, schedule.Epochs, weights)
	})
	switch {
	case errors.Is(err, context.Canceled):
		return nil, job.ErrInterrupted
	case err == nil && epochs == nil:
		return nil, fmt.Errorf("the checkpoint of %s is past the last epoch: delete it", j.Output)
	}
	return epochs, err
}
