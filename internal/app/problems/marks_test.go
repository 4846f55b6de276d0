package problems

import (
	"strings"
	"testing"
)

func TestMarkedLinesInEveryGame(t *testing.T) {
	const (
		fork  = "(;GM[Minishogi]SFEN[r3k/5/5/5/1K3 b B 1]" // no mate
		mate  = "(;GM[Minishogi]SFEN[r4/1b1kp/1G3/P4/K3S b RGSb 1]"
		wudao = "(;GM[Wudao]AB[cc]AW[bb]PL[B]"
		open  = "(;SZ[9]AB[gg]AW[cc]"

		forkLines = fork + "(;B[4e4d]N[Wrong];W[5a4a]C[Check.])(;B[B*3c];W[1a1b];B[3c5a+]N[Correct]))"
	)
	tr := openWithWudao(t)
	for _, c := range []struct{ name, file, goal, moves, want string }{
		{"a right line", forkLines, "", "B*3c", "going 1a1b"},
		{"its end", forkLines, "", "B*3c 1a1b 3c5a+", "solved"},
		{"a wrong line", forkLines, "", "4e4d", "wrong 5a4a: Check."},
		{"off the tree", forkLines, "", "4e3e", "unlisted"},
		{"the file's defence", mate + ";B[R*3b];W[2b1a];B[S*2b]N[Correct])", "mate-in", "R*3b", "going 2b1a"},
		{"proof off the tree", mate + ";B[R*3b];W[2b1a];B[S*2b]N[Correct])", "mate-in", "5d5c", "wrong"},
		{"proof after a bare move", mate + ";B[R*3b]TE[1])", "", "R*3b", "going 2b2a"},
		{"no marks", mate + ";B[5d5c])", "mate", "5d5c", "wrong"},
		{"Wudao", wudao + "(;B[aa]N[Wrong];W[dd])(;B[bc];W[dd];B[cb]N[Correct]))", "", "b3", "going d2"},
		{"only wrong lines are named", open + "(;B[aa]N[Wrong])(;B[ba];W[ee])(;B[ca];W[ff]))", "", "C9", "solved F4"},
		{"a name overrules a comment", open + "(;B[aa];W[ee])(;B[ba]N[Correct]C[Bad shape];W[ff]))", "", "B9",
			"solved F4: Bad shape"},
		{"a good move", open + "(;B[aa];W[ee])(;B[ba]TE[1];W[ff]))", "", "B9", "solved F4"},
	} {
		added, err := tr.Upload(Destination{}, "", strings.NewReader(c.file))
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		ref := ProblemRef{Set: added.Set, Number: 1}
		played := must(tr.Play(Attempt{ProblemRef: ref, Moves: strings.Fields(c.moves)}, search))
		got := strings.TrimSpace(string(played.Outcome) + " " + played.Reply)
		if played.Comment != "" {
			got += ": " + played.Comment
		}
		if goal := must(tr.Open(ref)).Goal; got != c.want || goal != c.goal {
			t.Errorf("%s: %s is %q in a problem to %q, want %q and %q", c.name, c.moves, got, goal, c.want, c.goal)
		}
	}
}
