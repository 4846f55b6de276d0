package review

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
)

// Whatever a folder remembers of a game, its review is a record with the same main line.
func FuzzCache(f *testing.F) {
	f.Add(`[{"number":1,"side":0,"move":"b2","grade":"blunder","best":"c3","line":["c3","a1"],"loss":0.5},` +
		`{"number":2,"side":1,"grade":"best"}]`)
	f.Add(`[{"number":9,"side":1,"grade":"mistake","reason":"missed-mate",` +
		`"before":{"mate":3},"after":{"score":-5,"lead":2}}]`)
	const text = "(;GM[Wudao]SZ[3];B[bb];W[aa])"
	original, err := reader.First([]byte(text))
	if err != nil {
		f.Fatal(err)
	}
	reviewer := Reviewer{Engine: newEngine(original.Game), Limits: game.Limits{Nodes: 5}}
	entry := cachePath(verdictsEntry, verdictsKey(original, reviewer))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, verdicts string) {
		out := filepath.Join(dir, "out")
		err := cmp.Or(os.RemoveAll(out), os.MkdirAll(filepath.Join(out, cacheDir), 0o700),
			os.WriteFile(filepath.Join(out, entry), []byte(`{"value":`+verdicts+`,"version":1}`), 0o600))
		if err != nil {
			t.Fatal(err)
		}
		var written []byte
		err = Batch{
			Reader: reader, Stdin: strings.NewReader(text), Dir: out,
			Reviewer: func(game.Game) (Reviewer, error) { return reviewer, nil },
			Done:     func(r Result) { written, _ = os.ReadFile(r.Output) },
			Failed:   func(err error) { t.Error(err) },
		}.Run(t.Context(), "-")
		r, readErr := reader.First(written)
		if err != nil || readErr != nil || r.End().Position() != original.End().Position() {
			t.Errorf("%v, %v: it wrote %s", err, readErr, written)
		}
	})
}
