package papers

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/baduk/eye"
	"github.com/kishi/kishi/internal/system/plot"
)

func init() {
	register(Experiment{
		Name: "eyes", Paper: "Lee, 3.2 and 3.3", run: runEyes,
		Summary: "eye shapes of 3 to 6 points by Monte Carlo and point pattern matching, against exact enumeration",
	})
}

// paperEyes has the paper's Tables 1 and 2.
var paperEyes = []struct {
	size   int
	stages eyeStages
	tuples []eye.Tuple
}{
	{3, eyeStages{1e3, 674, 176, 1408, 2}, []eye.Tuple{{2, 1, 0, 0}}},
	{4, eyeStages{1e4, 6705, 415, 3320, 5}, []eye.Tuple{{0, 4, 0, 0}, {2, 2, 0, 0}, {3, 0, 1, 0}}},
	{5, eyeStages{1e5, 64939, 713, 5704, 12}, []eye.Tuple{{1, 3, 1, 0}, {2, 3, 0, 0}, {3, 1, 1, 0}, {4, 0, 0, 1}}},
	{6, eyeStages{1e6, 644429, 937, 7496, 35}, []eye.Tuple{
		{0, 4, 2, 0}, {1, 4, 1, 0}, {2, 2, 2, 0}, {2, 3, 0, 1}, {2, 4, 0, 0}, {3, 2, 1, 0}, {4, 0, 2, 0}, {4, 1, 0, 1},
	}},
}

var eyeStageNames = [...]string{"t0 drawn", "t1 no point repeated", "t2 connected", "t3 with images", "t4 prototypes"}

// eyeClass is a row of Table 2.
type eyeClass struct {
	size    int
	tuple   eye.Tuple
	inPaper bool
	exact   []eye.Space
	sampled map[eye.Space]bool // by the first run
}

func runEyes(ctx context.Context, s *session) (*Report, error) {
	// A unit is the paper's whole experiment, which it ran once.
	runs, err := collect(ctx, s, &struct{}{}, s.scale(s.Samples, 50, 1000), func(_ context.Context, _ int, random *rand.Rand) (run [4]eyeSample, _ error) {
		for i, paper := range paperEyes {
			run[i] = sampleEyes(paper.size, random)
		}
		return run, nil
	})
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return new(Report), nil
	}
	r := new(Report)
	reportEyeStages(r, runs)
	classes, err := reportEyeClasses(r, runs)
	if err != nil {
		return nil, err
	}
	reportFifthElement(r)
	r.attach("-shapes.svg", drawEyeClasses(classes))
	return r, nil
}

// reportEyeStages is Table 1 and Figure 4.
func reportEyeStages(r *Report, runs [][4]eyeSample) {
	chart := plot.Lines{Labels: plot.Labels{
		Title: "Shapes left at each stage", Subtitle: "0 drawn, 1 no point repeated, 2 connected, 3 with images, 4 prototypes",
		XLabel: "Stage", YLabel: "Shapes, as a power of ten",
	}}
	var rows [][]any
	for i, paper := range paperEyes {
		expected, _ := expectedStages(paper.size)
		curve := plot.Series{Name: fmt.Sprintf("%d points", paper.size)}
		for stage, name := range eyeStageNames {
			var counts []float64
			for _, run := range runs {
				counts = append(counts, float64(run[i].Stages[stage]))
			}
			ours := mean(counts)
			r.add(fmt.Sprintf("Table 1, %d points: %s", paper.size, name), fmt.Sprint(paper.stages[stage]), ours)
			rows = append(rows, slices.Concat([]any{paper.size, name, paper.stages[stage], counts[0]}, ours.cells(), []any{expected[stage]}))
			curve.Points = append(curve.Points, plot.Point{X: float64(stage), Y: math.Log10(ours.Value)})
		}
		chart.Series = append(chart.Series, curve)
	}
	r.attachTable("-table1.csv", slices.Concat([]string{"size", "stage", "paper", "first_run"}, estimateHeader("mean"), []string{"expected"}), rows)
	r.attach(".svg", chart.SVG())
}

// reportEyeClasses is Table 2, and the check of every run against exact enumeration.
func reportEyeClasses(r *Report, runs [][4]eyeSample) (classes []eyeClass, err error) {
	var rows [][]any
	var unmerged []string
	for i, paper := range paperEyes {
		spaces, complete := eye.Spaces(paper.size, eye.Centre), 0
		var first map[eye.Space]bool
		for _, run := range slices.Backward(runs) {
			first, err = checkPrototypes(run[i].Prototypes, spaces)
			if err != nil {
				return nil, err
			}
			if len(first) == len(spaces) {
				complete++
			}
		}

		begin := len(classes)
		for _, s := range spaces {
			if len(classes) == begin || classes[len(classes)-1].tuple != s.Tuple() {
				classes = append(classes, eyeClass{size: paper.size, tuple: s.Tuple(), inPaper: slices.Contains(paper.tuples, s.Tuple()), sampled: map[eye.Space]bool{}})
			}
			c := &classes[len(classes)-1]
			c.exact = append(c.exact, s)
			if first[s] {
				c.sampled[s] = true
			}
		}
		found := 0
		for _, c := range classes[begin:] {
			var pictures, statuses []string
			for _, s := range c.exact {
				pictures, statuses = append(pictures, s.String()), append(statuses, s.Verdicts()[0].Status())
			}
			found += min(len(c.sampled), 1)
			rows = append(rows, []any{c.size, c.tuple.String(), c.inPaper, len(c.sampled), len(c.exact), strings.Join(slices.Compact(statuses), " "), strings.Join(pictures, " ")})
			r.add(fmt.Sprintf("Table 2, %d points: shapes of (%v)", c.size, c.tuple), map[bool]string{true: "listed", false: "not listed"}[c.inPaper], exact(float64(len(c.sampled))))
		}
		r.add(fmt.Sprintf("Table 2, %d points: 4-tuples", paper.size), fmt.Sprint(len(paper.tuples)), exact(float64(found)))
		r.add(fmt.Sprintf("Table 2, %d points: shapes by exact enumeration", paper.size), fmt.Sprint(paper.stages[4]), exact(float64(len(spaces))))
		r.addShare(fmt.Sprintf("Table 2, %d points: runs that find them all", paper.size), "", proportion(complete, len(runs)))
		unmerged = append(unmerged, fmt.Sprint(runs[0][i].Unmerged))
	}
	r.attachTable("-table2.csv", []string{"size", "tuple", "in_paper", "first_run", "exact", "status", "shapes"}, rows)
	_, missed := expectedStages(6)
	r.note("Table 1 gives the mean of the runs, and Table 2 the first run. No run had a prototype that is not in the exact list, or had one twice.")
	r.note("A run is expected to miss %.3f shapes of 6 points, nearly always the straight six.", missed)
	r.note("Matching each of a shape's eight images on its own, as the paper's text can be read, leaves %s prototypes.", strings.Join(unmerged, ", "))
	return classes, nil
}

// checkPrototypes returns the exact shapes that a run found, each of which it must
// have found once.
func checkPrototypes(prototypes []string, spaces []eye.Space) (map[eye.Space]bool, error) {
	found := map[eye.Space]bool{}
	for _, picture := range prototypes {
		shape, err := eye.ParseShape(picture)
		if err != nil {
			return nil, err
		}
		s := eye.Space{Shape: shape}.Canonical()
		if found[s] || !slices.Contains(spaces, s) {
			return nil, errors.New("the prototypes disagree with exact enumeration at " + picture)
		}
		found[s] = true
	}
	return found, nil
}

// reportFifthElement tests what the paper says of life and death, and whether the
// 4-tuple decides it.
func reportFifthElement(r *Report) {
	for _, place := range eye.Places {
		mixed, short, large := 0, 0, 0
		for size := 1; size <= eye.MaxSize; size++ {
			census := eye.Count(eye.Spaces(size, place), 0)
			for _, class := range census.Tuples {
				mixed += min(len(class.Statuses)-1, 1)
			}
			if size >= 7 {
				short, large = short+census.Shapes-census.Statuses["alive"], large+census.Shapes
			}
		}
		r.add(fmt.Sprintf("%v: 4-tuples of up to 10 points with mixed status", place), "", exact(float64(mixed)))
		r.add(fmt.Sprintf("%v: of %d shapes of 7 to 10 points, not simply alive", place, large), "0", exact(float64(short)))
	}
}
