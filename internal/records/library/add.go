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
	// Merged counts those of the duplicates whose notes were added to the game already there.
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

// arrival is a game that is ready to be saved, or why there is none.
type arrival struct {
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
	queue := make(chan chan arrival, min(runtime.GOMAXPROCS(0), 4))
	var readers, saver sync.WaitGroup
	saver.Go(func() {
		counts, err = l.saveAll(queue, how, stop)
	})
	var chunk []walked
	size, began := 0, time.Now()
	send := func() {
		files, out := chunk, make(chan arrival, 128)
		queue <- out
		readers.Go(func() { l.readAll(reading, files, how, out) })
		chunk, size, began = nil, 0, time.Now()
	}
	for file, err := range files {
		if reading.Err() != nil {
			break
		}
		chunk = append(chunk, walked{file, err})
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

type walked struct {
	file source.File
	err  error
}

func (l *Library) readAll(ctx context.Context, chunk []walked, how Import, out chan<- arrival) {
	defer close(out)
	files := func(yield func(source.File, error) bool) {
		for i := 0; i < len(chunk) && yield(chunk[i].file, chunk[i].err); i++ {
		}
	}
	for found, err := range (record.Reader{Games: l.games, Encoding: how.Encoding}).ReadFiles(files) {
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			out <- arrival{err: err}
			continue
		}
		var a arrival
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

// Winner returns that of a record, as a [store.Listing] has it.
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

// brief returns a copy of a text that fits on a line, and does not keep its file in memory.
func brief(text string) string {
	if len(text) <= 200 {
		return strings.Clone(text)
	}
	return fmt.Sprintf("%.200s", text)
}

// prepare does all the work for a game that does not need the database.
func (l *Library) prepare(r *record.Record, source string) (a arrival) {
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
		Game: name, Board: a.digest.Board.String(), Black: brief(info.Players[game.Black]), White: brief(info.Players[game.White]),
		BlackRank: brief(info.Ranks[game.Black]), WhiteRank: brief(info.Ranks[game.White]), Event: brief(cmp.Or(info.Event, info.Name)),
		Date: brief(info.Date), Result: brief(r.ResultText()), Moves: r.Length(), Source: source, Winner: Winner(r),
	}
	a.Day = Day(a.Date)
	if a.Result == "" && a.Winner != store.NoResult {
		a.Result = record.FormatResult(r.Result())
	}
	a.record, a.err = pack(r)
	return a
}

// saveAll saves what arrives, in batches. After an error it stops the others, and only drains the queue.
func (l *Library) saveAll(queue <-chan chan arrival, how Import, stop func()) (counts Counts, err error) {
	var batch []arrival
	size, began := 0, time.Now()
	flush := func() {
		var fates []fate
		if err == nil && len(batch) > 0 {
			err = l.change(func(c *store.LibraryChange) (err error) {
				fates, err = l.save(c, batch, true)
				for i := 0; i < len(fates) && err == nil; i++ {
					if !fates[i].added {
						err = c.Adopt(fates[i].id)
					}
				}
				return err
			})
		}
		if err != nil {
			fates = nil
			stop()
		}
		for _, f := range fates {
			counts.Added += one(f.added)
			counts.Duplicates += one(!f.added)
			counts.Merged += one(f.merged)
		}
		batch, size, began = batch[:0], 0, time.Now()
		if how.Progress != nil {
			how.Progress(counts)
		}
	}
	for arrivals := range queue {
		for a := range arrivals {
			if a.err == nil {
				batch, size = append(batch, a), size+len(a.record)+len(a.digest.Line)
			} else if counts.Failed++; how.Warn != nil {
				how.Warn(a.err)
			}
			if len(batch) == batchGames || size >= batchBytes || time.Since(began) > batchTime {
				flush()
			}
		}
	}
	flush()
	return counts, err
}
