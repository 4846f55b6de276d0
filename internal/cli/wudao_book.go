package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/certificate"
	"github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/internal/wudao/search"
	"github.com/kishi/kishi/wudao"
)

type wudaoBookCommand struct {
	Output    string `short:"o" required:"" help:"File for the book." placeholder:"FILE"`
	Plies     int    `default:"3" help:"Search the positions of up to so many moves." placeholder:"N"`
	Nodes     uint64 `default:"2000000" help:"Nodes for each of them." placeholder:"N"`
	Proof     string `help:"Folder of a 5x5 certificate, which is checked and then gives its moves too." placeholder:"DIR"`
	Positions int    `default:"3000000" help:"The most to take from the certificate." placeholder:"N"`
	engineFlags
	forceFlag
}

func (c *wudaoBookCommand) Run(env Env) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	if c.Plies < 0 || c.Plies > 8 || c.Nodes < 1 || c.Positions < 1 {
		return errors.New("--plies must be from 0 to 8, and --nodes and --positions at least 1")
	}
	out := c.outputs(env)
	if err := out.Check(c.Output); err != nil {
		return err
	}
	proved, err := c.lostPositions(env)
	if err != nil {
		return err
	}
	progress := job.NewProgress(env.Err, "book", "positions", 0, 0)
	searched, err := search.New(options).GrowBook(context.Background(), c.Plies, c.Nodes, progress)
	progress.Close()
	if err != nil {
		return err
	}

	if err := out.WriteFile(c.Output, opening.Encode(searched, proved)); err != nil {
		return err
	}
	_, err = fmt.Fprintf(env.Out, "%s: %d positions from the proof, and %d searched\n",
		c.Output, len(proved), len(searched))
	return err
}

// lostPositions returns the book's part of the certificate, if there is one, once it has been checked.
func (c *wudaoBookCommand) lostPositions(env Env) ([]opening.Lost, error) {
	if c.Proof == "" {
		return nil, nil
	}
	var strategy certificate.Strategy
	r, err := checkCertificate(env, c.Proof, strategy.Add)
	if err != nil {
		return nil, err
	}
	fmt.Fprintln(env.Err, describeCertificate(r))
	if r.Size != wudao.MaxSize {
		return nil, errors.New("the certificate is not for the 5x5 board")
	}
	return strategy.Choose(c.Positions)
}
