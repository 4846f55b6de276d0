package printing

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed" // for the style sheet
	"encoding/base64"
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/kishi/kishi/internal/records/figure"
)

//go:embed sheet.css
var styleFile string

// sheetStyle has the line ends that a browser hashes, however the file was checked out.
var sheetStyle = strings.ReplaceAll(styleFile, "\r\n", "\n")

// paperStyle gives the size of the paper, and the height that is left within the margins.
func paperStyle(paper string) string {
	if paper == "letter" {
		return "@page { size: letter; } :root { --page-height: 247mm; }"
	}
	return "@page { size: A4; } :root { --page-height: 265mm; }"
}

// StyleSources returns what a content security policy's style-src needs to admit the sheets' styles.
func StyleSources() string {
	var sources []string
	for _, style := range []string{sheetStyle, paperStyle("a4"), paperStyle("letter")} {
		hash := sha256.Sum256([]byte(style))
		sources = append(sources, "'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'")
	}
	return strings.Join(sources, " ")
}

// page is a sheet being written. Markup comes only from this package's constants, and all else goes through text.
type page struct {
	*Printer
	html bytes.Buffer
	// likely is the language of the record that is being written.
	likely string
}

func (p *Printer) newPage(title string) *page {
	pg := &page{Printer: p, likely: p.Language}
	fmt.Fprintf(&pg.html, `<!doctype html>
<html lang="%s">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src %s">
<title>%s</title>
<style>%s</style>
<style>%s</style>
</head>
<body>
`, p.Language, StyleSources(), escape(title), sheetStyle, paperStyle(p.Paper))
	return pg
}

func (pg *page) finish() Printout {
	pg.html.WriteString("</body>\n</html>\n")
	return pg.printout(pg.html.Bytes())
}

// escape also replaces control characters, and bytes that are not UTF-8.
func escape(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text))
}

func (pg *page) open(tag, class string) {
	pg.html.WriteString("<" + tag)
	if class != "" {
		fmt.Fprintf(&pg.html, ` class="%s"`, class)
	}
}

// element writes an element around what a function writes.
func (pg *page) element(tag, class string, content func()) {
	pg.open(tag, class)
	pg.html.WriteString(">")
	content()
	pg.html.WriteString("</" + tag + ">\n")
}

// ours writes an element of the sheet's own words, unless there are none.
func (pg *page) ours(tag, class, text string) {
	if text != "" {
		pg.element(tag, class, func() { pg.html.WriteString(escape(text)) })
	}
}

// theirs writes an element of a record's text, in its own language and direction, unless there is none.
func (pg *page) theirs(tag, class, text string) {
	if text == "" {
		return
	}
	pg.open(tag, class)
	if language := languageOf(text, pg.likely); language != "" {
		fmt.Fprintf(&pg.html, ` lang="%s"`, language)
	}
	fmt.Fprintf(&pg.html, ` dir="auto">%s</%s>`+"\n", escape(text), tag)
}

// scale is the most millimetres between two cells of stones, and of pieces. The style sheet
// shrinks a board that is then too large for its place.
type scale struct{ stones, pieces float64 }

func (pg *page) board(f *figure.Figure, title string, s scale) {
	d := pg.styled(f)
	d.Title = cmp.Or(title, d.Title)
	d.Language = pg.likely
	cell := s.stones
	if f.HasPieces() {
		cell = s.pieces
	}
	pg.html.Write(d.Picture().SVGElement(cell))
}

// figure writes a board with its caption, and the moves that the board does not show.
func (pg *page) figure(f *figure.Figure, heading, detail string, s scale) {
	pg.element("figure", "", func() {
		pg.board(f, join(", ", heading, detail), s)
		pg.element("figcaption", "", func() {
			pg.theirs("b", "", heading)
			pg.theirs("span", "", detail)
			pg.list("notes", pg.notes(f))
		})
		pg.list("moves", pg.moveList(f))
	})
}

func (pg *page) list(class string, items []string) {
	if len(items) > 0 {
		pg.element("p", class, func() {
			for _, item := range items {
				pg.theirs("span", "", item)
			}
		})
	}
}

func (pg *page) comments(f *figure.Figure) {
	for _, c := range f.Comments {
		if label, text := pg.comment(f, c); label+text != "" {
			pg.element("p", "comment", func() {
				pg.theirs("b", "", label)
				pg.theirs("span", "text", text)
			})
		}
	}
}
