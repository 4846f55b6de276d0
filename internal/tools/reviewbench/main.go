// Reviewbench holds Kishi's review of Go games against a stronger engine's opinion of
// every move. docs/measurements.md gives the method.
//
//	go run ./internal/tools/reviewbench -teacher 'kishi go gtp --network b28.bin.gz' -labels labels.json GAMES
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"time"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/disk"
)

var (
	teacher = flag.String("teacher", "", "`command` of a GTP engine that gives scoreLead")
	visits  = flag.Uint64("visits", 4, "the teacher's visits for a position")
	labels  = flag.String("labels", "labels.json", "`file` that keeps the teacher's losses between runs")
	think   = flag.Duration("time", 100*time.Millisecond, "the review's mean time a position; 0 only asks the teacher")
	nodes   = flag.Uint64("nodes", 0, "the review's visits for a position, in place of its time")
	verbose = flag.Bool("v", false, "list the moves on which the two differ")
)

// A move that loses seriousLoss points should be marked, and one that loses under slightLoss should not.
const seriousLoss, slightLoss = 6, 2

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	g := gogame.Game{}
	spec, err := player.Parse(*teacher)
	if err != nil {
		return fmt.Errorf("-teacher: %w", err)
	}
	stronger := player.New(g, spec, game.EngineOptions{Threads: 1})
	defer stronger.Close()
	known, err := readLabels()
	if err != nil {
		return err
	}
	limits := game.Limits{Time: *think}
	if *nodes > 0 {
		limits = game.Limits{Nodes: *nodes}
	}

	var total tally
	engine := g.NewEngine(game.EngineOptions{Threads: 1})
	for found, err := range (record.Reader{Games: []game.Game{g}}).Walk(os.Stdin, flag.Args()...) {
		if err != nil {
			return err
		}
		name := found.Name()
		if known[name] == nil {
			known[name], err = lossesOf(ctx, stronger, found.Record)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			if err := writeLabels(known); err != nil {
				return err
			}
		}
		if !limits.Bounded() {
			continue
		}
		report, err := review.Run(ctx, engine, review.RecordTurns(found.Record), limits, review.Progress{})
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, v := range report.Moves {
			loss, labelled := known[name][v.Number]
			if labelled && !total.add(v, loss) && *verbose {
				verdict := fmt.Sprintf("%s, %s and %.0f%%", v.Grade, v.Cost(), 100*v.Loss)
				fmt.Printf("%s, move %d: %s; the teacher says %.1f\n", name, v.Number, verdict, loss)
			}
		}
	}
	fmt.Println(total)
	return nil
}

// losses has the points that each move of a game lost, by its number.
type losses map[int]float64

func readLabels() (map[string]losses, error) {
	known := map[string]losses{}
	data, err := os.ReadFile(*labels)
	if errors.Is(err, fs.ErrNotExist) {
		return known, nil
	}
	if err != nil {
		return nil, err
	}
	return known, json.Unmarshal(data, &known)
}

func writeLabels(known map[string]losses) error {
	data, err := json.Marshal(known)
	if err != nil {
		return err
	}
	return disk.WriteFile(*labels, data)
}

// lossesOf searches each position once. A move loses the mover's lead before it plus the
// opponent's after it, so the last has no label.
func lossesOf(ctx context.Context, e game.Engine, r *record.Record) (losses, error) {
	all := losses{}
	var last review.Turn
	var lastSide game.Side
	var lastLead float64
	for turn := range review.RecordTurns(r) {
		a, err := e.Search(ctx, turn.State, game.Limits{Nodes: *visits}, nil)
		if err != nil {
			return nil, err
		}
		lead := a.Candidates[0].Lead
		if lead == nil {
			return nil, fmt.Errorf("the teacher gave no lead at move %d", turn.Number)
		}
		if last.Number > 0 && last.Number+1 == turn.Number && lastSide != turn.State.ToMove() {
			all[last.Number] = lastLead + *lead
		}
		last = turn
		lastSide = turn.State.ToMove()
		lastLead = *lead
	}
	return all, nil
}

// tally counts the moves that are serious by the teacher, and those that the review marks.
type tally struct{ moves, serious, found, marked, slight int }

// add counts a move, and reports whether the review was right about it.
func (t *tally) add(v review.Verdict, loss float64) bool {
	marked := v.Grade == review.Mistake || v.Grade == review.Blunder
	t.moves++
	if loss >= seriousLoss {
		t.serious++
	}
	if !marked {
		return loss < seriousLoss
	}
	t.marked++
	if loss >= seriousLoss {
		t.found++
	} else if loss < slightLoss {
		t.slight++
	}
	return loss >= slightLoss
}

func (t tally) String() string {
	share := func(part, whole int) string {
		return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(max(whole, 1)))
	}
	recall := fmt.Sprintf("Of those that lose %d points or more, marked: %s.", seriousLoss, share(t.found, t.serious))
	falseMarks := fmt.Sprintf("Of those marked, losing under %d: %s.", slightLoss, share(t.slight, t.marked))
	return fmt.Sprintf("%d moves. %s %s", t.moves, recall, falseMarks)
}
