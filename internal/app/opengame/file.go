package opengame

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// LargestText is the most SGF that a table stores, and so the most that an import must take
// for every download to open again. Up to four copies are in memory at once, within 500 MB.
const LargestText = 112 << 20

// Import stores the games of a file or an archive as one collection. It fails
// only if none can be read: the others become warnings.
func (h *Hall) Import(name string, body io.Reader) (int64, error) {
	reader := record.Reader{Games: h.games}
	h.hold(nil, LargestText)
	var entry store.Entry
	var parts [][]byte // one slice would be copied whenever it grew
	size := 0
	var warnings []string
	var failure error
	more := 0
	warn := func(warning string) {
		if len(warnings) < mostWarnings {
			warnings = append(warnings, warning)
		} else {
			more++
		}
	}
	for found, err := range reader.ReadFiles(reader.Walker(nil).Unpack(cmp.Or(brief(name), "the text"), body)) {
		if err != nil {
			failure = cmp.Or(failure, err)
			warn(err.Error())
			continue
		}
		for _, warning := range found.Warnings {
			warn(found.Name() + ": " + warning)
		}
		text := []byte(found.SGF())
		size += len(text)
		if size > LargestText {
			return 0, detailed("error.record", fmt.Errorf("the games come to more than the limit of %d MB: add them to the library instead", LargestText>>20))
		}
		if len(parts) == 0 {
			entry = describe(found.Record, 0, nil)
		}
		parts = append(parts, text)
	}
	if len(parts) == 0 {
		return 0, detailed("error.record", cmp.Or(failure, errors.New("it holds no game record")))
	}
	if more > 0 {
		warnings = append(warnings, fmt.Sprintf("and %d more", more))
	}
	entry.Records = len(parts)
	collectAfter(size)
	text := bytes.Join(parts, nil)
	collectAfter(size)
	defer collectAfter(size)
	id, err := h.db.Create(entry, text, warnings)
	return id, detailed("error.save", err)
}

// Study stores a record and returns its id, or that of a copy which has not been changed.
func (h *Hall) Study(r *record.Record) (int64, error) {
	if id, err := h.db.Untouched(describe(r, 1, nil), []byte(r.SGF())); id != 0 || err != nil {
		return id, err
	}
	return h.save(r, nil)
}

// Record returns the first record of a game as it is saved.
func (h *Hall) Record(id int64) (*record.Record, error) {
	saved, err := h.db.Load(id)
	if err != nil {
		return nil, err
	}
	stored, err := newCollection(h.games, saved)
	if err != nil {
		return nil, err
	}
	return stored.record(0)
}

// File is a record or a collection, written out.
type File struct {
	Data      []byte
	Extension string
	Warnings  []string // what the format could not hold
}

// File returns the record that a node is in, or with no node all of them, in the format
// of an extension or else the game's usual one. Records of different games have only SGF
// in common. An annotated file has one record, with its review as comments and variations.
func (t *Table) File(node *int, extension string, annotated bool) (f File, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.reach(*cmp.Or(node, new(t.stored.root(0)))); err != nil {
		return f, err
	}
	r := t.tree.record
	if annotated {
		r, err = t.annotated()
		if err != nil {
			return f, err
		}
	}
	extension = "." + strings.TrimPrefix(cmp.Or(extension, r.Extension()), ".")
	if node == nil && !annotated {
		return t.wholeFile(extension)
	}
	f.Extension = extension
	f.Data, f.Warnings, err = record.Encode(extension, r)
	return f, detailed("error.format", err)
}

// wholeFile writes all the games, parsing one at a time.
func (t *Table) wholeFile(extension string) (File, error) {
	collectAfter(t.stored.textSize()) // an earlier download's copy
	if extension == ".sgf" {
		text, err := t.stored.sgf()
		return File{Data: text, Extension: extension}, damaged(t.entry.ID, err)
	}
	var out bytes.Buffer
	w := record.NewWriter(&out, extension)
	var refused error
	for index := range t.stored.count() {
		r, err := t.stored.record(index)
		if err != nil {
			return File{}, damaged(t.entry.ID, err)
		}
		if r.Game.Info().Name != t.entry.Game {
			return t.wholeFile(".sgf")
		}
		if refused == nil { // which a later game of another kind would still put right
			refused = w.Add(r)
		}
	}
	if refused != nil {
		return File{}, detailed("error.format", refused)
	}
	warnings, err := w.Close()
	return File{out.Bytes(), extension, warnings}, detailed("error.format", err)
}

// Listed is one game of a collection.
type Listed struct {
	Node  int    `json:"node"`
	Index int    `json:"index"`
	Text  string `json:"text"`
}

// Records lists the first games of a collection whose number or description holds a text.
func (t *Table) Records(text string) ([]Listed, error) {
	const most = 500
	t.mu.Lock()
	defer t.mu.Unlock()
	stored, found := t.stored, []Listed{}
	text = folded(text)
	for i := 0; i < stored.count() && len(found) < most; i++ {
		if i == len(stored.titles) {
			if err := t.recall(i); err != nil {
				return nil, err
			}
			r, err := stored.record(i)
			if err != nil {
				return nil, damaged(t.entry.ID, err)
			}
			stored.titles = append(stored.titles, title(r))
		}
		if strings.Contains(folded(fmt.Sprint(i+1, " ", stored.titles[i])), text) {
			found = append(found, Listed{stored.root(i), i, stored.titles[i]})
		}
	}
	return found, nil
}

func folded(text string) string { return strings.ToLower(width.Fold.String(text)) }

// title describes a game in the list of its collection.
func title(r *record.Record) string {
	info := r.Info()
	parts := []string{strings.Trim(strings.Join(info.Players[:], " – "), " –"), info.Name, info.Event, info.Date, r.ResultText()}
	return brief(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · "))
}
