package papers

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/job"
)

const (
	aGame    = "(;SZ[9];B[ee];W[eg];B[fg];W[fh])"
	aProblem = "(;SZ[19]AB[ac][bc][cb][cc][ca][bb]AW[ad][bd][cd][dd][dc][db][da];B[aa])"
)

// runSome runs four quick experiments as all of them, on some records, and checks their statuses.
func runSome(ctx context.Context, t *testing.T, o Options, text string, want ...Status) (page string, _ error) {
	t.Helper()
	quick := []string{"patterns", "fields", "life-and-death", "concordance-wudao"}
	if text != "" {
		o.Paths = []string{"<script>"}
		o.Records = record.Reader{Games: []game.Game{gogame.Game{}}}.Walk(strings.NewReader(text), "-")
	}
	summary, err := runAll(ctx, chosen(All(), func(e Experiment) bool { return slices.Contains(quick, e.Name) }), o)
	if summary == nil {
		t.Fatal(err)
	}
	if got := column(summary.Outcomes, func(o Outcome) Status { return o.Status }); !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	data, readErr := os.ReadFile(summary.File)
	if readErr != nil {
		t.Fatal(readErr)
	}
	return string(data), err
}

func wantInPage(t *testing.T, page string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(page, part) {
			t.Errorf("the page lacks %q", part)
		}
	}
}

func TestAllTakesTheDataAsItComes(t *testing.T) {
	ctx := t.Context()
	o := Options{Dir: t.TempDir(), Samples: 1, Playouts: 1}
	page, _ := runSome(ctx, t, o, "", NoData, NoData, NoData, Done)
	wantInPage(t, page, gamesSource[strings.Index(gamesSource, "https"):], "sanderland/tsumego", "picture fields.svg")

	o.Samples = 2
	page, _ = runSome(ctx, t, o, aProblem+aGame, Done, Done, Done, Done)
	wantInPage(t, page, "<td>9x9: games</td><td>660</td><td>1</td>", "problems: 1, in &lt;script&gt;")
	if strings.Contains(page, "https:") || strings.Count(page, "src=") != strings.Count(page, `src="data:image/svg`) {
		t.Error("the page refers to something outside it")
	}

	page, _ = runSome(ctx, t, o, "", Saved, Saved, Saved, Done)
	wantInPage(t, page, "<td>9x9: games</td>", "2 units of work")

	// Other games stop the experiments that were begun on the first, whose results stay.
	page, err := runSome(ctx, t, o, aProblem+"(;SZ[9];B[cc];W[gg])", Failed, Failed, Done, Done)
	wantInPage(t, page, "was begun with other settings", "<td>9x9: games</td>")
	if err == nil || !strings.HasPrefix(err.Error(), "patterns: ") {
		t.Errorf("the error is %v", err)
	}
}

func TestAllMergesShards(t *testing.T) {
	dirs := []string{t.TempDir(), t.TempDir()}
	for i, dir := range dirs {
		o := Options{Dir: dir, Samples: 3, Playouts: 1, Shard: job.Shard{Index: i + 1, Count: 2}}
		if _, err := runSome(t.Context(), t, o, aGame, Done, Done, NoData, Done); err != nil {
			t.Fatal(err)
		}
	}
	o := Options{Dir: t.TempDir(), ReportOnly: true, Merge: dirs}
	page, _ := runSome(t.Context(), t, o, "", Saved, Saved, NoData, Saved)
	wantInPage(t, page, "; 3 units of work")

	o.Merge = []string{t.TempDir()}
	if _, err := RunAll(t.Context(), o); err == nil {
		t.Error("an empty folder was merged")
	}
}

func TestAllReportsWhenInterruptedAndSparesAnEditedPage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	o := Options{Dir: filepath.Join(t.TempDir(), "new")}
	if _, err := runSome(ctx, t, o, "", NoData, NoData, NoData, NotRun); !errors.Is(err, job.ErrInterrupted) {
		t.Errorf("the error is %v", err)
	}
	if err := os.WriteFile(filepath.Join(o.Dir, reportName), []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	if summary, err := RunAll(ctx, o); summary != nil || !strings.Contains(err.Error(), "--force") {
		t.Errorf("an edited page gave %v", err)
	}
}
