package printing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
)

// The scales of a figure that has the page to itself, and of one in a column.
var (
	pageScale   = scale{stones: 11, pieces: 16}
	columnScale = scale{stones: 7, pieces: 9}
)

// Kifu makes the sheet of some games or lessons, each from a new page.
func (p *Printer) Kifu(records ...*record.Record) (Printout, error) {
	pg := p.newPage(p.titleOf(records[0]))
	count := 0
	for i, r := range records {
		figures, err := p.Figures(r)
		count += len(figures)
		switch {
		case count > figure.MaxFigures:
			return Printout{}, figure.ErrTooMany
		case err != nil && len(records) > 1:
			return Printout{}, fmt.Errorf("game %d: %w", i+1, err)
		case err != nil:
			return Printout{}, err
		}
		pg.likely = p.recordLanguage(r, figures...)
		pg.element("section", "", func() {
			pg.header(r)
			pg.figures(figures)
		})
	}
	return pg.finish(), nil
}

func (pg *page) figures(figures []*figure.Figure) {
	class, size := "figures", columnScale
	if len(figures) == 1 {
		class, size = "single", pageScale
		figures[0].Number = 0 // there is no other to tell it from
	}
	pg.element("div", class, func() {
		for _, f := range figures {
			pg.element("article", "", func() {
				heading, detail := pg.caption(f)
				pg.figure(f, heading, detail, size)
				pg.comments(f)
			})
		}
	})
}

func (p *Printer) titleOf(r *record.Record) string {
	info := r.Info()
	untitled := p.words.Say("game." + r.Game.Info().Name)
	if info.Players != [2]string{} {
		untitled = p.players(r)
	}
	return cmp.Or(p.Title, info.Name, info.Event, untitled)
}

// fact is a line of a game's information.
type fact struct{ name, text string }

// header writes a record's title, players and information.
func (pg *page) header(r *record.Record) {
	info := r.Info()
	title := pg.titleOf(r)
	var players []fact
	for side, name := range info.Players {
		players = append(players, fact{pg.sideName(r.Game, game.Side(side)), join(" ", name, info.Ranks[side])})
	}
	root := func(id string) string {
		text, _ := r.NodeWith(id).Get(id)
		return strings.TrimSpace(text)
	}
	setting := func(id, key string) string {
		value := fmt.Sprint(r.Facts()[key])
		if root(id) == "" || r.Facts()[key] == nil || id == "HA" && value == "0" {
			return ""
		}
		return value
	}
	facts := []fact{
		{pg.words.Say("fact.name"), info.Name},
		{pg.words.Say("fact.event"), info.Event},
		{pg.words.Say("fact.date"), info.Date},
		{pg.words.Say("fact.place"), info.Place},
		{pg.words.Say("fact.rules"), cmp.Or(pg.words["form.rules."+strings.ToLower(root("RU"))], root("RU"))},
		{pg.words.Say("fact.handicap"), setting("HA", "handicap")},
		{pg.words.Say("form.komi"), setting("KM", "komi")},
		{pg.words.Say("fact.result"), pg.resultText(r)},
	}

	pg.element("header", "", func() {
		pg.theirs("h1", "", title)
		pg.facts("players", players)
		pg.facts("", slices.DeleteFunc(facts, func(f fact) bool { return f.text == title }))
		if !pg.NoComments {
			pg.theirs("p", "text", root("GC"))
		}
	})
}

func (pg *page) facts(class string, facts []fact) {
	pg.element("dl", class, func() {
		for _, f := range facts {
			if f.text != "" {
				pg.element("div", "", func() {
					pg.ours("dt", "", f.name)
					pg.theirs("dd", "", f.text)
				})
			}
		}
	})
}
