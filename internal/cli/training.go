package cli

import (
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

// trainingRun is the checkpoint of a command that learns weights.
type trainingRun struct {
	*job.Checkpoint
	out    *disk.Outputs
	output string
}

// resume opens the checkpoint of an output, and puts any weights that it has in place of the first ones.
func resume[T any](out *disk.Outputs, output, name string, weights *T, load func(string) (T, error), decode func([]byte) (T, error), settings map[string]any) (trainingRun, error) {
	// Weights have a checksum, so any that are sound are as a training wrote them.
	out.Intact = loads(load)
	if err := out.Check(output); err != nil {
		return trainingRun{}, err
	}
	c, err := job.OpenCheckpoint(output, name, settings)
	if err == nil {
		err = job.Resume(c, weights, decode)
	}
	return trainingRun{c, out, output}, err
}

// keep writes the weights after a step, and then the checkpoint, which the last step removes.
func (t trainingRun) keep(step, last int, weights []byte) error {
	if err := t.out.WriteFile(t.output, weights); err != nil {
		return err
	}
	if step >= last {
		return t.Finish()
	}
	return t.Save(step, weights)
}
