package opengame

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// Game is one stored game or collection, while it is open. It is safe for concurrent use.
// Its unexported methods expect the caller to hold mu, unless they take it themselves.
type Game struct {
	manager *Manager
	ctx     context.Context // ends when the game is unloaded
	stop    context.CancelFunc
	jobs    atomic.Int32 // background goroutines

	mu    sync.Mutex
	entry store.Entry
	// lastMoveRevision is the revision of the last change that was more than an annotation.
	lastMoveRevision int64
	warnings         []string
	stored           *collection
	tree             *tree // the record last asked about, or nil

	play *PlayState // nil unless the game was played here
	turn turn
	// failure is why the game stopped by itself.
	failure string

	verdicts  map[int]review.Verdict // by node
	reviewing reviewProgress

	stamp       string        // like an ETag, it differs whenever a node view would
	changed     chan struct{} // closed when the stamp changes
	lastWatched time.Time
}

func (m *Manager) load(id int64) (*Game, error) {
	m.readMu.Lock()
	defer m.readMu.Unlock()
	m.reserve(nil, MaxSGFSize) // its size is not known yet
	saved, err := m.read(id)
	if err != nil {
		return nil, err
	}

	og := &Game{
		manager:          m,
		entry:            saved.Entry,
		lastMoveRevision: saved.Revision,
		warnings:         saved.Warnings,
		stamp:            rand.Text(),
		changed:          make(chan struct{}),
		lastWatched:      time.Now(),
	}
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.restore(saved); err != nil {
		return nil, damaged(id, err)
	}
	m.reserve(og, og.stored.textSize())

	og.ctx, og.stop = context.WithCancel(m.ctx)
	og.startTurn()
	return og, nil
}

// restore decodes a stored game's records, review and state of play.
func (og *Game) restore(saved *store.Game) (err error) {
	og.stored, err = newCollection(og.manager.games, saved)
	if err != nil {
		return err
	}
	og.restoreReviews(saved.Reviews)

	if err := json.Unmarshal(saved.Play, &og.play); err != nil {
		return err
	}
	if og.play == nil {
		return nil
	}
	og.stored.playedHere = true
	og.tree, err = og.stored.open(0)
	if err == nil && !og.tree.has(og.play.Head) {
		return errors.New("its last move is missing")
	}
	return err
}

// spawn runs background work, during which the game stays in memory.
func (og *Game) spawn(work func()) {
	og.jobs.Add(1)
	og.manager.spawn(func() {
		defer og.jobs.Add(-1)
		work()
	})
}

// transact makes and saves a change, or else rolls it back.
func (og *Game) transact(change func() error) error {
	before := og.play
	og.play = before.clone()
	err := change()
	if err == nil {
		err = og.followEdits()
	}
	if err == nil {
		err = og.save()
	}
	if err != nil {
		og.tree.rollBack()
		og.play = before
		return err
	}

	og.tree.commit()
	og.startTurn()
	og.reviewIfFinished(before)
	og.notify()
	return nil
}

// followEdits brings what depends on the record into line with the edits about to be saved: its
// rules, the outcome of a game played here, and the verdicts on positions that have changed.
func (og *Game) followEdits() error {
	t := og.tree
	if og.phase() == Over && t.record.ResultText() != record.FormatResult(og.play.Outcome) {
		og.play.Outcome = cmp.Or(t.record.Result(), og.play.Outcome)
	}

	rules := t.record.Facts()
	if err := t.reloadRules(); err != nil {
		return err
	}
	changed := t.unsaved.rearranged
	if !maps.Equal(rules, t.record.Facts()) {
		changed = []int{t.root}
	}
	if len(changed) == 0 {
		return nil
	}
	return og.forgetVerdicts(func(node int) bool { return t.follows(node, changed) })
}

// save stores the state of play and the edits of the open record, as the next revision.
func (og *Game) save() error {
	entry := og.entry
	if og.tree.index == 0 {
		entry = listEntry(og.tree.record, og.stored.count(), og.play)
		entry.ID, entry.Revision = og.entry.ID, og.entry.Revision
	}
	if err := og.manager.db.Save(entry, og.tree.unsaved.edits); err != nil {
		return withDetail("error.save", err)
	}
	for _, e := range og.tree.unsaved.edits {
		og.stored.log(e)
	}
	if og.tree.index < len(og.stored.titles) {
		og.stored.titles[og.tree.index] = title(og.tree.record)
	}
	og.entry = entry
	og.entry.Revision++
	og.lastMoveRevision = og.entry.Revision
	return nil
}

// listEntry makes the entry in the list of games for so many records, of which r is the first.
func listEntry(r *record.Record, count int, play *PlayState) store.Entry {
	info := r.Info()
	settings, _ := json.Marshal(play) // it has nothing that cannot be written
	return store.Entry{
		Game:      r.Game.Info().Name,
		Black:     truncate(info.Players[game.Black]),
		White:     truncate(info.Players[game.White]),
		BlackRank: truncate(info.Ranks[game.Black]),
		WhiteRank: truncate(info.Ranks[game.White]),
		Title:     truncate(cmp.Or(info.Event, info.Name)),
		Result:    truncate(r.ResultText()),
		Moves:     r.Length(),
		Records:   count,
		Play:      settings,
	}
}

// truncate cuts a text that has to fit on a line.
func truncate(text string) string { return fmt.Sprintf("%.200s", text) }

// notify wakes the pages that wait for a change.
func (og *Game) notify() {
	close(og.changed)
	og.changed = make(chan struct{})
	og.stamp = rand.Text()
}

// Watch returns the game's stamp once it is not the one seen, or ctx has ended.
// It also shows that a page is still open.
func (og *Game) Watch(ctx context.Context, seen string) string {
	og.mu.Lock()
	defer og.mu.Unlock()
	og.lastWatched = time.Now()
	og.startTurn()
	if og.stamp == seen {
		changed := og.changed
		og.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		case <-og.ctx.Done():
		}
		og.mu.Lock()
	}
	return og.stamp
}

// StateAt returns the game at a node. The state is the caller's own.
func (og *Game) StateAt(node int) (game.Game, game.State, error) {
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.openNode(node); err != nil {
		return nil, nil, err
	}
	return og.tree.record.Game, og.tree.stateAt(node), nil
}

// copyRecord returns a deep copy of the open record.
func (og *Game) copyRecord() (*record.Record, error) {
	return parseRecord(og.manager.games, og.tree.record.SGF())
}
