package opengame

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// Saved is a stored game as it was last saved. It is for work that goes through
// many games, and so should not open them.
type Saved struct {
	game   *store.Game
	stored *collection
}

// MainLine is that of one of its records, with the verdicts.
type MainLine struct {
	Record  *record.Record
	Root    int // the number of its first node
	Updated time.Time

	tree     *tree
	verdicts map[int]json.RawMessage
}

// JudgedMove is a move of a [MainLine].
type JudgedMove struct {
	record.Step
	NodeID  int
	Verdict *review.Verdict // or nil
}

// Saved reads a stored game.
func (m *Manager) Saved(id int64) (*Saved, error) {
	m.readMu.Lock()
	defer m.readMu.Unlock()
	saved, err := m.read(id)
	if err != nil {
		return nil, err
	}
	stored, err := newCollection(m.games, saved)
	if err != nil {
		return nil, damaged(id, err)
	}
	return &Saved{game: saved, stored: stored}, nil
}

// MainLine parses one of the records.
func (s *Saved) MainLine(index int) (*MainLine, error) {
	if index >= s.stored.count() {
		return nil, damaged(s.game.ID, errors.New("a record is missing"))
	}
	t, err := s.stored.open(index)
	if err != nil {
		return nil, damaged(s.game.ID, err)
	}
	return &MainLine{Record: t.record, Root: t.root, Updated: s.game.Updated, tree: t, verdicts: s.game.Verdicts}, nil
}

// MainLine reads a stored game for one of its records.
func (m *Manager) MainLine(r store.RecordID) (*MainLine, error) {
	saved, err := m.Saved(r.ID)
	if err != nil {
		return nil, err
	}
	return saved.MainLine(r.Record)
}

// Moves yields each move before it is played, as [record.Record.Steps] does.
func (l *MainLine) Moves() iter.Seq[JudgedMove] {
	return func(yield func(JudgedMove) bool) {
		for step := range l.Record.Steps() {
			move := JudgedMove{Step: step, NodeID: l.tree.id(step.Node)}
			var v review.Verdict
			readable := json.Unmarshal(l.verdicts[move.NodeID], &v) == nil
			if readable && v.Side == step.Move.Side && strings.EqualFold(v.Move, step.Move.Text) {
				move.Verdict = &v
			}
			if !yield(move) {
				return
			}
		}
	}
}

// Go runs background work, whose context ends when the manager is closed. Closing waits for it.
func (m *Manager) Go(work func(context.Context)) {
	m.spawn(func() { work(m.ctx) })
}
