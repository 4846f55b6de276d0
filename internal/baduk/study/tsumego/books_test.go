package tsumego

import (
	"context"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/tools/testenv"
)

// Each book marks its answers in its own way, which its notes describe.
func TestTheAnswersOfRealBooksAreRead(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads a thousand problems")
	}
	noTime, cancel := context.WithCancel(t.Context())
	cancel()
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
		for j.Outcome == problem.InProgress && e.answers.find(moves).first(right) != nil {
			last := e.answers.find(moves).first(right)
			moves = append(moves, last.move)
			if len(last.next) == 0 {
				j = e.byFile(last)
				continue
			}
			j = e.Judge(noTime, moves, game.EngineOptions{Threads: 1})
			if j.Reply != "" {
				moves = append(moves, j.Reply)
			}
		}
		conforms := j.Outcome == problem.Solved
		switch name := found.Name(); {
		case strings.Contains(name, "gogameguru"):
			conforms = conforms && strings.Contains(strings.ToLower(j.Comment), "correct")
		case strings.Contains(name, "enclosed"):
			conforms = conforms && e.answers.first(wrong) == nil && e.answers.first(unlabelled) == nil
		default: // the main line, but for two files that call a variation the solution
			conforms = conforms && (e.answers.next[0].label == right || e.answers.first(right).Comment == "正解")
		}
		if !conforms {
			t.Errorf("%s: %v ends with %+v", found.Name(), moves, j)
		}
	}
	if read < 900 {
		t.Errorf("%d problems were read", read)
	}
}
