package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/protocol/transport"
)

// The ways a problem can turn out.
const (
	counts   = "counts"
	later    = "book's move proved but not first"
	differs  = "proved otherwise"
	unproved = "unknown"
)

func (b *bench) score(name string, exercises []exercise) error {
	if len(exercises) == 0 {
		return fmt.Errorf("%s has no problem to score", name)
	}
	tally := map[string]int{}
	var times []time.Duration
	var nodes, logNodes float64
	var peer, open, lesser int
	var certified certificates
	for _, e := range exercises {
		ctx, cancel := context.WithTimeout(context.Background(), b.time)
		start := time.Now()
		s, err := solver.Solve(ctx, e.Problem, b.options)
		times = append(times, time.Since(start))
		cancel()
		if err != nil {
			tally[unproved]++
			if b.verbose {
				fmt.Fprintf(b.out, "%s: %v\n", e.name, err)
			}
			continue
		}
		outcome := judge(e.book, s)
		tally[outcome]++
		nodes += float64(s.Nodes)
		logNodes += math.Log(float64(s.Nodes + 1))
		if s.Result != solver.Unknown && !s.Settled {
			open++
		}
		if s.Caveat == solver.LesserFight && outcome == counts {
			lesser++
		}
		if contradicts := outcome == later || outcome == differs; contradicts || b.verbose {
			fmt.Fprintf(b.out, "%s: %s: %s; book %v; %d nodes\n", e.name, outcome, s.Summary(), e.book, s.Nodes)
			if contradicts || outcome == unproved {
				fmt.Fprint(b.out, draw(e, s))
			}
			if outcome == differs {
				fmt.Fprintln(b.out, b.tryBook(e, s))
			}
		}
		if b.check > 0 && s.Result != solver.Unknown {
			if err := b.certify(e, s, &certified); err != nil {
				return fmt.Errorf("%s: %w", e.name, err)
			}
		}
		if b.gnugo != "" && e.book != nil {
			move, err := b.askGNUGo(e.Board, s.Assumptions)
			if err != nil {
				return fmt.Errorf("%s: %w", e.name, err)
			}
			if slices.Contains(e.book, move) {
				peer++
			}
		}
	}

	n := len(exercises)
	slices.Sort(times)
	low, high := wilson(tally[counts], n)
	fmt.Fprintf(b.out, "%s: %d of %d count, %.1f%% (95%% interval %.0f to %.0f); %d %s; %d %s; %d %s\n",
		name, tally[counts], n, 100*float64(tally[counts])/float64(n), 100*low, 100*high,
		tally[later], later, tally[differs], differs, tally[unproved], unproved)
	median := times[n/2].Round(time.Millisecond)
	longest := times[n-1].Round(time.Millisecond)
	fmt.Fprintf(b.out, "  the first move matters in %d; median %v, longest %v; %.0f nodes, geometric mean %.0f\n",
		open, median, longest, nodes, math.Exp(logNodes/float64(n)))
	if lesser > 0 {
		fmt.Fprintf(b.out, "  %d of those that count are of a lesser fight than the likeliest\n", lesser)
	}
	if b.check > 0 {
		fmt.Fprintln(b.out, " ", &certified)
	}
	if b.gnugo != "" && exercises[0].book != nil {
		fmt.Fprintf(b.out, "  GNU Go: %d of %d, %.1f%%\n", peer, n, 100*float64(peer)/float64(n))
	}
	return nil
}

// tryBook says what the book's first move comes to under the assumptions of a solution.
func (b *bench) tryBook(e exercise, s *solver.Solution) string {
	ctx, cancel := context.WithTimeout(context.Background(), b.time)
	defer cancel()
	reply, err := solver.Try(ctx, e.Problem, s.Assumptions, e.book[:1], b.options)
	if err != nil {
		return fmt.Sprintf("   after %v: %v", e.book[0], err)
	}
	return fmt.Sprintf("   after %v: %v %v", e.book[0], reply.Verdict, reply.Line)
}

// judge compares a solution with a book. Without one, any proof counts.
func judge(book []baduk.Point, s *solver.Solution) string {
	switch {
	case s.Result == solver.Unknown:
		return unproved
	case book == nil, len(s.Moves) == 0 && book[0] == baduk.Pass:
		return counts
	case len(s.Moves) > 0 && slices.Contains(book, s.Moves[0]):
		return counts
	case slices.ContainsFunc(s.Moves, func(p baduk.Point) bool { return slices.Contains(book, p) }):
		return later
	}
	return differs
}

// wilson returns the 95% score interval of a proportion.
func wilson(hits, trials int) (low, high float64) {
	const z = 1.96
	k := float64(hits)
	n := float64(trials)
	centre := (k + z*z/2) / (n + z*z)
	half := z / (n + z*z) * math.Sqrt(k*(n-k)/n+z*z/4)
	return max(centre-half, 0), centre + half
}

// askGNUGo tells GNU Go the target and the goal that the solver assumed, and returns
// the move of its life-and-death reader, or Pass if that finds none.
func (b *bench) askGNUGo(board baduk.Board, as solver.Assumptions) (baduk.Point, error) {
	command, err := transport.Split(b.gnugo)
	if err != nil {
		return baduk.Pass, err
	}
	engine, err := transport.Start(context.Background(), command...)
	if err != nil {
		return baduk.Pass, err
	}

	defer engine.Close()
	size, _ := board.Size()
	commands := []string{fmt.Sprint("boardsize ", size)}
	for p := range board.Points() {
		if board.At(p) != baduk.Empty {
			commands = append(commands, fmt.Sprint("play ", board.At(p), " ", p))
		}
	}

	question := "owl_attack "
	if as.Goal == solver.Live {
		question = "owl_defend "
	}
	var answer string
	for _, command := range append(commands, question+as.Target[0].String()) {
		answer, err = gtp.Ask(engine, command)
		if err != nil {
			return baduk.Pass, err
		}
	}
	if words := strings.Fields(answer); len(words) > 1 {
		return baduk.ParsePoint(words[1])
	}
	return baduk.Pass, nil
}

// draw shows a problem as it was solved. Stones in the region are in capitals, and
// the target has a mark; "." is in the region, "+" an exit and "*" the book's move.
func draw(e exercise, s *solver.Solution) string {
	const margin = 2
	as := s.Assumptions
	x0 := baduk.MaxSize
	y0 := baduk.MaxSize
	x1 := 0
	y1 := 0
	for _, p := range slices.Concat(as.Region, as.Safe) {
		x, y := p.XY()
		x0 = min(x0, x)
		y0 = min(y0, y)
		x1 = max(x1, x)
		y1 = max(y1, y)
	}

	width, height := e.Board.Size()
	var text strings.Builder
	for y := min(y1+margin, height-1); y >= max(y0-margin, 0); y-- {
		fmt.Fprintf(&text, "%2d ", y+1)
		for x := max(x0-margin, 0); x <= min(x1+margin, width-1); x++ {
			p := baduk.Pt(x, y)
			symbol := " xo"[e.Board.At(p)]
			mark := byte(' ')
			if slices.Contains(as.Region, p) {
				symbol = ".XO"[e.Board.At(p)]
			}
			switch {
			case slices.Contains(e.book, p):
				symbol = '*'
			case slices.Contains(as.Exits, p):
				symbol = '+'
			case slices.Contains(as.Target, p):
				mark = '\''
			}
			text.Write([]byte{symbol, mark})
		}
		text.WriteByte('\n')
	}

	text.WriteString("  ")
	for x := max(x0-margin, 0); x <= min(x1+margin, width-1); x++ {
		fmt.Fprintf(&text, " %.1s", baduk.Pt(x, 0))
	}
	text.WriteByte('\n')
	return text.String()
}
