package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/kishi/kishi/internal/cli"
	"github.com/kishi/kishi/web"
)

const printedLesson = `(;SZ[9]PB[井山裕太]PW[이세돌]GN[<b>定石</b>]C[这里应该点三三。]
	;B[ba];W[aa]C[黒がよい。<img src=x>]LB[ee:A]AR[cc:gg];B[ab];W[];B[aa](;W[ee])(;W[ff]))`

// sheetText returns the text of the sheet in the dialog's preview, once its styles apply.
func (p *page) sheetText() string {
	return evaluate[string](p, `(sheet =>
		sheet?.styleSheets.length === 2 && sheet.body ? sheet.body.innerText : ""
	)(document.querySelector("#print iframe")?.contentDocument)`)
}

func (p *page) waitForSheet(text string) {
	p.t.Helper()
	p.waitUntil(text, func() bool { return strings.Contains(p.sheetText(), text) })
}

// savedBy presses a button, and returns the name, the type and the first bytes of the file that it saves.
func (p *page) savedBy(button string) string {
	p.t.Helper()
	evaluate[bool](p, `(() => {
		window.saved = "";
		let content;
		URL.createObjectURL = (blob) => { content = blob; return "#"; };
		HTMLAnchorElement.prototype.click = async function () {
			window.saved = [this.download, content.type, await content.slice(1, 4).text()].join(" ");
		};
		return true;
	})()`)
	p.press(button)
	p.waitUntil("the file", func() bool { return evaluate[string](p, "window.saved") != "" })
	return evaluate[string](p, "window.saved")
}

func TestPrintDialog(t *testing.T) {
	p := serve(t).openRecord(printedLesson)
	p.click("#tab-record")
	p.press("print")
	p.waitForText("#print .print-paper svg", "这里应该点三三。")

	p.choose("moves", "1-6")
	p.waitForText("#print .print-paper svg", "5 at 2")
	p.screenshot("print-figure")
	if got := p.savedBy("savePNG"); got != "井山裕太_vs_이세돌.png image/png PNG" {
		t.Errorf("the picture is saved as %q", got)
	}
	evaluate[bool](p, `!!(navigator.clipboard.write = async ([item]) => {
		window.copied = await (await item.getType("image/png")).slice(1, 4).text();
	})`)
	p.press("copyPNG")
	p.waitUntil("the copy", func() bool { return evaluate[bool](p, `window.copied === "PNG"`) })
	p.choose("moves", "4-9")
	p.waitForText("#print .trouble", `the range "4-9" is impossible: the last move is 6`)
	p.waitFor(`#print [data-do="copyPNG"]:disabled`)

	p.choose("what", "kifu")
	p.waitForSheet("黒がよい。<img src=x>")
	p.waitForSheet("In place of 6 in Figure 2")
	p.screenshot("print-kifu")
	if got := p.savedBy("saveHTML"); !strings.HasSuffix(got, ".html text/html; charset=utf-8 !do") {
		t.Errorf("the sheet is saved as %q", got)
	}
	evaluate[bool](p, `!!(document.querySelector("#print iframe").contentWindow.print = () => (window.printed = 1))`)
	p.press("printSheet")
	p.waitUntil("printing", func() bool { return evaluate[bool](p, "!!window.printed") })
	p.choose("what", "review")
	p.waitForText("#print .trouble", "Review the game first.")
}

func TestTheDialogOffersTheFigureOrTheVariationShown(t *testing.T) {
	const text = `(;SZ[9];B[aa];W[ba];B[ca]FG[32768:The wall];W[da];C[Look.];B[ea];W[fa]FG[];B[ga];W[ha]
		(;B[ia])(;B[ac];W[bc];B[cc]))`
	s := serve(t)
	id := s.post("import", text)
	for node, want := range map[int]string{3: "The wall · Moves 3–5", 6: "The wall · Moves 3–5", 13: "Moves 1–3"} {
		p := s.open(fmt.Sprintf("#/game/%d/%d", id, node))
		p.control("p")
		p.waitForText("#print .print-paper svg", want)
		p.becomePhone(360, 640)
		const inSight = `document.querySelector("#print .primary").getBoundingClientRect().bottom <= innerHeight`
		if !evaluate[bool](p, inSight) {
			t.Error("a phone hides the dialog's buttons")
		}
		p.close()
	}
}

func TestPrintAStoredReviewAndASet(t *testing.T) {
	p := serve(t).openRecord("position startpos moves 2e3d 5a5d 5e5d")
	p.click("#tab-review")
	p.press("review")
	p.waitFor(`[data-do="reviewAgain"]`)
	p.press("print")
	p.waitForSheet("Move 2, Gote Rx5d: Blunder")
	p.screenshot("print-review")

	evaluate[bool](p, `import("./js/print/dialog.js").then(
		(dialog) => !dialog.printProblems({id: "go-2", name: "Easy", size: 500}))`)
	p.choose("problems", "1-3")
	p.waitUntil("three problems", func() bool {
		text := p.sheetText()
		return strings.Contains(text, "Answer 3") && !strings.Contains(text, "Answer 4")
	})
	p.screenshot("print-problems")
}

var (
	pdfPage = regexp.MustCompile(`/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]`)
	// The sizes of paper, in points.
	a4, letter = [2]float64{595, 842}, [2]float64{612, 792}
)

func TestSheetsPrintToPDF(t *testing.T) {
	startBrowser(t)
	var wholeGame strings.Builder
	for i := range 170 {
		fmt.Fprintf(&wholeGame, ";%c[%c%c]", "BW"[i%2], 'a'+i%19, 'a'+i/19*2)
	}
	const problem = "(;GN[詰碁]C[흑선 활]AB[ab][bb][cb][db][da]AW[ac][bc][cc][dc][ec][eb][ea][%s];B[ba];W[fa];B[fb])"
	problems := strings.Repeat(fmt.Sprintf(problem, "ff")+fmt.Sprintf(problem, "ss"), 12)

	p := (&site{t: t}).newTab()
	for _, c := range []struct {
		name, input, flags string
		paper              [2]float64
		pages              int
	}{
		{"kifu", "(;PB[柯洁]PW[朴廷桓]" + wholeGame.String() + ")", "--paper letter --language zh-Hans", letter, 1},
		{"lesson", printedLesson, "--language ja", a4, 1},
		{"problems-6", problems, "--language ko", a4, 4 + 4},
		{"problems-12", problems, "--per-page 12 --paper letter", letter, 2 + 2},
		{"problems-2", problems, "--per-page 2 --problems 1-4 --paper letter", letter, 2 + 2},
	} {
		file := filepath.Join(t.TempDir(), c.name+".html")
		args := append([]string{"convert", "-", file, "--data", t.TempDir()}, strings.Fields(c.flags)...)
		env := cli.Env{In: strings.NewReader(c.input), Out: t.Output(), Err: t.Output(), App: web.App()}
		if cli.Run(args, env) != 0 {
			t.Fatalf("%s could not be converted", c.name)
		}
		p.do(chromedp.Navigate("file:///" + strings.TrimPrefix(filepath.ToSlash(file), "/")))
		printed, err := chromedp.Call(p.ctx, cdppage.PrintToPDF, cdppage.PrintToPDFParams{PreferCSSPageSize: new(true)})
		if err == nil && *screenshots != "" {
			err = os.WriteFile(filepath.Join(*screenshots, c.name+".pdf"), printed.Data, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}

		pages := pdfPage.FindAllSubmatch(printed.Data, -1)
		if len(pages) != c.pages {
			t.Errorf("%s has %d pages, not %d", c.name, len(pages), c.pages)
		}
		for _, page := range pages {
			for i, want := range c.paper {
				if got, _ := strconv.ParseFloat(string(page[1+i]), 64); got < want-1 || got > want+1 {
					t.Fatalf("%s has a page of %s", c.name, page[0])
				}
			}
		}
		if overflows := evaluate[bool](p, "document.body.scrollWidth > document.body.clientWidth"); overflows {
			t.Errorf("%s is wider than its page", c.name)
		}
	}
}
