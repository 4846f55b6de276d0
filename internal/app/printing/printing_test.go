package printing_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/app/gameroutes"
	"github.com/kishi/kishi/internal/app/messages"
	"github.com/kishi/kishi/internal/app/printing"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
	"github.com/kishi/kishi/web"
)

var games = []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(text string) *record.Record { return must(record.Reader{Games: games}.First([]byte(text))) }

func printer(r printing.Request) *printing.Printer { return must(printing.New(r, web.App())) }

func search(limit time.Duration, work func(context.Context, int)) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	work(ctx, 2)
	return nil
}

func setOf(texts ...string) printing.Set {
	problem := func(number int) (*record.Record, string, error) {
		r := read(texts[number-1])
		return r, r.Info().Name, nil
	}
	solver := printing.Solver{Search: search, Time: time.Minute}
	return printing.Set{Size: len(texts), Problem: problem, Read: gameroutes.ReadProblem, Solver: solver}
}

var unprinted = regexp.MustCompile(`(?s)<head>.*</head>|<svg.*?</svg>|<[^>]*>`)

// words returns the text of a sheet outside its boards.
func words(out printing.Printout) string {
	return strings.Join(strings.Fields(unprinted.ReplaceAllString(string(out.Data), " ")), " ")
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			t.Fatalf("%q is missing or out of order in %q", part, text)
		}
	}
}

func TestKifu(t *testing.T) {
	r := read(`(;SZ[9]PB[Aoi]BR[3k]PW[Bo]KM[6.5]RE[W+2.5]EV[Cup];B[ba];W[aa]BM[1]C[Too low.];B[ab]
		(;W[]FG[32768:The end];B[aa])(;W[ee]N[Tengen]))`)
	wantInOrder(t, words(must(printer(printing.Request{Sheet: "kifu"}).Kifu(r))),
		"Cup", "Black Aoi 3k White Bo", "Komi 6.5", "White won by 2.5", "Figure 1 Moves 1–3", "2? Too low.",
		"Figure 2: The end Moves 4–5 4 pass", "Diagram 1: Tengen In place of 4 in Figure 2")

	r = read("(;GM[Minishogi];B[2e3d];W[4a3b]C[受け])")
	wantInOrder(t, words(must(printer(printing.Request{Sheet: "kifu", Language: "ja"}).Kifu(r))),
		"1–2手 1. ▲３四角 2. △３二角", "受け")
}

func TestAFigureOfPiecesHasOnlyTheMarksOfItsPosition(t *testing.T) {
	r := read(`(;GM[Minishogi];B[2e3d]AR[3d:1b];W[4a3b](;B[3e4d];W[2a2b]FG[];SFEN[4k/5/4P/5/K4 b G 1];B[G*1b])
		(;B[3d4c];W[3b4c]))`)
	wantInOrder(t, words(must(printer(printing.Request{Sheet: "kifu"}).Kifu(r))), "Figure 1 Move 1 1. B-3d",
		"Figure 2 Moves 2–3", "In place of 3 in Figure 2 3. B-4c 4. Bx4c", "Figure 3 Move 4",
		"Figure 4 Figure 5 Move 5")
	if f := must(printer(printing.Request{Every: 2}).Figures(r))[0]; f.Last != 2 || len(f.Marks) > 0 {
		t.Errorf("after move %d the figure has %v", f.Last, f.Marks)
	}
}

func TestRightAndWrongLinesAreCaptionedInTheSheetsLanguage(t *testing.T) {
	r := read(straightThree + "(;B[ba]N[Correct: 急所])(;B[aa];W[ba]N[Wrong]))")
	text := words(must(printer(printing.Request{Sheet: "kifu", Language: "ja"}).Kifu(r)))
	wantInOrder(t, text, "第2譜: 正解", "1 急所", "1図: 失敗")
	if strings.Contains(text, "Correct") || strings.Contains(text, "Wrong") {
		t.Errorf("English is left in %q", text)
	}
}

func TestHandoutPutsMyMistakesFirst(t *testing.T) {
	r := read("(;SZ[9]PW[Bo];B[aa];W[ai]C[Why?];B[ia];W[ii])")
	fault := func(number int, move string, grade review.Grade) review.Verdict {
		return review.Verdict{
			Number: number, Side: game.Side(1 - number%2), Move: move, Grade: grade, Points: new(7.0),
			Before: review.Value{Winrate: 0.4}, After: review.Value{Winrate: 0.7},
			Best: "E5", Line: []string{"E5", "C3"}, Reply: []string{"G7", "G3", "C7"},
		}
	}
	g := printing.Reviewed{Record: r, Line: r.MainPath(), Me: game.White, Verdicts: []review.Verdict{
		fault(1, "A9", review.Blunder), fault(2, "A1", review.Inaccuracy),
		fault(3, "J9", review.Mistake), fault(4, "J1", review.Mistake),
	}}
	out := must(printer(printing.Request{Sheet: "review", Mistakes: 3}).Handout(g))
	wantInOrder(t, words(out), "Mistakes by Bo", "Move 4, White J1: Mistake", "7.0 points", "from 60% to 30%",
		"punishment", "Better: E5", "Move 2,", "Why?", "Mistakes by Black", "Move 1,")
	if boards := strings.Count(string(out.Data), "<svg"); boards != 6 {
		t.Errorf("three mistakes have %d boards", boards)
	}
}

// straightThree is a group that lives by a move at B19, with no answer in its file.
const straightThree = "(;AB[ab][bb][cb][db][da]AW[ac][bc][cc][dc][ec][eb][ea]TR[ab]"

func TestAnswersAreApartAndComeFromTheFileOrTheSolver(t *testing.T) {
	out := must(printer(printing.Request{Sheet: "problems"}).ProblemSheets(setOf(
		straightThree+"GN[Three]C[Find it.](;B[aa]C[Wrong];W[ba])(;B[ba];W[fa];B[fb]C[Correct, with two eyes.]))",
		"(;GM[Minishogi]SFEN[4k/5/4P/5/5 b G 1])",
		"(;SZ[9];B[ee])",
		straightThree+")",
	)))
	questions, answers, _ := strings.Cut(string(out.Data), `class="answers`)
	if strings.Contains(questions, "Correct") || strings.Contains(questions, "G*1b") {
		t.Error("the questions give an answer away")
	}
	wantInOrder(t, words(out), "Problem 1 Black to live Three Find it.", "Problem 2 Sente to mate", "Problem 4",
		"Answers", "Answer 1 3 Correct, with two eyes.", "Answer 2 1. G*1b", "Answer 4")
	_, last, _ := strings.Cut(answers, "Answer 4")
	wantInOrder(t, last, `<circle cx="64" cy="24"`, ">1</text>")
	if len(out.Warnings) != 1 || !strings.HasPrefix(out.Warnings[0], "problem 3 is left out") {
		t.Errorf("the warnings are %q", out.Warnings)
	}
}

func TestNamesAndCommentsStayText(t *testing.T) {
	const attack = `</title></text><script>&"'<img src=x>`
	r := read(strings.ReplaceAll(straightThree+"GN[@]PB[@]BR[@]GC[@]RU[@]RE[@]C[@]FG[0:@]LB[ff:@];B[ba]N[@];W[fa])",
		"@", attack+"\x00"))
	fault := review.Verdict{Number: 1, Move: "B19", Best: "A19", Grade: review.Blunder}
	sheet := printing.Request{Format: "html", Title: attack}
	for name, out := range map[string]printing.Printout{
		"picture":  must(printer(printing.Request{Moves: "1-2"}).Sequence(r, r.MainPath())),
		"position": must(printer(printing.Request{Title: attack}).Position(r, r.MainPath()[:1])),
		"kifu":     must(printer(sheet).Kifu(r)),
		"problems": must(printer(sheet).ProblemSheets(setOf(r.SGF()))),
		"handout": must(printer(sheet).Handout(
			printing.Reviewed{Record: r, Line: r.MainPath(), Verdicts: []review.Verdict{fault}})),
	} {
		text := string(out.Data)
		if regexp.MustCompile("<script|<img|\x00").MatchString(text) || !strings.Contains(text, "&lt;script&gt;") {
			t.Errorf("the %s has %s", name, text)
		}
	}
}

func TestARecordsTextHasItsOwnLanguage(t *testing.T) {
	for _, c := range []struct{ sheet, name, comment, want string }{
		{"en", "井山裕太", "黒がよい", "ja"},
		{"zh-Hans", "井山裕太", "黒がよい", "ja"},
		{"ja", "井山裕太", "", "ja"},
		{"ja", "柯洁", "", "zh-Hans"},
		{"en", "林海峰", "這裡應該點", "zh-Hant"},
		{"en", "李世乭", "흑이 좋다", "ko"},
		{"zh-Hant", "이세돌", "", "ko"},
	} {
		r := read(fmt.Sprintf("(;SZ[5]PB[%s];B[aa]C[%s])", c.name, c.comment))
		html := string(must(printer(printing.Request{Sheet: "kifu", Language: c.sheet}).Kifu(r)).Data)
		wantInOrder(t, html, `<html lang="`+c.sheet+`">`, `<dd lang="`+c.want+`" dir="auto">`+c.name)
	}
}

func TestAPNGWithoutFontsSaysWhatItDid(t *testing.T) {
	p := printer(printing.Request{Format: "png", Title: "詰"})
	p.Fonts = nil
	r := read("(;GM[Minishogi])")
	wantInOrder(t, strings.Join(must(p.Position(r, r.MainPath())).Warnings, "\n"), "have letters", `boxes for "詰"`)
}

func TestBadRequestsAreNamed(t *testing.T) {
	for want, r := range map[string]printing.Request{
		`"gif"`: {Format: "gif"}, `"fr"`: {Language: "fr"}, `"a3"`: {Paper: "a3"}, `"9-1"`: {Problems: "9-1"},
		`"kifu"`: {Sheet: "kifu", Format: "png"}, "5 problems": {PerPage: 5}, "-1 moves": {Every: -1},
	} {
		if _, err := printing.New(r, web.App()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v: %v", r, err)
		}
	}
	set := setOf(slices.Repeat([]string{""}, printing.MaxProblems+1)...)
	_, err := printer(printing.Request{Sheet: "problems"}).ProblemSheets(set)
	if !strings.Contains(fmt.Sprint(err), "limit") {
		t.Errorf("too many problems: %v", err)
	}
}

func TestEveryWordHasAMessage(t *testing.T) {
	english := must(messages.Load(web.App(), "en"))
	keys := strings.Fields(`sheet.at sheet.pass trainer.side.0 trainer.side.1 trainer.goal.play trainer.goal.mate-in
		sheet.line.Correct sheet.line.Wrong
		trainer.grade.1 grade.blunder review.missed-mate mistake.kind.ladder result.win result.points form.rules.chinese`)
	for _, name := range must(filepath.Glob("*.go")) {
		for _, match := range regexp.MustCompile(`Say\("([\w.]+\w)"`).FindAllSubmatch(must(os.ReadFile(name)), -1) {
			keys = append(keys, string(match[1]))
		}
	}
	for _, key := range keys {
		if english[key] == "" {
			t.Errorf("there is no message %s", key)
		}
	}
}

// BenchmarkHundredProblems prints the hardest built-in problems of each game.
func BenchmarkHundredProblems(b *testing.B) {
	for name, ids := range map[string][]string{
		"go": {"go-4", "go-5"}, "minishogi": {"minishogi-4", "minishogi-5"}, "wudao": {"wudao", "wudao"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				builtIn := gameroutes.BuiltInSets(games)
				set := builtIn[ids[0]]
				set.Size = 100
				set.Problem = func(number int) (*record.Record, string, error) {
					return builtIn[ids[number%2]].Problem((number + 1) / 2)
				}
				must(printer(printing.Request{Sheet: "problems"}).ProblemSheets(set))
			}
		})
	}
}
