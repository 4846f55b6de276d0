package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/record"
	"github.com/kishi/kishi/internal/store"
)

// Import stores the games of a file or an archive as one collection. It fails
// only if none can be read: the others become warnings.
func (h *Hall) Import(name string, body io.Reader) (int64, error) {
	reader := record.Reader{Games: h.games}
	var records []*record.Record
	var text []byte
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
		if text = append(text, found.SGF()...); len(text) > record.MaxSize {
			return 0, detailed("error.record", fmt.Errorf("the games come to more than the limit of %d MB", record.MaxSize>>20))
		}
		records = append(records, found.Record)
	}
	if len(records) == 0 {
		return 0, detailed("error.record", cmp.Or(failure, errors.New("it holds no game record")))
	}
	if more > 0 {
		warnings = append(warnings, fmt.Sprintf("and %d more", more))
	}
	return h.save(records, text, nil, warnings)
}

// Study stores a record and returns its id, or that of a copy which has not been changed.
func (h *Hall) Study(r *record.Record) (int64, error) {
	records, text := []*record.Record{r}, []byte(r.SGF())
	if id, err := h.db.Untouched(describe(records, nil), text); id != 0 || err != nil {
		return id, err
	}
	return h.save(records, text, nil, nil)
}

// Record returns the first record of a game as it is saved.
func (h *Hall) Record(id int64) (*record.Record, error) {
	saved, err := h.db.Load(id)
	if err != nil {
		return nil, err
	}
	t, err := loadTree(h.games, saved)
	if err != nil {
		return nil, err
	}
	return t.records[0], nil
}

// File is a record or a collection, written out.
type File struct {
	Data      []byte
	Extension string
	Warnings  []string // what the format could not hold
}

// File returns the record that a node is in, or with no node all of them, in the format
// of an extension or else the game's usual one. Records of different games have only SGF
// in common. An annotated file has one line, with its review as comments and variations.
func (t *Table) File(node *int, extension string, annotated bool) (f File, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	records, at := t.tree.records, *cmp.Or(node, &t.tree.roots[0])
	switch {
	case !t.tree.has(at):
		return f, store.ErrStale
	case annotated:
		r, err := t.annotated(at)
		if err != nil {
			return f, err
		}
		records = []*record.Record{r}
	case node != nil:
		index, _ := t.tree.path(at)
		records = records[index : index+1]
	}
	f.Extension = "." + strings.TrimPrefix(cmp.Or(extension, records[0].Extension()), ".")
	first := records[0].Game.Info().Name
	if slices.ContainsFunc(records, func(r *record.Record) bool { return r.Game.Info().Name != first }) {
		f.Extension = ".sgf"
	}
	f.Data, f.Warnings, err = record.Encode(f.Extension, records...)
	return f, detailed("error.format", err)
}

// Listed is one game of a collection.
type Listed struct {
	Node  int    `json:"node"`
	Index int    `json:"index"`
	Text  string `json:"text"`
}

// Records lists the first games of a collection whose number or description holds a text.
func (t *Table) Records(text string) []Listed {
	const most = 500
	t.mu.Lock()
	defer t.mu.Unlock()
	found := []Listed{}
	for i := 0; i < len(t.tree.records) && len(found) < most; i++ {
		r := t.tree.records[i]
		info := r.Info()
		parts := []string{strings.Trim(strings.Join(info.Players[:], " – "), " –"), info.Name, info.Event, info.Date, r.ResultText()}
		line := brief(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · "))
		if strings.Contains(strings.ToLower(fmt.Sprint(i+1, " ", line)), strings.ToLower(text)) {
			found = append(found, Listed{t.tree.roots[i], i, line})
		}
	}
	return found
}
