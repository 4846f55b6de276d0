package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/checker"
)

type wudaoCheckCommand struct {
	Dir  string `arg:"" help:"Folder of a certificate."`
	JSON bool   `help:"Print one JSON object."`
}

var errPartialProof = errors.New("the lemmas hold, but do not reach a first move")

func (c *wudaoCheckCommand) Run(env Env) error {
	r, err := checkCertificate(env, c.Dir, nil)
	switch {
	case err != nil:
		return err
	case c.JSON:
		err = env.printJSON(r)
	default:
		_, err = fmt.Fprintln(env.Out, describeCertificate(r))
	}
	if err == nil && firstMoveResults(r) == nil {
		return errPartialProof
	}
	return err
}

func describeCertificate(r checker.Result) string {
	verified := fmt.Sprintf("Verified %d lemmas with %d replies", r.Lemmas, r.Replies)
	if results := firstMoveResults(r); results != nil {
		return fmt.Sprintf("%s: on %dx%[2]d, Black %s.", verified, r.Size, strings.Join(results, ", and "))
	}
	fewest := slices.IndexFunc(r.ByStones[:], func(lemmas uint64) bool { return lemmas > 0 })
	return fmt.Sprintf("%s. They reach back to boards of %d stones (%d of them).", verified, fewest, r.ByStones[fewest])
}

// firstMoveResults says what Black does with which first moves.
func firstMoveResults(r checker.Result) (phrases []string) {
	for i, moves := range [][]string{r.Winning, r.Drawing, r.Losing} {
		if len(moves) > 0 {
			phrases = append(phrases, [...]string{"wins", "draws", "loses"}[i]+" with "+strings.Join(moves, " "))
		}
	}
	return phrases
}

// checkCertificate verifies one, showing its progress. onLost may be nil.
func checkCertificate(env Env, dir string, onLost func(position uint64, height int)) (checker.Result, error) {
	var progress *job.Progress
	advance := func(_, all int) {
		if progress == nil {
			progress = job.NewProgress(env.Err, "check", "blocks", 0, all)
		}
		progress.Add(1, "")
	}
	r, err := checker.Verify(dir, checker.Observer{Progress: advance, Lost: onLost})
	if progress != nil {
		progress.Close()
	}
	return r, err
}
