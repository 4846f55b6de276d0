package usi

import (
	"regexp"
	"strings"
	"testing"
)

func TestParametersAreListedOnlyOnRequest(t *testing.T) {
	if options := connect(t).ask("usi", "usiok", ""); strings.Contains(options, "RazorMargin") {
		t.Errorf("the options are %s", options)
	}
	listing := config
	listing.ListParameters = true
	connectTo(t, listing).ask("usi", "usiok", `option name MovesLeft type spin default \d+ min 1 max \d+`)
}

func TestAParameterChangesTheSearchAndOutlastsEvalFile(t *testing.T) {
	g := connect(t)
	nodesAfter := func(option string) string {
		answer := g.ask("setoption name "+option+"\nusinewgame\ngo depth 7", "bestmove", "^info depth")
		counts := regexp.MustCompile(`nodes \d+`).FindAllString(answer, -1)
		return counts[len(counts)-1]
	}
	g.ask("setoption name OwnBook value false\nisready", "readyok", "^readyok$")
	usual := nodesAfter("Threads value 1")
	changed := nodesAfter("lmrmindepth value 0")
	if kept := nodesAfter("EvalFile value <empty>"); changed == usual || kept != changed {
		t.Errorf("the searches took %s, %s and %s", usual, changed, kept)
	}
	g.ask("setoption name MovesLeft value 0\nisready", "readyok", "error: MovesLeft takes a number from 1 to")
}
