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

// MaxSGFSize is the most SGF that a [Game] stores, and so the most that an import must take
// for every download to open again. Up to four copies are in memory at once, within 500 MB.
const MaxSGFSize = 112 << 20

// Import stores the games of a file or an archive as one collection. It fails
// only if none can be read: the others become warnings.
func (m *Manager) Import(name string, body io.Reader) (int64, error) {
	m.reserve(nil, MaxSGFSize)
	reader := record.Reader{Games: m.games}
	files := reader.Walker(nil).Unpack(cmp.Or(truncate(name), "the text"), body)

	var (
		entry      store.Entry
		parts      [][]byte // one slice would be copied whenever it grew
		size       int
		warnings   warningList
		firstError error
	)
	for found, err := range reader.ReadFiles(files) {
		if err != nil {
			firstError = cmp.Or(firstError, err)
			warnings.add(err.Error())
			continue
		}
		for _, warning := range found.Warnings {
			warnings.add(found.Name() + ": " + warning)
		}

		text := []byte(found.SGF())
		size += len(text)
		if size > MaxSGFSize {
			return 0, withDetail("error.record", errTooLarge)
		}
		if len(parts) == 0 {
			entry = listEntry(found.Record, 0, nil)
		}
		parts = append(parts, text)
	}
	if len(parts) == 0 {
		return 0, withDetail("error.record", cmp.Or(firstError, errors.New("it holds no game record")))
	}

	// Each step leaves a copy of the text behind.
	entry.Records = len(parts)
	freeMemoryAfter(size)
	text := bytes.Join(parts, nil)
	freeMemoryAfter(size)
	defer freeMemoryAfter(size)
	id, err := m.db.Create(entry, text, warnings.list())
	return id, withDetail("error.save", err)
}

var errTooLarge = fmt.Errorf(
	"the games come to more than the limit of %d MB: add them to the library instead", MaxSGFSize>>20)

// warningList keeps the first warnings, and counts the rest.
type warningList struct {
	kept    []string
	dropped int
}

func (w *warningList) add(warning string) {
	if len(w.kept) == maxWarnings {
		w.dropped++
		return
	}
	w.kept = append(w.kept, warning)
}

func (w *warningList) list() []string {
	if w.dropped == 0 {
		return w.kept
	}
	warning := fmt.Sprintf("and %d more", w.dropped)
	return append(w.kept, warning)
}

// AddForStudy stores a record and returns its id, or the id of a copy which has not been changed.
func (m *Manager) AddForStudy(r *record.Record) (int64, error) {
	id, err := m.db.Untouched(listEntry(r, 1, nil), []byte(r.SGF()))
	if id != 0 || err != nil {
		return id, err
	}
	return m.save(r, nil)
}

// Record returns the first record of a game as it is saved.
func (m *Manager) Record(id int64) (*record.Record, error) {
	saved, err := m.db.Load(id)
	if err != nil {
		return nil, err
	}
	stored, err := newCollection(m.games, saved)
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
func (og *Game) File(node *int, extension string, annotated bool) (f File, err error) {
	og.mu.Lock()
	defer og.mu.Unlock()
	at := og.stored.root(0)
	if node != nil {
		at = *node
	}
	if err := og.openNode(at); err != nil {
		return f, err
	}
	r := og.tree.record
	if annotated {
		r, err = og.annotated()
		if err != nil {
			return f, err
		}
	}
	extension = "." + strings.TrimPrefix(cmp.Or(extension, r.Extension()), ".")
	if node == nil && !annotated {
		return og.wholeFile(extension)
	}
	f.Extension = extension
	f.Data, f.Warnings, err = record.Encode(extension, r)
	return f, withDetail("error.format", err)
}

// wholeFile writes all the games, parsing one at a time.
func (og *Game) wholeFile(extension string) (File, error) {
	freeMemoryAfter(og.stored.textSize()) // an earlier download's copy
	if extension == ".sgf" {
		text, err := og.stored.sgf()
		return File{Data: text, Extension: extension}, damaged(og.entry.ID, err)
	}
	var out bytes.Buffer
	w := record.NewWriter(&out, extension)
	var refused error
	for index := range og.stored.count() {
		r, err := og.stored.record(index)
		if err != nil {
			return File{}, damaged(og.entry.ID, err)
		}
		if r.Game.Info().Name != og.entry.Game {
			return og.wholeFile(".sgf")
		}
		if refused == nil { // which a later game of another kind would still put right
			refused = w.Add(r)
		}
	}
	if refused != nil {
		return File{}, withDetail("error.format", refused)
	}
	warnings, err := w.Close()
	return File{Data: out.Bytes(), Extension: extension, Warnings: warnings}, withDetail("error.format", err)
}

// RecordListing is one game of a collection.
type RecordListing struct {
	Node  int    `json:"node"`
	Index int    `json:"index"`
	Text  string `json:"text"`
}

// Records lists the first games of a collection whose number or description holds a text.
func (og *Game) Records(text string) ([]RecordListing, error) {
	const limit = 500
	og.mu.Lock()
	defer og.mu.Unlock()
	stored := og.stored
	found := []RecordListing{}
	text = foldForSearch(text)
	for i := 0; i < stored.count() && len(found) < limit; i++ {
		if i == len(stored.titles) {
			if err := og.ensureText(i); err != nil {
				return nil, err
			}
			r, err := stored.record(i)
			if err != nil {
				return nil, damaged(og.entry.ID, err)
			}
			stored.titles = append(stored.titles, title(r))
		}
		if strings.Contains(foldForSearch(fmt.Sprint(i+1, " ", stored.titles[i])), text) {
			found = append(found, RecordListing{Node: stored.root(i), Index: i, Text: stored.titles[i]})
		}
	}
	return found, nil
}

func foldForSearch(text string) string { return strings.ToLower(width.Fold.String(text)) }

// title describes a record in the list of its collection.
func title(r *record.Record) string {
	info := r.Info()
	players := strings.Trim(strings.Join(info.Players[:], " – "), " –")
	parts := []string{players, info.Name, info.Event, info.Date, r.ResultText()}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return truncate(strings.Join(parts, " · "))
}
