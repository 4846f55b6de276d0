package tsumego

import (
	"flag"
	"slices"
	"strconv"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/play/problem"
)

var every = flag.Int("every", 47, "prove every Nth built-in problem again")

func TestBuiltInSetIsGradedAndHasNoRepeats(t *testing.T) {
	shapes := map[string]bool{}
	goals := map[solver.Goal]int{}
	last := 0
	for grade, texts := range BuiltIn() {
		if len(texts) < 50 {
			t.Errorf("grade %d has %d problems", grade+1, len(texts))
		}
		for _, text := range texts {
			e := readProblem(t, text)
			answer, _ := baduk.ParsePoint(e.answers.RightMoves()[0])
			shape := Composed{Target: e.problem.Target, Answer: answer}.Shape()
			r, _ := reader.First([]byte(text))
			value, _ := r.Root.Get("KN")
			effort, _ := strconv.Atoi(value)
			if shapes[shape] || effort < max(last, 1) {
				t.Errorf("this is a repeat, or out of order: %s", text)
			}
			shapes[shape], last = true, effort
			goals[e.Goal]++
		}
	}
	if min(goals[solver.Live], goals[solver.Kill]) < len(shapes)/3 || goals[solver.Race] < 100 || len(shapes) != 1000 {
		t.Errorf("the goals are %v", goals)
	}
}

func TestShapesIgnoreSymmetriesAndShiftsAlongTheSide(t *testing.T) {
	shape := func(shift int, symmetry grid.Symmetry) string {
		at := func(x, y int) baduk.Point { return transform(baduk.Pt(x+shift, y), symmetry) }
		return Composed{Target: []baduk.Point{at(0, 1), at(1, 1), at(2, 1), at(2, 0)}, Answer: at(0, 0)}.Shape()
	}
	for _, symmetry := range grid.Symmetries {
		if shape(0, symmetry) != shape(0, 0) || shape(8, symmetry) != shape(6, 0) || shape(6, symmetry) == shape(0, 0) {
			t.Errorf("symmetry %d is mistaken", symmetry)
		}
	}
}

// checkProblem proves the answer, and then plays it out as a person would.
func checkProblem(t *testing.T, text string) solver.Result {
	t.Helper()
	e := readProblem(t, text)
	answer := e.answers.RightMoves()[0]
	s := e.solve(t.Context(), oneThread)
	outright := map[solver.Goal]solver.Result{
		solver.Live: solver.Alive,
		solver.Kill: solver.Dead,
		solver.Race: solver.WinsRace,
	}[e.Goal]
	if s == nil || !slices.Equal(names(s.Moves), []string{answer}) || s.Result != outright && s.Result != solver.Ko {
		t.Errorf("%s is proved as %+v", text, s)
		return ""
	}
	moves := []string{answer}
	judge := func() problem.Judgement { return e.Judge(t.Context(), moves, oneThread) }
	for j := judge(); j.Outcome != problem.Solved; j = judge() {
		moves = append(moves, j.Reply)
		points, _ := parsePoints(moves)
		reply, err := solver.Try(t.Context(), e.problem, s.Assumptions, points, options(oneThread))
		if j.Outcome != problem.InProgress || err != nil || len(reply.Line) == 0 {
			t.Errorf("%s after %v: %+v, %v", text, moves, j, err)
			return ""
		}
		moves = append(moves, reply.Line[0].String())
	}
	if j := e.Judge(t.Context(), []string{"pass"}, oneThread); j.Outcome != problem.Wrong || j.Proved == nil {
		t.Errorf("%s: a pass is %+v", text, j)
	}
	return s.Result
}

func TestBuiltInProblemsAreProvedAgain(t *testing.T) {
	grades := BuiltIn()
	all := slices.Concat(grades[:]...)
	if testing.Short() {
		all = grades[0]
	}
	results := map[solver.Result]int{}
	for i := 0; i < len(all); i += *every {
		results[checkProblem(t, all[i])]++
	}
	t.Log(results)
	if !testing.Short() && min(results[solver.Ko], results[solver.WinsRace]) == 0 {
		t.Error("there should be kos and races among them")
	}
}

func TestComposingRepeatsWhateverTheWorkers(t *testing.T) {
	if testing.Short() {
		t.Skip("it composes problems")
	}
	var texts []string
	for workers := range 2 {
		set, err := ComposeSet(t.Context(), Order{Seed: 1, Count: 2, Workers: 1 + workers})
		if err != nil || len(set) != 2 {
			t.Fatal(len(set), err)
		}
		texts = append(texts, string(FormatSet(set)))
	}
	if texts[0] != texts[1] {
		t.Errorf("one worker made %s, and two %s", texts[0], texts[1])
	}
	checkProblem(t, texts[0])
}
