package printing

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
)

const labelSeparator = ": "

// sideSigns stand before the moves of pieces in Japanese notation.
var sideSigns = [2]string{"▲", "△"}

// join joins the texts that are not empty.
func join(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), separator)
}

func (p *Printer) sideName(g game.Game, side game.Side) string {
	return p.words.Say(fmt.Sprint("side.", g.Info().Name, ".", int(side)))
}

// players names both players, as the record does or else by their sides.
func (p *Printer) players(r *record.Record) string {
	names := r.Info().Players
	for side, name := range names {
		names[side] = cmp.Or(name, p.sideName(r.Game, game.Side(side)))
	}
	return strings.Join(names[:], " – ")
}

// numberedName matches a name that a record's author has numbered, such as "Dia. 5" or "第2譜".
var numberedName = regexp.MustCompile(`^(?i:fig|dia|prob|answer|solution)\pL*\.?\s*\d|` +
	`^[第제]?\p{Nd}+\s*[図圖图譜谱보도]|^[図圖图]\s*\p{Nd}`)

// figureName returns "Figure 2" or "Diagram 5", or "" for a figure that stands alone.
func (p *Printer) figureName(f *figure.Figure) string {
	switch {
	case numberedName.MatchString(f.Name):
		return f.Name
	case f.Number == 0:
		return ""
	case f.InVariation:
		return p.words.Say("sheet.diagram", "number", f.Number)
	}
	return p.words.Say("sheet.figure", "number", f.Number)
}

// caption returns a figure's name, and what it shows.
func (p *Printer) caption(f *figure.Figure) (heading, detail string) {
	if f.Unnamed {
		return "", ""
	}
	switch {
	case f.From != nil && f.Replaces > 0:
		detail = p.words.Say("sheet.instead", "number", f.Replaces, "figure", p.figureName(f.From))
	case f.From != nil:
		detail = p.words.Say("sheet.after", "figure", p.figureName(f.From))
	case f.First > 0 && f.First == f.Last:
		detail = p.words.Say("sheet.move", "number", f.First)
	case f.First > 0:
		detail = p.words.Say("sheet.moves", "first", f.First, "last", f.Last)
	}
	heading = p.figureName(f)
	name := f.Name
	if name == heading {
		name = ""
	}
	if f.Answer != "" {
		name = join(" · ", name, p.words.Say("sheet.line."+string(f.Answer)))
	}
	return join(labelSeparator, heading, name), detail
}

// notes returns a figure's notes, such as "20, 26 at 12".
func (p *Printer) notes(f *figure.Figure) (notes []string) {
	for _, note := range f.Notes {
		key := "sheet.at"
		if note.Place == game.Pass {
			key = "sheet.pass"
		}
		notes = append(notes, p.words.Say(key, "moves", strings.Join(note.Subjects, ", "), "place", note.Place))
	}
	return notes
}

// moveList returns the moves that a figure of pieces lists.
func (p *Printer) moveList(f *figure.Figure) (moves []string) {
	for _, m := range f.Moves {
		moves = append(moves, p.listedMove(m))
	}
	return moves
}

func (p *Printer) listedMove(m figure.Move) string {
	name := m.Name + string(m.Annotation)
	if p.options.Notation == game.Japanese {
		name = sideSigns[m.Side] + name
	}
	if m.Number == 0 {
		return name
	}
	return fmt.Sprint(m.Number, ". ", name)
}

// comment returns a comment's text, and the label that says which move it is about.
func (p *Printer) comment(f *figure.Figure, c figure.Comment) (label, text string) {
	persons, reviews := review.SplitComment(c.Text)
	text = join("\n", persons, reviews)
	m := c.Move
	switch {
	case m == nil || text == "" && m.Annotation == "":
		return "", text
	case f.HasPieces():
		return p.listedMove(*m), text
	case m.Number == 0:
		return p.moveName(m.Name) + string(m.Annotation), text
	}
	return strconv.Itoa(m.Number) + string(m.Annotation), text
}

func (p *Printer) moveName(move string) string {
	if move == game.Pass {
		return p.words.Say("move.pass")
	}
	return move
}

// resultText words a record's result. One in no known form stays as it was written.
func (p *Printer) resultText(r *record.Record) string {
	o := r.Result()
	switch {
	case o == nil:
		return strings.Trim(r.ResultText(), "?")
	case o.Winner == game.Nobody:
		return p.words.Say("result.draw")
	}
	key := "result." + o.Reason
	if _, worded := p.words[key]; !worded {
		key = "result.win"
	}
	return p.words.Say(key, "winner", p.sideName(r.Game, o.Winner), "margin", o.Margin)
}

// BuiltInTitle names a set from its id, which is its game's name and any grade, as in "go-1", or is like "go-mine".
func (p *Printer) BuiltInTitle(id string) string {
	gameName, grade, _ := strings.Cut(id, "-")
	if grade == "mine" {
		return p.words.Say("trainer.mine", "subject", p.words["game."+gameName])
	}
	return join(" · ", p.words["game."+gameName], p.words["trainer.grade."+grade])
}
