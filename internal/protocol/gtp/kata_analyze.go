package gtp

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// kataSwitches are the keys of kata-analyze that take true or false. Controllers skip
// what they do not find, so those after the first two are accepted and not answered.
var kataSwitches = []string{
	"rootInfo", "ownership",
	"ownershipStdev", "movesOwnership", "movesOwnershipStdev", "pvVisits", "pvEdgeVisits", "noResultValue",
}

// kataInfo writes an analysis as KataGo does.
func kataInfo(r request, a *game.Analysis) string {
	values := func(c game.Candidate) string {
		text := fmt.Sprintf("utility %.6f winrate %.6f", 2*c.Winrate-1, c.Winrate)
		if c.Lead != nil {
			text += fmt.Sprintf(" scoreMean %.3f scoreStdev %.3f scoreLead %.3[1]f", *c.Lead, a.ScoreStdev)
		}
		return text
	}
	var words []string
	var visits uint64 // which include the visits of a tree that was kept
	for order, c := range a.Candidates {
		visits += c.Visits
		words = append(words, fmt.Sprintf("info move %s visits %d %s prior %.6f lcb %.6f order %d pv%s",
			vertex(c.Move), c.Visits, values(c), c.Prior, c.LCB, order, vertices(c.PV)))
	}
	if r.rootInfo {
		words = append(words, fmt.Sprintf("rootInfo visits %d %s", max(a.Nodes, visits), values(a.Candidates[0])))
	}
	if len(a.Ownership) > 0 {
		words = append(words, "ownership")
	}
	for _, owner := range a.Ownership {
		words = append(words, fmt.Sprintf("%.3f", owner))
	}
	return strings.Join(words, " ")
}

const symmetries = 8

func (s *session) kataRawNN(args []string) (string, error) {
	first, last := uint64(0), uint64(symmetries-1)
	if !strings.EqualFold(args[0], "all") {
		n, err := strconv.ParseUint(args[0], 10, 8)
		if err != nil || n >= symmetries {
			return "", errSyntax
		}
		first, last = n, n
	}
	evaluator := s.Engine.(game.StaticEvaluator)
	var outputs []string
	for symmetry := first; symmetry <= last; symmetry++ {
		outputs = append(outputs, evaluator.StaticEvaluation(s.withHandicap(), int(symmetry)))
	}
	return strings.Join(outputs, "\n"), nil
}
