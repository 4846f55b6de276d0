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
		Name:    "eyes",
		Paper:   "Lee, 3.2 and 3.3",
		run:     runEyes,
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
	work := func(_ context.Context, _ int, random *rand.Rand) (run [4]eyeSample, _ error) {
		for i, paper := range paperEyes {
			run[i] = sampleEyes(paper.size, random)
		}
		return run, nil
	}
	runs, err := collect(ctx, s, &struct{}{}, s.scale(s.Samples, 50, 1000), work)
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
		Title:    "Shapes left at each stage",
		Subtitle: "0 drawn, 1 no point repeated, 2 connected, 3 with images, 4 prototypes",
		XLabel:   "Stage",
		YLabel:   "Shapes, as a power of ten",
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
			row := append([]any{paper.size, name, paper.stages[stage], counts[0]}, ours.cells()...)
			rows = append(rows, append(row, expected[stage]))
			curve.Points = append(curve.Points, plot.Point{X: float64(stage), Y: math.Log10(ours.Value)})
		}
		chart.Series = append(chart.Series, curve)
	}
	header := append([]string{"size", "stage", "paper", "first_run"}, estimateHeader("mean")...)
	r.attachTable("-table1.csv", append(header, "expected"), rows)
	r.attach(".svg", chart.SVG())
}

// reportEyeClasses is Table 2, and the check of every run against exact enumeration.
func reportEyeClasses(r *Report, runs [][4]eyeSample) (classes []eyeClass, err error) {
	var rows [][]any
	var unmerged []string
	for i, paper := range paperEyes {
		spaces := eye.Spaces(paper.size, eye.Centre)
		complete := 0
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

		table := fmt.Sprintf("Table 2, %d points: ", paper.size)
		found := 0
		for _, c := range groupByTuple(paper.size, spaces, paper.tuples, first) {
			classes = append(classes, c)
			rows = append(rows, c.row())
			found += min(len(c.sampled), 1)
			listed := "not listed"
			if c.inPaper {
				listed = "listed"
			}
			r.add(table+fmt.Sprintf("shapes of (%v)", c.tuple), listed, exact(float64(len(c.sampled))))
		}
		r.add(table+"4-tuples", fmt.Sprint(len(paper.tuples)), exact(float64(found)))
		r.add(table+"shapes by exact enumeration", fmt.Sprint(paper.stages[4]), exact(float64(len(spaces))))
		r.addShare(table+"runs that find them all", "", proportion(complete, len(runs)))
		unmerged = append(unmerged, fmt.Sprint(runs[0][i].Unmerged))
	}

	r.attachTable("-table2.csv", []string{"size", "tuple", "in_paper", "first_run", "exact", "status", "shapes"}, rows)
	_, missed := expectedStages(6)
	r.note("Table 1 gives the mean of the runs, and Table 2 the first run. " +
		"No run had a prototype that is not in the exact list, or had one twice.")
	r.note("A run is expected to miss %.3f shapes of 6 points, nearly always the straight six.", missed)
	r.note("Matching each of a shape's eight images on its own, as the paper's text can be read, leaves %s prototypes.",
		strings.Join(unmerged, ", "))
	return classes, nil
}

// groupByTuple returns the classes of the spaces of a size, which are in order of their 4-tuples.
func groupByTuple(size int, spaces []eye.Space, inPaper []eye.Tuple, sampled map[eye.Space]bool) (classes []eyeClass) {
	for _, s := range spaces {
		if len(classes) == 0 || classes[len(classes)-1].tuple != s.Tuple() {
			classes = append(classes, eyeClass{
				size:    size,
				tuple:   s.Tuple(),
				inPaper: slices.Contains(inPaper, s.Tuple()),
				sampled: map[eye.Space]bool{},
			})
		}
		c := &classes[len(classes)-1]
		c.exact = append(c.exact, s)
		if sampled[s] {
			c.sampled[s] = true
		}
	}
	return classes
}

// row returns the class as CSV cells.
func (c eyeClass) row() []any {
	statuses := column(c.exact, func(s eye.Space) string { return s.Verdicts()[0].Status() })
	status := strings.Join(slices.Compact(statuses), " ")
	pictures := strings.Join(column(c.exact, eye.Space.String), " ")
	return []any{c.size, c.tuple.String(), c.inPaper, len(c.sampled), len(c.exact), status, pictures}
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
		mixed := 0
		large, notAlive := 0, 0
		for size := 1; size <= eye.MaxSize; size++ {
			census := eye.Count(eye.Spaces(size, place), 0)
			for _, class := range census.Tuples {
				mixed += min(len(class.Statuses)-1, 1)
			}
			if size >= 7 {
				large += census.Shapes
				notAlive += census.Shapes - census.Statuses["alive"]
			}
		}
		r.add(fmt.Sprintf("%v: 4-tuples of up to 10 points with mixed status", place), "", exact(float64(mixed)))
		name := fmt.Sprintf("%v: of %d shapes of 7 to 10 points, not simply alive", place, large)
		r.add(name, "0", exact(float64(notAlive)))
	}
}
