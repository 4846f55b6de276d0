package library

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"iter"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/internal/system/store"
)

// A batch is saved when it reaches any of these. They bound memory, and what a kill can undo.
const (
	batchGames = 4096
	batchBytes = 24 << 20
	batchTime  = 2 * time.Second
)

// A reader takes files in chunks of about this size.
const chunkBytes = 128 << 10

// Counts says how an import has gone.
type Counts struct {
	Added      int `json:"added"`
	Duplicates int `json:"duplicates"`
	Failed     int `json:"failed"`
	// Merged counts the duplicates whose notes were added to the game already there.
	Merged int `json:"merged,omitempty"`
}

// Import says how to add games. Its functions are called one at a time.
type Import struct {
	Encoding string // as in [record.Reader]
	Game     string // the only kind to take, or "" for all
	// Warn is told why each failed record did, and Progress of the counts after each batch.
	Warn     func(error)
	Progress func(Counts)
}

// parsedGame is a game that is ready to be saved, or why there is none.
type parsedGame struct {
	store.Listing
	digest Digest
	record []byte
	err    error
}

// Add takes in the games of some files, in their order. Whatever stops it, the games
// that it has counted are saved, and doing it again adds the rest.
func (l *Library) Add(ctx context.Context, files iter.Seq2[source.File, error], how Import) (counts Counts, err error) {
	reading, stop := context.WithCancel(ctx)
	defer stop()
	// This goroutine walks, one for each chunk reads, and one saves. The queue keeps the
	// order, and its length limits the readers.
	queue := make(chan chan parsedGame, min(runtime.GOMAXPROCS(0), 4))
	var readers, saver sync.WaitGroup
	saver.Go(func() {
		counts, err = l.saveAll(queue, how, stop)
	})
	var chunk []walkResult
	size := 0
	began := time.Now()
	send := func() {
		files := chunk
		out := make(chan parsedGame, 128)
		queue <- out
		readers.Go(func() { l.readAll(reading, files, how, out) })
		chunk = nil
		size = 0
		began = time.Now()
	}
	for file, err := range files {
		if reading.Err() != nil {
			break
		}
		chunk = append(chunk, walkResult{file, err})
		size += len(file.Data) + len(file.Name)
		if size >= chunkBytes || time.Since(began) > batchTime {
			send()
		}
		// The rest of a long file can be read only until the walk goes on.
		if file.Rest != nil {
			readers.Wait()
		}
	}
	send()
	close(queue)
	readers.Wait()
	saver.Wait()
	return counts, cmp.Or(err, ctx.Err())
}

type walkResult struct {
	file source.File
	err  error
}

func (l *Library) readAll(ctx context.Context, chunk []walkResult, how Import, out chan<- parsedGame) {
	defer close(out)
	files := func(yield func(source.File, error) bool) {
		for _, w := range chunk {
			if !yield(w.file, w.err) {
				return
			}
		}
	}
	for found, err := range (record.Reader{Games: l.games, Encoding: how.Encoding}).ReadFiles(files) {
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			out <- parsedGame{err: err}
			continue
		}
		var a parsedGame
		if info := found.Game.Info(); how.Game != "" && info.Name != how.Game {
			a.err = fmt.Errorf("it is a record of %s: add it with \"kishi %s library add\"", info.Title, info.Name)
		} else {
			a = l.prepare(found.Record, found.File.Path)
		}
		if a.err != nil {
			a.err = fmt.Errorf("%s: %w", found.Name(), a.err)
		}
		out <- a
	}
}

// Winner returns the winner of a record, as a [store.Listing] has it.
func Winner(r *record.Record) int {
	switch result := r.Result(); {
	case result == nil:
		return store.NoResult
	case result.Winner == game.Nobody:
		return store.Drawn
	default:
		return int(result.Winner)
	}
}

// truncate returns a copy of a text that fits on a line, and does not keep its file in memory.
func truncate(text string) string {
	if len(text) <= 200 {
		return strings.Clone(text)
	}
	return fmt.Sprintf("%.200s", text)
}

// prepare does all the work for a game that does not need the database.
func (l *Library) prepare(r *record.Record, source string) (a parsedGame) {
	name := r.Game.Info().Name
	a.digest, a.err = l.Index(name).Digest(r)
	if a.err != nil {
		return a
	}
	kind := fnv.New64a()
	kind.Write([]byte(name))
	a.digest.Fingerprint ^= kind.Sum64()

	info := r.Info()
	a.Listing = store.Listing{
		Game:      name,
		Board:     a.digest.Board.String(),
		Black:     truncate(info.Players[game.Black]),
		White:     truncate(info.Players[game.White]),
		BlackRank: truncate(info.Ranks[game.Black]),
		WhiteRank: truncate(info.Ranks[game.White]),
		Event:     truncate(cmp.Or(info.Event, info.Name)),
		Date:      truncate(info.Date),
		Result:    truncate(r.ResultText()),
		Moves:     r.Length(),
		Source:    source,
		Winner:    Winner(r),
	}
	a.Day = Day(a.Date)
	if a.Result == "" && a.Winner != store.NoResult {
		a.Result = record.FormatResult(r.Result())
	}
	a.record, a.err = compress(r)
	return a
}

// saveAll saves what arrives, in batches. After an error it stops the others, and only drains the queue.
func (l *Library) saveAll(queue <-chan chan parsedGame, how Import, stop func()) (counts Counts, err error) {
	var batch []parsedGame
	size := 0
	began := time.Now()
	flush := func() {
		var results []saveResult
		if err == nil && len(batch) > 0 {
			err = l.change(func(c *store.LibraryChange) (err error) {
				results, err = l.save(c, batch, true)
				for i := 0; i < len(results) && err == nil; i++ {
					if !results[i].added {
						err = c.Adopt(results[i].id)
					}
				}
				return err
			})
		}
		if err != nil {
			results = nil
			stop()
		}
		for _, f := range results {
			counts.Added += boolToInt(f.added)
			counts.Duplicates += boolToInt(!f.added)
			counts.Merged += boolToInt(f.merged)
		}
		batch = batch[:0]
		size = 0
		began = time.Now()
		if how.Progress != nil {
			how.Progress(counts)
		}
	}

	for games := range queue {
		for a := range games {
			if a.err == nil {
				batch = append(batch, a)
				size += len(a.record) + len(a.digest.Line)
			} else {
				counts.Failed++
				if how.Warn != nil {
					how.Warn(a.err)
				}
			}
			if len(batch) == batchGames || size >= batchBytes || time.Since(began) > batchTime {
				flush()
			}
		}
	}
	flush()
	return counts, err
}
