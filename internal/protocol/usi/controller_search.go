package usi

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/transport"
)

const (
	// stopGrace is how long an engine has to answer "stop".
	stopGrace = 5 * time.Second
	// Winrate = 1 / (1 + exp(-centipawns/winrateScale)), as is the convention of computer shogi.
	winrateScale = 600
	// mateScore stands for a mate, beyond any evaluation.
	mateScore = 32000
)

// Move is a Search that ends by itself even with no limits.
func (c *Controller) Move(ctx context.Context, s game.State, limits game.Limits) (game.Analysis, error) {
	return c.Search(ctx, s, limits.OrDefault(), nil)
}

// Search implements [game.Engine].
func (c *Controller) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	r, err := c.beginSearch(ctx, "go", s, limits, report)
	if err != nil {
		return game.Analysis{}, err
	}
	return c.finishSearch(ctx, r)
}

// beginSearch sends the position, and a command with the limits.
func (c *Controller) beginSearch(
	ctx context.Context, command string, s game.State, limits game.Limits, report func(game.Analysis),
) (*searchReader, error) {
	commands := positionCommand(s)
	lines := min(max(limits.Lines, 1), maxLines)
	if o := c.option("MultiPV"); o != nil && lines != c.lines {
		commands = setOption(o.name, strconv.Itoa(lines)) + "\n" + commands
		c.lines = lines
	}

	graceCtx, release := transport.WithGrace(ctx, stopGrace)
	defer release()
	r := &searchReader{state: s, lines: c.lines, report: report, began: time.Now()}
	return r, c.process.Send(graceCtx, commands+"\n"+c.goCommand(command, s, limits))
}

// finishSearch reads up to bestmove, and stops the engine if ctx ends.
func (c *Controller) finishSearch(ctx context.Context, r *searchReader) (game.Analysis, error) {
	if err := c.process.ReadSearch(ctx, "stop", stopGrace, r.take); err != nil {
		return game.Analysis{}, fmt.Errorf("waiting for bestmove: %w", err)
	}
	return r.result()
}

// searchReader follows the output of one search.
type searchReader struct {
	state  game.State
	lines  int
	report func(game.Analysis)
	began  time.Time

	latest game.Analysis
	reply  string // the move that bestmove offers to ponder on
}

// take reads a line, and reports whether it is the last.
func (r *searchReader) take(line string) bool {
	words := strings.Fields(line)
	if len(words) > 0 && words[0] == "bestmove" {
		if len(words) > 1 {
			r.latest.Best = words[1]
		}
		if len(words) > 3 && words[2] == "ponder" {
			r.reply = words[3]
		}
		return true
	}

	// Report after the last of an iteration's MultiPV lines.
	rank := parseInfo(words, r.lines, &r.latest)
	if r.report != nil && rank > 0 && rank == len(r.latest.Candidates) {
		r.latest.Elapsed = time.Since(r.began)
		if checked, err := withoutDuplicates(r.latest).Validated(r.state); err == nil {
			r.report(checked)
		}
	}
	return false
}

// result returns the analysis after bestmove. The best move's line goes on with any reply that the engine named.
func (r *searchReader) result() (game.Analysis, error) {
	a := r.latest
	switch a.Best {
	case "":
		return a, fmt.Errorf("%w: bestmove names none", game.ErrIllegalMove)
	case "resign", "(none)":
		a.Best = ""
		a.Resign = true
	}
	a.Elapsed = time.Since(r.began)
	a, err := withoutDuplicates(a).Validated(r.state)
	if err != nil || a.Resign {
		return a, err
	}

	line, _ := game.LegalLine(r.state, []string{a.Best, r.reply}) // the first has been checked
	best := &a.Candidates[0]
	if len(line) == 2 && (len(best.PV) < 2 || best.PV[1] != line[1]) {
		best.PV = line
	}
	return a, nil
}

// positionCommand spells out even the usual start, which to some engines
// "startpos" is not.
func positionCommand(s game.State) string {
	start := game.Beginning(s)
	words := []string{"position sfen", start.Position()}
	for i, move := range s.Moves() {
		if i == 0 {
			words = append(words, "moves")
		}
		words = append(words, move.Text)
	}
	return strings.Join(words, " ")
}

func (c *Controller) goCommand(command string, s game.State, limits game.Limits) string {
	add := func(format string, args ...any) { command += " " + fmt.Sprintf(format, args...) }
	milliseconds := max(limits.Time.Milliseconds(), 1)
	// Both sides are given the mover's clock. An engine plans by its own alone,
	// and Fairy-Stockfish 11.1 reads the wrong one.
	k := limits.Clock
	switch {
	case k == nil:
	case k.Increment > 0:
		// A move may take btime + binc. To Fairy-Stockfish a btime of 0 means that there is no clock.
		main := max((k.Main - k.Increment).Milliseconds(), 1)
		increment := max(k.Main.Milliseconds()-main, 0)
		add("btime %[1]d wtime %[1]d binc %[2]d winc %[2]d", main, increment)
	default:
		byoyomi := (k.Period - k.PeriodUsed).Milliseconds() / int64(max(k.Stones-k.StonesPlayed, 1))
		add("btime %[1]d wtime %[1]d byoyomi %d", k.Main.Milliseconds(), byoyomi)
	}
	switch {
	case limits.Time == 0:
	case c.multiVariant || limits.Clock != nil:
		add("movetime %d", milliseconds) // they would use only part of a byoyomi
	default:
		add("btime 0 wtime 0 byoyomi %d", milliseconds)
	}
	if limits.Nodes > 0 {
		add("nodes %d", limits.Nodes)
	}
	if limits.Depth > 0 {
		add("depth %d", limits.Depth)
	}
	if !limits.Bounded() {
		add("infinite")
	}
	keyword := "searchmoves "
	for _, move := range limits.Only {
		if line, err := game.LegalLine(s, []string{move}); err == nil {
			add("%s%s", keyword, line[0])
			keyword = ""
		}
	}
	return command
}

// parseInfo updates an analysis from an info line. It returns the rank, from 1,
// of the candidate that the line gives, or 0 if it gives none.
func parseInfo(words []string, lines int, a *game.Analysis) (rank int) {
	if len(words) == 0 || words[0] != "info" {
		return 0
	}
	c := game.Candidate{Winrate: 0.5}
	rank = 1
	depth := a.Depth
	bound := false // the score is only a lower or an upper bound
	for i := 1; i < len(words) && words[i] != "string" && c.PV == nil; i++ {
		n, isNumber := 0, false
		if i+1 < len(words) {
			value, err := strconv.ParseInt(words[i+1], 10, 64)
			n = int(min(max(value, -maxNumber), maxNumber))
			isNumber = err == nil
		}
		key := words[i]
		switch {
		case key == "pv" && i+1 < len(words):
			c.Move = words[i+1]
			c.PV = words[i+1:]
		case key == "lowerbound" || key == "upperbound":
			bound = true
		case key == "mate" && i+1 < len(words):
			// The distance may be left out: "mate +" or "mate -".
			c.Mate = n
			c.Score, c.Winrate = new(mateScore), 1
			if words[i+1][0] == '-' || words[i+1] == "0" {
				c.Score, c.Winrate = new(-mateScore), 0
			}
		case !isNumber:
		case key == "cp":
			c.Score = new(n)
			c.Winrate = 1 / (1 + math.Exp(-float64(n)/winrateScale))
		case key == "multipv":
			rank = n
		case key == "depth":
			depth = n
		case key == "nodes":
			a.Nodes = uint64(max(n, 0))
		}
	}

	known := len(a.Candidates)
	switch {
	case c.PV == nil || rank < 1 || rank > min(lines, known+1):
		return 0
	case rank > known:
		a.Candidates = append(a.Candidates, c)
	case bound && a.Candidates[rank-1].Move == c.Move:
		return 0 // the exact value from the depth before says more
	default:
		a.Candidates[rank-1] = c
	}
	if rank == 1 {
		a.Depth = depth
	}
	return rank
}

// withoutDuplicates drops the later of two lines for one move, which is left from the
// iteration before.
func withoutDuplicates(a game.Analysis) game.Analysis {
	seen := map[string]bool{}
	var distinct []game.Candidate
	for _, c := range a.Candidates {
		if !seen[c.Move] {
			seen[c.Move] = true
			distinct = append(distinct, c)
		}
	}
	a.Candidates = distinct
	return a
}
