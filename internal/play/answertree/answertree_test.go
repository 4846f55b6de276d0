package answertree_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/answertree"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
	"github.com/kishi/kishi/sgf"
)

var (
	games   = []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}
	provers = map[string]game.Prover{"go": tsumego.Prover{}, "minishogi": shogigame.Game{}, "wudao": wudaogame.Game{}}
	options = game.EngineOptions{Threads: 1, MemoryMB: 16}
)

// White has three points in a row in the corner.
const straightThree = "SZ[9]AW[ab:db][da]AB[ac:ec][ea:eb]"

func build(ctx context.Context, t *testing.T, text string) (*record.Record, error) {
	r, err := record.Reader{Games: games}.First([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return answertree.Build(ctx, r.Game, r.End(), provers[r.Game.Info().Name], game.Question{}, options)
}

// lines returns the answer at the end of each line below a node, by its moves.
func lines(r *record.Record, n *sgf.Node, before string, found map[string]record.Answer) {
	move, _ := r.Move(n)
	before = strings.TrimSpace(before + " " + move.Text)
	if len(n.Children) == 0 {
		found[before] = record.AnswerOf(n)
	}
	for _, child := range n.Children {
		lines(r, child, before, found)
	}
}

func TestEveryLineIsLegalAndNamedAsTheProverJudgesIt(t *testing.T) {
	wudao := wudaogame.Game{}.BuiltInProblems()[0]
	for _, c := range []struct{ text, first string }{
		{"(;" + straightThree + "PL[B])", "B9"},
		{"(;" + straightThree + ";B[ii])", "B9"},
		{"(;SZ[19]AB[rc][qc][pc][rb][pb]AW[rf][qe][qd][pd][od][oc][ob][pa])", ""},
		{"position sfen 3k1/5/2S2/5/5 b GS2r2bg2p 1", ""},
		{record.FromState(wudaogame.Game{}, wudao).SGF(), ""},
	} {
		r, err := build(t.Context(), t, c.text)
		if err != nil {
			t.Fatalf("%s: %v", c.text, err)
		}
		t.Log(strings.ReplaceAll(r.SGF(), "\n", ""))
		for fault := range r.Faults() {
			t.Errorf("%s: %v", c.text, fault)
		}
		first, _ := r.Move(r.Root.Children[0])
		if c.first != "" && first.Text != c.first {
			t.Errorf("%s: the answer is %s", c.text, first.Text)
		}

		prover := provers[r.Game.Info().Name]
		start, _ := r.StateAfter(0)
		proof, _ := prover.Prove(t.Context(), start.Clone(), game.Question{}, options)
		found := map[string]record.Answer{}
		lines(r, r.Root, "", found)
		counts := map[record.Answer]int{}
		for line, answer := range found {
			counts[answer]++
			moves := strings.Fields(line)
			right := true
			for played := 1; played <= len(moves) && right; played += 2 {
				reply, err := prover.Try(t.Context(), start.Clone(), proof.Terms, moves[:played], options)
				right = err == nil && reply.Right
			}
			if right != (answer == record.Correct) {
				t.Errorf("%s: %s is called %q", c.text, line, answer)
			}
		}
		if counts[record.Correct] == 0 || counts[record.Wrong] == 0 || counts[""] > 0 {
			t.Errorf("%s: the lines are %v", c.text, found)
		}
	}
}

func TestOnlyAProvedResultThatTakesAMoveMakesAProblem(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx  context.Context
		text string
		want error
	}{
		{ended, "(;GM[Wudao]AB[a1][e5]AW[c3]PL[B])", answertree.ErrUnknown},
		{ended, "(;GM[Wudao])", answertree.ErrSettled},
		{t.Context(), "(;GM[Minishogi])", answertree.ErrNoAnswer},
		{t.Context(), "(;" + straightThree + ";W[ba])", answertree.ErrSettled},
	} {
		if r, err := build(c.ctx, t, c.text); r != nil || !errors.Is(err, c.want) {
			t.Errorf("%s gave %v", c.text, err)
		}
	}
}
