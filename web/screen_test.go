package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	// In blunderGame move 5, on the 1-1 point, throws the game away.
	blunderGame = "(;SZ[9]KM[6.5]PB[Ann]BR[3k]PW[Bo]RE[W+R];B[ee];W[gc];B[cc];W[gg];B[aa];W[eg];B[cg];W[ec])"
	gradeSigns  = `[data-layer="grades"] > *`
)

// resize waits for the page to have heard of its new size.
func (p *page) resize(width, height int64) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(width, height))
	evaluate[bool](p, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

// setSettings changes the browser's settings, which all tests share, until the test ends.
func (p *page) setSettings(object string) {
	p.t.Helper()
	evaluate[string](p, `localStorage["kishi-settings-1"] = JSON.stringify(%s)`, object)
	p.t.Cleanup(func() { evaluate[bool](p, `delete localStorage["kishi-settings-1"]`) })
	p.do(chromedp.Reload())
	p.waitFor("main > *")
}

// seenHeight returns how many rows of pixels down the middle of an element are in the window,
// and are neither covered nor scrolled away. It is 0 if a side of the element is outside.
func (p *page) seenHeight(selector string) int {
	return evaluate[int](p, `((element) => {
		const box = element?.getBoundingClientRect();
		if (!box || box.left < 0 || box.right > innerWidth) return 0;
		let rows = 0;
		for (let y = box.top + 1; y < box.bottom; y += 2) {
			rows += element.contains(document.elementFromPoint(box.x + box.width / 2, y)) ? 2 : 0;
		}
		return rows;
	})(document.querySelector(%q))`, selector)
}

func (p *page) expectSeen(where, selector string, least int) {
	p.t.Helper()
	height := p.seenHeight(selector)
	if height < least {
		p.t.Errorf("%s: %d pixels of %s are in sight, want %d", where, height, selector, least)
	}
}

func (p *page) expectNoScrolling(where string) {
	p.t.Helper()
	const fits = "(e => e.scrollHeight <= innerHeight && e.scrollWidth <= innerWidth)(document.documentElement)"
	if !evaluate[bool](p, fits) {
		p.t.Errorf("%s: the page scrolls", where)
	}
}

func (p *page) boardBox() string {
	return evaluate[string](p, `JSON.stringify(document.querySelector(".screen > .board").getBoundingClientRect())`)
}

// openBlunder shows the reviewed blunder of blunderGame.
func openBlunder(t *testing.T) *page {
	s := serve(t)
	p := s.open(fmt.Sprint("#/game/", s.post("import", blunderGame), "/5"))
	p.waitFor(gradeSigns + `.badge[data-at="A9"]`)
	p.waitFor("#mistake-card.faulty")
	return p
}

func TestBoardGraphAndCardAreSeenTogether(t *testing.T) {
	p := openBlunder(t)
	for _, c := range []struct {
		width, height            int64
		board, graph, card, list int // the least of each in sight; no list where the moves are a tab
	}{
		{1920, 1080, 980, 200, 120, 450},
		{1280, 800, 660, 150, 120, 300},
		{1366, 650, 570, 120, 120, 200},
		{768, 1024, 490, 120, 120, 170},
		{1024, 768, 660, 120, 120, 0},
		{390, 844, 370, 85, 120, 0},
		{360, 640, 300, 68, 120, 0},
		{844, 390, 330, 68, 120, 0},
		{640, 360, 300, 68, 120, 0},
	} {
		where := fmt.Sprint(c.width, "x", c.height)
		p.resize(c.width, c.height)
		p.click("#tab-review")
		p.waitFor("#mistake-card.faulty")
		p.expectNoScrolling(where)
		p.expectSeen(where, ".screen > .board", c.board)
		p.expectSeen(where, "#graph", c.graph)
		p.expectSeen(where, ".mistake-slot", c.card)
		p.expectSeen(where, "#moves", c.list)
		p.expectSeen(where, `[data-do="forward"]`, 30)
		p.expectSeen(where, "#tab-record", 28)
		p.screenshot("table-" + where)

		board := p.boardBox()
		tabs := []string{"explorer", "record"}
		if c.list == 0 {
			tabs = append(tabs, "moves")
		}
		for _, tab := range tabs {
			p.click("#tab-" + tab)
			p.expectSeen(where, "#panel-"+tab, 90)
			if p.boardBox() != board {
				t.Errorf("%s: the tab %s moved the board", where, tab)
			}
		}
	}
}

func TestAGameOnAPhoneHasItsButtonsInReach(t *testing.T) {
	s := serve(t)
	for _, name := range []string{"go", "minishogi", "wudao"} {
		p := s.openGame(fmt.Sprintf(`{"game": %q, "players": ["", "level1"], "clock": {"main": 600000}}`, name))
		for _, size := range [][2]int64{{390, 844}, {360, 640}, {844, 390}, {640, 360}} {
			where := fmt.Sprint(name, size)
			p.resize(size[0], size[1])
			p.expectNoScrolling(where)
			p.expectSeen(where, ".screen > .board", 220)
			p.expectSeen(where, `[data-do="undo"]`, 30)
			p.expectSeen(where, `[data-do="resign"]`, 30)
			p.expectSeen(where, ".clock", 16)
		}
		p.waitForCount("#graph:not([hidden]), "+gradeSigns, 0)

		// The result takes room from the panel, and leaves the tabs.
		p.resize(360, 640)
		p.press("resign")
		p.press("yes")
		p.waitForText("#status", "resigned")
		p.expectSeen(name, "#status", 14)
		p.expectSeen(name, "#tab-review", 28)
		p.close()
	}
}

func TestTheGraphTellsValuesAndSeeks(t *testing.T) {
	p := openBlunder(t)
	p.waitForText(".player .rank", "3 kyu")
	p.waitFor("#graph path.score")
	p.waitFor("#graph .fault")
	p.waitForText("#graph .tick.right", "+")
	p.waitForText(".readout", "5. A9")
	p.waitForText(".readout .score", "points")

	frame := evaluate[[]float64](p, `(r => [r.x, r.width, r.y + r.height / 2])
		(document.querySelector("#graph .frame").getBoundingClientRect())`)
	mouse := func(kind input.DispatchMouseEventType, move float64, options ...chromedp.MouseOption) {
		p.do(chromedp.MouseEvent(kind, frame[0]+frame[1]*move/8, frame[2], options...))
	}
	mouse(chromedp.MouseMoved, 2)
	p.waitForText(".readout", "2. G7")
	p.waitForText("#moves [aria-current]", "A9")
	mouse(chromedp.MousePressed, 2, chromedp.ButtonLeft)
	p.waitForText("#moves [aria-current]", "G7")
	mouse(chromedp.MouseMoved, 8.2, chromedp.ButtonLeft)
	p.waitForText("#moves [aria-current]", "E7")
	mouse(chromedp.MouseReleased, 8.2, chromedp.ButtonLeft)
}

func TestGradesShowOnlyWhenTheyMay(t *testing.T) {
	p := openBlunder(t)
	p.keys(kb.ArrowRight)
	p.waitForText(gradeSigns+`.grade-dot[data-at="A9"]`, "?")

	p.press("guess")
	p.waitForCount("#graph:not([hidden]), "+gradeSigns, 0)
	p.press("done")
	p.waitFor(gradeSigns)

	t.Cleanup(func() { evaluate[bool](p, `delete localStorage["kishi-settings-1"]`) })
	p.press("settings")
	p.choose("grades", "false")
	p.waitForCount(gradeSigns, 0)
}
