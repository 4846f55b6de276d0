package cli

import (
	"errors"
	"fmt"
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
	r, err := checkCertificate(env, c.Dir)
	switch {
	case err != nil:
		return err
	case c.JSON:
		err = env.printJSON(r)
	case len(r.Winning) > 0:
		_, err = fmt.Fprintf(env.Out, "Verified %d lemmas with %d replies: on %dx%[3]d, Black wins with %s.\n",
			r.Lemmas, r.Replies, r.Size, strings.Join(r.Winning, " "))
	default:
		fewest := 0
		for r.ByStones[fewest] == 0 {
			fewest++
		}
		_, err = fmt.Fprintf(env.Out,
			"Verified %d lemmas with %d replies. They reach back to boards of %d stones (%d of them).\n",
			r.Lemmas, r.Replies, fewest, r.ByStones[fewest])
	}
	if err == nil && len(r.Winning) == 0 {
		return errPartialProof
	}
	return err
}

// checkCertificate verifies one, showing its progress.
func checkCertificate(env Env, dir string) (checker.Result, error) {
	var progress *job.Progress
	r, err := checker.Verify(dir, func(_, all int) {
		if progress == nil {
			progress = job.NewProgress(env.Err, "check", "blocks", 0, all)
		}
		progress.Add(1, "")
	})
	if progress != nil {
		progress.Close()
	}
	return r, err
}
