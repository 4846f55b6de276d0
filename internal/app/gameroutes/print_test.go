package gameroutes

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/app/printing"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

var update = flag.Bool("update", false, "solve the built-in problems, and write answers.txt")

func writeAnswers(t *testing.T, sets map[string]printing.Set) {
	var text strings.Builder
	for _, id := range slices.Sorted(maps.Keys(sets)) {
		set := sets[id]
		set.Stored = nil
		answers, err := set.MissingAnswers(t.Context())
		if err != nil {
			t.Fatal(id, err)
		}
		for _, key := range slices.Sorted(maps.Keys(answers)) {
			fmt.Fprintln(&text, key, strings.Join(answers[key], " "))
		}
	}
	if err := os.WriteFile("answers.txt", []byte(text.String()), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestBuiltInAnswersAreStoredAndRight(t *testing.T) {
	sets := BuiltInSets([]game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}})
	if *update {
		writeAnswers(t, sets)
		return
	}
	noTime, cancel := context.WithCancel(t.Context())
	cancel()
	for id, set := range sets {
		if missing, _ := set.MissingAnswers(noTime); missing == nil || len(missing) > 0 {
			t.Fatalf("%s lacks %d answers: run this test with -update", id, len(missing))
		}
		const judgedEvery = 20 // problems
		for number := 1; number <= set.Size; number++ {
			r, _, _ := set.Problem(number)
			p, _ := set.Read(r) // MissingAnswers has read it
			moves := set.Stored[printing.AnswerKey(p.Start)]
			if moves != nil && !isAnswer(t.Context(), p, moves, number%judgedEvery == 1) {
				t.Errorf("%v does not answer problem %d of %s", moves, number, id)
			}
		}
	}
}

// isAnswer plays a line, and may also have the trainer judge the player's last move in it.
func isAnswer(ctx context.Context, p *problem.Problem, moves []string, judged bool) bool {
	s := p.Start.Clone()
	for _, move := range moves {
		var err error
		s, err = game.PlayAnyway(s, move)
		if err != nil {
			return false
		}
	}
	if len(moves) == 0 || !judged {
		return len(moves) > 0
	}
	toPlayersMove := moves[:len(moves)-1+len(moves)%2]
	outcome := p.Judge(ctx, toPlayersMove, game.EngineOptions{Threads: 1, MemoryMB: 16}).Outcome
	return outcome == problem.Solved || outcome == problem.InProgress
}
