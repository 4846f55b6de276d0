package opengame

import (
	"bytes"
	"errors"
	"fmt"
	"sort"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
	"github.com/kishi/kishi/sgf"
)

// collection is a [Game]'s records as they are stored: SGF, and the edits made since. A record
// is parsed when it is wanted. Nodes have numbers that never change: first those of the
// SGF in the order written, then those that edits added.
type collection struct {
	games []game.Game
	text  []byte // nil while the manager's budget has no room for it
	// starts has an entry for each record, and a last one for the end of the text.
	starts []recordStart
	added  []int32 // the record of each node that an edit added
	edits  map[int][]numberedEdit
	titles []string // of the first records, as far as they have been listed
	// playedHere says that its one record is a game played in the app.
	playedHere bool
}

// recordStart is where a record begins: its offset in the text, and the number of its root.
type recordStart struct{ offset, root int32 }

// numberedEdit is an edit with the number that the next new node had at the time.
type numberedEdit struct {
	store.Edit
	next int
}

func newCollection(games []game.Game, saved *store.Game) (*collection, error) {
	c := &collection{
		games:  games,
		text:   saved.SGF,
		starts: findStarts(saved.SGF),
		edits:  map[int][]numberedEdit{},
	}
	if c.count() == 0 {
		return nil, errors.New("it holds no game tree")
	}
	for i, e := range saved.Edits {
		if !c.exists(e.Node) {
			return nil, fmt.Errorf("edit %d: its node is missing", i+1)
		}
		c.log(e)
	}
	return c, nil
}

// findStarts indexes a text that [sgf.Format] wrote, without building its nodes.
func findStarts(text []byte) (starts []recordStart) {
	nodes := int32(0)
	for tree := range record.Spans(text) {
		starts = append(starts, recordStart{int32(tree.Start), nodes})
		nodes += int32(tree.Nodes)
	}
	return append(starts, recordStart{int32(len(text)), nodes})
}

func (c *collection) count() int           { return len(c.starts) - 1 }
func (c *collection) root(index int) int   { return int(c.starts[index].root) }
func (c *collection) textSize() int        { return int(c.starts[c.count()].offset) }
func (c *collection) nextNode() int        { return c.root(c.count()) + len(c.added) }
func (c *collection) exists(node int) bool { return node >= 0 && node < c.nextNode() }

// storedNodes returns how many nodes a record has in the text.
func (c *collection) storedNodes(index int) int { return c.root(index+1) - c.root(index) }

// indexOf returns which record has a node that exists.
func (c *collection) indexOf(node int) int {
	if stored := c.root(c.count()); node >= stored {
		return int(c.added[node-stored])
	}
	return sort.Search(c.count(), func(index int) bool { return node < c.root(index+1) })
}

// log takes in an edit that has been saved.
func (c *collection) log(e store.Edit) {
	index := c.indexOf(e.Node)
	c.edits[index] = append(c.edits[index], numberedEdit{e, c.nextNode()})
	for range nodesAdded(e) {
		c.added = append(c.added, int32(index))
	}
}

// parse returns a record as it was before any edit.
func (c *collection) parse(index int) (*record.Record, error) {
	return parseRecord(c.games, string(c.textOf(index)))
}

func (c *collection) textOf(index int) []byte {
	return c.text[c.starts[index].offset:c.starts[index+1].offset]
}

// sgf returns all the records as they stand, and parses only those that have been edited.
func (c *collection) sgf() ([]byte, error) {
	parts := make([][]byte, c.count())
	for index := range parts {
		parts[index] = c.textOf(index)
	}
	for index := range c.edits {
		r, err := c.record(index)
		if err != nil {
			return nil, err
		}
		parts[index] = []byte(r.SGF())
	}
	return bytes.Join(parts, nil), nil
}

func parseRecord(games []game.Game, text string) (*record.Record, error) {
	roots, err := sgf.Parse(text)
	if err != nil {
		return nil, err
	}
	return record.Open(games, roots[0])
}

// open returns a record with its edits made and its nodes numbered.
func (c *collection) open(index int) (*tree, error) {
	r, err := c.parse(index)
	if err != nil {
		return nil, err
	}
	t := newTree(r, index, c.root(index))
	if t.stored != c.storedNodes(index) {
		return nil, fmt.Errorf("%d nodes of %d can be read", t.stored, c.storedNodes(index))
	}
	t.isGame = c.playedHere || t.statesEnd() && !figure.IsProblem(r)
	for i, e := range c.edits[index] {
		t.next = e.next
		if err := t.replay(e.Edit); err != nil {
			return nil, fmt.Errorf("edit %d: %w", i+1, err)
		}
	}
	if err := t.reloadRules(); err != nil {
		return nil, err
	}
	t.commit()
	t.next = c.nextNode()
	return t, nil
}

// record returns a record as it stands, which is the caller's own.
func (c *collection) record(index int) (*record.Record, error) {
	if len(c.edits[index]) == 0 {
		return c.parse(index)
	}
	t, err := c.open(index)
	if err != nil {
		return nil, err
	}
	return t.record, nil
}

// mostBytes returns a size that the SGF of a record as it stands does not pass by much.
func (c *collection) mostBytes(index int) int {
	size := len(c.textOf(index))
	for _, e := range c.edits[index] {
		size += len(e.SGF)
	}
	return size
}
