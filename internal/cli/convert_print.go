package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/app/printing"
	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
)

// printFlags belong to the formats that are for reading rather than for opening again: SVG, PNG and HTML.
type printFlags struct {
	Move   *int   `help:"For a picture: show the position after this many moves (default: the start of a problem, or the end of a game)." placeholder:"N"`
	Moves  string `help:"Number these moves, such as 1-50, in a picture; or limit a sheet to them." placeholder:"RANGE"`
	Figure string `help:"For a picture: take one of the sheet's figures, as in 2, or one of its variations' diagrams, as in d3; or all, into a folder." placeholder:"N"`
	Sheet  string `help:"For HTML: kifu, review or problems (default: review for what kishi review wrote, problems for several of them, or else kifu)." placeholder:"KIND"`

	Every        int    `help:"Moves in each figure (default: as the record or its board suggests)." placeholder:"N"`
	Comments     *bool  `negatable:"" help:"Print the comments (default: yes, except under a picture of one position)."`
	NoVariations bool   `help:"Leave the variations out."`
	Mistakes     int    `help:"Mistakes in a review's handout (default: 6)." placeholder:"N"`
	Side         string `help:"Whose mistakes come first: black or white (default: yours, if the app knows your name)." placeholder:"SIDE"`
	Problems     string `help:"Take only these problems, such as 1-24." placeholder:"RANGE"`
	PerPage      int    `help:"Problems to a page: 1, 2, 4, 6, 9 or 12 (default: 6)." placeholder:"N"`

	Time  *time.Duration `help:"Time to review each move of a record that has no review (default: 300ms), or to solve each problem that has no answer (default: a second for a hundred)." placeholder:"T"`
	Nodes uint64         `help:"Nodes to review each move with, in place of a time." placeholder:"N"`

	Crop        string `help:"The part of the board: auto, none, a corner such as top-left, a side such as top, or two points such as A1-K10." placeholder:"PART"`
	Style       string `help:"book, in black and white, or wood (default: wood for a picture, book for a sheet)." placeholder:"STYLE"`
	Coordinates *bool  `negatable:"" help:"Label the lines (default: yes, except in sheets of problems and where the record says no)."`
	Title       string `help:"The title of a sheet, or the caption of a picture." placeholder:"TEXT"`
	Language    string `help:"The language of the captions: en, zh-Hans, zh-Hant, ja or ko (default: en)." placeholder:"TAG"`
	Notation    string `help:"Minishogi's moves: japanese, western or usi (default: by the language)." placeholder:"STYLE"`
	Letters     bool   `help:"Draw minishogi's pieces with letters in place of kanji."`
	Paper       string `help:"a4 or letter (default: a4)." placeholder:"SIZE"`
}

const allFigures = "all"

func isPrintout(extension string) bool {
	return slices.Contains(printing.Formats, strings.TrimPrefix(extension, "."))
}

// newPrinter checks the flags against a format, and returns nil for a record's.
func (f printFlags) newPrinter(env Env, extension string) (*printing.Printer, error) {
	isSheet := extension == "."+printing.HTML
	ofPosition := !isSheet && f.Moves == "" && f.Figure == ""
	switch {
	case extension == ".pdf":
		return nil, errors.New("for a PDF, convert to .html and print that from a browser")
	case !isPrintout(extension) && f == printFlags{}:
		return nil, nil
	case !isPrintout(extension):
		return nil, errors.New("--move and the other flags for printing need SVG, PNG or HTML as the format")
	case f.Move != nil && (*f.Move < 0 || !ofPosition):
		return nil, errors.New("--move chooses one position of SVG or PNG, from 0; for a range give --moves")
	case isSheet && f.Figure != "":
		return nil, errors.New("--figure chooses a picture, in SVG or PNG")
	case !isSheet && f.Every != 0 && f.Figure == "":
		return nil, errors.New("--every divides a game into figures: choose among them with --figure, or write HTML")
	case f.Time != nil && *f.Time <= 0:
		return nil, errors.New("--time must be more than zero")
	}

	request := printing.Request{
		Format:       extension[1:],
		Sheet:        f.Sheet,
		Title:        f.Title,
		Moves:        f.Moves,
		Every:        f.Every,
		NoComments:   ofPosition,
		NoVariations: f.NoVariations,
		Mistakes:     f.Mistakes,
		Problems:     f.Problems,
		PerPage:      f.PerPage,
		Crop:         f.Crop,
		Style:        f.Style,
		Coordinates:  f.Coordinates,
		Letters:      f.Letters,
		Notation:     f.Notation,
		Language:     f.Language,
		Paper:        f.Paper,
	}
	if f.Comments != nil {
		request.NoComments = !*f.Comments
	}
	return printing.New(request, env.App)
}

// print writes a sheet of some games, or a picture of the first.
func (c *conversion) print(w io.Writer, name string, games iter.Seq[record.Found]) error {
	draw := c.firstPicture
	if c.printer.Format == printing.HTML {
		draw = c.sheet
	}
	out, err := draw(games)
	if err != nil {
		return err
	}
	return c.writePrintout(w, name, out)
}

func (c *conversion) writePrintout(w io.Writer, name string, out printing.Printout) error {
	c.env.warn(name, out.Warnings...)
	_, err := w.Write(out.Data)
	return err
}

func (c *conversion) firstPicture(games iter.Seq[record.Found]) (printing.Printout, error) {
	var first record.Found
	count := 0
	for found := range games {
		count++
		if count == 1 {
			first = found
		}
	}
	if count > 1 {
		c.printer.Warn("the diagram is of the first of %d games: choose another with --number", count)
	}
	out, err := c.picture(first.Record)
	if err != nil {
		return out, fmt.Errorf("%s: %w", first.Name(), err)
	}
	return out, nil
}

func (c *conversion) picture(r *record.Record) (printing.Printout, error) {
	switch {
	case c.Figure != "":
		return c.chosenFigure(r)
	case c.Moves != "":
		return c.printer.Sequence(r, r.MainPath())
	case c.Move == nil && !figure.IsProblem(r):
		return c.printer.Position(r, r.MainPath())
	}
	path, err := figure.PathAfter(r, *cmp.Or(c.Move, new(0)))
	if err != nil {
		return printing.Printout{}, err
	}
	return c.printer.Position(r, path)
}

// figureID names a figure as --figure does.
func figureID(f *figure.Figure) string {
	if f.InVariation {
		return fmt.Sprint("d", f.Number)
	}
	return fmt.Sprint(f.Number)
}

func (c *conversion) chosenFigure(r *record.Record) (printing.Printout, error) {
	figures, err := c.printer.Figures(r)
	if err != nil {
		return printing.Printout{}, err
	}
	diagrams := 0
	for _, f := range figures {
		if strings.EqualFold(figureID(f), c.Figure) {
			return c.printer.Picture(r, f), nil
		}
		if f.InVariation {
			diagrams++
		}
	}
	return printing.Printout{}, fmt.Errorf("there is no figure %.20q: the main line has %d, and the variations have %d",
		c.Figure, len(figures)-diagrams, diagrams)
}

// saveFigures writes each figure of a game to a file of its own.
func (c *conversion) saveFigures(found record.Found, names *outputNames) error {
	figures, err := c.printer.Figures(found.Record)
	if err != nil {
		return fmt.Errorf("%s: %w", found.Name(), err)
	}
	stem := strings.TrimSuffix(names.next(found, c.extension), c.extension)
	for _, f := range figures {
		to := stem + "-" + figureID(f) + c.extension
		err := c.out.Stream(to, func(w io.Writer) error {
			return c.writePrintout(w, to, c.printer.Picture(found.Record, f))
		})
		if err != nil {
			return err
		}
	}
	return nil
}
