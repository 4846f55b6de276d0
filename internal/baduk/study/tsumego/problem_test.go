package tsumego

import (
	"context"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

var (
	reader    = record.Reader{Games: []game.Game{gogame.Game{}}}
	oneThread = game.EngineOptions{Threads: 1, MemoryMB: 16}
)

// bent is a corner where Black lives at B9 alone, and open a position with no group to solve.
//
//	9 . . . X O
//	8 X X X X O
//	7 O O O O O
const (
	bent = "(;SZ[9]AB[da][ab][bb][cb][db]AW[ea][eb][ac][bc][cc][dc][ec]"
	open = "(;SZ[19]AB[jj]AW[dd]"
)

func readProblem(t *testing.T, text string) *Problem {
	t.Helper()
	r, err := reader.First([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	e, err := NewProblem(r)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestJudging(t *testing.T) {
	const commented = open + "(;B[aa];W[bb];B[cc];W[ee]C[It dies.])(;B[ba](;W[ca];B[da]C[Not this])(;W[bb](;B[ab])(;B[cb]C[Correct. Good.];W[ff];B[gg])))(;B[ab]C[Also correct]))"
	for _, c := range []struct{ name, file, moves, want string }{
		{"no answer: right", bent + ")", "B9", "solved by proof"},
		{"no answer: wrong", bent + ")", "A9", "wrong by proof"},
		{"no answer: elsewhere", bent + ")", "H2", "wrong B9 by proof"},
		{"no answer: pass", bent + ")", "pass", "wrong B9 by proof"},
		{"White to kill, by words", bent + "C[White to play])", "B9", "solved by proof"},
		{"off the tree", bent + ";B[ba])", "H2", "wrong B9 by proof"},
		{"an unexplained variation", bent + "(;B[ba])(;B[hh]))", "H2", "wrong B9 by proof"},
		{"a file that the solver contradicts", bent + ";B[aa])", "A9", "solved"},
		{"and so cannot be helped by it", bent + ";B[aa])", "B9", "unlisted"},
		{"nobody knows", open + ")", "A1", "unjudged"},
		{"main line", open + "(;B[aa];W[bb];B[cc])(;B[ba];W[ca]))", "A19", "going B18"},
		{"main line's end", open + "(;B[aa];W[bb];B[cc])(;B[ba];W[ca]))", "A19 B18 C17", "solved"},
		{"main line ending in a reply", open + ";B[aa];W[bb])", "A19", "solved B18"},
		{"side line", open + "(;B[aa];W[bb];B[cc])(;B[ba];W[ca]))", "B19", "wrong C19"},
		{"main line called wrong", open + "(;B[aa];W[bb]C[Wrong])(;B[ba];W[ca];B[cc]))", "B19", "going C19"},
		{"the opponent is said to fail", open + ";B[aa];W[bb];B[cc]C[白失败])", "A19", "going B18"},
		{"crosses: every first move", open + "MA[dd](;B[aa])(;B[ba];W[ca];B[cc]))", "B19", "going C19"},
		{"comments: main line is wrong", commented, "A19", "wrong B18: It dies."},
		{"comments: the reply can be answered", commented, "B19", "going B18"},
		{"comments: the word ends the line", commented, "B19 B18 C18", "solved: Correct. Good."},
		{"comments: a later slip", commented, "B19 B18 A18", "wrong"},
		{"comments: also", commented, "A18", "solved: Also correct"},
		{"RIGHT", open + "(;B[aa]C[Incorrect])(;B[ba];W[ca];B[cc]C[Well doneRIGHT. RIGHT]))",
			"A19", "wrong: Incorrect"},
		{"a heading", open + "(;N[失败];B[aa];W[bb])(;N[正解];B[ba];W[ca];B[cc]))", "B19", "going C19"},
		{"lines that begin alike", open + "(;B[aa];W[bb];B[ab])(;B[aa];W[bb];B[cc]C[RIGHT]))", "A19 B18 C17", "solved"},
		{"setup in a second node", "(;SZ[19];AB[jj]AW[dd];W[aa];B[bb];W[cc])", "A19", "going B18"},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		if !strings.HasPrefix(c.file, bent) {
			cancel() // no time for the solver
		}
		j := readProblem(t, c.file).Judge(ctx, strings.Fields(c.moves), oneThread)
		cancel()
		got := string(j.Outcome)
		// Which of several idle replies the solver makes is its own affair.
		if j.Reply != "" && (j.Proved == nil || strings.Contains(c.want, j.Reply)) {
			got += " " + j.Reply
		}
		if j.Proved != nil {
			got += " by proof"
		}
		if j.Comment != "" {
			got += ": " + j.Comment
		}
		got = strings.Replace(got, "going by proof", "solved by proof", 1)
		if got != c.want {
			t.Errorf("%s: %s is %q, want %q", c.name, c.moves, got, c.want)
		}
	}
}

func TestAGameIsNoProblem(t *testing.T) {
	r, _ := reader.First([]byte("(;SZ[19]HA[2]AB[dd][pp];W[pd];B[dp])"))
	if _, err := NewProblem(r); err == nil {
		t.Error("a handicap game was taken for a problem")
	}
}
