package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// cornerThree is decided by whoever plays B9.
const cornerThree = "(;SZ[9]AB[da][ab][bb][cb][db][gg][cg]AW[ea][eb][ac][bc][cc][dc][ec][gc]PL[B]"

func (p *page) dragRegion(from, to string) {
	p.t.Helper()
	x0, y0 := p.middle(cell(from))
	x1, y1 := p.middle(cell(to))
	left := chromedp.ButtonType(input.MouseButtonLeft)
	p.do(
		chromedp.MouseEvent(chromedp.MousePressed, x0, y0, left),
		chromedp.MouseEvent(chromedp.MouseMoved, x1, y1, left),
		chromedp.MouseEvent(chromedp.MouseReleased, x1, y1, left),
	)
}

func (p *page) swipeRegion(from, to string) {
	p.t.Helper()
	x0, y0 := p.middle(cell(from))
	x1, y1 := p.middle(cell(to))
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x0, Y: y0}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: x1, Y: y1}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, touch); err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p *page) fitsAPhone(name string) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(375, 740))
	p.waitUntil("the page to fit", func() bool {
		return evaluate[bool](p, "document.documentElement.scrollWidth <= innerWidth")
	})
	p.screenshot(name + "-phone")
	p.do(chromedp.EmulateViewport(1280, 800))

	// A click that is aimed before the page is laid out again would miss.
	p.waitUntil("the wide window", func() bool { return evaluate[int](p, "innerWidth") == 1280 })
	evaluate[bool](p, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

func TestCanItLive(t *testing.T) {
	p := serve(t).openRecord(cornerThree + ")")
	p.click("#tab-proof")
	p.press("prove")
	p.click(cell("B8"))
	p.waitForText(".proof-verdict", "Alive")
	p.waitFor(`[data-layer="proof"] .disc[data-at="B9"]`)
	p.waitForCount(`[data-layer="proof"] .triangle`, 5)
	p.screenshot("proof")

	p.click(cell("H2"))
	p.waitForText("#status", "H2 fails. Dead.")
	p.waitFor(man("B9") + " .side-1")
	p.screenshot("proof-refuted")
	p.press("rewind")
	p.waitForCount(man("H2"), 0)
	p.click(`[name="proof-first"][value="1"]`)
	p.waitForText(".proof-verdict", "Dead")
	p.press("line-B9")
	p.waitFor(man("B9"))

	p.press("another")
	p.dragRegion("A9", "E7")
	p.waitForText(".proof-verdict", "Dead")

	// By keyboard: two corners, from the cursor's start at E5.
	p.press("another")
	p.keys(kb.ArrowUp, chromedp.KeyModifiers(kb.ModifierShift))
	p.keys(kb.Enter)
	p.waitForText("#status", "opposite corner")
	p.keys(strings.Repeat(kb.ArrowUp+kb.ArrowLeft, 4) + kb.Enter)
	p.waitFor(".proof-verdict")

	p.press("another")
	p.do(chromedp.EmulateViewport(375, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.waitUntil("the narrow board", func() bool { x, _ := p.middle(cell("J9")); return x < 375 })
	p.swipeRegion("A9", "E7")
	p.waitForText(".proof-verdict", "Dead")
	p.screenshot("proof-phone")
	p.press("done")
	p.waitForCount(`[data-layer^="proof"] > *`, 0)
	if n := p.count("#moves .move"); n != 0 {
		t.Errorf("the game gained %d moves", n)
	}
}

func TestProblems(t *testing.T) {
	s := serve(t)
	p := s.open("#/trainer")
	p.waitForCount("[data-set]", 11)
	file := cornerThree + "GN[<b>one</b>]C[<i>Live</i>];B[ba];W[ii];B[hh]C[RIGHT])" + cornerThree + ")"
	evaluate[bool](p, `(dataTransfer => {
		dataTransfer.items.add(new File([%q], "<u>mine.sgf"));
		return document.querySelector(".problems-sets").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})(new DataTransfer())`, file)
	p.waitForText(`[data-set="1"] b`, "<u>mine")
	p.screenshot("problems-sets")
	p.fitsAPhone("problems-sets")

	outcome := func(want string) {
		t.Helper()
		p.waitFor(fmt.Sprintf(`#problems-status[data-outcome=%q]`, want))
	}
	p.click(`[data-set="1"] a`)
	p.waitForText("#problems-name", "<b>one</b>")
	p.waitForText("#problems-comment", "<i>Live</i>")
	p.click(cell("B9"))
	outcome("going")
	p.waitFor(man("J1"))
	p.click(cell("H2"))
	outcome("solved")
	p.waitFor(`.problems-tiles [data-state="solved"]`)

	p.keys("n")
	p.waitForText(".problems-back", "mine · 2")
	p.click(cell("E5"))
	outcome("wrong")
	p.waitFor(man("B9") + " .side-1")
	p.waitForText("#problems-status", "in 10 minutes")
	p.press("retry")
	outcome("start")
	p.waitForCount(man("E5"), 0)

	p.do(chromedp.Navigate(s.url + "#/trainer/go-3/2"))
	p.waitForText(".problems-back", "Moderate · 2")
	p.screenshot("problems-play")
	p.keys("p")
	outcome("wrong")
	p.screenshot("problems-wrong")
	p.fitsAPhone("problems-wrong")
	p.keys("w")
	p.waitForCount("[data-cell]", 19*19)
	p.keys("a")
	outcome("answer")
	p.waitFor(`[data-layer="markup"] .label`)
	p.press("study")
	p.waitFor("#tab-proof")
}

// dropPath drops a file or a folder of the disk on an element, as a file manager does.
func (p *page) dropPath(selector, path string) {
	p.t.Helper()
	x, y := p.middle(selector)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, drag := range []input.DispatchDragEventParams{{Type: "dragEnter"}, {Type: "dragOver"}, {Type: "drop"}} {
		drag.X, drag.Y, drag.Data = x, y, data
		if _, err := chromedp.Call(p.ctx, input.DispatchDragEvent, drag); err != nil {
			p.t.Fatal(err)
		}
	}
}

func TestAFolderOfProblemsAndAKoRetake(t *testing.T) {
	book := filepath.Join(t.TempDir(), "My book")
	for name, text := range map[string]string{
		"part 2/1.sgf":  "(;SZ[9]GN[ko]AB[aa][bb]AW[da][cb];B[ca];W[ba];B[ca])",
		"part 10/0.sgf": "(;SZ[9]GN[wait]AB[aa][bb]AW[da][cb];B[]C[Correct])",
		"cover.png":     "no record",
	} {
		path := filepath.Join(book, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := serve(t)
	p := s.open("#/trainer")
	p.dropPath("h1", book)
	p.waitForText("#notices", "Problems added: 2.")
	p.waitForText(`[data-set="1"] b`, "My book")
	p.click(`[data-set="1"] a`)
	p.waitForText("#problems-name", "ko")
	p.click(cell("C9"))
	p.waitFor(`#problems-status[data-outcome="going"]`)
	p.click(cell("C9"))
	p.waitFor(`#problems-status[data-outcome="solved"]`)

	p.keys("n")
	p.waitForText("#problems-name", "wait")
	p.press("pass")
	p.waitFor(`#problems-status[data-outcome="solved"]`)
	p.screenshot("problems-pass")
	p.fitsAPhone("problems-pass")

	p = s.open("#/trainer/1/1")
	p.press("answer")
	p.waitFor(`#problems-status[data-outcome="answer"]`)
	if solved := p.count(`.problems-tiles [data-state="solved"]`); solved != 2 {
		t.Errorf("after a look at an answer, %d problems are solved", solved)
	}

	// On any other page, a folder is offered to the library.
	p = s.open("#/about")
	p.dropPath("h1", book)
	p.press("addGames")
	p.waitForText("#notices", "Added: 2")
}
