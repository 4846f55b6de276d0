// Mistakebench makes the card of every mistake in some games, and counts how often each part
// appears and how long it takes. docs/reference/mistakes.md defines the parts.
//
//	go run ./internal/tools/mistakebench -reports reports.json GAMES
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

	"github.com/kishi/kishi/internal/app/gameroutes"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

var (
	reportsPath = flag.String("reports", "reports.json", "`file` that keeps the reviews between runs")
	nodes       = flag.Uint64("nodes", 32, "the review's visits or nodes for a position")
	threads     = flag.Int("threads", 1, "for the reviews and the proofs")
	proofTime   = flag.Duration("proof", server.MistakeProofTime, "the time for a mistake's proofs; 0 for none")
	every       = flag.Int("print", 0, "print every `Nth` card with its board")
)

var games = []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	reports, err := readReports()
	if err != nil {
		return err
	}
	total := tally{parts: map[string]int{}}
	explainers := gameroutes.Explainers(games)
	for found, err := range (record.Reader{Games: games}).Walk(os.Stdin, flag.Args()...) {
		if err != nil {
			return err
		}
		verdicts, err := reports.verdicts(ctx, found)
		if err != nil {
			return err
		}
		for turn := range review.RecordTurns(found.Record) {
			m, playable := verdicts[turn.Number].Mistake(turn.State)
			if !playable || !verdicts[turn.Number].Grade.Faulty() {
				continue
			}
			c := makeCard(ctx, explainers[found.Game.Info().Name], m)
			total.add(c)
			if *every > 0 && total.cards%*every == 0 {
				c.print(found.Name(), verdicts[turn.Number])
			}
		}
	}
	total.print()
	return nil
}

// reports has the verdicts on each game, by the game's name and the move's number.
type reports map[string]map[int]review.Verdict

func readReports() (reports, error) {
	known := reports{}
	data, err := os.ReadFile(*reportsPath)
	if errors.Is(err, fs.ErrNotExist) {
		return known, nil
	}
	if err != nil {
		return nil, err
	}
	return known, json.Unmarshal(data, &known)
}

// verdicts reviews a game, unless that has been done.
func (known reports) verdicts(ctx context.Context, found record.Found) (map[int]review.Verdict, error) {
	name := found.Name()
	if known[name] != nil {
		return known[name], nil
	}
	engine := found.Game.NewEngine(game.EngineOptions{Threads: *threads})
	turns := review.RecordTurns(found.Record)
	report, err := review.Run(ctx, engine, turns, game.Limits{Nodes: *nodes}, review.Progress{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	known[name] = map[int]review.Verdict{}
	for _, v := range report.Moves {
		known[name][v.Number] = v
	}
	data, err := json.Marshal(known)
	if err != nil {
		return nil, err
	}
	return known[name], disk.WriteFile(*reportsPath, data)
}

// card is all that is found about a mistake.
type card struct {
	game.Explanation
	mistake            game.Mistake
	proof              *game.MistakeProof
	explained, settled time.Duration // until the explanation, and until the proof too
}

func makeCard(ctx context.Context, explainer game.Explainer, m game.Mistake) card {
	began := time.Now()
	c := card{Explanation: explainer.Explain(m), mistake: m}
	c.explained = time.Since(began)
	if c.Provable && *proofTime > 0 {
		ctx, cancel := context.WithTimeout(ctx, *proofTime)
		defer cancel()
		c.proof = explainer.ProveMistake(ctx, m, game.EngineOptions{Threads: *threads})
	}
	c.settled = time.Since(began)
	return c
}
