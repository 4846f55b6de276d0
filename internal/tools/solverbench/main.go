// Solverbench scores the life-and-death solver on problems with known answers. It
// measures Kishi, and is no part of it.
//
//	go run ./internal/tools/solverbench -time 5s -single -gnugo "gnugo --mode gtp" PATH...
//	go run ./internal/tools/solverbench -time 5s -generate 30
//
// A problem counts when the result is proved and the first move listed is the book's.
// The book's moves are the first moves from which a comment that starts with "Correct"
// or "Also correct" can be reached, or all the first moves if there is no such comment.
// A book whose only move is a pass says that the side to move cannot succeed.
// Every proof that differs from the book is drawn. With -check, a certificate that the checker refuses ends the run.
package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

type bench struct {
	out             io.Writer
	options         solver.Options
	time            time.Duration
	half, gnugo     string
	sample          int
	single, verbose bool
	check           time.Duration
}

// exercise is a problem with the book's first moves.
type exercise struct {
	solver.Problem
	name string
	book []baduk.Point
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "solverbench:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	b := bench{out: out, options: solver.Options{Brief: true}}
	flags := flag.NewFlagSet("solverbench", flag.ContinueOnError)
	flags.DurationVar(&b.time, "time", time.Hour, "time for a problem")
	flags.Uint64Var(&b.options.Nodes, "nodes", 0, "nodes for a problem")
	flags.IntVar(&b.options.Threads, "threads", 0, "threads (default: all cores)")
	flags.StringVar(&b.half, "half", "held", "which problems: held (never tuned on), tuning or both")
	flags.IntVar(&b.sample, "sample", 0, "score a seeded sample of so many from each path")
	flags.BoolVar(&b.single, "single", false, "skip problems with several answers")
	flags.BoolVar(&b.verbose, "v", false, "list every problem, and not only the proofs that differ from the book")
	flags.DurationVar(&b.check, "check", 0, "certify and check every proof, with so much time for each")
	flags.StringVar(&b.gnugo, "gnugo", "", "a GNU Go command in GTP mode, to score on the same problems")
	generate := flags.Int("generate", 0, "solve so many generated enclosed positions of 20 to 25 empty points")
	weights := flags.String("guide", "", "weights to use in place of the built-in ones")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if !slices.Contains([]string{"held", "tuning", "both"}, b.half) {
		return fmt.Errorf("-half is held, tuning or both, not %q", b.half)
	}
	if *weights != "" {
		var err error
		b.options.Guide, err = guide.Load(*weights)
		if err != nil {
			return err
		}
	}

	for _, path := range flags.Args() {
		exercises, err := b.read(path)
		if err == nil {
			err = b.score(filepath.Base(path), exercises)
		}
		if err != nil {
			return err
		}
	}

	if *generate == 0 {
		return nil
	}
	rng := rand.New(rand.NewPCG(1, 0))
	exercises := make([]exercise, *generate)
	for i := range exercises {
		exercises[i] = exercise{Problem: solver.Enclosed(rng, 20+i%6), name: fmt.Sprint("generated ", i)}
	}
	return b.score("generated", exercises)
}

func (b *bench) read(path string) (exercises []exercise, _ error) {
	for found, err := range gogame.WalkProblems(record.Reader{Games: []game.Game{gogame.Game{}}}, nil, path) {
		if err != nil {
			return nil, err
		}
		p, err := solver.FromRecord(found.Record, nil)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", found.Name(), err)
		}
		book := bookMoves(found.Record)
		inHalf := b.half == "both" || solver.HeldOut(&p.Board) == (b.half == "held")
		if inHalf && len(book) > 0 && (!b.single || len(book) == 1) {
			exercises = append(exercises, exercise{p, found.File.Path, book})
		}
	}

	if b.sample > 0 && b.sample < len(exercises) {
		rand.New(rand.NewPCG(1, 0)).Shuffle(len(exercises), func(i, j int) {
			exercises[i], exercises[j] = exercises[j], exercises[i]
		})
		exercises = exercises[:b.sample]
	}
	return exercises, nil
}

var correct = regexp.MustCompile(`^\s*(Correct|Also correct)`)

func reachesCorrect(n *sgf.Node) bool {
	return correct.MatchString(record.Comment(n)) || slices.ContainsFunc(n.Children, reachesCorrect)
}

func bookMoves(r *record.Record) (book []baduk.Point) {
	marked := reachesCorrect(r.Root)
	for _, child := range r.Root.Children {
		move, moved := r.Move(child)
		if point, err := baduk.ParsePoint(move.Text); moved && err == nil && (!marked || reachesCorrect(child)) {
			book = append(book, point)
		}
	}
	return book
}
