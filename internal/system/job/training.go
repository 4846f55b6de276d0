package job

import "github.com/kishi/kishi/internal/system/disk"

// WeightsFile is the output of a run that learns weights of type T.
type WeightsFile[T any] struct {
	Path    string
	Outputs *disk.Outputs
	// Load and Decode read the format, which must have a checksum.
	Load   func(path string) (T, error)
	Decode func([]byte) (T, error)
}

// Training is the [Checkpoint] of such a run, together with its output.
type Training struct {
	*Checkpoint
	output  string
	outputs *disk.Outputs
}

// ResumeTraining checks that the output may be written, and opens its checkpoint as
// [OpenCheckpoint] does. Any weights that it has replace the initial ones.
func ResumeTraining[T any](file WeightsFile[T], name string, settings any, weights *T) (Training, error) {
	// Weights whose checksum holds are as a training wrote them.
	file.Outputs.Intact = func(path string) bool {
		_, err := file.Load(path)
		return err == nil
	}
	if err := file.Outputs.Check(file.Path); err != nil {
		return Training{}, err
	}

	checkpoint, err := OpenCheckpoint(file.Path, name, settings)
	if err != nil {
		return Training{}, err
	}
	training := Training{Checkpoint: checkpoint, output: file.Path, outputs: file.Outputs}
	return training, Resume(checkpoint, weights, file.Decode)
}

// SaveWeights writes the output after a step, and then the checkpoint, which the last step removes.
func (t Training) SaveWeights(step, lastStep int, weights []byte) error {
	if err := t.outputs.WriteFile(t.output, weights); err != nil {
		return err
	}
	if step >= lastStep {
		return t.Finish()
	}
	return t.Save(step, weights)
}
