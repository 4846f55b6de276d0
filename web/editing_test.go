package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kishi/kishi/internal/tools/testenv"
)

// treeNode matches a node only once the tree has been laid out for the last edit.
func treeNode(node int) string { return fmt.Sprintf(`#tree[aria-busy="false"] [data-node="%d"]`, node) }

func markup(shape, name string) string {
	return fmt.Sprintf(`[data-layer="markup"] .%s[data-at=%q]`, shape, name)
}

func (p *page) control(key string, more ...chromedp.Modifier) {
	p.t.Helper()
	p.keys(key, chromedp.KeyModifiers(append(more, chromedp.ModifierCtrl)...))
}

// waitForEnding waits until a game's SGF, on one line, ends with a text.
func (p *page) waitForEnding(id int, ending string) {
	p.t.Helper()
	last := ""
	defer func() {
		if p.t.Failed() {
			p.t.Log("the file is", last)
		}
	}()
	p.waitUntil(ending, func() bool {
		last = strings.ReplaceAll(p.file(id), "\n", "")
		return strings.HasSuffix(last, ending)
	})
}

func (p *page) waitForGame(id int) {
	p.t.Helper()
	p.waitUntil(fmt.Sprint("game ", id), func() bool {
		return strings.HasPrefix(evaluate[string](p, "location.hash"), fmt.Sprint("#/game/", id))
	})
}

func TestALessonIsWrittenByMouseAndKeys(t *testing.T) {
	s := serve(t)
	p := s.openRecord("(;SZ[9]RE[B+R];B[ee];W[cc];B[gc])")
	if p.count("#edit-tools button, #tree:not([hidden])") > 0 {
		t.Error("the tools are in a reviewer's way")
	}
	p.keys(kb.ArrowRight + kb.ArrowRight + "e2")
	p.waitFor(`[data-do="triangle"][aria-pressed="true"]`)
	p.click(cell("C7"))
	p.press("square")
	p.dragRegion("A1", "B1")
	p.press("letter")
	p.click(cell("D7"))
	p.click(cell("C6"))
	p.press("arrow")
	p.dragRegion("E5", "D6")
	p.press("label")
	p.click(cell("G3"))
	p.waitFor("#text[open]")
	p.keys("<b>:]" + kb.Enter)
	p.waitForText(markup("label", "G3"), "<b>:]")

	// The cursor begins in the middle of the board.
	p.keys("0")
	p.keys(kb.ArrowUp, chromedp.KeyModifiers(chromedp.ModifierShift))
	p.keys(kb.Enter + kb.ArrowRight + kb.ArrowRight + kb.Enter + kb.Escape + "wwF")
	p.waitFor("#text[open]")
	p.keys("Too low" + kb.Enter)
	p.waitForCount("#text", 0)
	p.press("comment")
	p.keys("See A.")
	const annotated = `;W[cc]TR[cc]SQ[ai][bi]LB[dc:A][cd:B][gg:<b>\:\]]AR[ee:dd]LN[ee:ge]BM[2]FG[32768:Too low]C[See A.]`
	p.waitForEnding(1, annotated+";B[gc])") // with the comment still open
	p.waitForMove("C7??")
	p.keys(kb.Escape + "W")
	for _, name := range []string{"A9", "B9", "C9", "A9"} {
		p.click(cell(name))
	}
	p.keys("s1")
	p.waitForText("#status", "White to move")
	p.play("E7")
	p.keys("g##")
	p.waitForEnding(1, annotated+"(;B[gc])(;AW[ba][ca]PL[W];W[ec]TE[1]))")
	p.waitForText(`[data-layer="numbers"]`, "123")
	p.keys("#")
	p.waitUntil("numbers from the branch", func() bool { return p.text(`[data-layer="numbers"]`) == "1" })
	p.keys("#")
	p.click(treeNode(2))
	p.waitFor(treeNode(2) + ".blunder[aria-current] .has-comment ~ .has-marks ~ .has-figure")
	p.waitForText(`[data-layer="annotation"]`, "??")
	p.screenshot("edit-lesson")
	p.do(chromedp.EmulateViewport(1366, 650))
	evaluate[string](p, `document.documentElement.dataset.scheme = "dark"`)
	p.screenshot("edit-lesson-laptop")

	// Every step is undone after kill -9, in another tab, which this one follows.
	s.kill()
	s.restart()
	other := s.open("#/game/1")
	const steps = 18
	for range steps {
		other.control("z")
	}
	other.waitFor(`[data-do="undoEdit"]:disabled`)
	p.waitForEnding(1, ";B[ee];W[cc];B[gc])")
	p.waitForCount(`[data-layer="markup"] .sign`, 0)
	p.control("z", chromedp.ModifierShift)
	p.press("redoEdit")
	p.waitForEnding(1, ";W[cc]TR[cc]SQ[ai][bi];B[gc])")
}

func TestNothingIsLostToASlowServer(t *testing.T) {
	p := serve(t).openRecord("(;SZ[9])")
	evaluate[bool](p, `(quick => !!(window.fetch = async (address, init) => {
		if (/move$|comment$/.test(address)) await window.held;
		return quick(address, init);
	}))(window.fetch)`)
	const hold = "!!(window.held = new Promise((resolve) => (window.release = resolve)))"
	evaluate[bool](p, hold)
	for _, name := range []string{"A9", "B9", "B9", "C9"} {
		p.click(cell(name))
	}
	evaluate[bool](p, "!window.release()")
	p.waitForEnding(1, ";B[aa];W[ba];B[ca])")
	p.waitForMove("C9")

	evaluate[bool](p, hold)
	p.press("comment")
	p.keys("Last word" + kb.Escape)
	p.control("p")
	evaluate[int](p, "setTimeout(window.release, 300)")
	p.waitForText("#print .print-paper svg", "Last word")
	p.keys(kb.Escape)
	p.waitForCount("#print", 0)

	// The tree is drawn again while the button is down.
	p.keys("e")
	x, y := p.middle(treeNode(1))
	p.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft))
	p.site.post("games/1/annotate", `{"node": 1, "mark": "!"}`)
	p.waitFor(treeNode(1) + ".praised")
	p.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft))
	p.waitForMove("A9!")
}

func TestEditingByTouch(t *testing.T) {
	s := serve(t)
	p := s.open("#/about")
	p.becomePhone(390, 844)
	evaluate[string](p, `location.hash = "#/game/%d"`, s.post("import", "(;GM[Minishogi];B[5e4d](;W[1a2b])(;W[2a2b]))"))
	p.tap("#tab-moves")
	p.tap(treeNode(3))
	p.waitForMove("G-2b")
	p.tap(`[data-do="editTools"]`)
	p.tap(`[data-do="circle"]`)
	p.tap(cell("0:G"))
	p.tap(cell("2b"))
	p.tap(`[data-do="arrow"]`)
	p.swipeRegion("1e", "1b")
	p.tap(cell("2e"))
	p.tap(cell("4c"))
	p.waitFor(markup("arrow", "2e"))
	p.screenshot("edit-phone")
	p.tap(`[name="tool-group"][value="branch"]`)
	p.tap(`[data-do="raise"]`)
	p.waitForEnding(1, "(;W[2a2b]CR[2b]AR[1e:1b][2e:4c])(;W[1a2b]))")
	p.becomePhone(360, 640)
	p.tap(`[data-do="undoEdit"]`)
	p.waitForEnding(1, "[2e:4c]))")
	p.screenshot("edit-small-phone")
}

func TestBranchesAreMovedAndGameInformationIsChecked(t *testing.T) {
	p := serve(t).openRecord("(;SZ[9];B[ee](;W[cc];B[gg];W[cg])(;W[gg])(;W[gc]))")
	p.keys("e")
	p.click(treeNode(3))
	p.control("x")
	p.waitForMove("C7")
	p.click(treeNode(5))
	p.control("v")
	p.waitToRead("cannot be played from here")
	p.click(treeNode(6))
	p.control("v")
	p.keys("uM")
	p.waitForEnding(1, ";B[ee](;W[gc];B[gg];W[cg])(;W[cc])(;W[gg]))")

	p.press("editInfo")
	p.choose("black", "<u>Ann", "black_rank", "3 dan", "date", "2023-02-29", "komi", "５．５", "rules", "chinese")
	p.choose("result", "W+#", "margin", "2,5")
	p.press("saveInfo")
	p.waitToRead("not a date")
	p.screenshot("edit-info")
	p.choose("date", "2024/2/29")
	p.press("saveInfo")
	p.waitForCount("#game-info", 0)
	p.waitForFile(1, "PB[<u>Ann]BR[3d]DT[2024-02-29]RE[W+2.5]KM[5.5]RU[Chinese]")
	p.click("#tab-record")
	for _, fact := range []string{"<u>Ann", "Feb 29, 2024", "White won by 2.5", "Chinese", "5.5"} {
		p.waitForText("#facts", fact)
	}
	p.keys("?")
	p.waitForText("#help", "Ctrl+XCut the branch")
	p.screenshot("edit-help")
}

func TestThePositionEditorLosesNothingAndSetsUpAnyNode(t *testing.T) {
	s := serve(t)
	p := s.openRecord("(;GM[Minishogi]RE[B+R];B[5e4d];W[1a2b])")
	p.keys(kb.ArrowRight + "e")
	p.press("arrange")
	p.waitFor(".palette")
	p.dragRegion("5d", "5c")
	p.press("erase")
	p.click(cell("4a"))
	p.click(cell("3a"))
	p.control("z")
	p.waitUntil("the draft", func() bool {
		const empty = `fetch("api/games/1/draft?node=1").then((r) => r.json())
			.then((draft) => draft?.view.cells.slice(0, 5).map(({side}) => side).join() ?? "")`
		return evaluate[string](p, empty) == "1,-1,1,1,1"
	})
	p.screenshot("edit-position")
	p.close()
	s.kill()
	s.restart()

	p = s.open("#/edit/1/1")
	p.press("setUpHere")
	p.waitForMove("Setup")
	p.waitForEnding(1, ";B[5e4d](;W[1a2b])(;SFEN[r1sgk/4p/P4/1K3/1GSBR w - 1]))")
	p.click("#tab-record")
	evaluate[bool](p, `(HTMLAnchorElement.prototype.click = () => {}, true)`)
	p.press("download")
	p.waitToRead("the lines that begin with a new position")
}

// solveInTrainer adds the record to the trainer, and tries a wrong move and then a right one.
func (p *page) solveInTrainer(wrong, right []string) {
	p.t.Helper()
	p.press("addProblem")
	for i, cells := range [][]string{wrong, right} {
		p.waitFor(`#problems-status[data-outcome="start"]`)
		for _, name := range cells {
			p.click(cell(name))
		}
		p.waitFor(fmt.Sprintf(`#problems-status[data-outcome=%q]`, []string{"wrong", "solved"}[i]))
		if i == 0 {
			p.press("retry")
		}
	}
}

func TestAPositionBecomesAProblemThatTheTrainerTakes(t *testing.T) {
	s := serve(t)
	for _, c := range []struct{ name, text, wrong, right string }{
		{"go", "(;SZ[9]AW[ab:db][da]AB[ac:ec][ea:eb]PL[B])", "A9", "B9"},
		{"minishogi", "position sfen 3k1/5/2S2/5/5 b GS2r2bg2p 1", "0:G 3a", "0:G 2b"},
		{"wudao", "(;GM[Wudao]AB[a2][c2:e2][e3][a4][a5:e5]AW[b1:e1][b2][b3:d4]PL[W])", "a1", "e4"},
	} {
		id := s.post("import", c.text)
		p := s.open(fmt.Sprint("#/game/", id))
		p.keys("eP")
		p.waitForGame(id + 1)
		p.waitFor("#tree .answer-Correct")
		p.waitFor("#tree .answer-Wrong")
		p.screenshot("edit-problem-" + c.name)
		p.solveInTrainer(strings.Fields(c.wrong), strings.Fields(c.right))
		p.close()
	}

	p := s.openRecord("(;GM[Minishogi])")
	p.keys("eP")
	p.waitToRead("No problem was made")
}

// No solver would call these lines right, so the trainer has only the teacher's word.
func TestLinesMarkedRightAndWrongAreTheTrainersAnswers(t *testing.T) {
	s := serve(t)
	for _, c := range []struct{ text, wrong, right string }{
		{"(;SZ[9]AB[cc]AW[dc])", "E5", "D6"},
		{"(;GM[Minishogi]SFEN[rbsgk/4p/P4/5/KGSBR b - 1])", "5e 4d", "3e 3d"},
		{"(;GM[Wudao]AB[b2]AW[d4]PL[B])", "a1", "c3"},
	} {
		p := s.openRecord(c.text)
		p.keys("e")
		p.play(strings.Fields(c.wrong)...)
		p.press("answerWrong")
		p.waitFor("#tree .answer-Wrong")
		p.keys(kb.Home)
		p.waitFor(treeNode(0) + "[aria-current]")
		p.play(strings.Fields(c.right)...)
		p.keys("+")
		p.waitFor("#tree .answer-Correct")
		p.solveInTrainer(strings.Fields(c.wrong), strings.Fields(c.right))
		p.close()
	}
}

func TestALargeTreeIsDrawnOnlyWhereItIsSeen(t *testing.T) {
	p := serve(t).openRecord(testenv.JosekiDictionary(20_000))
	p.keys("e" + kb.ArrowRight + kb.ArrowDown + kb.ArrowDown + kb.ArrowRight + kb.ArrowRight)
	p.waitForText("#tree [aria-current]", "3 Black")
	p.waitFor("#tree .edge-folded[d^=M]")
	p.screenshot("edit-dictionary")
	if drawn := p.count("#tree .node"); drawn > 500 {
		t.Errorf("%d nodes are drawn", drawn)
	}
	const last = "#tree .node:last-child"
	before := evaluate[string](p, "document.querySelector(%q).dataset.node", last)
	evaluate[int](p, `document.querySelector("#tree").scrollTop = 1e6`)
	p.waitUntil("other nodes", func() bool {
		return evaluate[string](p, "document.querySelector(%q).dataset.node", last) != before
	})
	node := evaluate[string](p, "document.querySelector(%q).dataset.node", last)
	p.click(`#tree [data-node="` + node + `"]`)
	p.waitFor(`#moves [aria-current][data-node="` + node + `"]`)
	p.waitFor(`#tree [aria-current][data-node="` + node + `"]`)
}
