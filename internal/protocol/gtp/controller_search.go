package gtp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/transport"
)

const (
	// A search that is cancelled has this long to answer, unless it is quicker
	// to start the engine again.
	stopGrace            = 5 * time.Second
	uninterruptibleGrace = 200 * time.Millisecond
	// minInterval keeps an analysis of hundreds of moves from being a flood.
	minInterval = 50 * time.Millisecond
)

// Search implements [game.Engine]. With no bound it analyses until ctx ends, if
// the engine can; otherwise it asks for a move.
func (c *Controller) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	command := ""
	if !limits.Bounded() {
		command = c.analyzeCommand()
	}
	return c.search(ctx, command, s, limits, report)
}

// Move is a Search that ends by itself even with no limits: the engine then
// keeps to those of its own configuration.
func (c *Controller) Move(ctx context.Context, s game.State, limits game.Limits) (game.Analysis, error) {
	return c.search(ctx, "", s, limits, nil)
}

// Cleanup is a Move that cleans up as [game.Cleanup] does, or [errors.ErrUnsupported].
func (c *Controller) Cleanup(ctx context.Context, s game.State, limits game.Limits) (game.Analysis, error) {
	if !c.knows[cleanupCommand] {
		return game.Analysis{}, errors.ErrUnsupported
	}
	return c.search(ctx, cleanupCommand, s, limits, nil)
}

// search runs a command, or with none the most informative form of genmove.
func (c *Controller) search(
	ctx context.Context, command string, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	infinite := strings.HasSuffix(command, "-analyze")
	command = cmp.Or(command, c.firstKnown("kata-genmove_analyze", "lz-genmove_analyze"), "genmove")
	streams := strings.HasSuffix(command, "analyze")
	kata := strings.HasPrefix(command, "kata-")
	side := s.ToMove()

	// Step 1. Send the position and the limits. A search that is cancelled early should
	// still leave the engine in step.
	graceCtx, release := transport.WithGrace(ctx, stopGrace)
	defer release()
	err := c.Sync(graceCtx, s)
	if err == nil && !infinite {
		err = c.sendLimits(graceCtx, side, limits)
	}
	if err != nil {
		return game.Analysis{}, err
	}
	only := legalAmong(s, limits.Only)
	command += " " + colour(side)
	if streams {
		command += c.analyzeArguments(side, limits, only)
	}

	// Step 2. Send the command, and read its response as it comes.
	began := time.Now()
	readCtx := ctx
	onFirstInfo := func() {}
	if infinite {
		// An analysis has no move to give before its first line, so it goes on till then.
		var cancel context.CancelFunc
		readCtx, cancel = context.WithCancel(graceCtx)
		defer cancel()
		onFirstInfo = func() { context.AfterFunc(ctx, cancel) }
	}
	var move string
	var latest game.Analysis
	r := response{stream: func(line string) {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0:
		case !streams && move == "":
			move = fields[0]
		case fields[0] == "play" && len(fields) > 1:
			move = fields[1]
		case fields[0] == "info":
			if latest.Candidates == nil {
				onFirstInfo()
			}
			latest = parseInfo(fields, kata, cmp.Or(limits.Lines, defaultLines))
			latest.Elapsed = time.Since(began)
			if report != nil {
				if valid, err := latest.Validated(s); err == nil {
					report(valid)
				}
			}
		}
	}}
	stop, grace := c.stopLine(infinite)
	err = c.process.Send(graceCtx, command)
	if err == nil {
		err = c.process.ReadSearch(readCtx, stop, grace, r.take)
	}
	if _, err := r.result(command, err); err != nil {
		return game.Analysis{}, err
	}

	// Step 3. Validate the move, which genmove has also played on the engine's board.
	switch {
	case strings.EqualFold(move, "resign"):
		latest.Resign = true
	case move == "" && !infinite:
		return latest, fmt.Errorf("%w: the answer to %q is empty", game.ErrIllegalMove, command)
	default:
		latest.Best = move
	}
	latest.Elapsed = time.Since(began)
	latest, err = latest.Validated(s)
	if err != nil || latest.Resign {
		return latest, err
	}
	if !infinite {
		c.moves = append(c.moves, game.Move{Side: side, Text: latest.Best})
	}
	if len(only) > 0 && !slices.Contains(only, vertex(latest.Best)) {
		return latest, fmt.Errorf("the engine cannot be confined to chosen moves: %w", errors.ErrUnsupported)
	}
	return latest, nil
}

// analyzeArguments returns what follows the colour in an analysis command.
func (c *Controller) analyzeArguments(side game.Side, limits game.Limits, only []string) string {
	interval := max(cmp.Or(limits.Interval, defaultInterval), minInterval)
	args := fmt.Sprint(" ", int(interval/centisecond))
	// Each line costs an alpha-beta engine strength. Leela Zero has no such key.
	if c.knows["kishi-limits"] {
		args += fmt.Sprint(" maxmoves ", max(limits.Lines, 1))
	}
	if len(only) > 0 {
		args += " allow " + colour(side) + " " + strings.Join(only, ",") + " 1"
	}
	return args
}

func (c *Controller) firstKnown(commands ...string) string {
	for _, command := range commands {
		if c.knows[command] {
			return command
		}
	}
	return ""
}

// stopLine returns the line that ends a search and gets no answer of its own.
func (c *Controller) stopLine(infinite bool) (string, time.Duration) {
	switch {
	case infinite:
		return " ", stopGrace
	case c.knows["gogui-interrupt"]:
		return "# interrupt", stopGrace
	case c.knows["lz-analyze"]:
		return "", stopGrace // it has a network, which would take longer to load again
	}
	return "", uninterruptibleGrace
}

// legalAmong returns the legal ones of some moves, as vertices.
func legalAmong(s game.State, moves []string) (vertices []string) {
	for _, move := range moves {
		if line, err := game.LegalLine(s, []string{move}); err == nil {
			vertices = append(vertices, vertex(line[0]))
		}
	}
	return vertices
}

// parseInfo reads the best few candidates from a line of analysis. Leela Zero
// gives rates out of 10,000, and KataGo out of 1.
func parseInfo(fields []string, kata bool, lines int) game.Analysis {
	type ranked struct {
		game.Candidate
		order float64
	}
	var all []ranked
	var a game.Analysis
	rate := func(value float64) float64 {
		if !kata {
			value /= 1e4
		}
		return min(max(value, 0), 1)
	}
	for i := 0; i < len(fields); i++ {
		if fields[i] == "info" {
			all = append(all, ranked{game.Candidate{Winrate: 0.5}, float64(len(all))})
			continue
		}
		if fields[i] == "rootInfo" || fields[i] == "ownership" || i+1 == len(fields) {
			break
		}
		c := &all[len(all)-1]
		value, err := strconv.ParseFloat(fields[i+1], 64)
		key := fields[i]
		switch {
		case key == "move":
			c.Move = fields[i+1]
		case key == "pv":
			for ; i+1 < len(fields) && isVertex(fields[i+1]); i++ {
				c.PV = append(c.PV, fields[i+1])
			}
		case err != nil || !(value > -1e18 && value < 1e18): // the other keys take a number
		case key == "visits":
			c.Visits = uint64(max(value, 0))
			a.Nodes += c.Visits
		case key == "winrate":
			c.Winrate = rate(value)
		case key == "scoreLead":
			c.Lead = &value
		case key == "prior":
			c.Prior = rate(value)
		case key == "lcb":
			c.LCB = rate(value)
		case key == "order":
			c.order = value
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(a.order, b.order) })
	for _, c := range all[:min(len(all), lines)] {
		a.Candidates = append(a.Candidates, c.Candidate)
	}
	return a
}

func isVertex(word string) bool {
	_, err := strconv.ParseUint(word[1:], 10, 8)
	isPoint := err == nil && word[0] > '9'
	return isPoint || strings.EqualFold(word, game.Pass)
}
