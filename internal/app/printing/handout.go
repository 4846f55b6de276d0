package printing

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// Reviewed is a game with its review.
type Reviewed struct {
	Record *record.Record
	// Line begins with the root, and Verdicts are on its moves.
	Line     []*sgf.Node
	Verdicts []review.Verdict
	// Me is the side whose mistakes come first, or [game.Nobody].
	Me game.Side
}

// longestLine is the most moves that a handout shows of an engine's line, whose tail is unsure.
const longestLine = 8

// Handout makes the sheet of the worst mistakes of some games, each from a new page.
func (p *Printer) Handout(games ...Reviewed) (Printout, error) {
	pg := p.newPage(p.titleOf(games[0].Record))
	var err error
	for _, g := range games {
		pg.likely = p.recordLanguage(g.Record)
		pg.element("section", "review", func() {
			pg.header(g.Record)
			err = cmp.Or(err, pg.mistakes(g))
		})
	}
	return pg.finish(), err
}

// worst returns so many mistakes: mine before the others, and the worst first.
func (g Reviewed) worst(count int) []review.Verdict {
	var mine, others []review.Verdict
	for _, i := range review.Summarize(g.Verdicts).Mistakes {
		if v := g.Verdicts[i]; v.Side == g.Me {
			mine = append(mine, v)
		} else {
			others = append(others, v)
		}
	}
	all := slices.Concat(mine, others)
	return all[:min(len(all), count)]
}

func (pg *page) mistakes(g Reviewed) error {
	worst := g.worst(min(pg.Mistakes, figure.MaxFigures))
	if len(worst) == 0 {
		pg.ours("p", "", pg.words.Say("sheet.clean"))
	}
	for i, v := range worst {
		if i == 0 && g.Me == game.Nobody {
			pg.ours("h2", "", pg.words.Say("sheet.review"))
		} else if g.Me != game.Nobody && (i == 0 || v.Side != worst[i-1].Side) {
			who := cmp.Or(g.Record.Info().Players[v.Side], pg.sideName(g.Record.Game, v.Side))
			pg.theirs("h2", "", pg.words.Say("sheet.mistakesOf", "side", who))
		}
		if err := pg.mistake(g, v); err != nil {
			return err
		}
	}
	return nil
}

// before returns the node of a verdict's move, and the game with its maker to move. The node is nil
// if the line has no such move.
func (g Reviewed) before(v review.Verdict) (*sgf.Node, game.State) {
	number := 0
	for i, n := range g.Line {
		if _, moved := g.Record.Move(n); !moved {
			continue
		}
		number++
		if number == v.Number {
			setup, move := record.SplitMove(n)
			setup.Children = []*sgf.Node{move}
			return n, g.Record.StateAt(append(g.Line[:i:i], setup))
		}
	}
	return nil, nil
}

// mistake writes what a move cost, with its punishment beside the better line.
func (pg *page) mistake(g Reviewed, v review.Verdict) error {
	node, before := g.before(v)
	m, playable := game.Mistake{}, false
	if node != nil {
		m, playable = v.Mistake(before)
	}
	if !playable {
		pg.Warn("move %d is left out, since its review does not fit the record", v.Number)
		return nil
	}

	options := pg.options
	options.Crop = cmp.Or(options.Crop, figure.Whole)
	scene := figure.Scene{Start: before, Lines: [][]figure.Step{stepsOf(m.Played), stepsOf(m.Better)}, Foresee: true}
	figures, err := scene.Figures(options)
	if err != nil {
		return err
	}
	if moves := before.Moves(); len(moves) > 0 {
		for _, f := range figures {
			f.LastMove = moves[len(moves)-1].Text
		}
	}

	name := func(move string) string {
		return pg.moveName(game.NameLine(before, []string{move}, options.Notation)[0])
	}
	side := pg.sideName(g.Record.Game, v.Side)
	heading := pg.words.Say("sheet.mistake",
		"number", v.Number, "side", side, "move", name(v.Move), "grade", pg.words.Say("grade."+string(v.Grade)))
	if kind := v.Kind(g.Record.Game, before); kind != game.OtherMistake {
		heading = join(" · ", heading, pg.words["mistake.kind."+string(kind)])
	}
	captions := []string{pg.words.Say("sheet.played"), pg.words.Say("sheet.better", "move", name(m.Better[0]))}

	pg.element("article", "mistake", func() {
		pg.ours("h3", "", heading)
		pg.ours("p", "", pg.cost(v, side))
		pg.element("div", "row", func() {
			for i, f := range figures[1:] {
				pg.element("div", "", func() { pg.figure(f, "", captions[i], columnScale) })
			}
		})
		if comment, _ := review.SplitComment(record.Comment(node)); !pg.NoComments {
			pg.theirs("p", "comment text", comment)
		}
	})
	return nil
}

func stepsOf(moves []string) (steps []figure.Step) {
	for _, move := range moves[:min(len(moves), longestLine)] {
		steps = append(steps, figure.Step{Move: move})
	}
	return steps
}

// cost says what a move gave up.
func (p *Printer) cost(v review.Verdict, side string) string {
	chance := func(value review.Value) string {
		if v.Side == game.White {
			value.Winrate = 1 - value.Winrate
		}
		return fmt.Sprintf("%.0f%%", 100*value.Winrate)
	}
	var points, chances string
	if v.Points != nil {
		points = p.words.Say("sheet.points", "points", fmt.Sprintf("%.1f", *v.Points))
	}
	if chance(v.Before) != chance(v.After) {
		chances = p.words.Say("sheet.chances", "side", side, "before", chance(v.Before), "after", chance(v.After))
	}
	return join(" ", points, chances, p.words["review."+string(v.Reason)])
}
