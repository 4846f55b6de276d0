package tsumego

import (
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/tools/testenv"
)

// Each book marks its answers in its own way, which its notes describe.
func TestTheAnswersOfRealBooksAreRead(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads a thousand problems")
	}
	noSolver := func() (problem.Judgement, bool) { return problem.Judgement{}, false }
	read := 0
	for found, err := range reader.Walk(nil, testenv.Shared(t, "data/go/problems.tar.gz")) {
		if err != nil {
			t.Fatal(err)
		}
		e, err := NewProblem(found.Record)
		if err != nil {
			t.Errorf("%s: %v", found.Name(), err)
			continue
		}
		read++
		var moves []string
		j := problem.Judgement{Outcome: problem.InProgress}
		for j.Outcome == problem.InProgress && e.answers.Line(moves) != nil {
			moves = append(moves, e.answers.Line(moves)[0].Move)
			j = e.answers.Judge(moves, noSolver)
			if j.Reply != "" {
				moves = append(moves, j.Reply)
			}
		}
		var listed []string // the first moves
		for _, n := range found.Root.Children {
			if move, moved := found.Move(n); moved && e.Lists([]string{move.Text}) {
				listed = append(listed, move.Text)
			}
		}
		conforms := j.Outcome == problem.Solved
		switch name := found.Name(); {
		case strings.Contains(name, "gogameguru"):
			conforms = conforms && strings.Contains(strings.ToLower(j.Comment), "correct")
		case strings.Contains(name, "enclosed"):
			conforms = conforms && len(e.answers.RightMoves()) >= len(listed)
		default: // the main line, but for two files that call a variation the solution
			first := e.answers.Line(nil)[0]
			conforms = conforms && (len(listed) == 0 || first.Move == listed[0] || first.Comment == "正解")
		}
		if !conforms {
			t.Errorf("%s: %v ends with %+v", found.Name(), moves, j)
		}
	}
	if read < 900 {
		t.Errorf("%d problems were read", read)
	}
}
