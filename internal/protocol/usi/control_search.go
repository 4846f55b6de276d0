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
	// odds is the score, in hundredths of a pawn, taken to multiply the odds of
	// winning by e. It is the convention of computer shogi.
	odds = 600
	// mateScore stands for a mate, beyond any evaluation.
	mateScore = 32000
)

// Move is a Search that ends by itself even with no limits.
func (c *Controller) Move(ctx context.Context, s game.State, limits game.Limits) (game.Analysis, error) {
	return c.Search(ctx, s, limits.OrDefault(), nil)
}

// Search is that of [game.Engine].
func (c *Controller) Search(ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis)) (game.Analysis, error) {
	commands := positionCommand(s)
	if o, lines := c.option("MultiPV"), min(max(limits.Lines, 1), maxLines); o != nil && lines != c.lines {
		commands, c.lines = setOption(o.name, strconv.Itoa(lines))+"\n"+commands, lines
	}
	steady, release := transport.Linger(ctx, stopGrace)
	defer release()
	began := time.Now()
	if err := c.process.Send(steady, commands+"\n"+c.goCommand(s, limits)); err != nil {
		return game.Analysis{}, err
	}

	var latest game.Analysis
	err := c.process.Follow(ctx, "stop", stopGrace, func(line string) bool {
		words := strings.Fields(line)
		if len(words) > 0 && words[0] == "bestmove" {
			latest.Best = append(words, "")[1]
			return true
		}
		// The last of a round's lines completes the picture.
		if rank := readInfo(words, c.lines, &latest); report != nil && rank > 0 && rank == len(latest.Candidates) {
			latest.Elapsed = time.Since(began)
			if checked, err := distinct(latest).Checked(s); err == nil {
				report(checked)
			}
		}
		return false
	})
	if err != nil {
		return game.Analysis{}, fmt.Errorf("waiting for bestmove: %w", err)
	}
	switch latest.Best {
	case "":
		return latest, fmt.Errorf("%w: bestmove names none", game.ErrIllegalMove)
	case "resign", "(none)":
		latest.Best, latest.Resign = "", true
	}
	latest.Elapsed = time.Since(began)
	return distinct(latest).Checked(s)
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

func (c *Controller) goCommand(s game.State, limits game.Limits) string {
	command := "go"
	add := func(format string, args ...any) { command += " " + fmt.Sprintf(format, args...) }
	milliseconds := max(limits.Time.Milliseconds(), 1)
	// Both sides are given the mover's clock. An engine plans by its own alone,
	// and Fairy-Stockfish 11.1 reads the wrong one.
	switch k := limits.Clock; {
	case k == nil:
	case k.Increment > 0:
		// A move may take btime + binc. To Fairy-Stockfish a btime of 0 means that there is no clock.
		main := max((k.Main - k.Increment).Milliseconds(), 1)
		add("btime %[1]d wtime %[1]d binc %[2]d winc %[2]d", main, max(k.Main.Milliseconds()-main, 0))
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

// readInfo updates an analysis from an info line. It returns the rank, from 1,
// of the candidate that the line gives, or 0 if it gives none.
func readInfo(words []string, lines int, a *game.Analysis) (rank int) {
	if len(words) == 0 || words[0] != "info" {
		return 0
	}
	c := game.Candidate{Winrate: 0.5}
	rank, depth, bound := 1, a.Depth, false
	for i := 1; i < len(words) && words[i] != "string" && c.PV == nil; i++ {
		n, isNumber := 0, false
		if i+1 < len(words) {
			value, err := strconv.ParseInt(words[i+1], 10, 64)
			n, isNumber = int(min(max(value, -largest), largest)), err == nil
		}
		switch key := words[i]; {
		case key == "pv" && i+1 < len(words):
			c.Move, c.PV = words[i+1], words[i+1:]
		case key == "lowerbound" || key == "upperbound":
			bound = true
		case key == "mate" && i+1 < len(words):
			// The distance may be left out: "mate +" or "mate -".
			c.Mate, c.Score, c.Winrate = n, new(mateScore), 1
			if words[i+1][0] == '-' || words[i+1] == "0" {
				c.Score, c.Winrate = new(-mateScore), 0
			}
		case !isNumber:
		case key == "cp":
			c.Score, c.Winrate = new(n), 1/(1+math.Exp(-float64(n)/odds))
		case key == "multipv":
			rank = n
		case key == "depth":
			depth = n
		case key == "nodes":
			a.Nodes = uint64(max(n, 0))
		}
	}
	switch known := len(a.Candidates); {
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

// distinct drops the later of two lines for one move, which is left from the
// round before.
func distinct(a game.Analysis) game.Analysis {
	seen, all := map[string]bool{}, a.Candidates
	a.Candidates = nil
	for _, c := range all {
		if !seen[c.Move] {
			seen[c.Move], a.Candidates = true, append(a.Candidates, c)
		}
	}
	return a
}
