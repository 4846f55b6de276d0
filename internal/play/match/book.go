package match

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/charset"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
)

// Book reads openings from files.
type Book struct {
	Game game.Game
	// Setup overrides the setup of each opening.
	Setup game.Setup
	// Plies cuts each opening short. If it is negative, only finished games are
	// cut, at gamePlies.
	Plies int
	Stdin io.Reader
}

const (
	gamePlies   = 8
	maxOpenings = 1_000_000
)

// Read returns the openings of a list, a record, a folder or an archive. A fault
// in a list is an error. Records that cannot be used are left out, and skipped
// then says how many and why the first was.
func (b Book) Read(path string) (openings []Opening, skipped, err error) {
	reader := record.Reader{Games: []game.Game{b.Game}}
	tooMany := fmt.Errorf("%s has more than %d openings", path, maxOpenings)
	if hasTooManyTrees(reader, path) {
		return nil, nil, tooMany
	}

	count := 0 // of those that are skipped
	skip := func(err error) {
		count++
		if skipped == nil {
			skipped = err
		}
	}
	for file, err := range reader.Walker(b.Stdin).Files(path) {
		if err != nil {
			skip(err)
			continue
		}
		if file.Named {
			list, isList, err := b.asList(reader, file)
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", file.Name, err)
			}
			if isList {
				openings = list
				break
			}
		}
		for r, err := range reader.ReadFile(file) {
			var opening Opening
			if err == nil {
				opening, err = b.fromRecord(r)
			}
			if err != nil {
				skip(fmt.Errorf("%s: %w", file.Name, err))
				continue
			}
			openings = appendOpening(openings, opening)
			if len(openings) > maxOpenings {
				return nil, nil, tooMany
			}
		}
	}

	switch {
	case len(openings) == 0 && skipped != nil:
		return nil, nil, skipped
	case len(openings) == 0:
		return nil, nil, fmt.Errorf("%s has no openings", path)
	case skipped != nil:
		skipped = fmt.Errorf("%d records are left out of the openings; the first is %w", count, skipped)
	}
	return openings, skipped, nil
}

// hasTooManyTrees counts the SGF games under a path, unless it can be read only once, as a pipe can.
func hasTooManyTrees(reader record.Reader, path string) bool {
	info, err := os.Stat(path)
	if err != nil || path == source.Stdin || !info.Mode().IsRegular() && !info.IsDir() {
		return false
	}
	count := 0
	for file := range reader.Walker(nil).Files(path) { // the reading reports any error
		count += record.CountTrees(file)
		if count > maxOpenings {
			return true
		}
	}
	return false
}

// asList reads a file as a list of openings, unless it proves to be records. Some formats
// of record are lists too, and a list's faults are better told as such.
func (b Book) asList(reader record.Reader, file source.File) (openings []Opening, isList bool, err error) {
	for _, line := range listLines(file.Data) {
		if _, notOpening := b.fromLine(line); notOpening != nil {
			if _, err := reader.First(file.Data); !errors.Is(err, record.ErrUnknownFormat) {
				return nil, false, nil
			}
		}
		break // the first line decides
	}

	data, err := file.Whole(record.MaxSize)
	if err != nil {
		return nil, true, err
	}
	// Counting is far quicker than playing, so too long a list is refused first.
	lines := listLines(data)
	count := 0
	for number := range lines {
		count++
		if count > maxOpenings {
			return nil, true, fmt.Errorf("line %d: a list may have %d openings", number, maxOpenings)
		}
	}

	openings = make([]Opening, 0, count)
	for number, line := range lines {
		opening, err := b.fromLine(line)
		if err != nil {
			return nil, true, fmt.Errorf("line %d: %w", number, err)
		}
		openings = appendOpening(openings, opening)
	}
	return openings, true, nil
}

// appendOpening lets an opening share the setup of the last, which is most of its memory.
func appendOpening(openings []Opening, next Opening) []Opening {
	if last := len(openings) - 1; last >= 0 && maps.Equal(openings[last].Setup, next.Setup) {
		next.Setup = openings[last].Setup
	}
	return append(openings, next)
}

// listLines yields the number and the text of each line of a list that has an opening.
func listLines(data []byte) iter.Seq2[int, string] {
	decoded, _ := charset.Decode(data, "", "") // only a forced encoding can be unknown
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", ",", " ").Replace(decoded.UTF8)
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			line, _, _ = strings.Cut(line, "#")
			if strings.TrimSpace(line) != "" && !yield(number, line) {
				return
			}
		}
	}
}

// fromLine reads moves, a position, or "POSITION moves MOVE ...". The words of
// USI's position command may come first.
func (b Book) fromLine(line string) (Opening, error) {
	words := strings.Fields(line)
	for len(words) > 0 && slices.Contains([]string{"position", "sfen", "startpos"}, words[0]) {
		words = words[1:]
	}
	position, moves := words[:0], words
	if i := slices.Index(words, "moves"); i >= 0 {
		position, moves = words[:i], words[i+1:]
	} else if len(words) > 0 && strings.Contains(words[0], "/") {
		position, moves = words, nil
	}
	setup := b.Setup
	if len(position) > 0 {
		setup = setup.With("position", strings.Join(position, " "))
	}
	if b.Plies >= 0 {
		moves = moves[:min(b.Plies, len(moves))]
	}
	s, err := b.Game.Start(withDefaults(b.Game, setup))
	if err == nil {
		err = game.PlayAll(s, moves)
	}
	return openingOf(s, err)
}

func (b Book) fromRecord(r *record.Record) (Opening, error) {
	plies := b.Plies
	if plies < 0 && (r.Result() != nil || r.Length() > MaxPlies) {
		plies = gamePlies
	}
	if plies < 0 || plies > r.Length() {
		plies = r.Length()
	}
	for fault := range r.Faults() {
		if !fault.InVariation && fault.Number <= plies {
			return Opening{}, errors.New(fault.String())
		}
		break // the main line's come first
	}
	s, err := r.StateAfter(plies)
	if err != nil {
		return Opening{}, err
	}
	setup := s.Setup()
	for key, value := range b.Setup {
		setup = setup.With(key, value)
	}
	changed, err := game.Replay(b.Game, setup, s.Moves())
	if err == nil && len(changed.View().Cells) != len(s.View().Cells) {
		err = errors.New("its board is of another size")
	}
	return openingOf(changed, err)
}

func openingOf(s game.State, err error) (Opening, error) {
	if err != nil {
		return Opening{}, err
	}
	if s.Outcome() != nil {
		return Opening{}, errors.New("the game is over; see --opening-plies")
	}
	return Opening{Setup: s.Setup(), Moves: s.Moves()}, nil
}
