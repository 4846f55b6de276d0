package opengame

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// Refusal is a request's fault, or a failure that its maker should hear of.
type Refusal struct {
	// Key names the page's message for it.
	Key string
	Err error
	// Detailed says that Err tells more than the message does.
	Detailed bool
}

func (r *Refusal) Error() string { return r.Err.Error() }
func (r *Refusal) Unwrap() error { return r.Err }

func refuse(key, text string) error { return &Refusal{Key: key, Err: errors.New(text)} }

// detailed gives an error, if there is one, a message to be shown under.
func detailed(key string, err error) error {
	if err == nil {
		return nil
	}
	return &Refusal{key, err, true}
}

// Table is one stored game or collection. It is safe for concurrent use.
type Table struct {
	hall *Hall
	ctx  context.Context // ends when the table is dropped
	stop context.CancelFunc
	jobs atomic.Int32

	mu    sync.Mutex
	entry store.Entry
	// moved is the revision of the last change that was more than a comment or a name.
	moved    int64
	warnings []string
	stored   *collection
	tree     *tree // the game last asked about, or nil
	play     *Play // nil unless the game was played here
	turn     turn
	// failure is why the game stopped by itself.
	failure   string
	verdicts  map[int]review.Verdict
	values    map[int]float64 // Black's chance of winning, from live analysis
	reviewing reviewing

	stamp   string        // differs whenever a frame would
	changed chan struct{} // closed when the stamp changes
	watched time.Time
}

func (h *Hall) load(id int64) (*Table, error) {
	h.reading.Lock()
	defer h.reading.Unlock()
	h.hold(nil, LargestText) // its size is not known yet
	saved, err := h.read(id)
	if err != nil {
		return nil, err
	}
	t := &Table{
		hall: h, entry: saved.Entry, moved: saved.Revision, warnings: saved.Warnings, verdicts: map[int]review.Verdict{}, values: map[int]float64{},
		stamp: rand.Text(), changed: make(chan struct{}), watched: time.Now(),
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stored, err = newCollection(h.games, saved)
	if err == nil {
		err = json.Unmarshal(saved.Play, &t.play)
	}
	if err == nil && t.play != nil {
		t.tree, err = t.stored.open(0)
	}
	if err == nil && t.play != nil && !t.tree.has(t.play.Head) {
		err = errors.New("its last move is missing")
	}
	if err != nil {
		return nil, damaged(id, err)
	}
	h.hold(t, t.stored.textSize())
	for node, text := range saved.Verdicts {
		var v review.Verdict
		if json.Unmarshal(text, &v) == nil { // one that is damaged is simply judged again
			t.verdicts[node] = v
		}
	}
	t.ctx, t.stop = context.WithCancel(h.ctx)
	t.advance()
	return t, nil
}

// spawn runs background work, during which the table stays in memory.
func (t *Table) spawn(work func()) {
	t.jobs.Add(1)
	t.hall.spawn(func() {
		defer t.jobs.Add(-1)
		work()
	})
}

// change makes and saves a change, or else leaves all as it was. The caller holds the lock.
func (t *Table) change(work func() error) error {
	before := t.play
	t.play = before.clone()
	err := work()
	if err == nil {
		err = t.save()
	}
	t.tree.finish(err == nil)
	if err != nil {
		t.play = before
		return err
	}
	t.advance()
	t.announce()
	return nil
}

// save stores the state of play and the edits of the open game, as the next revision.
func (t *Table) save() error {
	entry := t.entry
	if t.tree.index == 0 {
		entry = describe(t.tree.record, t.stored.count(), t.play)
		entry.ID, entry.Revision = t.entry.ID, t.entry.Revision
	}
	if err := t.hall.db.Save(entry, t.tree.edits); err != nil {
		return detailed("error.save", err)
	}
	for _, e := range t.tree.edits {
		t.stored.log(e)
	}
	if t.tree.index < len(t.stored.titles) {
		t.stored.titles[t.tree.index] = title(t.tree.record)
	}
	t.entry = entry
	t.entry.Revision++
	t.moved = t.entry.Revision
	return nil
}

// describe makes the entry in the list for so many games, of which r is the first.
func describe(r *record.Record, count int, play *Play) store.Entry {
	info := r.Info()
	settings, _ := json.Marshal(play) // it has nothing that cannot be written
	return store.Entry{
		Game: r.Game.Info().Name, Black: brief(info.Players[game.Black]), White: brief(info.Players[game.White]), Title: brief(cmp.Or(info.Event, info.Name)),
		Result: brief(r.ResultText()), Moves: r.Length(), Records: count, Play: settings,
	}
}

// brief cuts a text that has to fit on a line.
func brief(text string) string { return fmt.Sprintf("%.200s", text) }

// announce wakes the pages that wait for a change.
func (t *Table) announce() {
	close(t.changed)
	t.stamp, t.changed = rand.Text(), make(chan struct{})
}

// Watch returns the table's stamp once it is not the one seen, or ctx has ended.
// It also shows that a page is still open.
func (t *Table) Watch(ctx context.Context, seen string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.watched = time.Now()
	t.advance()
	if changed := t.changed; t.stamp == seen {
		t.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		case <-t.ctx.Done():
		}
		t.mu.Lock()
	}
	return t.stamp
}

// StateAt returns the game at a node. The state is the caller's own.
func (t *Table) StateAt(node int) (game.Game, game.State, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.reach(node); err != nil {
		return nil, nil, err
	}
	return t.tree.record.Game, t.tree.stateAt(node), nil
}

// copyRecord returns the open game, sharing nothing with it. The caller holds the lock.
func (t *Table) copyRecord() (*record.Record, error) {
	return parseRecord(t.hall.games, t.tree.record.SGF())
}
