package arena

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/charset"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/record"
)

// Book reads openings from files.
type Book struct {
	Game game.Game
	// Setup overrides that of each opening.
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
	reader, count := record.Reader{Games: []game.Game{b.Game}}, 0
	skip := func(err error) {
		if count++; skipped == nil {
			skipped = err
		}
	}
	for file, err := range reader.Walker(b.Stdin).Files(path) {
		if err != nil {
			skip(err)
			continue
		}
		var listErr error
		if file.Named {
			if openings, listErr = b.readList(file.Data); listErr == nil {
				break
			}
		}
		// Some formats of record are lists too, and a list's faults are better told as such.
		if file.Named && (len(openings) > 0 || isUnknown(reader.First(file.Data))) {
			return nil, nil, fmt.Errorf("%s: %w", file.Name, listErr)
		}
		for r, err := range reader.Read(file.Data) {
			var opening Opening
			if err == nil {
				opening, err = b.fromRecord(r)
			}
			if err != nil {
				skip(fmt.Errorf("%s: %w", file.Name, err))
			} else if openings = append(openings, opening); len(openings) > maxOpenings {
				return nil, nil, fmt.Errorf("%s has more than %d openings", path, maxOpenings)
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

func isUnknown(_ *record.Record, err error) bool { return errors.Is(err, record.ErrUnknownFormat) }

// readList reads an opening from each line. With an error it returns those before it.
func (b Book) readList(data []byte) (openings []Opening, err error) {
	text, err := charset.Decode(data, "", "")
	if err != nil {
		return nil, err
	}
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text.UTF8)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(strings.ReplaceAll(line, ",", " ")); len(words) > 0 {
			opening, err := b.fromLine(words)
			if err == nil && len(openings) == maxOpenings {
				err = fmt.Errorf("a list may have %d openings", maxOpenings)
			}
			if err != nil {
				return openings, fmt.Errorf("line %d: %w", number, err)
			}
			openings = append(openings, opening)
		}
	}
	return openings, nil
}

// fromLine reads moves, a position, or "POSITION moves MOVE ...". The words of
// USI's position command may come first.
func (b Book) fromLine(words []string) (Opening, error) {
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
	return Opening{s.Setup(), s.Moves()}, nil
}
