package dfpn

import (
	"math/rand/v2"
	"sync/atomic"
	"unsafe"

	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/zones"
)

// Config is what a Pool works with.
type Config struct {
	Guide   *guide.Network
	Threads int // fewer are used if their buffers would take more than half of Bytes
	Bytes   int // the most for the tables and the threads' buffers, which need about 4 MB in any case
	// WholeBoard forbids splitting a position into its eye spaces, so that every win has a move.
	WholeBoard bool
	// Observe, if set, is told of positions as they are solved, or nearly so. It needs one thread.
	Observe func(guide.Sample)
}

// Pool is the tables and the threads that some provers share, so that together they keep within
// one bound on memory. Only one of them may search at a time.
type Pool struct {
	Config
	table   *table
	zones   *zones.Table
	workers []*worker
	salts   rand.PCG
	stop    atomic.Bool
	nodes   atomic.Uint64
	limit   uint64                // of nodes
	busy    [1 << 12]atomic.Int32 // by key, how many threads are in a position
}

const (
	workerBytes = int(unsafe.Sizeof(worker{}))
	// The table of zones gets this fraction of the memory, up to a size past which it is too slow to read.
	zoneDivisor  = 4
	maxZoneBytes = 64 << 20
)

// NewPool returns a pool. Close it after use.
func NewPool(c Config) *Pool {
	c.Threads = max(1, min(c.Threads, c.Bytes/2/workerBytes))
	zoneBytes := min(c.Bytes/zoneDivisor, maxZoneBytes)
	tableBytes := c.Bytes - zoneBytes - c.Threads*workerBytes
	return &Pool{Config: c, table: newTable(tableBytes), zones: zones.NewTable(zoneBytes)}
}

// Close gives the tables' memory back. The pool's provers must not be used again.
func (p *Pool) Close() {
	p.table.buckets = nil
	p.table.memory.Release()
	p.zones.Close()
}

// Prover returns a prover for a local board.
func (p *Pool) Prover(lb *localboard.Board) *Prover {
	return &Prover{Pool: p, local: lb, salt: p.salts.Uint64(), patterns: p.zones.NewTree()}
}

// Nodes returns how many positions all searches so far have visited.
func (p *Pool) Nodes() uint64 { return p.nodes.Load() }
