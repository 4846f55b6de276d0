package opengame

import (
	"runtime/debug"
	"slices"

	"github.com/kishi/kishi/internal/system/store"
)

const (
	// memoryBudget is the bytes that the records of all open games share. It has room for the
	// largest collection and some hundreds of games. Only the game in use may pass it.
	memoryBudget = MaxSGFSize + 16<<20
	// nodeSize is about the bytes that a parsed and numbered node takes.
	nodeSize = 170
	// largeText is the size from which the copies made on a text's way in or out of the
	// database are worth collecting at once.
	largeText = 8 << 20
)

// reservation is a game's share of the budget.
type reservation struct {
	owner *Game
	size  int
}

// reserve gives a game so many bytes in all, and evicts the records of others until that
// fits, the least recently used first. With no game it only makes the room.
func (m *Manager) reserve(og *Game, size int) {
	freed := 0
	defer func() { freeMemoryAfter(freed) }()
	m.mu.Lock()
	defer m.mu.Unlock()

	m.release(og)
	total := size
	for _, other := range m.reservations {
		total += other.size
	}
	m.reservations = slices.DeleteFunc(m.reservations, func(other reservation) bool {
		if total-freed <= m.budget || !other.owner.evict() {
			return false
		}
		freed += other.size
		return true
	})
	if og != nil {
		m.reservations = append(m.reservations, reservation{owner: og, size: size})
	}
}

// release takes a game's share back. The caller holds the manager's lock.
func (m *Manager) release(og *Game) {
	m.reservations = slices.DeleteFunc(m.reservations, func(other reservation) bool { return other.owner == og })
}

// freeMemoryAfter gives memory back to the system, if a text of so many bytes is large.
func freeMemoryAfter(size int) {
	if size >= largeText {
		debug.FreeOSMemory()
	}
}

// evict drops what can be read again, unless the game is in use or was played here. Pages
// can go on watching it.
func (og *Game) evict() bool {
	if !og.mu.TryLock() {
		return false
	}
	defer og.mu.Unlock()
	if og.play != nil {
		return false
	}
	og.stored.text = nil
	og.tree = nil
	return true
}

// ensureText reloads the text if it was evicted, and reserves memory for one of its records.
func (og *Game) ensureText(index int) error {
	nodes := og.stored.storedNodes(index) + len(og.stored.added)
	size := og.stored.textSize() + nodeSize*nodes
	if og.stored.text != nil {
		og.manager.reserve(og, size)
		return nil
	}
	og.manager.readMu.Lock()
	defer og.manager.readMu.Unlock()
	og.manager.reserve(og, size)
	saved, err := og.manager.read(og.entry.ID)
	if err == nil {
		og.stored.text = saved.SGF
	}
	return err
}

// read loads a game, which takes three times its size. The caller holds m.readMu.
func (m *Manager) read(id int64) (*store.Game, error) {
	saved, err := m.db.Load(id)
	if err == nil {
		freeMemoryAfter(len(saved.SGF))
	}
	return saved, err
}

// openRecord makes og.tree one of the collection's records.
func (og *Game) openRecord(index int) (err error) {
	if err := og.ensureText(index); err != nil {
		return err
	}
	if og.tree != nil && og.tree.index == index {
		return nil
	}
	og.tree = nil // so that two are never in memory together
	og.tree, err = og.stored.open(index)
	return damaged(og.entry.ID, err)
}

// openNode opens the record of a node, which must not have been removed.
func (og *Game) openNode(node int) error {
	if !og.stored.exists(node) {
		return store.ErrStale
	}
	err := og.openRecord(og.stored.indexOf(node))
	if err == nil && !og.tree.has(node) {
		return store.ErrStale
	}
	return err
}
