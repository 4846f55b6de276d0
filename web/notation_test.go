package web_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

var usiMove = regexp.MustCompile(`[1-5][a-e][1-5][a-e]`)

func TestMinishogiIsInPlayersNotation(t *testing.T) {
	p := serve(t).openRecord("position startpos moves 1e1b 1a1b 3e2d 3a3b 2d2c")
	for _, c := range []struct{ settings, capture, recapture, rank string }{
		{`{language: "en"}`, "Rx1b", "Kx1b", "e"},
		{`{language: "en", notation: "japanese"}`, "１二飛", "同玉", "五"},
		{`{language: "ja", notation: "usi"}`, "1e1b", "1a1b", "e"},
	} {
		p.setSettings(c.settings)
		p.waitForText("#moves", c.capture)
		p.waitForText("#moves", c.recapture)
		p.waitForText(".coordinate:last-child", c.rank)
	}

	p.setSettings(`{language: "en"}`)
	p.press("review")
	p.click("#mistakes [data-node]")
	p.waitFor("#mistake-card.faulty")
	expectNoUSI := func(where string) {
		t.Helper()
		text := evaluate[string](p, `document.body.textContent +
			[...document.querySelectorAll("[title], [aria-label]")].map((e) => e.title + e.ariaLabel)`)
		if usiMove.MatchString(text) {
			t.Errorf("%s shows %q", where, usiMove.FindAllString(text, -1))
		}
	}
	expectNoUSI("the review")
	p.keys(kb.Home)
	p.click("#tab-analysis")
	p.click("#analyse")
	p.waitForText("#candidates .line", " ")
	expectNoUSI("the analysis")
}

// call returns what a function of one of the page's modules makes of some arguments.
func (p *page) call(module, function, arguments string) string {
	p.t.Helper()
	return evaluate[string](p, `import("./js/%s.js").then((m) => m.%s(%s)).then(String)`, module, function, arguments)
}

func TestFactsAreInWords(t *testing.T) {
	p := serve(t).open("#/games")
	for _, c := range [][3]string{
		{"resultText", `"go", "W+"`, "White won"},
		{"resultText", `"go", "W+R"`, "White won by resignation"},
		{"resultText", `"go", "b+Resign"`, "Black won by resignation"},
		{"resultText", `"go", "B+2.50"`, "Black won by 2.5"},
		{"resultText", `"minishogi", "B+Time"`, "Sente won on time"},
		{"resultText", `"go", "0"`, "Draw"},
		{"resultText", `"go", "Void"`, "No result"},
		{"resultText", `"go", "?"`, ""},
		{"resultText", `"go", "Left unfinished"`, "Left unfinished"},
		{"titleText", `"go", "Ann – Bo · ? · B+T"`, "Ann – Bo · Black won on time"},
		{"rulesText", `"chinese"`, "Chinese"},
		{"rulesText", `"NZ"`, "New Zealand"},
		{"rulesText", `"koPOSITIONALscoreAREAtaxNONEsui1"`, "Area scoring"},
		{"rulesText", `"constructor"`, "Constructor"},
		{"rankText", `"3k?"`, "3 kyu"},
		{"rankText", `"11k+"`, "11 kyu"},
		{"rankText", `"15级"`, "15 kyu"},
		{"rankText", `"P9段"`, "9 dan pro"},
		{"rankText", `"?"`, ""},
		{"dateText", `"2016-03-13"`, "Mar 13, 2016"},
		{"dateText", `"2016-02-31"`, "2016-02-31"},
		{"fileName", `{names: ["李 世乭", "Alpha/Go"], facts: [{key: "date", text: "2016-03-13,14"}]}`,
			"李-世乭_vs_Alpha-Go_2016-03-13"},
		{"fileName", `{game: "go", names: ["..\\CON.\u202e", "?"]}`, "CON_vs_White"},
		{"fileName", `{game: "go", id: 7, names: ["", "?"]}`, "go-7"},
		{"fileName", `{game: "go", names: ["𠮷".repeat(99), "B"]}`, strings.Repeat("𠮷", 20) + "_vs_B"},
	} {
		got := p.call("facts", c[0], c[1])
		if got != c[2] {
			t.Errorf("%s(%s) = %q, want %q", c[0], c[1], got, c[2])
		}
	}

	const position = `{legal: ["3e2d"], names: {"3e2d": {japanese: "２四銀", western: "S-2d"}}}`
	for _, typed := range []string{"3E2D", "s-2d", "▲２四銀", "24銀"} {
		got := p.call("notation", "findMove", position+`, "`+typed+`"`)
		if got != "3e2d" {
			t.Errorf("%s was read as %s", typed, got)
		}
	}
}
