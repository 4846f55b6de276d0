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

// ResumeTraining is [OpenTraining] for a checkpoint whose state is weights. Any that it has
// replace the initial ones.
func ResumeTraining[T any](file WeightsFile[T], name string, settings any, weights *T) (Training, error) {
	training, err := OpenTraining(file, name, settings)
	if err != nil {
		return Training{}, err
	}
	return training, Resume(training.Checkpoint, weights, file.Decode)
}

// OpenTraining checks that the output may be written, and opens its checkpoint as [OpenCheckpoint] does.
func OpenTraining[T any](file WeightsFile[T], name string, settings any) (Training, error) {
	// Weights whose checksum holds are as a training wrote them.
	file.Outputs.Intact = func(path string) bool {
		_, err := file.Load(path)
		return err == nil
	}
	if err := file.Outputs.Check(file.Path); err != nil {
		return Training{}, err
	}

	checkpoint, err := OpenCheckpoint(file.Path, name, settings)
	return Training{Checkpoint: checkpoint, output: file.Path, outputs: file.Outputs}, err
}

// SaveWeights is [Training.SaveState] with the weights as the state.
func (t Training) SaveWeights(step, lastStep int, weights []byte) error {
	return t.SaveState(step, lastStep, weights, weights)
}

// SaveState writes the output after a step, and then the checkpoint, which the last step removes.
func (t Training) SaveState(step, lastStep int, weights, state []byte) error {
	if err := t.outputs.WriteFile(t.output, weights); err != nil {
		return err
	}
	if step >= lastStep {
		return t.Finish()
	}
	return t.Save(step, state)
}
