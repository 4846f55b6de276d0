package disk

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestOnlyOwnUneditedFilesAreReplaced plays a user and two commands against a model of the rule.
func TestOnlyOwnUneditedFilesAreReplaced(t *testing.T) {
	log, path := filepath.Join(t.TempDir(), "receipts"), filepath.Join(t.TempDir(), "out.txt")
	random := rand.New(rand.NewPCG(3, 4))
	content := ""
	wrote := map[[2]string]bool{} // by command and content
	for step := range 300 {
		writer := []string{"user", "one", "another"}[random.IntN(3)]
		next, force := strings.Repeat("x", random.IntN(40)), random.IntN(5) == 0
		allowed := writer == "user" || force || content == "" || content == next || wrote[[2]string{writer, content}]
		var err error
		if writer == "user" {
			err = os.WriteFile(path, []byte(next), 0o666)
		} else {
			err = (&Outputs{Command: writer, Receipts: log, Force: force}).WriteFile(path, []byte(next))
		}
		if _, spared := errors.AsType[*OverwriteError](err); allowed && err != nil || !allowed && !spared {
			t.Fatalf("step %d: %s wrote %q over %q: %v", step, writer, next, content, err)
		}
		if allowed {
			content, wrote[[2]string{writer, next}] = next, true
		}
		wantContent(t, path, content)
	}
}

func TestAFileThatAppearsDuringTheWorkIsSpared(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.txt")
	err := new(Outputs).Stream(path, func(io.Writer) error { return os.WriteFile(path, []byte("mine"), 0o666) })
	wantError(t, err, "--force")
	wantContent(t, path, "mine")
}

func TestReceiptsSurviveDamageAndStayBounded(t *testing.T) {
	log, path := filepath.Join(t.TempDir(), "receipts"), filepath.Join(t.TempDir(), "out.txt")
	junk := strings.Repeat("2 from a later Kishi\n", maxReceiptBytes/20) + "1 0123\n"
	if err := os.WriteFile(log, []byte(junk), 0o666); err != nil {
		t.Fatal(err)
	}
	for round := range 2 {
		if err := (&Outputs{Receipts: log}).WriteFile(path, fmt.Append(nil, round)); err != nil {
			t.Fatal(err)
		}
	}
	if info, err := os.Stat(log); err != nil || info.Size() > maxReceiptBytes {
		t.Errorf("the receipts were not cut: %v", err)
	}
}

func TestAJobFromBeforeReceiptsOwnsItsReportsOnce(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "summary.txt")
	for i, want := range []string{"new", "edited"} {
		if err := os.WriteFile(path, []byte([]string{"old", "edited"}[i]), 0o666); err != nil {
			t.Fatal(err)
		}
		_ = InFolder(dir, "match", true, "summary.*").WriteFile(path, []byte("new")) // the content tells
		wantContent(t, path, want)
	}
}
