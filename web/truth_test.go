package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (p *page) becomePhone(width, height int64) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.waitUntil("a page as wide as the screen", func() bool {
		return evaluate[int64](p, "document.documentElement.scrollWidth") == width
	})
}

func (p *page) tap(selector string) {
	p.t.Helper()
	p.do(chromedp.TapXY(p.middle(selector)))
}

func (p *page) file(id int) string {
	return evaluate[string](p, `fetch("api/games/%d/file?format=sgf").then((r) => r.text())`, id)
}

func (p *page) waitForFile(id int, part string) {
	p.t.Helper()
	p.waitUntil(part, func() bool { return strings.Contains(p.file(id), part) })
}

// waitToRead waits for a notice that is whole on the screen, on top, and clear of any board that shows.
func (p *page) waitToRead(text string) {
	p.t.Helper()
	p.waitForText("#notices", text)
	p.waitUntil("the notice to be in plain view", func() bool {
		return evaluate[bool](p, `(() => {
			const notice = document.querySelector(".notice"), dialog = document.querySelector("dialog[open]");
			const r = notice?.getBoundingClientRect(), b = document.querySelector("main .board")?.getBoundingClientRect();
			const frame = dialog?.getBoundingClientRect() ?? {top: 0, bottom: innerHeight};
			const clear = dialog ? dialog.contains(notice) : !b || r?.left >= b.right || r?.top >= b.bottom || r?.bottom <= b.top;
			return !!r && clear && r.height > 30 && r.top >= frame.top && r.bottom <= frame.bottom && r.right <= innerWidth;
		})()`)
	})
}

// A rook goes from every square of the far rank to every other square, so that the
// question comes up under the finger wherever it can.
func TestATapNeverAnswersThePromotionQuestion(t *testing.T) {
	s := serve(t)
	p := s.open("#/about")
	p.becomePhone(390, 720)
	for file := 1; file <= 5; file++ {
		ranks := [5]string{}
		for rank := range ranks {
			ranks[rank] = "5"
		}
		row := func(piece string, file int) string {
			return strings.ReplaceAll(fmt.Sprint(5-file, piece, file-1), "0", "")
		}
		ranks[0], ranks[2], ranks[4] = row("R", file), row("k", file%5+1), row("K", file%5+1)
		from := fmt.Sprint(file, "a")
		id := s.post("games", `{"game": "minishogi", "setup": {"position": "`+strings.Join(ranks[:], "/")+` b - 1"}}`)
		evaluate[string](p, `location.hash = "#/game/%d"`, id)
		p.waitFor(man(from))
		targets := []string{fmt.Sprint(file%5+1, "a"), from[:1] + "b", from[:1] + "c", from[:1] + "d", from[:1] + "e"}
		for _, to := range targets {
			p.tap(cell(from))
			p.waitFor(".destination")
			p.tap(cell(to))
			p.waitFor("#question[open]")
			time.Sleep(60 * time.Millisecond) // for the click that a browser makes of a tap
			if p.count("#question[open]") == 0 || p.count("#moves .move") > 0 {
				t.Fatalf("the tap on %s answered the question", to)
			}
			p.keys(kb.Escape)
			p.waitForCount("#question", 0)
		}
	}
	p.tap(cell("5a"))
	p.tap(cell("5c"))
	p.tap(`[data-do="stay"]`)
	p.waitForMove("5c")
}

func TestALossOnTimeIsAnnouncedWhateverIsShown(t *testing.T) {
	s := serve(t)
	for _, key := range []string{kb.Home, "t"} {
		id := s.post("games", `{"game": "go", "setup": {"size": "5"}, "players": ["", ""], "clock": {"main": 1500}}`)
		s.post(fmt.Sprint("games/", id, "/move"), `{"move": "C3"}`)
		s.post(fmt.Sprint("games/", id, "/pause"), "")
		p := s.open(fmt.Sprint("#/game/", id))
		p.keys(key)
		p.waitFor(`[data-do="return"], [data-do="done"]`)
		s.post(fmt.Sprint("games/", id, "/resume"), "")
		p.waitForText("#status", "Black wins: White ran out of time.")
		p.close()
	}
}

func TestAFriendResignsAndTheGameStaysAsPlayed(t *testing.T) {
	s := serve(t)
	p := s.openGame(`{"game": "go", "setup": {"size": "9"}, "players": ["", ""]}`)
	p.play("E5")
	p.press("resign")
	p.screenshot("who-resigns")
	p.press("resign-0")
	p.waitForText("#status", "White wins: Black resigned.")
	p.play("C3")
	p.waitForText("#status", "In a variation.")
	p.screenshot("after-the-end")
	p.click(`#tree .node.side--1:not([data-node="0"])`)
	p.waitForText("#status", "White wins: Black resigned.")
	p.waitForCount("#moves .move", 1)
	p.waitFor(`#moves [data-variations="1"]`)

	p.keys(kb.ArrowDown)
	p.press("mainLine")
	p.press("yes")
	p.waitUntil("the copy", func() bool { return strings.HasPrefix(evaluate[string](p, "location.hash"), "#/game/2") })
	played := p.file(1)
	copied := p.file(2)
	rewritten := !strings.Contains(copied, "RE[") && strings.Contains(copied, ";B[ee]\n;W[cg]")
	if !strings.Contains(played, ";B[ee]\n(;)") || !rewritten {
		t.Errorf("the game is %s and its copy %s", played, copied)
	}
}

func TestAMoveJustAfterTheEndIsLate(t *testing.T) {
	s := serve(t)
	p := s.openGame(`{"game": "go", "setup": {"size": "9"}, "players": ["", ""]}`)
	evaluate[bool](p, `(performance.now = () => 0, true)`) // so that a busy machine is not too slow to be late
	s.post("games/1/resign", "")
	p.waitForText("#status", "resigned")
	p.click(cell("E5"))
	p.waitToRead("so that move was not played")
	if text := p.file(1); strings.Contains(text, "B[ee]") || p.count(man("E5")) > 0 {
		t.Errorf("the move was made: %s", text)
	}
}

func TestTheBetterMoveIsPlayedInPlaceOfTheMistake(t *testing.T) {
	p := serve(t).openRecord(mateMissed)
	p.click("#tab-review")
	p.press("review")
	p.waitFor(`[data-do="reviewAgain"]`)
	for _, targets := range [][]string{{cell("1b")}, {`[data-do="better"]`, `[data-do="keepLine"]`}} {
		p.click("#mistakes [data-node]")
		p.waitFor(`[data-layer="review"] .arrow`)
		for _, target := range targets {
			p.click(target)
		}
		p.waitForMove("1G*1b")
		p.waitForText("#mistakes", "K-4e")
	}
}

func TestTerritoryFollowsTheGame(t *testing.T) {
	s := serve(t)
	p := s.openGame(`{"game": "go", "setup": {"position": ".x.x./xxxxx/...../..o../..... x", "rules": "tromp-taylor", "komi": "0"}, "players": ["", ""]}`)
	p.keys("t")
	p.waitForText("#status", "Black leads")
	s.post("games/1/move", `{"move": "A1"}`)
	p.waitFor(man("A1"))
	p.waitForText("#status", "Black leads")

	// The count takes its place, so that a correction is the game's.
	s.post("games/1/move", `{"move": "pass"}`)
	s.post("games/1/move", `{"move": "pass"}`)
	p.waitFor(`[data-do="accept"]:enabled`)
	p.keys("t")
	for range 3 {
		p.click(cell("C2"))
	}
	p.press("accept")
	p.waitForFile(1, "RE[B+25]")
}

func TestACommentOutlastsTheServerAndFollowsTheWheel(t *testing.T) {
	s := serve(t)
	p := s.openRecord("(;SZ[9];B[ee];W[cc])")
	p.press("comment")
	p.keys("start")
	evaluate[bool](p, `document.querySelector(".board").dispatchEvent(new WheelEvent("wheel", {deltaY: 100}))`)
	p.waitForMove("E5")
	p.waitForFile(1, "C[start]")
	s.kill()
	p.keys("first")
	p.waitToRead("not saved yet")
	p.waitFor("#comment[aria-invalid]")
	evaluate[string](p, `location.hash = "#/about"`)
	s.restart()
	p.waitForFile(1, "B[ee]C[first]")
}

func TestRefusalsAreSeenWhereTheyWereCaused(t *testing.T) {
	p := serve(t).openGame(`{"game": "minishogi"}`)
	p.keys("m")
	p.waitFor("#type[open]")
	p.keys(kb.Backspace + "5e3c" + kb.Enter)
	p.waitToRead("That piece cannot go there.")
	evaluate[string](p, `document.querySelector("#type input").value = "５ｅ４ｄ"`)
	p.keys(kb.Enter)
	p.waitForMove("K-4d")
	p.waitForCount(".notice", 0)

	p.press("open")
	p.click("#open textarea")
	p.keys("nonsense")
	p.press("openText")
	p.waitToRead("could not be read")
	p.screenshot("refusal-open")
	p.keys(kb.Escape)

	p.becomePhone(360, 560)
	p.press("new")
	p.choose("game", "go", "size", "９９", "clock", "fischer", "main", "１．５")
	p.press("start")
	p.waitToRead("cannot begin")
	p.screenshot("refusal-new-game")
	p.choose("size", "１１")
	p.press("start")
	p.waitForText(".clock", "1:")
	p.waitForFile(2, "SZ[11]")
}

func TestNoticesKeepOffTheBoardAndToTheirPage(t *testing.T) {
	s := serve(t)
	for _, game := range []string{"go", "minishogi"} {
		p := s.openGame(`{"game": "` + game + `"}`)
		p.transfer("paste", "not a record")
		for _, size := range [][2]int64{{1280, 800}, {1920, 1000}, {667, 375}, {768, 1024}, {320, 568}, {390, 720}} {
			p.do(chromedp.EmulateViewport(size[0], size[1]))
			p.waitToRead("could not be read")
			p.screenshot(fmt.Sprint("notice-", game, size[0]))
		}
		evaluate[string](p, `location.hash = "#/about"`)
		p.waitForCount(".notice", 0)
		p.close()
	}
}

func TestTheEditorAndACopyKeepWhatTheBoardDoesNotShow(t *testing.T) {
	p := serve(t).openRecord("(;SZ[5]RU[Japanese]KM[2.5];B[ba];W[aa];B[ab]C[taken]TR[ba])")
	p.keys(kb.End)
	p.waitForText("#comment", "taken")
	evaluate[bool](p, `(navigator.clipboard.writeText = async (text) => { window.copied = text }, true)`)
	p.click("#tab-record")
	p.press("copyPosition")
	p.waitForText("#notices", "Copied")
	p.press("edit")
	p.waitFor(".palette")
	p.waitFor(`[data-layer="markup"] .triangle`)
	p.press("study")
	p.waitForText("#comment", "taken")
	p.waitForText(".players", "Captures 1")
	p.transfer("paste", evaluate[string](p, "window.copied"))
	p.waitForFile(3, "RU[Japanese]KM[2.5]")
}
