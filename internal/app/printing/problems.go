package printing

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
)

// The limits of a sheet of problems.
const (
	MaxProblems     = 2000
	maxProblemNodes = 50_000
)

// columnsFor has the columns of each number of problems to a page. The style sheet has the rows.
var columnsFor = map[int]int{1: 1, 2: 1, 4: 2, 6: 2, 9: 3, 12: 3}

// Set is problems to print.
type Set struct {
	Title string
	Size  int
	// Problem returns the record of a problem, counted from 1, and its name if it has one.
	Problem func(number int) (r *record.Record, name string, err error)
	// Read finds the problem in a record.
	Read func(*record.Record) (*problem.Problem, error)
	// Vetted says that the records are known to be problems, even one that is a game's first move.
	Vetted bool
	// Unmarked leaves the marks off the diagrams, as where they only tell a solver its target.
	Unmarked bool
	// Stored may have whole answers, by [AnswerKey], which the solver is then not asked for.
	Stored map[string][]string
	Solver
}

// exercise is a problem on a sheet.
type exercise struct {
	*problem.Problem
	record *record.Record
	number int
	name   string
	answer []problem.Step
	// whole says that the solver has nothing to add to the answer.
	whole bool

	language           string
	question, solution *figure.Figure
}

// ProblemSheets makes the pages of the requested problems of a set, and then those of their answers.
func (p *Printer) ProblemSheets(set Set) (Printout, error) {
	exercises, err := p.readSet(set)
	if err != nil {
		return Printout{}, err
	}
	if err := set.complete(exercises); err != nil {
		return Printout{}, err
	}
	unanswered := 0
	for _, e := range exercises {
		if err := p.draw(e, set.Unmarked); err != nil {
			return Printout{}, fmt.Errorf("problem %d: %w", e.number, err)
		}
		if len(e.answer) == 0 {
			unanswered++
		}
	}
	if unanswered > 0 {
		p.Warn("neither the file nor the solver, in its time, has an answer to %d of the problems", unanswered)
	}

	title := cmp.Or(p.Title, set.Title, p.words.Say("sheet.problems"))
	pg := p.newPage(title)
	pg.exercises("problems", title, exercises, pg.question)
	pg.exercises("answers", title+" · "+p.words.Say("sheet.answers"), exercises, pg.solution)
	return pg.finish(), nil
}

// readSet reads the requested problems, which keep their numbers. It fails only if none can be read.
func (p *Printer) readSet(set Set) (exercises []*exercise, err error) {
	span, err := p.problems.Within(set.Size, "problem")
	if err != nil {
		return nil, err
	}
	if span.Last-span.First >= MaxProblems {
		return nil, fmt.Errorf("there are more than the limit of %d problems: print a range of them", MaxProblems)
	}
	var firstErr error
	for number := span.First; number <= span.Last; number++ {
		e, err := set.read(number)
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			p.Warn("problem %d is left out: %v", number, err)
			continue
		}
		exercises = append(exercises, e)
	}
	if len(exercises) == 0 {
		return nil, cmp.Or(firstErr, errors.New("there are no problems"))
	}
	return exercises, nil
}

func (set Set) read(number int) (e *exercise, err error) {
	e = &exercise{number: number}
	e.record, e.name, err = set.Problem(number)
	if err != nil {
		return nil, err
	}
	if !record.HasAtMost(e.record.Root, maxProblemNodes) {
		return nil, fmt.Errorf("it has more than a problem's limit of %d nodes", maxProblemNodes)
	}
	e.Problem, err = set.Read(e.record)
	if err != nil {
		return nil, err
	}
	if !set.Vetted && !figure.BeginsArranged(e.record) {
		return nil, errors.New("it is not a problem: it begins as a game does")
	}
	e.answer = problem.ReadTree(e.record, e.Start, func(problem.Note) bool { return false }).Line(nil)
	e.whole = len(e.answer) > 1 || e.Plies == 1
	if moves := set.Stored[AnswerKey(e.Start)]; moves != nil {
		e.answer = problem.Steps(moves)
		e.whole = true
	}
	return e, nil
}

// mentionsPoint matches a comment that needs the coordinates.
var mentionsPoint = regexp.MustCompile(`\b[A-Za-z]\d\d?\b`)

// draw makes a problem's two figures.
func (p *Printer) draw(e *exercise, unmarked bool) error {
	scene := figure.Scene{Start: e.Start, View: figure.StartView(e.record), Lines: make([][]figure.Step, 1)}
	if !unmarked {
		scene.Marks = e.Marks
	}
	comments := e.Comment
	for _, step := range e.answer {
		scene.Lines[0] = append(scene.Lines[0], figure.Step{Move: step.Move, Comment: step.Comment, Marks: step.Marks})
		comments += "\n" + step.Comment
	}
	options := p.options
	if e.Whole {
		options.Crop = cmp.Or(options.Crop, figure.AsRecorded)
	}
	figures, err := scene.Figures(options)
	if err != nil {
		return err
	}

	e.question, e.solution = figures[0], figures[1]
	e.language = p.recordLanguage(e.record, e.solution)
	for _, f := range figures {
		f.NoCoordinates = !f.HasPieces() && (p.NoComments || !mentionsPoint.MatchString(comments))
	}
	return nil
}

// exercises writes the problems or the answers, from a new page.
func (pg *page) exercises(class, title string, exercises []*exercise, write func(*exercise)) {
	pg.element("section", fmt.Sprint(class, " per-", pg.PerPage), func() {
		pg.likely = pg.Language
		pg.element("header", "", func() { pg.theirs("h1", "", title) })
		for row := range slices.Chunk(exercises, columnsFor[pg.PerPage]) {
			pg.element("div", "row", func() {
				for _, e := range row {
					pg.likely = e.language
					pg.element("article", "", func() { write(e) })
				}
			})
		}
	})
}

// problemScale grows with a problem's share of the page.
func (pg *page) problemScale() scale {
	if columnsFor[pg.PerPage] == 1 {
		return pageScale
	}
	return scale{stones: 8, pieces: 11}
}

func (pg *page) question(e *exercise) {
	heading := pg.words.Say("sheet.problem", "number", e.number)
	pg.element("h3", "", func() {
		pg.ours("span", "", heading)
		pg.ours("span", "faint", pg.task(e))
	})
	pg.board(e.question, heading, pg.problemScale())
	pg.theirs("p", "name faint", e.name)
	if !pg.NoComments {
		saysNothingNew := func(line string) bool {
			line = strings.Trim(line, " \t.。")
			return line == "" || strings.EqualFold(line, pg.task(e))
		}
		pg.theirs("p", "text", join("\n", slices.DeleteFunc(strings.Split(e.Comment, "\n"), saysNothingNew)...))
	}
}

// task says who is to play, and to do what.
func (pg *page) task(e *exercise) string {
	player := e.Start.ToMove()
	side := pg.words.Say(fmt.Sprint("trainer.side.", int(player)))
	if e.question.HasPieces() {
		side = pg.sideName(e.record.Game, player)
	}
	key := "trainer.goal." + e.Goal
	if _, worded := pg.words[key]; !worded {
		key = "trainer.goal.play"
	}
	return pg.words.Say(key, "side", side, "plies", e.Plies)
}

func (pg *page) solution(e *exercise) {
	pg.ours("h3", "", pg.words.Say("sheet.answer", "number", e.number))
	if len(e.answer) == 0 {
		pg.ours("p", "", pg.words.Say("sheet.unanswered"))
		return
	}
	pg.figure(e.solution, "", "", pg.problemScale())
	pg.comments(e.solution)
}
