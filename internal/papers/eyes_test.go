package papers

import (
	"bytes"
	"encoding/xml"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/kishi/kishi/internal/baduk/eye"
)

// Our counts and the paper's must both be plausible draws from the exact chances.
func TestEyeStagesFollowTheirChances(t *testing.T) {
	for _, paper := range paperEyes {
		if paper.size == 6 && testing.Short() {
			continue
		}
		sample := sampleEyes(paper.size, rand.New(rand.NewPCG(1, 1)))
		expected, _ := expectedStages(paper.size)
		for _, stages := range []eyeStages{sample.Stages, paper.stages} {
			for _, stage := range []int{1, 2} {
				deviation := math.Sqrt(expected[stage] * (1 - expected[stage]/expected[0]))
				if math.Abs(float64(stages[stage])-expected[stage]) > 4*deviation {
					t.Errorf("size %d: %v, expected %v", paper.size, stages, expected)
				}
			}
		}
		found, err := checkPrototypes(sample.Prototypes, eye.Spaces(paper.size, eye.Centre))
		imagesAgree := sample.Stages[3] == 8*sample.Stages[2] && sample.Unmerged == len(eye.Fixed(paper.size))
		if err != nil || len(found) != paper.stages[4] || !imagesAgree {
			t.Errorf("size %d: %+v, %v", paper.size, sample, err)
		}
	}
}

func TestWrongPrototypesAreCaught(t *testing.T) {
	for _, prototypes := range [][]string{{"...", "././."}, {"...."}, {".#."}} {
		if _, err := checkPrototypes(prototypes, eye.Spaces(3, eye.Centre)); err == nil {
			t.Errorf("%q passed", prototypes)
		}
	}
}

func TestEyesReport(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	e, _ := Find("eyes")
	dir := t.TempDir()
	report, err := e.Run(t.Context(), Options{Dir: dir, Samples: 2, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	listed := 0
	for _, f := range report.Figures {
		if f.Paper == "listed" && f.Value > 0 {
			listed++
		}
	}
	picture, _ := os.ReadFile(filepath.Join(dir, "eyes-shapes.svg"))
	shapes := bytes.Count(picture, []byte("<title>"))
	if listed != 1+3+4+8 || shapes != 2+5+12+35 || xml.Unmarshal(picture, new(struct{})) != nil {
		t.Errorf("%d of the paper's tuples, and %d shapes in %s", listed, shapes, picture)
	}
}
