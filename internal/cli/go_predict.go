package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/masters"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/predict"
	"github.com/kishi/kishi/internal/system/job"
)

type predictCommand struct {
	Paths   []string `arg:"" name:"path" help:"Records, folders or archives, of any board size."`
	HeldOut bool     `help:"Take only the fixed twentieth of all games that nothing built into Kishi has learned from."`
	networkFlag
	OwnPolicy  bool   `help:"Measure the built-in network's own policy, without the head that learned masters' moves on 19x19." xor:"head"`
	Head       string `help:"Another head for the built-in network, as training/masters.py writes." placeholder:"FILE" xor:"head"`
	Symmetries int    `help:"How many of the board's eight symmetries to average. More predict better, and take as many times as long." default:"1" placeholder:"N"`
	Threads    int    `help:"Games at a time (default: all cores)." placeholder:"N"`
	JSON       bool   `help:"Print one JSON object."`
	recordFlags
}

func (c *predictCommand) Run(env Env, data dataDir) error {
	if err := cmp.Or(checkThreads(c.Threads), checkInputs(c.Paths...)); err != nil {
		return err
	}
	if c.Symmetries < 1 || c.Symmetries > network.Symmetries {
		return fmt.Errorf("--symmetries must be from 1 to %d", network.Symmetries)
	}
	newPolicy, err := c.choosePolicy(env, data)
	if err != nil {
		return err
	}

	games := make(chan *corpus.Game)
	tallies := make([]predict.Tally, cmp.Or(c.Threads, runtime.GOMAXPROCS(0)))
	var workers sync.WaitGroup
	for i := range tallies {
		workers.Go(func() {
			policy := newPolicy()
			for g := range games {
				tallies[i].Measure(policy, g)
			}
		})
	}

	read := 0
	failures := failures{env: env}
	skipped := corpus.Skipped{Warn: failures.add}
	progress := job.NewProgress(env.Err, "predict", "games", 0, 0)
	for g, fingerprint := range corpus.Distinct(c.records(env, c.Paths...), &skipped) {
		read++
		if !c.HeldOut || fingerprint.HeldOut() {
			games <- g
			progress.Add(1, "")
		}
	}
	close(games)
	workers.Wait()
	progress.Close()
	if read == 0 {
		return failures.verdict(0, c.Paths...)
	}
	failures.flush() // a large collection always has a few, and its figures are still good

	var total predict.Tally
	for _, t := range tallies {
		total.Add(t)
	}
	switch {
	case total.Games == 0:
		return errors.New("none of these games is held out; one in twenty is")
	case total.Positions == 0:
		return errors.New("these games have no moves to predict")
	case c.JSON:
		return env.printJSON(struct {
			accuracy
			corpus.Skipped
			Errors []string `json:"errors"`
		}{accuracyOf(total), skipped, failures.list()})
	}
	const format = "%v\nleft out: %d repeated, %d unreadable\n"
	_, err = fmt.Fprintf(env.Out, format, accuracyOf(total), skipped.Repeats, skipped.Failed)
	return err
}

// choosePolicy returns what makes a policy for each thread: the masters' with the built-in
// network, and any other network's own.
func (c *predictCommand) choosePolicy(env Env, data dataDir) (func() predict.Policy, error) {
	n, err := c.goNetwork(env, data)
	if err != nil {
		return nil, err
	}
	builtIn := n == network.BuiltIn()
	if c.Head != "" && !builtIn {
		return nil, errors.New("--head goes only with the built-in network")
	}
	if c.OwnPolicy || !builtIn {
		return func() predict.Policy { return predict.New(n, c.Symmetries) }, nil
	}

	head, err := c.loadHead()
	if err != nil {
		return nil, err
	}
	return func() predict.Policy { return masters.New(head, c.Symmetries) }, nil
}

func (c *predictCommand) loadHead() (*model.Head, error) {
	if c.Head == "" {
		return masters.BuiltInHead()
	}
	file, err := os.Open(c.Head)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	head, err := masters.ReadHead(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Head, err)
	}
	return head, nil
}

type accuracy struct {
	Games     int     `json:"games"`
	Positions int     `json:"positions"`
	Top1      float64 `json:"top1"`
	Top5      float64 `json:"top5"`
	LogLoss   float64 `json:"log_loss"`
}

func accuracyOf(t predict.Tally) accuracy {
	n := float64(max(t.Positions, 1))
	return accuracy{
		Games:     t.Games,
		Positions: t.Positions,
		Top1:      float64(t.Top1) / n,
		Top5:      float64(t.Top5) / n,
		LogLoss:   t.LogLoss / n,
	}
}

func (a accuracy) String() string {
	const format = "%d games, %d positions: top-1 %.1f%%, top-5 %.1f%%, log loss %.3f"
	return fmt.Sprintf(format, a.Games, a.Positions, 100*a.Top1, 100*a.Top5, a.LogLoss)
}
