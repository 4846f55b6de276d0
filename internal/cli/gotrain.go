package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kishi/kishi/internal/baduk/coach"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/baduk/policy"
	"github.com/kishi/kishi/internal/job"
)

// goTrainingFlags belong to both commands that learn from Go games.
type goTrainingFlags struct {
	Paths  []string `arg:"" name:"path" help:"Records, folders or archives. The held-out twentieth is skipped, and another is kept to check on."`
	Output string   `short:"o" required:"" help:"File for the weights. Repeat the command to resume." placeholder:"FILE"`
	Seed   uint64   `help:"Seed for everything that uses chance." default:"1" placeholder:"N"`
	recordFlags
}

// games returns those to learn from, and those to check the result on.
func (f goTrainingFlags) games(env Env) (training, checking []*corpus.Game, err error) {
	if err := cmp.Or(checkInputs(f.Paths...), checkOutput(f.Output, f.Paths...)); err != nil {
		return nil, nil, err
	}
	failures, read := failures{env: env}, 0
	for g, fingerprint := range corpus.Distinct(f.records(env, f.Paths...), &corpus.Skipped{Warn: failures.add}) {
		switch read++; {
		case fingerprint.HeldOut() || len(g.Moves) == 0:
		case fingerprint.ForTuning():
			checking = append(checking, g)
		default:
			training = append(training, g)
		}
	}
	if read == 0 {
		return nil, nil, failures.verdict(0, f.Paths...)
	}
	if failures.flush(); len(training) == 0 {
		return nil, nil, errors.New("there is nothing to learn from: these games have no moves, or are held out")
	}
	return training, checking, nil
}

type trainPredictorCommand struct{ goTrainingFlags }

// checkedGames is how many games of each size a new predictor is checked on.
const checkedGames = 200

// predictorSaves is the time between checkpoints, since its training has no epochs.
const predictorSaves = 30 * time.Second

func (c *trainPredictorCommand) Run(env Env) error {
	training, checking, err := c.games(env)
	if err != nil {
		return err
	}
	var model *policy.Model
	checkpoint, err := resume(c.Output, "train-predictor", &model, policy.Decode, map[string]any{"games": len(training), "positions": policy.Positions(training), "seed": c.Seed})
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	progress, counted, saved := job.NewProgress(env.Err, "train", "positions", checkpoint.Step, policy.Positions(training)), checkpoint.Step, time.Now()
	end, err := policy.Train(ctx, training, c.Seed, policy.Stage{Positions: checkpoint.Step, Model: model}, func(s policy.Stage, loss float64) {
		progress.Add(s.Positions-counted, fmt.Sprintf("loss %.3f", loss))
		if counted = s.Positions; time.Since(saved) > predictorSaves {
			_ = checkpoint.Save(s.Positions, s.Model.Encode()) // there may be room again by the end
			saved = time.Now()
		}
	})
	if progress.Close(); err != nil {
		if end.Positions == 0 {
			return job.ErrInterrupted
		}
		return cmp.Or(checkpoint.Save(end.Positions, end.Model.Encode()), job.ErrInterrupted)
	}
	model = end.Model
	if err := checkpoint.keep(end.Positions, end.Positions, model.Encode()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(env.Out, "%s: trained on %d games\n", c.Output, len(training))
	large, small := corpus.BySize(checking)
	for i, games := range [][]*corpus.Game{large, small} {
		var tally policy.Tally
		predictor, n := policy.NewPredictor(model), min(len(games), checkedGames)
		for j := 0; j < n && ctx.Err() == nil; j++ {
			predictor.Measure(games[j*len(games)/n], &tally)
		}
		if tally.Positions > 0 {
			_, err = fmt.Fprintf(env.Out, "%s boards, on others: %v\n", boardKinds[i], accuracyOf(tally))
		}
	}
	return err
}

var boardKinds = [...]string{"large", "small"}

type trainPlayoutsCommand struct {
	goTrainingFlags
	Weights string `help:"Weights to go on from, in place of imitating the games." placeholder:"FILE"`
	Teacher string `help:"A KataGo network. The playouts are then balanced to agree with its ownership." placeholder:"FILE"`
	Lessons int    `default:"30000" help:"Positions that the teacher labels, for large boards and again for small ones." placeholder:"N"`
	Steps   int    `default:"40000" help:"Steps of balancing for large boards. Small ones get four times as many." placeholder:"N"`
}

func (c *trainPlayoutsCommand) Run(env Env) (err error) {
	const mostLessons, mostSteps = 1_000_000, 100_000_000
	if c.Lessons < 1 || c.Lessons > mostLessons || c.Steps < 1 || c.Steps > mostSteps {
		return fmt.Errorf("--lessons must be from 1 to %d, and --steps from 1 to %d", mostLessons, mostSteps)
	}
	var teacher *network.Network
	if c.Teacher != "" {
		if teacher, err = network.Load(c.Teacher); err != nil {
			return err
		}
	} else if c.Weights != "" {
		return errors.New("--weights needs --teacher")
	}
	training, checking, err := c.games(env)
	if err != nil {
		return err
	}
	var policies playout.Policies
	checkpoint, err := resume(c.Output, "train-playouts", &policies, playout.Decode, map[string]any{
		"games": len(training), "weights": c.Weights, "teacher": c.Teacher, "lessons": c.Lessons, "steps": c.Steps, "seed": c.Seed,
	})
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	// The stages are imitation, and the balancing for each kind of board.
	const stages = 1 + len(boardKinds)
	if checkpoint.Step == 0 {
		if policies, err = c.begin(ctx, env, training); err == nil {
			err = checkpoint.keep(1, stages, policies.Encode())
		}
		if err != nil {
			return err
		}
	}
	var games, others [2][]*corpus.Game
	games[0], games[1] = corpus.BySize(training)
	others[0], others[1] = corpus.BySize(checking)
	for i, p := range []*playout.Policy{policies.Large, policies.Small} {
		if teacher == nil || len(games[i]) == 0 || checkpoint.Step > 1+i {
			continue
		}
		t := coach.NewTeacher(teacher, c.Seed)
		progress := job.NewProgress(env.Err, "label", "positions", 0, c.Lessons)
		lessons := t.Lessons(ctx, games[i], p, c.Lessons, func() { progress.Add(1, "") })
		progress.Close()
		exam := t.Lessons(ctx, others[i], p, c.Lessons/10, func() {})
		before := coach.Error(p, exam)
		steps := c.Steps * [...]int{1, 4}[i] // a small board's are that much quicker
		progress = job.NewProgress(env.Err, "balance", "steps", 0, steps)
		coach.Balance(ctx, p, lessons, steps, c.Seed, func() { progress.Add(1, "") })
		progress.Close()
		if ctx.Err() != nil {
			return job.ErrInterrupted
		}
		if err := checkpoint.keep(2+i, stages, policies.Encode()); err != nil {
			return err
		}
		if len(exam) > 0 {
			fmt.Fprintf(env.Out, "%s boards, on %d other positions: ownership error %.4f, from %.4f\n", boardKinds[i], len(exam), coach.Error(p, exam), before)
		}
	}
	if err := checkpoint.Finish(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(env.Out, "%s: trained on %d games\n", c.Output, len(training))
	return err
}

// begin returns the policies that balancing starts from.
func (c *trainPlayoutsCommand) begin(ctx context.Context, env Env, games []*corpus.Game) (playout.Policies, error) {
	if c.Weights == "" {
		progress := job.NewProgress(env.Err, "imitate", "positions", 0, corpus.CountMoves(games))
		defer progress.Close()
		policies := coach.Imitate(ctx, games, c.Seed, func() { progress.Add(1, "") })
		if ctx.Err() != nil {
			return policies, job.ErrInterrupted
		}
		return policies, nil
	}
	return playout.Load(c.Weights)
}
