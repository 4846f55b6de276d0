package match

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/disk"
)

// annotation is what a record says of a move.
type annotation struct {
	comment string
	// clock is the mover's afterwards, if there is one.
	clock *clock.Clock
}

// annotate gives the time only if that was a limit, so that a game which repeats
// has the same record to the byte.
func annotate(a game.Analysis, limits game.Limits, took time.Duration) (n annotation) {
	if limits.Clock != nil {
		n.clock = new(*limits.Clock)
	}
	var parts []string
	c := a.Candidates[0]
	switch {
	case c.Mate != 0:
		parts = append(parts, fmt.Sprint("mate ", c.Mate))
	case c.Score != nil:
		parts = append(parts, fmt.Sprintf("score %+.2f", float64(*c.Score)/100))
	case c.HasValue():
		parts = append(parts, fmt.Sprintf("winrate %.1f%%", 100*c.Winrate))
	}
	if a.Depth > 0 {
		parts = append(parts, fmt.Sprint("depth ", a.Depth))
	}
	// A GTP engine gives no total, only the visits of the moves that it lists.
	if c.Score == nil && c.Visits > 0 {
		parts = append(parts, fmt.Sprint(c.Visits, " visits"))
	} else if a.Nodes > 0 {
		parts = append(parts, fmt.Sprint(a.Nodes, " nodes"))
	}
	if limits.Time > 0 || limits.Clock != nil {
		parts = append(parts, fmt.Sprintf("%.3f s", took.Seconds()))
	}
	n.comment = strings.Join(parts, ", ")
	return n
}

// save writes the record, and what each engine has written to its standard error.
func (g *matchGame) save(number int, outcome game.Outcome) error {
	r := g.asRecord(number, outcome)
	// A name with characters that the usual encoding lacks is not worth a warning in every game.
	data, _, err := record.Encode(r.Extension(), r)
	if err != nil {
		return fmt.Errorf("game %d: %w", number+1, err)
	}

	name := fmt.Sprintf("%06d", number+1)
	g.File = gamesDir + "/" + name + r.Extension()
	err = disk.WriteFile(filepath.Join(g.Dir, g.File), data)
	for i, s := range g.sides {
		colour := strings.ToLower(g.Game.Info().Sides[i])
		path := filepath.Join(g.Dir, logsDir, name+"-"+colour+".log")
		err = cmp.Or(err, writeLog(path, s.Stderr()))
	}
	return err
}

func (g *matchGame) asRecord(number int, outcome game.Outcome) *record.Record {
	r := record.FromState(g.Game, g.state)
	r.SetInfo(record.Info{
		Players: [2]string{g.sides[0].spec.Name, g.sides[1].spec.Name},
		Ranks:   [2]string{g.sides[0].spec.Rank.String(), g.sides[1].spec.Rank.String()},
		Event:   "Kishi match",
		Name:    fmt.Sprint("Game ", number+1),
	})
	var about []string
	for i, s := range g.sides {
		line := fmt.Sprintf("%s: %.200s %s", g.Game.Info().Sides[i], s.identity, player.DescribeLimits(s.given))
		about = append(about, strings.TrimSpace(line))
	}
	record.SetComment(r.Root, strings.Join(about, "\n"))
	black, white := g.sides[0].given.Clock, g.sides[1].given.Clock
	if black != nil && white != nil && *black == *white {
		r.Root.Set("TM", fmt.Sprint(black.Main.Seconds()))
	}

	path := r.MainPath()
	for i, node := range path[len(path)-len(g.annotations):] {
		record.SetComment(node, g.annotations[i].comment)
		if k := g.annotations[i].clock; k != nil {
			move, _ := r.Move(node)
			left := cmp.Or(k.Main, k.Left())
			node.Set(game.MoveID(move.Side)+"L", fmt.Sprintf("%.3f", left.Seconds()))
		}
	}
	last := path[len(path)-1]
	record.SetComment(last, strings.TrimSpace(record.Comment(last)+"\n"+g.ending()))

	// A record has words for fewer endings than we have.
	if outcome.Reason == adjudication {
		outcome.Reason = record.Resignation
	} else if g.Forfeit && outcome.Reason != record.Time {
		outcome.Reason = record.Forfeit
	}
	r.SetResult(&outcome)
	return r
}

// removeTemporaryFiles removes the half-written files that a killed run left. A recent one may
// be another shard's.
func (r *runner) removeTemporaryFiles() {
	minAge := time.Hour
	if r.Shard.Whole() {
		minAge = 0
	}
	disk.RemoveStaleDrafts(filepath.Join(r.Dir, gamesDir), minAge)
	disk.RemoveStaleDrafts(filepath.Join(r.Dir, logsDir), minAge)
	disk.RemoveStaleDrafts(r.Dir, time.Minute) // a report may be being written at any time
}

// writeLog writes a file, or with no text removes what an earlier try at the game left.
func writeLog(path, text string) error {
	if text != "" {
		return disk.WriteFile(path, []byte(text))
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// ending says in words how the game ended.
func (g *matchGame) ending() string {
	text := "Drawn"
	if g.Winner != game.Nobody {
		text = g.Game.Info().Sides[g.Winner] + " wins"
	}
	text += " (" + g.Reason + ")."
	var dead []string
	for _, cell := range g.state.View().Cells {
		if cell.Dead {
			dead = append(dead, cell.Name)
		}
	}
	if dead != nil {
		text += "\nDead: " + strings.Join(dead, " ")
	}
	return strings.TrimSpace(text + "\n" + g.Detail)
}
