package job

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/kishi/kishi/internal/system/disk"
)

// The body of a checkpoint is a line of JSON, and then the state as it was given.
var checkpointFormat = disk.Format{
	Name:     "a checkpoint",
	Header:   "kishi checkpoint %d\n",
	Checksum: binary.LittleEndian,
	MaxSize:  256 << 20,
}

// Checkpoint is for work whose steps each build on the last, such as training, and which
// therefore is no [Job]. It keeps the latest state beside the work's output until the end.
type Checkpoint struct {
	// Step and State are the last saved, or 0 and nil.
	Step  int
	State []byte

	path string
	task task
}

type checkpointHead struct {
	task
	Step int `json:"step"`
}

// OpenCheckpoint returns the checkpoint of an output. Name and settings are as in a [Job], and one
// that was saved with others is refused.
func OpenCheckpoint(output, name string, settings any) (*Checkpoint, error) {
	text, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	c, err := ReadCheckpoint(output)
	if err != nil {
		return nil, err
	}
	saved := c.task
	c.task = task{name, text}
	if c.Step == 0 {
		return c, nil
	}
	return c, saved.checkSame(c.task, c.path, "delete it to begin again")
}

// ReadCheckpoint returns the checkpoint of an output, whatever its settings. It is for work whose
// settings depend on the saved state.
func ReadCheckpoint(output string) (c *Checkpoint, err error) {
	c = &Checkpoint{path: output + ".checkpoint"}
	if info, err := os.Stat(output); err == nil && !info.Mode().IsRegular() {
		c.path = "" // nothing belongs beside a device
		return c, nil
	}
	c.task, err = disk.Load(checkpointFormat, c.path, c.decode)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return c, nil
}

func (c *Checkpoint) decode(file []byte) (task, error) {
	body, err := checkpointFormat.Open(file)
	if err != nil {
		return task{}, err
	}
	var head checkpointHead
	line, state, _ := bytes.Cut(body, []byte("\n"))
	if json.Unmarshal(line, &head) != nil || head.Settings == nil || head.Step < 1 {
		return task{}, disk.Damaged("it has no settings or no step")
	}
	c.Step = head.Step
	c.State = state
	return head.task, nil
}

// Resume puts the saved state, if there is one, in place of the one that the work begins with.
func Resume[T any](c *Checkpoint, state *T, decode func([]byte) (T, error)) (err error) {
	if c.Step > 0 {
		*state, err = decode(c.State)
		if err != nil {
			err = fmt.Errorf("%s: %w", c.path, err)
		}
	}
	return err
}

// Save keeps the state after so many steps. Before the first there is nothing to keep.
func (c *Checkpoint) Save(step int, state []byte) error {
	c.Step = step
	c.State = state
	if c.path == "" || step == 0 {
		return nil
	}
	line, _ := json.Marshal(checkpointHead{c.task, step}) // the settings are JSON already
	return disk.WriteFile(c.path, checkpointFormat.Seal(line, []byte("\n"), state))
}

// Finish removes the checkpoint. Call it once the output is written.
func (c *Checkpoint) Finish() error {
	if err := os.Remove(c.path); c.path != "" && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
