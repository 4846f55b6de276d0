package printing

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/diagram"
	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// Position draws the position after a path that begins with a record's root.
func (p *Printer) Position(r *record.Record, path []*sgf.Node) (Printout, error) {
	options := p.options
	if !figure.IsProblem(r) {
		options.Crop = cmp.Or(options.Crop, figure.AsRecorded)
	}
	f, err := figure.OfPosition(r, path, options)
	if err != nil {
		return Printout{}, err
	}
	f.Title = fmt.Sprintf("%s, move %d", p.players(r), figure.CountMoves(r, path))
	return p.Picture(r, f), nil
}

// Sequence draws the requested moves of a line that begins with a record's root, as one figure.
func (p *Printer) Sequence(r *record.Record, line []*sgf.Node) (Printout, error) {
	f, err := figure.OfMoves(r, line, p.options)
	if err != nil {
		return Printout{}, err
	}
	return p.Picture(r, f), nil
}

// Figures returns the figures of a record's sheet.
func (p *Printer) Figures(r *record.Record) ([]*figure.Figure, error) {
	return figure.Divide(r, p.options)
}

// Picture draws one of a record's figures, with its caption, notes and comments beneath it.
func (p *Printer) Picture(r *record.Record, f *figure.Figure) Printout {
	language := p.recordLanguage(r, f)
	d := p.styled(f)
	d.Language = language
	heading, detail := p.caption(f)
	if p.Title != "" {
		heading, detail = p.Title, ""
	}
	d.Title = cmp.Or(d.Title, join(", ", p.players(r), heading, detail))

	legend := []diagram.Paragraph{
		{Text: join(" · ", heading, detail), Centred: true},
		{Text: join(";\t", p.notes(f)...), Centred: true, List: true},
		{Text: join("\t", p.moveList(f)...), List: true},
	}
	for _, c := range f.Comments {
		label, text := p.comment(f, c)
		legend = append(legend, diagram.Paragraph{Text: join(labelSeparator, label, text)})
	}
	for _, paragraph := range legend {
		paragraph.Language = languageOf(paragraph.Text, language)
		if paragraph.Text != "" {
			d.Legend = append(d.Legend, paragraph)
		}
	}

	picture := d.Picture()
	if picture.Truncated {
		p.Warn("the text is cut short after %d lines: a sheet has room for all of it", diagram.MaxLegendLines)
	}
	if p.Format == SVG {
		return p.printout(picture.SVG())
	}
	return p.printout(p.png(d))
}

// png says which characters it has no font for. Pieces whose kanji it cannot draw get letters.
func (p *Printer) png(d diagram.Diagram) []byte {
	data, missing := d.Picture().PNG(p.Fonts)
	hasKanji := slices.ContainsFunc(d.View.Cells, func(c game.Cell) bool { return c.Kind != "" }) && !d.Letters
	isKanji := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	if hasKanji && slices.ContainsFunc(missing, isKanji) {
		p.Warn("this computer has no font with kanji, so the pieces have letters")
		d.Letters, d.KanjiRanks = true, false
		data, missing = d.Picture().PNG(p.Fonts)
	}
	if len(missing) > 0 {
		p.Warn("the PNG has boxes for %.40q, which no font here can draw: SVG keeps them as text", string(missing))
	}
	return data
}
