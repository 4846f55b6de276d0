// Package printing makes what a person prints, for the app and for kishi convert: a figure as SVG or
// PNG, and sheets as one HTML file each. Package figure chooses what the boards show, and package
// diagram draws them. The words are the app's own messages.
//
//	printing.go   Request and Printer; start here
//	picture.go    one figure
//	kifu.go       the sheet of a game or a lesson
//	handout.go    the sheet of a review's worst mistakes
//	problems.go   sheets of problems, with answers.go to find their answers
//	wording.go    captions, notes and lists of moves
//	language.go   the language of a record's own text
//	page.go       the HTML, whose layout is in sheet.css
package printing

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/app/messages"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/diagram"
	"github.com/kishi/kishi/internal/records/figure"
)

// The formats.
const (
	SVG  = "svg"
	PNG  = "png"
	HTML = "html"
)

// Formats lists them.
var Formats = []string{SVG, PNG, HTML}

// The kinds of sheet.
const (
	Kifu     = "kifu"
	Review   = "review"
	Problems = "problems"
)

// Request is how to print. docs/reference/printing.md has each field and its default.
type Request struct {
	Format string `json:"format"`
	Sheet  string `json:"sheet"`
	// Title heads a sheet, or is a picture's caption.
	Title string `json:"title"`

	Moves        string `json:"moves"`
	Every        int    `json:"every"`
	NoComments   bool   `json:"no_comments"`
	NoVariations bool   `json:"no_variations"`
	Mistakes     int    `json:"mistakes"`
	Problems     string `json:"problems"`
	PerPage      int    `json:"per_page"`

	Crop        string `json:"crop"`
	Style       string `json:"style"`
	Coordinates *bool  `json:"coordinates"`
	Letters     bool   `json:"letters"`
	Notation    string `json:"notation"`
	Language    string `json:"language"`
	Paper       string `json:"paper"`
}

// Printout is a finished file.
type Printout struct {
	Data     []byte
	Format   string
	Warnings []string
}

// Printer carries out a request. It is for one goroutine.
type Printer struct {
	// Request has its defaults filled in.
	Request
	// Fonts are the folders in which a PNG finds its glyphs.
	Fonts []string

	words    messages.Messages
	options  figure.Options
	problems figure.Range
	warnings []string
}

var languages = []string{"en", "zh-Hans", "zh-Hant", "ja", "ko"}

// New checks a request, as far as that can be done without its records. App has the app's files.
func New(r Request, app fs.FS) (p *Printer, err error) {
	p = &Printer{Request: r, Fonts: diagram.SystemFonts()}
	if err := cmp.Or(p.chooseWords(), p.checkNumbers()); err != nil {
		return nil, err
	}

	p.options = figure.Options{
		Every:        r.Every,
		Notation:     game.MoveStyle(p.Notation),
		NoComments:   r.NoComments,
		NoVariations: r.NoVariations,
	}
	var movesErr, problemsErr, cropErr error
	p.options.Moves, movesErr = figure.ParseRange(r.Moves)
	p.problems, problemsErr = figure.ParseRange(r.Problems)
	p.options.Crop, cropErr = figure.ParseCrop(r.Crop)
	p.words, err = messages.Load(app, p.Language)
	return p, cmp.Or(movesErr, problemsErr, cropErr, err)
}

// chooseWords checks the fields that have one of a few words, and fills in their defaults.
func (p *Printer) chooseWords() error {
	if p.Sheet != "" {
		p.Format = cmp.Or(p.Format, HTML)
	}
	err := cmp.Or(choose("format", &p.Format, Formats...), choose("language", &p.Language, languages...))
	if err != nil {
		return err
	}
	if p.Sheet != "" && p.Format != HTML {
		return fmt.Errorf("the sheet %.20q can only be HTML, from which a browser makes a PDF", p.Sheet)
	}

	if p.Format == HTML {
		p.Style = cmp.Or(p.Style, "book")
	}
	if p.Language == "ja" || strings.HasPrefix(p.Language, "zh") {
		p.Notation = cmp.Or(p.Notation, string(game.Japanese))
	}
	return cmp.Or(
		choose("sheet", &p.Sheet, Kifu, Review, Problems),
		choose("style", &p.Style, "wood", "book"),
		choose("notation", &p.Notation, string(game.Western), string(game.Japanese), string(game.Plain)),
		choose("paper", &p.Paper, "a4", "letter"),
	)
}

// choose makes a field one of some choices, in whatever case it was written. An empty one is the first.
func choose(name string, field *string, choices ...string) error {
	matches := func(choice string) bool { return *field == "" || strings.EqualFold(*field, choice) }
	i := slices.IndexFunc(choices, matches)
	if i < 0 {
		return fmt.Errorf("the %s %.20q is unknown: the choices are %s", name, *field, strings.Join(choices, ", "))
	}
	*field = choices[i]
	return nil
}

func (p *Printer) checkNumbers() error {
	const usualMistakes, usualPerPage = 6, 6
	p.Mistakes = cmp.Or(p.Mistakes, usualMistakes)
	p.PerPage = cmp.Or(p.PerPage, usualPerPage)
	switch {
	case p.Every < 0:
		return fmt.Errorf("a figure cannot have %d moves", p.Every)
	case p.Mistakes < 0:
		return fmt.Errorf("a handout cannot have %d mistakes", p.Mistakes)
	case columnsFor[p.PerPage] == 0:
		return fmt.Errorf("a page cannot have %d problems: the choices are 1, 2, 4, 6, 9, 12", p.PerPage)
	}
	return nil
}

// Warn adds a warning to the next printout. Only the first few are kept.
func (p *Printer) Warn(format string, args ...any) {
	const most = 20
	warning := fmt.Sprintf(format, args...)
	if len(p.warnings) < most && !slices.Contains(p.warnings, warning) {
		p.warnings = append(p.warnings, warning)
	}
}

func (p *Printer) printout(data []byte) Printout {
	out := Printout{Data: data, Format: p.Format, Warnings: p.warnings}
	p.warnings = nil
	return out
}

// styled returns a figure's diagram in the style that was asked for, and warns of its illegal moves.
func (p *Printer) styled(f *figure.Figure) diagram.Diagram {
	for _, fault := range f.Faults {
		p.Warn("%v", fault)
	}
	d := f.Diagram
	d.Style = diagram.Style{Book: p.Style == "book", Letters: p.Letters}
	d.KanjiRanks = p.options.Notation == game.Japanese
	if p.Coordinates != nil {
		d.NoCoordinates = !*p.Coordinates
	}
	return d
}
