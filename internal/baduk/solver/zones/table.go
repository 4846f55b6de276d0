// Package zones stores proved results by their relevance zones, so that one proof answers every
// position that agrees with it in its zone, on whichever line of play that arises.
//
// The idea is the pattern table of Shih, Wu, Wei and others. Here a [Table] is a decision tree: a branch
// asks what stands on one cell, and has a fourth child for the patterns whose zones leave that cell out.
package zones

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/compute/hugepages"
)

// Pattern is a won position with its zone.
type Pattern struct {
	Zone     localboard.Bitboard
	Position localboard.Position
	Winner   localboard.Side
	Value    uint32 // for the table's user
}

// What a pattern says of a cell is a content, or that it lies outside the zone.
const (
	outsideZone = 3
	contents    = 4
)

func (p *Pattern) content(c localboard.Cell) int {
	if !p.Zone.Has(c) {
		return outsideZone
	}
	return content(&p.Position, c)
}

// content returns 0 for an empty cell, and else 1 more than the stone's side.
func content(p *localboard.Position, c localboard.Cell) int {
	return int(p.Stones[0]>>c&1 | p.Stones[1]>>c&1<<1)
}

const leafSize = 8

type leaf struct {
	count    atomic.Uint32
	patterns [leafSize]Pattern
}

type branch struct {
	cell     localboard.Cell
	children [contents]atomic.Uint32
}

// A child is 0 for none, the index of a branch, or that of a leaf with this bit set.
const leafBit = 1 << 31

// Table holds the patterns of several local boards, a [Tree] for each, in a fixed amount of memory.
// Find and Add may run on many threads. Readers take no lock, since a pattern never changes once it
// is counted: a full leaf is split into new ones, and abandoned.
type Table struct {
	writer      sync.Mutex
	leaves      hugepages.Reserved[leaf]
	branches    hugepages.Reserved[branch]
	leafCount   uint32
	branchCount uint32
	full        atomic.Bool
	trees       []*Tree
}

// Tree is the patterns of one local board.
type Tree struct {
	table *Table
	roots [2]atomic.Uint32 // by the side to move
}

// NewTable returns a table of so many bytes. Close it after use.
func NewTable(bytes int) *Table {
	const nodeBytes = int(unsafe.Sizeof(leaf{}) + unsafe.Sizeof(branch{}))
	n := max(bytes/nodeBytes, 2*contents)
	return &Table{leaves: hugepages.Reserve[leaf](n), branches: hugepages.Reserve[branch](n)}
}

// Close gives the table's memory back.
func (t *Table) Close() {
	t.leaves.Release()
	t.branches.Release()
}

// NewTree returns an empty tree in the table.
func (t *Table) NewTree() *Tree {
	tree := &Tree{table: t}
	t.trees = append(t.trees, tree)
	return tree
}

// Full reports whether the table takes no more patterns.
func (t *Table) Full() bool { return t.full.Load() }

// Clear empties every tree. Nothing else may be using the table.
func (t *Table) Clear() {
	for _, tree := range t.trees {
		tree.roots[0].Store(0)
		tree.roots[1].Store(0)
	}
	t.leafCount = 0
	t.branchCount = 0
	t.full.Store(false)
}

// Find returns a pattern that decides p, or nil.
func (t *Tree) Find(p *localboard.Position) *Pattern {
	return t.table.find(t.roots[p.Turn&1].Load(), p)
}

func (t *Table) find(node uint32, p *localboard.Position) *Pattern {
	for node != 0 && node&leafBit == 0 {
		b := &t.branches.Elements[node]
		if found := t.find(b.children[content(p, b.cell)].Load(), p); found != nil {
			return found
		}
		node = b.children[outsideZone].Load()
	}
	if node == 0 {
		return nil
	}
	l := &t.leaves.Elements[node&^leafBit]
	for i := range l.count.Load() {
		pattern := &l.patterns[i]
		stones := &pattern.Position.Stones
		differs := (stones[0] ^ p.Stones[0]) | (stones[1] ^ p.Stones[1])
		if differs&pattern.Zone == 0 && pattern.Position.Implies(p, pattern.Winner, pattern.Zone) {
			return pattern
		}
	}
	return nil
}

// Add stores a pattern, unless there is no room for it or another thread is adding one.
func (t *Tree) Add(p Pattern) {
	table := t.table
	if table.Full() || !table.writer.TryLock() {
		return
	}
	defer table.writer.Unlock()
	link := &t.roots[p.Position.Turn&1]
	for {
		node := link.Load()
		switch {
		case node != 0 && node&leafBit == 0:
			b := &table.branches.Elements[node]
			link = &b.children[p.content(b.cell)]
		case int(table.leafCount)+contents >= len(table.leaves.Elements):
			table.full.Store(true)
			return
		case table.appendTo(link, &p) || !table.split(link):
			return
		}
	}
}

// appendTo puts a pattern in the leaf at a link, which it makes if need be, and reports whether there was room.
func (t *Table) appendTo(link *atomic.Uint32, p *Pattern) bool {
	if link.Load() == 0 {
		t.leaves.Elements[t.leafCount].count.Store(0)
		link.Store(t.leafCount | leafBit)
		t.leafCount++
	}
	l := &t.leaves.Elements[link.Load()&^leafBit]
	count := l.count.Load()
	if count == leafSize {
		return false
	}
	l.patterns[count] = *p
	l.count.Store(count + 1)
	return true
}

// split puts a branch in the place of a full leaf, and reports whether any cell tells its patterns apart.
func (t *Table) split(link *atomic.Uint32) bool {
	patterns := &t.leaves.Elements[link.Load()&^leafBit].patterns
	cell := bestCell(patterns)
	if cell == localboard.Pass {
		return false
	}
	t.branchCount++ // there are fewer branches than leaves, so there is room
	b := &t.branches.Elements[t.branchCount]
	*b = branch{cell: cell}
	for i := range patterns {
		t.appendTo(&b.children[patterns[i].content(cell)], &patterns[i])
	}
	link.Store(t.branchCount)
	return true
}

// bestCell returns the cell that leaves the fewest patterns to compare with a position like them, or Pass.
func bestCell(patterns *[leafSize]Pattern) localboard.Cell {
	var cells localboard.Bitboard
	for i := range patterns {
		cells |= patterns[i].Zone
	}
	best := localboard.Pass
	lowest := leafSize * leafSize
	for ; cells != 0; cells &= cells - 1 {
		var counts [contents]int
		for i := range patterns {
			counts[patterns[i].content(cells.First())]++
		}
		cost := counts[outsideZone] * leafSize // every search visits that child
		for _, count := range counts[:outsideZone] {
			cost += count * count
		}
		if cost < lowest {
			best = cells.First()
			lowest = cost
		}
	}
	return best
}
