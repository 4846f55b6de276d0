package opengame

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// Excerpt is a node's place in its record, with the review of its line.
type Excerpt struct {
	Record *record.Record
	// Path runs from the root to the node, and Line on from there to the end.
	Path, Line []*sgf.Node
	// Reviewed is the line that the verdicts are on: the node's, or the main line if that has more.
	Reviewed []*sgf.Node
	Verdicts []review.Verdict
	Me       game.Side
}

// WithExcerpt lends the open record itself to a function, which must not change it or keep it.
// A copy would take as long as the whole tree.
func (og *Game) WithExcerpt(node int, read func(Excerpt) error) error {
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.openNode(node); err != nil {
		return err
	}
	e := Excerpt{Record: og.tree.record, Path: og.tree.path(node), Line: og.tree.line(node)}
	e.Reviewed = e.Line
	e.Verdicts, _ = og.verdictsOf(e.Line)
	mainLine := e.Record.MainPath()
	if verdicts, _ := og.verdictsOf(mainLine); len(verdicts) > len(e.Verdicts) {
		e.Reviewed, e.Verdicts = mainLine, verdicts
	}
	side, known := og.mySide()
	e.Me = game.Nobody
	if known {
		e.Me = side
	}
	return read(e)
}

// RecordCount returns the number of records in the collection.
func (og *Game) RecordCount() int {
	og.mu.Lock()
	defer og.mu.Unlock()
	return og.stored.count()
}

// RecordCopy returns a record of the collection as it stands, counted from 0, which is the caller's own.
func (og *Game) RecordCopy(index int) (*record.Record, error) {
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.ensureText(index); err != nil {
		return nil, err
	}
	r, err := og.stored.record(index)
	return r, damaged(og.entry.ID, err)
}
