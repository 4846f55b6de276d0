package problems

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

var every = flag.Int("every", 12, "prove the whole answer of every Nth built-in problem again, and the end of the others")

// noTime is a search whose time has run out.
func noTime(work func(context.Context, game.EngineOptions)) error {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	work(ctx, game.EngineOptions{Threads: 1, MemoryMB: 1})
	return nil
}

// playAnswer plays an answer as a person would, from one of their moves on, and says how that went wrong.
func playAnswer(tr *Service, p ProblemRef, moves []string, from int, search Searcher) error {
	for i := from; i < len(moves); i += 2 {
		played, err := tr.Play(Attempt{p, moves[:i+1], true}, search)
		if err != nil {
			return fmt.Errorf("move %d of %v: %w", i+1, moves, err)
		}
		want := problem.Judgement{Outcome: problem.Solved}
		if i+1 < len(moves) {
			want.Reply = moves[i+1]
		}
		if i+2 < len(moves) {
			want.Outcome = problem.InProgress
		}
		if played.Outcome != want.Outcome || played.Reply != want.Reply {
			return fmt.Errorf("move %d of %v is %s, with the reply %q", i+1, moves, played.Outcome, played.Reply)
		}
		if want.Outcome == problem.InProgress && !slices.Contains(played.Positions[1].Legal, moves[i+2]) {
			return fmt.Errorf("move %d of %v is not offered", i+3, moves)
		}
	}
	return nil
}

// solvedByItsAnswer plays a problem's answer, and returns its moves. It plays the last of them,
// or the whole answer, again as at a later sitting, when the service no longer has it.
func solvedByItsAnswer(t *testing.T, tr *Service, p ProblemRef, whole bool, search Searcher) []string {
	t.Helper()
	must(tr.Reveal(Attempt{ProblemRef: p, Again: true}, search))
	l := must(tr.load(p))
	if l.answer.Load() == nil {
		t.Fatalf("%v %s has no answer", p, l.stored.Name)
	}
	moves := l.answer.Load().moves()
	atOnce := playAnswer(tr, p, moves, 0, noTime)
	l.answer.Store(nil)
	from := (len(moves) - 1) &^ 1
	if whole {
		from = 0
	}
	if err := errors.Join(atOnce, playAnswer(tr, p, moves, from, search)); err != nil {
		t.Errorf("%v %s: %v", p, l.stored.Name, err)
	}
	return moves
}

func openWithWudao(t *testing.T) *Service {
	tr := open(t, t.TempDir(), new(time.Now()))
	return New(tr.db, append(tr.games, wudaogame.Game{}), tr.kinds)
}

func TestEveryBuiltInProblemIsSolvedByItsAnswer(t *testing.T) {
	for _, s := range openWithWudao(t).builtIn {
		t.Run(s.id, func(t *testing.T) {
			if testing.Short() && s.grade != 1 {
				t.Skip("the first grade stands for them all")
			}
			t.Parallel()
			tr := openWithWudao(t)
			// Of Go's larger sets a third are played, unless every problem is asked for.
			stride := 1
			if s.game == "go" {
				stride = min(*every, 3)
			}
			for i := 0; i < len(s.keys); i += stride {
				moves := solvedByItsAnswer(t, tr, ProblemRef{Set: s.id, Number: i + 1}, i%*every == 0, search)
				if s.game != "minishogi" {
					continue
				}
				// The solver must defend as on the main line, which is the one proved to have no other mate.
				end := must(record.Reader{Games: tr.games}.First([]byte(s.texts[i]))).End()
				same := func(m game.Move, text string) bool { return m.Text == text }
				if !slices.EqualFunc(end.Moves(), moves, same) {
					t.Errorf("%s is answered by %v", s.texts[i], moves)
				}
			}
		})
	}
}

// The books' own lines are played here, and the solver's in the built-in problems.
func TestEverySharedProblemIsSolvedByItsAnswer(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays a thousand problems")
	}
	tr := openWithWudao(t)
	check := func(text string, search Searcher) {
		t.Helper()
		p := ProblemRef{Set: must(tr.Upload(Destination{}, "", strings.NewReader(text))).Set, Number: 1}
		solvedByItsAnswer(t, tr, p, true, search)
		must(0, tr.Delete(p.Set))
	}
	books := 0
	for found, err := range (record.Reader{Games: tr.games}).Walk(nil, testenv.Shared(t, "data/go/problems.tar.gz")) {
		must(0, err)
		found.Root.Set("GN", found.Name())
		check(found.SGF(), noTime)
		books++
	}
	if books < 900 {
		t.Errorf("%d problems were read", books)
	}
	rows := func(name string) []string {
		return slices.Collect(strings.Lines(string(must(os.ReadFile(testenv.Shared(t, name))))))[1:]
	}
	for _, row := range rows("data/minishogi/mates.tsv") {
		sfen, _, _ := strings.Cut(row, "\t")
		check("(;GM[Minishogi]SFEN["+sfen+"])", search)
	}
	for _, row := range rows("data/wudao/endgames.tsv") {
		if fields := strings.Split(row, "\t"); fields[3] == "win" {
			start := must(wudaogame.Game{}.Start(game.Setup{"position": fields[1]}))
			check(record.FromState(wudaogame.Game{}, start).SGF(), search)
		}
	}
}

func TestAwkwardAnswers(t *testing.T) {
	const apart = "(;SZ[9]AB[da]AW[aa]"
	var long strings.Builder
	for i := range 80 {
		fmt.Fprintf(&long, ";%c[%c%c]", "BW"[i%2], 'a'+i/2%19, 'e'+i%2*8+i/38)
	}
	tr := open(t, t.TempDir(), new(time.Now()))
	for name, c := range map[string]struct {
		file  string
		moves int
	}{
		"the player retakes a ko":   {"(;SZ[9]AB[aa][bb]AW[da][cb];B[ca];W[ba];B[ca])", 3},
		"both sides retake a ko":    {"(;SZ[9]AB[aa][bb]AW[da][cb][ii];B[ca];W[ba];B[ca];W[ba];B[ee])", 5},
		"a later move on a stone":   {apart + ";B[ee];W[ff];B[ff];W[gg];B[hh]C[Correct])", 2},
		"a reply on a stone":        {apart + ";B[ee];W[ff];B[gg];W[aa];B[hh])", 3},
		"a pass":                    {apart + ";B[ee];W[ff];B[];W[gg];B[hh])", 5},
		"longer than any variation": {"(;AB[aa]AW[ss]" + long.String() + ")", 80},
	} {
		p := ProblemRef{Set: must(tr.Upload(Destination{}, name, strings.NewReader(c.file))).Set, Number: 1}
		if moves := solvedByItsAnswer(t, tr, p, true, noTime); len(moves) != c.moves {
			t.Errorf("%s: the answer is %v", name, moves)
		}
	}
}

func TestOnlyAListedRetakeIsAllowed(t *testing.T) {
	tr := open(t, t.TempDir(), new(time.Now()))
	const file = "(;SZ[9]AB[aa][bb]AW[da][cb];B[ca];W[ba];B[ee])"
	p := ProblemRef{Set: must(tr.Upload(Destination{}, "", strings.NewReader(file))).Set, Number: 1}
	_, err := tr.Play(Attempt{ProblemRef: p, Moves: []string{"C9", "B9", "C9"}}, noTime)
	if userErr, ok := errors.AsType[*opengame.UserError](err); !ok || userErr.Key != "illegal.ko" {
		t.Errorf("the retake gives %v", err)
	}
}

func TestAnAnswerSolvesWhenTheSolverHasNoTimeLeft(t *testing.T) {
	tr := open(t, t.TempDir(), new(time.Now()))
	diagram, _, _ := strings.Cut(must(tr.Record(ProblemRef{Set: "go-4", Number: 1})), ";B[")
	p := ProblemRef{Set: must(tr.Upload(Destination{}, "", strings.NewReader(diagram+")"))).Set, Number: 1}
	// Time ends after so many searches for the answer, and there is none for playing it.
	for enough := 1; enough <= 3; enough++ {
		clear(tr.cache)
		searches := 0
		steps := must(tr.Reveal(Attempt{ProblemRef: p}, func(work func(context.Context, game.EngineOptions)) error {
			searches++
			if searches > enough {
				return noTime(work)
			}
			return search(work)
		})).Steps
		if err := playAnswer(tr, p, (&answer{steps: steps}).moves(), 0, noTime); err != nil || len(steps) < 3 {
			t.Errorf("after %d searches the answer is %v: %v", enough, steps, err)
		}
	}
}
