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

// note is what a record says of a move.
type note struct {
	comment string
	// clock is the mover's afterwards, if there is one.
	clock *clock.Clock
}

// noteOf gives the time only if that was a limit, so that a game which repeats
// has the same record to the byte.
func noteOf(a game.Analysis, limits game.Limits, took time.Duration) (n note) {
	if limits.Clock != nil {
		n.clock = new(*limits.Clock)
	}
	var parts []string
	switch c := a.Candidates[0]; {
	case c.Mate != 0:
		parts = append(parts, fmt.Sprint("mate ", c.Mate))
	case c.Score != nil:
		parts = append(parts, fmt.Sprintf("score %+.2f", float64(*c.Score)/100))
	case c.Valued():
		parts = append(parts, fmt.Sprintf("winrate %.1f%%", 100*c.Winrate))
	}
	if a.Depth > 0 {
		parts = append(parts, fmt.Sprint("depth ", a.Depth))
	}
	// A GTP engine gives no total, only the visits of the moves that it lists.
	if c := a.Candidates[0]; c.Score == nil && c.Visits > 0 {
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
func (b *bout) save(number int, outcome game.Outcome) error {
	r := record.FromState(b.Game, b.state)
	r.SetInfo(record.Info{
		Players: [2]string{b.sides[0].spec.Name, b.sides[1].spec.Name},
		Event:   "Kishi match", Name: fmt.Sprint("Game ", number+1),
	})
	var about []string
	for i, s := range b.sides {
		about = append(about, strings.TrimSpace(fmt.Sprintf("%s: %.200s %s", b.Game.Info().Sides[i], s.identity, player.DescribeLimits(s.given))))
	}
	record.SetComment(r.Root, strings.Join(about, "\n"))
	if black, white := b.sides[0].given.Clock, b.sides[1].given.Clock; black != nil && white != nil && *black == *white {
		r.Root.Set("TM", fmt.Sprint(black.Main.Seconds()))
	}
	path := r.MainPath()
	for i, node := range path[len(path)-len(b.notes):] {
		record.SetComment(node, b.notes[i].comment)
		if k := b.notes[i].clock; k != nil {
			move, _ := r.Move(node)
			node.Set(game.MoveID(move.Side)+"L", fmt.Sprintf("%.3f", cmp.Or(k.Main, k.Left()).Seconds()))
		}
	}
	last := path[len(path)-1]
	record.SetComment(last, strings.TrimSpace(record.Comment(last)+"\n"+b.ending()))

	// A record has words for fewer endings than we have.
	if outcome.Reason == adjudication {
		outcome.Reason = record.Resignation
	} else if b.Forfeit && outcome.Reason != record.Time {
		outcome.Reason = record.Forfeit
	}
	r.SetResult(&outcome)

	// A name with characters that the usual encoding lacks is not worth a warning in every game.
	data, _, err := record.Encode(r.Extension(), r)
	if err != nil {
		return fmt.Errorf("game %d: %w", number+1, err)
	}
	name := fmt.Sprintf("%06d", number+1)
	b.File = gamesDir + "/" + name + r.Extension()
	err = disk.WriteFile(filepath.Join(b.Dir, b.File), data)
	for i, s := range b.sides {
		log := filepath.Join(b.Dir, logsDir, name+"-"+strings.ToLower(b.Game.Info().Sides[i])+".log")
		err = cmp.Or(err, replace(log, s.Stderr()))
	}
	return err
}

// sweep removes the half-written files that a killed run left. A recent one may
// be another shard's.
func (r *runner) sweep() {
	spared := time.Hour
	if r.Shard.Whole() {
		spared = 0
	}
	disk.Sweep(filepath.Join(r.Dir, gamesDir), spared)
	disk.Sweep(filepath.Join(r.Dir, logsDir), spared)
	disk.Sweep(r.Dir, time.Minute) // a report may be being written at any time
}

// replace writes a file, or with no text removes what an earlier try at the game left.
func replace(path, text string) error {
	if text != "" {
		return disk.WriteFile(path, []byte(text))
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// ending says in words how the game ended.
func (b *bout) ending() string {
	text := "Drawn"
	if b.Winner != game.Nobody {
		text = b.Game.Info().Sides[b.Winner] + " wins"
	}
	text += " (" + b.Reason + ")."
	var dead []string
	for _, cell := range b.state.View().Cells {
		if cell.Dead {
			dead = append(dead, cell.Name)
		}
	}
	if dead != nil {
		text += "\nDead: " + strings.Join(dead, " ")
	}
	return strings.TrimSpace(text + "\n" + b.Detail)
}
