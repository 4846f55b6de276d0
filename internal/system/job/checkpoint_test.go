package job

import (
	"bytes"
	"path/filepath"
	"testing"
)

func TestACheckpointLastsUntilTheWorkIsFinished(t *testing.T) {
	output := filepath.Join(t.TempDir(), "weights")
	resume := func(step int, want string) *Checkpoint {
		t.Helper()
		c, err := OpenCheckpoint(output, "train", settings{Seed: 1})
		must(t, err)
		state := "fresh"
		must(t, Resume(c, &state, func(b []byte) (string, error) { return string(b), nil }))
		if c.Step != step || state != want {
			t.Fatalf("got step %d with %q", c.Step, state)
		}
		return c
	}
	must(t, resume(0, "fresh").Save(3, []byte("a\nb")))
	_, err := OpenCheckpoint(output, "train", settings{Seed: 2})
	wantError(t, err, "weights.checkpoint was begun with other settings (seed was 1, now 2); keep those, or delete it")
	must(t, resume(3, "a\nb").Finish())
	must(t, resume(0, "fresh").Finish())
}

// A checkpoint that is accepted has a step and a state, and agrees with itself.
func FuzzCheckpoint(f *testing.F) {
	f.Add([]byte(`{"job":"train","settings":{"seed":1,"engines":["a"]},"step":2}` + "\nstate"))
	f.Fuzz(func(t *testing.T, body []byte) {
		var c Checkpoint
		saved, err := c.decode(checkpointFormat.Seal(body))
		if err == nil && (c.Step < 1 || !bytes.HasSuffix(body, c.State) || saved.checkSame(saved, "", "") != nil) {
			t.Errorf("got %+v of %+v", c, saved)
		}
	})
}
