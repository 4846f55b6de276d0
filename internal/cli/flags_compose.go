package cli

import "fmt"

// composeFlags are those of a command that composes a set of problems.
type composeFlags struct {
	Output  string `short:"o" required:"" help:"File for the problems, an SGF collection." placeholder:"FILE"`
	Count   int    `default:"300" help:"Problems to make." placeholder:"N"`
	Seed    uint64 `default:"1" help:"Seed for the positions." placeholder:"N"`
	Threads int    `help:"Problems to work on at a time (default: all cores)." placeholder:"N"`
	forceFlag
}

// write checks the flags, of which the count may be at most maxCount, and then writes the file
// that compose returns. That also says how many problems it has.
func (f *composeFlags) write(env Env, maxCount int, compose func() (file []byte, count int, err error)) error {
	if f.Count < 1 || f.Count > maxCount {
		return fmt.Errorf("--count must be from 1 to %d", maxCount)
	}
	if err := checkThreads(f.Threads); err != nil {
		return err
	}
	out := f.outputs(env)
	if err := out.Check(f.Output); err != nil {
		return err
	}

	file, count, err := compose()
	if err != nil {
		return err
	}
	if err := out.WriteFile(f.Output, file); err != nil {
		return err
	}
	fmt.Fprintf(env.Out, "Problems written to %s: %d\n", f.Output, count)
	return nil
}
