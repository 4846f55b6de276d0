package papers

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/tools/testenv"
)

// rerun runs an experiment on the given paths, or else on some records as text.
func rerun(t *testing.T, name string, o Options, text string) *Report {
	t.Helper()
	if text != "" {
		o.Paths = []string{"-"}
	}
	o.Records = record.Reader{Games: []game.Game{gogame.Game{}}}.Walk(strings.NewReader(text), o.Paths...)
	e, err := Find(name)
	if err != nil {
		t.Fatal(err)
	}
	r, err := e.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantFigure(t *testing.T, r *Report, name string, low, high float64) {
	t.Helper()
	if i := slices.IndexFunc(r.Figures, func(f Figure) bool { return f.Name == name }); i < 0 {
		t.Errorf("no figure %q in %+v", name, r.Figures)
	} else if v := r.Figures[i].Value; v < low || v > high {
		t.Errorf("%s is %g, want %g to %g", name, v, low, high)
	}
}

func TestShardsReportWhatOneRunDoes(t *testing.T) {
	o := Options{Samples: 6, Playouts: 10, Seed: 5}
	whole := rerun(t, "concordance-wudao", o, "")
	dirs := []string{t.TempDir(), t.TempDir()}
	for i, dir := range dirs {
		o.Dir, o.Shard = dir, job.Shard{Index: i + 1, Count: 2}
		if part := rerun(t, "concordance-wudao", o, ""); !strings.Contains(fmt.Sprint(part.Notes), "3 of the 6 units") {
			t.Errorf("a shard's notes are %q", part.Notes)
		}
	}
	merged := rerun(t, "concordance-wudao", Options{Dir: t.TempDir(), Merge: dirs}, "")
	if !reflect.DeepEqual(merged.Figures, whole.Figures) {
		t.Errorf("merged %+v\nwhole %+v", merged.Figures, whole.Figures)
	}
}

func TestTheMatchedThresholdSavesAFifth(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 80 games")
	}
	var results []branches
	random := rand.New(rand.NewPCG(1, 1))
	arms := []arm{{influence.None, 2, []int{unfiltered}}, {influence.Crowded, 2, []int{matchedThreshold}}}
	for range 40 {
		for _, a := range arms {
			b := a.play(t.Context(), random)
			b.Playouts = 100 // the count of candidates hardly depends on it
			results = append(results, b)
		}
	}
	wantFigure(t, reportWinRate(winRateSettings{Playouts: 100}, results), "Black's playouts saved", 0.17, 0.25)
}

func TestBranchesShareTheirOpening(t *testing.T) {
	b := arm{influence.Random, 1, []int{81, 41, 1}}.play(t.Context(), rand.New(rand.NewPCG(2, 2)))
	// Black has about 1,750 candidates in a game, of which a filter to the end leaves half.
	if g := b.Games; len(g) != 3 || g[0].Searched < 1500 || g[1].Searched >= g[0].Searched || g[2].Searched > 1200 {
		t.Errorf("the games are %+v", g)
	}
}

func TestConcordanceOfTheControlIsAHalf(t *testing.T) {
	r := rerun(t, "concordance", Options{Samples: 8, Playouts: 2}, "")
	wantFigure(t, r, "Opening: random half", 0.48, 0.53)
}

func TestRanksABentThree(t *testing.T) {
	// The vital point is the most crowded one, whoever plays there.
	const stones = "SZ[19]AB[ac][bc][cb][cc][ca][bb]AW[ad][bd][cd][dd][dc][db][da]"
	r := rerun(t, "life-and-death", Options{}, "(;"+stones+";B[aa])(;"+stones+";W[aa])(;SZ[19];B[aa])")
	wantFigure(t, r, "Legal moves in the cropped board", 74, 84)
	wantFigure(t, r, "Black lives: 1 (near Black)", 1, 3)
	wantFigure(t, r, "White dies: 2 (near White)", 1, 3)
	wantFigure(t, r, "White dies: 1 (near Black)", 70, 84)
}

func TestCropKeepsWhatItMust(t *testing.T) {
	board, _ := baduk.NewBoard(19, 19)
	all := slices.Collect(board.Points())
	for around, want := range map[[2]baduk.Point]int{
		{baduk.Pt(0, 0), baduk.Pt(2, 2)}:  81,
		{baduk.Pt(0, 0), baduk.Pt(18, 9)}: 190,
	} {
		got := crop(all, around[:])
		if len(got) != want || !slices.Contains(got, around[0]) || !slices.Contains(got, around[1]) {
			t.Errorf("around %v it keeps %v", around, got)
		}
	}
	if got := crop(all[:5], all[:1]); len(got) != 5 {
		t.Errorf("of five moves it keeps %v", got)
	}
}

// The counts are those of an independent script.
func TestPatternsOfProfessionalGames(t *testing.T) {
	reader := record.Reader{Games: []game.Game{gogame.Game{}}}
	var text strings.Builder
	for file, err := range reader.Walker(nil).Files(testenv.Shared(t, "data/go/nine.tar.gz")) {
		if err == nil && strings.Contains(file.Path, "/pro9/") {
			text.Write(file.Data)
		}
	}
	r := rerun(t, "patterns", Options{}, text.String())
	wantFigure(t, r, "9x9: samples a game", 12601.0/464-1e-9, 12601.0/464+1e-9)
	wantFigure(t, r, "9x9: patterns", 9993, 9993)
	wantFigure(t, r, "9x9: matched, moves 2 to 10", 0.68, 0.78)
	wantFigure(t, r, "9x9: matched, moves 20 to 40", 0.14, 0.20)
}

func TestUnseenGamesAreNotMined(t *testing.T) {
	r := rerun(t, "patterns", Options{}, "(;SZ[9];B[ee];W[eg];B[fg];W[fh])")
	wantFigure(t, r, "9x9: patterns", 3, 3)
	wantFigure(t, r, "9x9: matched, all moves", 0, 0)
}

func TestIntervalsCover(t *testing.T) {
	random, covered := rand.New(rand.NewPCG(3, 3)), map[string]int{}
	const trials = 2000
	for range trials {
		var hits [2]int
		var samples, tops, bottoms []float64
		for range 40 {
			hits[0], hits[1] = hits[0]+random.IntN(4)/3, hits[1]+random.IntN(2)
			moves := float64(1 + random.IntN(20))
			samples = append(samples, random.NormFloat64())
			tops = append(tops, moves*random.Float64())
			bottoms = append(bottoms, moves)
		}
		for name, c := range map[string]struct {
			Estimate
			truth float64
		}{
			"proportion": {proportion(hits[0], 40), 0.25},
			"mean":       {mean(samples), 0},
			"ratio":      {ratio(tops, bottoms), 0.5},
			"difference": {difference(proportion(hits[0], 40), proportion(hits[1], 40)), -0.25},
		} {
			if c.Low <= c.truth && c.truth <= c.High {
				covered[name]++
			}
		}
	}
	for name, n := range covered {
		if math.Abs(float64(n)/trials-0.95) > 0.02 || len(covered) != 4 {
			t.Errorf("%s covers %d of %d", name, n, trials)
		}
	}
}
