package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/checker"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/baduk/solver/certificate"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/disk"
)

type goSolveCommand struct {
	Paths []string `arg:"" name:"path" help:"A problem or a game; or several, a folder or an archive, for a batch."`
	Move  *int     `help:"Solve the position after N moves (default: a problem's diagram, or a game's end)." placeholder:"N"`

	ToMove string   `help:"Who moves first: black or white." enum:",black,white" default:"" placeholder:"SIDE"`
	Goal   string   `help:"What the side to move wants: live, kill, escape, capture, connect, cut or race." enum:",live,kill,escape,capture,connect,cut,race" default:"" placeholder:"GOAL"`
	Target []string `help:"Stones of the group in question, as in B2,D1; or of both parties to a race or a connection." placeholder:"POINT"`
	Region []string `help:"Points and rectangles to which play is confined, as in A1:G4,H1." placeholder:"AREA"`

	Time    *time.Duration `help:"Time for a problem (default: 10s if --nodes is not given)." placeholder:"T"`
	Nodes   uint64         `help:"Nodes for a problem." placeholder:"N"`
	Threads int            `help:"Threads to search with (default: all cores)." placeholder:"N"`
	Memory  int            `help:"The most megabytes for the search (default: 256)." placeholder:"MB"`

	Output      string `short:"o" help:"Write the solution tree to this SGF file; for a batch, to this folder." placeholder:"PATH"`
	Certificate string `help:"Write a proof for the check command to this JSON file; for a batch, to this folder." placeholder:"PATH"`
	JSON        bool   `help:"Print one JSON object."`
	recordFlags
	forceFlag

	out *disk.Outputs
}

const defaultSolveTime = 10 * time.Second

// solveResult is the outcome of one problem.
type solveResult struct {
	File string `json:"file"`
	*solver.Solution
	Seconds     float64 `json:"seconds"`
	Certificate string  `json:"certificate,omitempty"` // where it was written
	Error       string  `json:"error,omitempty"`

	problem solver.Problem
}

func (c *goSolveCommand) Run(env Env) error {
	if _, err := (engineFlags{Threads: c.Threads, Memory: c.Memory}).options(); err != nil {
		return err
	}
	if _, err := (limitFlags{Time: c.Time}).limits(); err != nil {
		return err
	}
	given, err := c.overrides()
	if err != nil {
		return err
	}
	c.out = c.outputs(env)
	c.out.Inputs = c.Paths
	c.out.Origin = disk.Resolved(c.Paths[0])
	c.out.Batch = new(disk.Batch)
	defer c.out.Batch.Sync()
	ctx, stop := interruptible()
	defer stop()

	// One file that holds one game is answered in full. Anything else is a batch, which
	// for a file shows only when its second game comes.
	var first *record.Found
	var firstErr error
	var batch *solveBatch
	for found, err := range c.recordsBeside(env, c.out, c.Output, c.Paths...) {
		mayBeAlone := len(c.Paths) == 1 && (err != nil || found.File.Named)
		if batch == nil && first == nil && mayBeAlone {
			first = &found
			firstErr = err
			continue
		}
		if batch == nil {
			batch = c.newBatch(env, given)
			if first != nil {
				batch.add(ctx, *first, firstErr)
			}
		}
		batch.add(ctx, found, err)
		if ctx.Err() != nil {
			break
		}
	}
	switch {
	case batch != nil:
		return batch.finish(ctx)
	case first == nil:
		return noRecords(c.Paths...)
	case firstErr != nil:
		return firstErr
	case c.Output != "" && !strings.EqualFold(filepath.Ext(c.Output), ".sgf"):
		return fmt.Errorf("the solution is SGF, so %s must end in .sgf", c.Output)
	}

	if err := c.out.Check(c.Certificate); err != nil {
		return err
	}
	env.warn(first.Name(), first.Warnings...)
	result, err := c.solve(ctx, *first, given, c.Output)
	if err != nil {
		return err
	}
	// The answer is worth printing even if its certificate cannot be made.
	certificateErr := c.certify(ctx, env, &result, c.Certificate)
	if c.JSON {
		return cmp.Or(env.printJSON(result), certificateErr)
	}
	_, err = fmt.Fprintf(env.Out, "%s%-10s %d nodes in %.2f s\n",
		result.Describe(), "Search:", result.Nodes, result.Seconds)
	return cmp.Or(err, certificateErr)
}

// overrides returns what the flags say of the problem.
func (c *goSolveCommand) overrides() (p solver.Problem, err error) {
	p.Goal = solver.Goal(c.Goal)
	switch c.ToMove {
	case "black":
		p.ToMove = baduk.Black
	case "white":
		p.ToMove = baduk.White
	}
	p.Target, err = parseAreas(c.Target)
	if err != nil {
		return p, fmt.Errorf("--target: %w", err)
	}
	p.Region, err = parseAreas(c.Region)
	if err != nil {
		return p, fmt.Errorf("--region: %w", err)
	}
	return p, nil
}

// parseAreas reads points, and rectangles such as A1:G4.
func parseAreas(areas []string) (points []baduk.Point, _ error) {
	for area := range strings.FieldsSeq(strings.Join(areas, " ")) {
		from, to, isRectangle := strings.Cut(area, ":")
		if !isRectangle {
			to = from
		}
		a, errFrom := baduk.ParsePoint(from)
		b, errTo := baduk.ParsePoint(to)
		if errFrom != nil || errTo != nil || a == baduk.Pass || b == baduk.Pass {
			return nil, fmt.Errorf("%.20q is neither a point such as D4 nor a rectangle such as A1:G4", area)
		}
		ax, ay := a.XY()
		bx, by := b.XY()
		for y := min(ay, by); y <= max(ay, by); y++ {
			for x := min(ax, bx); x <= max(ax, bx); x++ {
				points = append(points, baduk.Pt(x, y))
			}
		}
	}
	return points, nil
}

// solve answers one record, and writes the tree if output is not "".
func (c *goSolveCommand) solve(
	ctx context.Context, found record.Found, given solver.Problem, output string,
) (solveResult, error) {
	start := time.Now()
	result := solveResult{File: found.Name()}
	if err := c.out.Check(output); err != nil {
		return result, fmt.Errorf("%s: %w", found.Name(), err)
	}
	if c.Time == nil && c.Nodes == 0 {
		c.Time = new(defaultSolveTime)
	}
	if c.Time != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, *c.Time)
		defer cancel()
	}

	p, err := solver.FromRecord(found.Record, c.Move)
	if err == nil {
		p = p.With(given)
		result.problem = p
		result.Solution, err = solver.Solve(ctx, p, c.options())
	}
	result.Seconds = secondsSince(start)
	if err == nil && output != "" {
		err = c.writeSolution(found, p, result.Solution, output)
	}
	if err != nil {
		return result, fmt.Errorf("%s: %w", found.Name(), err)
	}
	return result, nil
}

func (c *goSolveCommand) options() solver.Options {
	return solver.Options{Threads: c.Threads, MemoryMB: c.Memory, Nodes: c.Nodes}
}

// certify makes, checks and writes the certificate of a result, if path is not "".
func (c *goSolveCommand) certify(ctx context.Context, env Env, result *solveResult, path string) error {
	if path == "" {
		return nil
	}
	if result.Result == solver.Unknown {
		env.warn(result.File, "nothing is proved, so there is no certificate")
		return nil
	}
	proof, err := solver.Certify(ctx, result.problem, result.Solution, c.options())
	if errors.Is(err, certificate.ErrTooLarge) {
		err = fmt.Errorf("%w: raise --memory", err)
	}
	if err == nil {
		_, err = checker.Verify(proof)
	}
	if err == nil {
		err = c.out.Stream(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(proof) })
	}
	if err != nil {
		return fmt.Errorf("%s: %w", result.File, err)
	}
	result.Certificate = path
	return nil
}

func (c *goSolveCommand) writeSolution(found record.Found, p solver.Problem, s *solver.Solution, output string) error {
	tree, err := s.Record(found.Game, p.Board)
	if err != nil {
		return err
	}
	data, _, err := record.Encode(".sgf", tree)
	if err != nil {
		return err
	}
	return c.out.WriteFile(output, data)
}
