package train

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

// set is what a game is used for.
type set uint8

const (
	unused set = iota // as when an earlier game has the same moves
	training
	validation
	sets
)

const (
	// validationEvery holds out one game in so many for validation.
	validationEvery = 25
	// bufferSize is the samples that are shuffled together. They come from some 300 blocks.
	bufferSize = 1 << 20
	// surveyBlocks is how many blocks are surveyed at a time.
	surveyBlocks = 256
)

// sampler appends what is to be learned from a game.
type sampler[S any] func(samples []S, g Game) ([]S, error)

// dataset is folders of self-play games, which stay on the disk. Each epoch reads their blocks in a new
// order into a shuffle buffer, so that the folders are mixed.
type dataset[S any] struct {
	sampler sampler[S]
	threads int
	blocks  []block
	sizes   [sets]int    // in samples
	extents []job.Extent // of each folder
	// positions counts the training samples before repeated games are left out. A checkpoint knows its games by it.
	positions int

	bufferSize int
	buffer     []S
	order      []int32 // of the buffer
}

// block is some lines of a journal.
type block struct {
	job.Block
	sets  []set     // by line
	sizes [sets]int // in samples
}

// batch is some of the samples in a buffer.
type batch[S any] struct {
	buffer []S
	picks  []int32
}

// openDataset checks and counts the games in some folders, up to their extents if those are given.
func openDataset[S any](
	ctx context.Context, dirs []string, extents []job.Extent, sampler sampler[S], threads int,
) (*dataset[S], error) {
	d := &dataset[S]{sampler: sampler, threads: threads, bufferSize: bufferSize}
	for i, dir := range dirs {
		var upTo job.Extent
		if i < len(extents) {
			upTo = extents[i]
		}
		if err := d.addFolder(dir, upTo); err != nil {
			return nil, err
		}
	}
	if err := d.survey(ctx); err != nil {
		return nil, err
	}
	if d.sizes[training] == 0 || d.sizes[validation] == 0 {
		return nil, fmt.Errorf("there are too few games: one in %d is kept for validation", validationEvery)
	}
	return d, nil
}

func (d *dataset[S]) addFolder(dir string, upTo job.Extent) error {
	index, err := job.NewIndex(dir, upTo)
	if err != nil {
		return err
	}
	var s settings
	if index.Name != jobName || json.Unmarshal(index.Settings, &s) != nil {
		return fmt.Errorf("%s does not hold minishogi self-play games", dir)
	}
	if err := disk.CheckVersion(s.Format, gameFormat); err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	for _, b := range index.Blocks {
		d.blocks = append(d.blocks, block{Block: b, sets: make([]set, b.Lines)})
	}
	d.extents = append(d.extents, index.Extent)
	return nil
}

// summary is what the survey needs of a game.
type summary struct {
	line, samples int
	set           set
	hash          uint64 // of its moves
}

// survey puts each game in a set, and counts the samples. A game that was played again counts once,
// so that it is not in both sets.
func (d *dataset[S]) survey(ctx context.Context) error {
	seen := map[uint64]struct{}{}
	for some := range slices.Chunk(d.blocks, surveyBlocks) {
		summaries := make([][]summary, len(some))
		err := d.eachBlock(ctx, len(some), func(i int) (err error) {
			summaries[i], err = d.summarise(&some[i])
			return err
		})
		if err != nil {
			return err
		}
		for i, games := range summaries {
			for _, g := range games {
				if g.set == training {
					d.positions += g.samples
				}
				if _, repeated := seen[g.hash]; repeated {
					continue
				}
				seen[g.hash] = struct{}{}
				some[i].sets[g.line] = g.set
				some[i].sizes[g.set] += g.samples
				d.sizes[g.set] += g.samples
			}
		}
	}
	return nil
}

func (d *dataset[S]) summarise(b *block) (summaries []summary, err error) {
	var samples []S
	every := func(int) bool { return true }
	err = job.ReadBlock(b.Block, every, func(line int, u job.Unit[Game]) error {
		samples, err = d.appendSamples(samples[:0], b, u)
		hash := fnv.New64a()
		for g := &u.Result; g != nil; g = g.Return {
			hash.Write([]byte(g.Moves))
		}
		s := summary{line: line, samples: len(samples), set: training, hash: hash.Sum64()}
		if u.Number%validationEvery == 0 {
			s.set = validation
		}
		summaries = append(summaries, s)
		return err
	})
	return summaries, err
}

// appendSamples appends those of a line of a block.
func (d *dataset[S]) appendSamples(samples []S, b *block, u job.Unit[Game]) (_ []S, err error) {
	for g := &u.Result; g != nil; g = g.Return {
		samples, err = d.sampler(samples, *g)
		if err != nil {
			return nil, fmt.Errorf("%s: game %d: %w", b.Path, u.Number, err)
		}
	}
	return samples, nil
}

// eachBlock does a task for so many blocks in parallel, and returns the first one's error.
func (d *dataset[S]) eachBlock(ctx context.Context, count int, do func(i int) error) error {
	errs := make([]error, count)
	inParallel(d.threads, count, func(i int) {
		errs[i] = ctx.Err()
		if errs[i] == nil {
			errs[i] = do(i)
		}
	})
	return cmp.Or(errs...)
}

// eachBatch passes on all of a set in batches of at most some size, shuffled if there is a source of chance.
func (d *dataset[S]) eachBatch(ctx context.Context, s set, rng *rand.Rand, size int, visit func(batch[S])) error {
	left := slices.Clone(d.blocks)
	shuffle(rng, left)
	for len(left) > 0 {
		used, err := d.fill(ctx, s, left)
		if err != nil {
			return err
		}
		left = left[used:]

		d.order = d.order[:0]
		for i := range d.buffer {
			d.order = append(d.order, int32(i))
		}
		shuffle(rng, d.order)
		for picks := range slices.Chunk(d.order, size) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			visit(batch[S]{d.buffer, picks})
		}
	}
	return nil
}

func shuffle[T any](rng *rand.Rand, items []T) {
	if rng != nil {
		rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	}
}

// fill reads a set's samples into the buffer from as many of some blocks as fit, and at least one.
func (d *dataset[S]) fill(ctx context.Context, s set, from []block) (used int, err error) {
	starts := []int{0} // of each block's samples, and then their end
	for used < len(from) && (used == 0 || starts[used]+from[used].sizes[s] <= d.bufferSize) {
		starts = append(starts, starts[used]+from[used].sizes[s])
		used++
	}
	if cap(d.buffer) < starts[used] {
		d.buffer = make([]S, max(starts[used], min(d.bufferSize, d.sizes[training])))
	}
	d.buffer = d.buffer[:starts[used]]

	return used, d.eachBlock(ctx, used, func(i int) error {
		b := &from[i]
		samples := d.buffer[starts[i]:starts[i]:starts[i+1]]
		inSet := func(line int) bool { return b.sets[line] == s }
		err := job.ReadBlock(b.Block, inSet, func(_ int, u job.Unit[Game]) (err error) {
			samples, err = d.appendSamples(samples, b, u)
			return err
		})
		if err == nil && len(samples) != b.sizes[s] {
			return fmt.Errorf("%s has changed since the training began", b.Path)
		}
		return err
	})
}
