package opengame

import (
	"encoding/json"
	"maps"
	"time"

	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/system/store"
)

// reviewProgress is the state of a game's reviews, beside their verdicts. A record is an index in the collection.
type reviewProgress struct {
	// These two are stored.
	plans    map[int]reviewPlan     // by record
	previews map[int]review.Preview // by node

	analysed map[int]review.Value // by node, from live analysis
	run      *reviewRun           // or nil
	// waiting has the records whose review is to go on when it can, and failures why one stopped by itself.
	waiting  map[int]bool
	failures map[int]string
	// positionEdits counts the edits that have changed the position at a node.
	positionEdits int
	// lastOpened is when a page last opened a record, and which.
	lastOpened       time.Time
	lastOpenedRecord int
}

// reviewPlan is a review that has not been finished. It is a stored format.
type reviewPlan struct {
	// End is the last node of its line.
	End    int    `json:"end"`
	Engine string `json:"engine,omitempty"`
	// Time is for a position, or 0 for a quick review.
	Time Milliseconds `json:"time,omitempty"`
	// Again has the nodes that keep an earlier review's verdict until this one judges them.
	Again map[int]bool `json:"again,omitempty"`
	// Stopped says that the person stopped it or its engine failed, so that it does not go on by itself.
	Stopped bool `json:"stopped,omitempty"`
}

func (og *Game) restoreReviews(saved store.Reviews) {
	og.verdicts = decodeEach(saved.Verdicts, review.Verdict.Valid)
	og.reviewing = reviewProgress{
		plans:    decodeEach(saved.Plans, func(p reviewPlan) bool { return p.Time >= 0 && p.Time <= maxReviewTime }),
		previews: decodeEach(saved.Previews, review.Preview.Valid),
		analysed: map[int]review.Value{},
		waiting:  map[int]bool{},
		failures: map[int]string{},
	}
}

// decodeEach leaves out an entry that is damaged, whose work is then simply done again.
func decodeEach[T any](texts map[int]json.RawMessage, valid func(T) bool) map[int]T {
	values := map[int]T{}
	for key, text := range texts {
		var value T
		if json.Unmarshal(text, &value) == nil && valid(value) {
			values[key] = value
		}
	}
	return values
}

// isPending reports whether a node of the open record is yet to be judged.
func (og *Game) isPending(node int) bool {
	_, judged := og.verdicts[node]
	return !judged || og.reviewing.plans[og.tree.index].Again[node]
}

// reviewChanges are changes to what is stored of a game's reviews. An entry that is nil is deleted.
type reviewChanges struct {
	verdicts map[int]*review.Verdict
	previews map[int]*review.Preview
	plans    map[int]*reviewPlan
}

func newReviewChanges() reviewChanges {
	return reviewChanges{
		verdicts: map[int]*review.Verdict{},
		previews: map[int]*review.Preview{},
		plans:    map[int]*reviewPlan{},
	}
}

// saveReviews stores changes, and only then lets pages see them. So what a page has shown outlasts a crash.
func (og *Game) saveReviews(c reviewChanges) error {
	if len(c.verdicts)+len(c.previews)+len(c.plans) == 0 {
		return nil
	}
	err := og.manager.db.SaveReviews(og.entry.ID, store.Reviews{
		Verdicts: encodeEach(c.verdicts),
		Previews: encodeEach(c.previews),
		Plans:    encodeEach(c.plans),
	})
	if err != nil {
		return withDetail("error.save", err)
	}
	applyChanges(og.verdicts, c.verdicts)
	applyChanges(og.reviewing.previews, c.previews)
	applyChanges(og.reviewing.plans, c.plans)
	og.notify()
	return nil
}

func encodeEach[T any](values map[int]*T) map[int]json.RawMessage {
	texts := map[int]json.RawMessage{}
	for key, value := range values {
		texts[key] = nil
		if value != nil {
			texts[key], _ = json.Marshal(value) // an engine's numbers have been checked to be finite
		}
	}
	return texts
}

func applyChanges[T any](values map[int]T, changes map[int]*T) {
	for key, value := range changes {
		if value == nil {
			delete(values, key)
		} else {
			values[key] = *value
		}
	}
}

// forgetVerdicts drops all that engines have said of some nodes of the open record, whose
// positions an edit is about to change. A review that this cuts into goes on by itself afterwards.
func (og *Game) forgetVerdicts(stale func(node int) bool) error {
	changes := newReviewChanges()
	for node := range og.verdicts {
		if stale(node) {
			changes.verdicts[node] = nil
		}
	}
	for node := range og.reviewing.previews {
		if stale(node) {
			changes.previews[node] = nil
		}
	}
	if err := og.saveReviews(changes); err != nil {
		return err
	}

	maps.DeleteFunc(og.reviewing.analysed, func(node int, _ review.Value) bool { return stale(node) })
	og.reviewing.positionEdits++
	record := og.tree.index
	if og.reviewing.run.isOf(record) {
		og.pauseReview()
	}
	if len(changes.verdicts)+len(changes.previews) > 0 && !og.reviewing.plans[record].Stopped {
		og.reviewing.waiting[record] = true
	}
	return nil
}
