package opengame

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/kishi/kishi/internal/system/store"
)

const (
	// budget is the bytes that the records of all open tables share. It has room for the
	// largest collection and some hundreds of games. Only the table in use may pass it.
	budget = LargestText + 16<<20
	// nodeSize is about the bytes that a parsed and numbered node takes.
	nodeSize = 170
	// largeText is the size from which the copies made on a text's way in or out of the
	// database are worth collecting at once.
	largeText = 8 << 20
)

// holding is a table's share of the budget.
type holding struct {
	table *Table
	size  int
}

// hold gives a table so many bytes in all, and has others shed their records until that
// fits, the longest unused first. With no table it only makes the room.
func (h *Hall) hold(t *Table, size int) {
	freed := 0
	defer func() { collectAfter(freed) }()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.release(t)
	total := size
	for _, other := range h.holdings {
		total += other.size
	}
	h.holdings = slices.DeleteFunc(h.holdings, func(other holding) bool {
		if total-freed <= h.budget || !other.table.shed() {
			return false
		}
		freed += other.size
		return true
	})
	if t != nil {
		h.holdings = append(h.holdings, holding{t, size})
	}
}

// release takes a table's share back. The caller holds the hall's lock.
func (h *Hall) release(t *Table) {
	h.holdings = slices.DeleteFunc(h.holdings, func(other holding) bool { return other.table == t })
}

// collectAfter gives memory back to the system, if a text of so many bytes is large.
func collectAfter(size int) {
	if size >= largeText {
		debug.FreeOSMemory()
	}
}

// shed drops what can be read again, unless the table is in use or runs a game. Pages
// can go on watching it.
func (t *Table) shed() bool {
	if !t.mu.TryLock() {
		return false
	}
	defer t.mu.Unlock()
	if t.play != nil {
		return false
	}
	t.stored.text = nil
	t.tree = nil
	return true
}

// recall brings back the text if it was shed, and makes room for one of its games. The
// caller holds the lock.
func (t *Table) recall(index int) error {
	size := t.stored.textSize() + nodeSize*(t.stored.storedNodes(index)+len(t.stored.edits[index]))
	if t.stored.text != nil {
		t.hall.hold(t, size)
		return nil
	}
	t.hall.reading.Lock()
	defer t.hall.reading.Unlock()
	t.hall.hold(t, size)
	saved, err := t.hall.read(t.entry.ID)
	if err == nil {
		t.stored.text = saved.SGF
	}
	return err
}

// read loads a game, which takes three times its size. The caller holds h.reading.
func (h *Hall) read(id int64) (*store.Game, error) {
	saved, err := h.db.Load(id)
	if err == nil {
		collectAfter(len(saved.SGF))
	}
	return saved, err
}

// open makes t.tree one of the games. The caller holds the lock.
func (t *Table) open(index int) (err error) {
	if err := t.recall(index); err != nil || t.tree != nil && t.tree.index == index {
		return err
	}
	t.tree = nil // so that two are never in memory together
	t.tree, err = t.stored.open(index)
	return damaged(t.entry.ID, err)
}

// reach opens the game of a node, which must not have been removed. The caller holds the lock.
func (t *Table) reach(node int) error {
	if !t.stored.exists(node) {
		return store.ErrStale
	}
	err := t.open(t.stored.indexOf(node))
	if err == nil && !t.tree.has(node) {
		return store.ErrStale
	}
	return err
}

func damaged(id int64, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("game %d is damaged: %w", id, err)
}
