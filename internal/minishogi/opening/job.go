package opening

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

// Job grows the book in a file, which it saves as it goes. Repeating it resumes or extends the book.
type Job struct {
	Path      string
	Positions int    // that the book should have
	Nodes     uint64 // for each position
	Threads   int    // positions at a time, or 0 for all cores
	Progress  io.Writer
}

// Run returns the book once it has enough positions, or there are no more worth searching.
func (j Job) Run(ctx context.Context) (*Book, error) {
	book, err := j.open()
	if err != nil {
		return nil, err
	}
	engines := make([]*search.Engine, game.EngineOptions{Threads: j.Threads}.WithDefaults(0).Threads)
	for i := range engines {
		engines[i] = search.New(game.EngineOptions{Threads: 1}, nil, search.DefaultParams)
	}

	progress := job.NewProgress(j.Progress, "book", "positions", min(book.Len(), j.Positions), j.Positions)
	defer progress.Close()
	for grew := true; grew && err == nil && book.Len() < j.Positions; {
		before := book.Len()
		grew, err = book.Grow(ctx, engines[:min(len(engines), j.Positions-before)])
		if grew {
			err = disk.WriteFile(j.Path, book.Encode())
		}
		progress.Add(book.Len()-before, "")
	}
	if ctx.Err() != nil {
		return nil, job.ErrInterrupted
	}
	return book, err
}

// open returns the book that the file has so far.
func (j Job) open() (*Book, error) {
	network := nnue.Default().Checksum()
	book, err := Load(j.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return New(j.Nodes, network), nil
	case err != nil:
		return nil, err
	case book.Nodes != j.Nodes || book.Network != network:
		return nil, fmt.Errorf("%s was begun with --nodes %d and network %.8q, not %d and %q: name a new file",
			j.Path, book.Nodes, book.Network, j.Nodes, network)
	}
	return book, nil
}
