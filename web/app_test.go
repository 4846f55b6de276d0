package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheBarAndTheBoardFitEveryScreen(t *testing.T) {
	p := serve(t).openGame(`{"game": "minishogi"}`)
	for _, size := range [][2]int64{{320, 640}, {380, 700}, {667, 375}, {840, 600}, {1200, 700}, {1280, 800}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		p.waitUntil(fmt.Sprint("all to fit in ", size), func() bool {
			return evaluate[bool](p, `[...document.querySelectorAll("header :is(a, button), .board")].every((e) => {
				const r = e.getBoundingClientRect();
				return r.top >= 0 && r.right <= innerWidth && r.bottom <= innerHeight && e.parentNode.scrollWidth <= e.parentNode.clientWidth;
			})`)
		})
	}
	p.do(chromedp.EmulateViewport(380, 700))
	p.click("#menu")
	p.waitFor(":popover-open")
	p.keys(kb.Escape)
	p.waitForCount(":popover-open", 0)
	p.click("#menu")
	p.click(`#pages [href="#/about"]`)
	p.waitForText("#menu[aria-current]", "About")
	p.waitForCount(":popover-open", 0)

	// A game of Go has the most panels. The next page begins at its top.
	p.click("#menu")
	p.click(`#pages [href="#/play/go"]`)
	p.waitFor("#tab-proof")
	if !evaluate[bool](p, `(e => e.scrollWidth <= e.clientWidth)(document.querySelector("[role=tablist]"))`) {
		t.Error("the tabs do not fit")
	}
	evaluate[string](p, `location.hash = "#/eyes"`)
	p.waitUntil("a page that scrolls", func() bool { return evaluate[bool](p, "scrollTo(0, 50), scrollY > 0") })
	evaluate[string](p, `location.hash = "#/learn"`)
	p.waitFor(".lesson")
	if y := evaluate[float64](p, "scrollY"); y != 0 {
		t.Errorf("the lesson opens %v pixels down", y)
	}
}

func TestACommentIsNeverLost(t *testing.T) {
	s := serve(t)
	p := s.openRecord("(;SZ[9];B[ee])")
	stored := func(want string) {
		t.Helper()
		p.waitUntil(want, func() bool {
			const comment = `fetch("api/games/1").then((r) => r.json()).then((f) => f.comment ?? "")`
			return evaluate[string](p, comment) == want
		})
	}
	p.press("comment")
	p.keys("mine")
	s.post("games/1/comment", `{"text": "theirs"}`)
	p.click("#status")
	stored("theirs\n\nmine")
	p.waitForText("#comment", "theirs")

	p.press("comment")
	p.keys("!")
	text := p.text("#comment")
	p.do(chromedp.Reload())
	stored(text)

	p.waitForText("#comment", text)
	p.press("comment")
	p.keys("?")
	text = p.text("#comment")
	evaluate[string](p, `location.hash = "#/games"`)
	stored(text)
}

func TestWarningsAreInThePagesLanguage(t *testing.T) {
	p := serve(t).openRecord("(;SZ[9]KM[3.75];B[ee];W[ee]\n;B[c")
	evaluate[string](p, `localStorage["kishi-settings-1"] = JSON.stringify({language: "ja"})`)
	p.do(chromedp.Reload())
	p.waitForText("#panel-record pre", `貼り付けたテキスト: コミ"3.75"は7.5目とみなしました`)
	p.waitForText("#panel-record pre", "2行目: ファイルが値の途中で終わっているため")
	p.waitForText("#panel-record pre", "2手目: 白の反則手 E5: すでに石があります")
	evaluate[bool](p, `delete localStorage["kishi-settings-1"]`)
}

func TestSeveralFilesAndACollection(t *testing.T) {
	p := serve(t).open("#/games")
	evaluate[bool](p, `((data) => {
		data.items.add(new File(["(;B[aa"], "broken.sgf"));
		data.items.add(new File(["(;PB[Ann])(;PB[Bob])"], "two.sgf"));
		return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true, cancelable: true}));
	})(new DataTransfer())`)
	p.waitForText(".player .name", "Ann")
	p.waitForText("#notices", "broken.sgf")

	// The file is caught on its way to the browser's downloads.
	evaluate[bool](p, `(HTMLAnchorElement.prototype.click = function () { window.saved = this.download },
		URL.createObjectURL = (blob) => (window.blob = blob, ""), true)`)
	p.click("#tab-record")
	for _, c := range []struct {
		button, name string
		games        int
	}{{"download", "Ann_vs_White.sgf", 2}, {"downloadOne", "Ann_vs_White-1.sgf", 1}} {
		p.press(c.button)
		p.waitUntil(c.name, func() bool { return evaluate[string](p, `window.saved ?? ""`) == c.name })
		if text := evaluate[string](p, "blob.text()"); strings.Count(text, "PB[") != c.games {
			t.Errorf("%s gave %s", c.button, text)
		}
	}
}
