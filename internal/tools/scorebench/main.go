// Scorebench compares Kishi's final_score with the results of counted games.
//
//	go run ./internal/tools/scorebench -since 2000 -skip 200 -held-out -every 2 pro19.tar.gz
//
// It takes the games in the order of their file names, and gives each to the GTP engine
// by loadsgf.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/internal/system/job"
)

var (
	since   = flag.String("since", "", "take only games from this `year` on")
	skip    = flag.Int("skip", 0, "leave out the first `N` games")
	heldOut = flag.Bool("held-out", false, "of the rest, take only those that nothing is tuned on, and each game once")
	every   = flag.Int("every", 1, "of those, take one in `N`")
	games   = flag.Int("games", 200, "score at most `N` games")
	then    = flag.String("then", "", "GTP `commands` to send after loading each game, joined by ;")
	verbose = flag.Bool("v", false, "list the games whose score differs")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if *every < 1 || flag.NArg() == 0 {
		return errors.New("give some records, and -every 1 or more")
	}
	reader := record.Reader{Games: []game.Game{gogame.Game{}}}
	var files []source.File
	for file, err := range reader.Walker(os.Stdin).Files(flag.Args()...) {
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	slices.SortFunc(files, func(a, b source.File) int { return cmp.Compare(a.Name, b.Name) })
	dir, err := os.MkdirTemp("", "scorebench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	seen := map[corpus.Fingerprint]bool{}
	var counted, eligible, scored, winners, near, exact int
	var total, longest time.Duration
	for _, file := range files {
		if scored == *games {
			break
		}
		r, err := reader.First(file.Data)
		if err != nil || r.Result() == nil || r.Result().Margin == 0 || year(r) < *since {
			continue
		}
		counted++
		if counted <= *skip || *heldOut && !isNewAndHeldOut(r, seen) {
			continue
		}
		eligible++
		if (eligible-1)%*every != 0 {
			continue
		}
		began := job.CPUTime()
		score, err := finalScore(filepath.Join(dir, "game"+filepath.Ext(file.Path)), file.Data)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
		took := job.CPUTime() - began
		scored++
		total += took
		longest = max(longest, took)
		miss := math.Abs(lead(score) - lead(r.Result()))
		winners += one(score.Winner == r.Result().Winner)
		near += one(miss <= 1)
		exact += one(miss == 0)
		if *verbose && miss > 0 {
			fmt.Printf("%s: recorded %s, scored %s, off by %g\n", file.Path, r.Result().Score(), score.Score(), miss)
		}
	}
	if scored == 0 {
		return errors.New("no game has a counted result")
	}
	share := func(n int) string { return fmt.Sprintf("%d (%.1f%%)", n, 100*float64(n)/float64(scored)) }
	mean := total / time.Duration(scored)
	fmt.Printf("%d games: winner %s, within a point %s, exact %s; ", scored, share(winners), share(near), share(exact))
	fmt.Printf("CPU time %v a game, at most %v\n", mean.Round(time.Millisecond), longest.Round(time.Millisecond))
	return nil
}

func isNewAndHeldOut(r *record.Record, seen map[corpus.Fingerprint]bool) bool {
	g, err := corpus.FromRecord(record.Found{Record: r})
	if err != nil {
		return false
	}
	fingerprint := g.Fingerprint()
	isNew := !seen[fingerprint]
	seen[fingerprint] = true
	return isNew && fingerprint.HeldOut()
}

// year returns the digits that a record's date begins with, or "".
func year(r *record.Record) string {
	if date := r.Info().Date; len(date) >= 4 && strings.Trim(date[:4], "0123456789") == "" {
		return date[:4]
	}
	return ""
}

func finalScore(path string, data []byte) (*game.Outcome, error) {
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return nil, err
	}
	g := gogame.Game{}
	script := "loadsgf " + path + "\n" + strings.ReplaceAll(*then, ";", "\n") + "\nfinal_score\n"
	config := gtp.Config{Game: g, Engine: g.NewEngine(game.EngineOptions{Threads: 1}), Log: io.Discard}
	var out strings.Builder
	if err := gtp.Serve(context.Background(), config, strings.NewReader(script), &out); err != nil {
		return nil, err
	}
	answers := strings.Fields(out.String())
	if score := record.ParseResult(answers[len(answers)-1]); score != nil && !strings.Contains(out.String(), "?") {
		return score, nil
	}
	return nil, fmt.Errorf("the engine answered %q", answers)
}

func lead(o *game.Outcome) float64 {
	if o.Winner == game.White {
		return -o.Margin
	}
	return o.Margin
}

func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
