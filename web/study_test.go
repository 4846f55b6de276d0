package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kishi/kishi/internal/game"
)

func (p *page) waitForMove(move string) {
	p.t.Helper()
	p.waitForText("#moves [aria-current]", move)
}

func (p *page) hover(selector string) {
	p.t.Helper()
	x, y := p.middle(selector)
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
}

// transfer pastes a text, or drops it as a file.
func (p *page) transfer(event, text string) {
	evaluate[bool](p, `((event, text, data) => {
		event === "paste" ? data.setData("text/plain", text) : data.items.add(new File([text], "<b>game</b>.sgf"));
		const init = {clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true};
		return document.body.dispatchEvent(new (event === "paste" ? ClipboardEvent : DragEvent)(event, init));
	})(%q, %q, new DataTransfer())`, event, text)
}

func TestMarkupInARecordStaysText(t *testing.T) {
	const name = `<img src=x onerror="document.title='owned'">`
	const comment = `</textarea><script>document.title='owned'</script> &amp; {side}`
	p := serve(t).open("#/games")
	p.transfer("drop", fmt.Sprintf(`(;SZ[9]PB[%[1]s]PW[<b>W</b>]EV[%[1]s]RU[<u>]C[%[2]s]LB[aa:<b>x</b>]TR[bb];B[<u>])(;SZ[9]PB[%[1]s])(;SZ[99])`, name, comment))
	p.waitForText(".player .name", name)
	p.waitForText("#comment", comment)
	p.waitForText(`[data-layer="markup"] .label`, "<b>x</b>")
	p.waitFor(`[data-layer="markup"] .triangle[data-at="B8"]`)
	p.waitForText("#panel-record .trouble", "<b>game</b>.sgf")
	p.waitForText("#facts", name)
	p.waitForText("#moves .illegal", "<u>")
	p.press("collection")
	p.waitForText("#collection .entry", name)
	const injected = "main img, main script, main u, dialog img, bdi b, pre b, svg b"
	found := p.count(injected)
	p.keys(kb.Escape)
	p.click(`#links [href="#/games"]`)
	p.waitForText("#games", name)
	found += p.count(injected)
	if found > 0 || evaluate[string](p, "document.title") == "owned" {
		t.Errorf("%d elements came from the record", found)
	}
}

func TestVariationsAndComments(t *testing.T) {
	p := serve(t).open("#/games")
	p.transfer("paste", "not a record")
	p.waitForText("#notices", "could not be read")
	p.transfer("paste", "(;SZ[9];B[ee](;W[cc];B[gg])(;W[gc]C[Aside];B[cg]))")
	p.waitFor(`#moves [data-variations="1"]`)
	p.waitForCount("#moves .move", 3)
	p.keys(kb.ArrowRight + kb.ArrowRight)
	p.waitForMove("C7")
	p.keys(kb.ArrowDown)
	p.waitForText("#comment", "Aside")
	p.keys(kb.Home)
	p.waitForCount(".men > [data-at]", 0)
	p.keys(kb.End)
	p.waitForMove("C3") // the variation is kept

	p.play("A1")
	p.press("comment")
	p.keys("f n p]" + kb.Escape)
	p.waitFor("#moves [aria-current] i")
	p.press("mainLine")
	p.waitForCount(`[data-do="mainLine"]`, 0)
	p.click(treeNode(2))
	p.waitForMove("C7")
	p.press("remove")
	p.waitFor("#tree[hidden]")
	saved := evaluate[string](p, `fetch("api/games/1/file").then((r) => r.text())`)
	if want := ";B[ee]\n;W[gc]C[Aside]\n;B[cg]\n;W[ai]C[f n p\\]])\n"; !strings.HasSuffix(saved, want) {
		t.Errorf("saved %q", saved)
	}
}

// mateMissed has Sente walk away from a mate in one, G*1b.
const mateMissed = "position sfen 4k/5/4P/5/K4 b G2rbsg 1 moves 5e4e"

func TestAnalysisPlaysOutItsLine(t *testing.T) {
	p := serve(t).openRecord(mateMissed)
	p.click("#tab-analysis")
	p.keys(" ")
	p.waitForText("#candidates", "G*1b100%Win in 1")
	p.waitFor(`[data-layer="analysis"] .arrow[data-at="0:G"]`)
	p.hover(".candidate")
	p.waitFor(man("1b"))
	p.hover("#status")
	p.waitForCount(man("1b"), 0)
	p.keys(kb.ArrowRight)
	p.waitForText("#candidates", "Win in 7")
	p.keys(" ")
	p.waitForCount(".layers .sign", 0)
}

func TestReviewAndRetry(t *testing.T) {
	p := serve(t).openRecord(mateMissed)
	p.click("#tab-review")
	p.press("review")
	p.waitForText("#mistakes", "K-4e")
	p.keys("n")
	p.waitForText("#mistake-card", "Better G*1b")
	p.waitFor(`[data-layer="review"] .arrow`)
	p.press("retry")
	p.waitForText("#status", "Find a better move than K-4e")
	p.click(cell("5e"))
	p.click(cell("4e"))
	p.waitForText("#status", "Try again")
	p.click(cell("0:G"))
	p.click(cell("1b"))
	p.waitForText("#status", "G*1b is the engine's choice")
	p.press("done")
	p.waitForMove("K-4e?")
	p.waitForCount("#moves [data-variations]", 0)
	p.press("guess")
	p.waitFor("#mistakes[hidden]")
}

func TestGuessTheMoveAndTerritory(t *testing.T) {
	p := serve(t).openRecord("(;SZ[9]KM[0]RU[Tromp-Taylor];B[ee];W[cc];B[gg];W[gc])")
	p.press("guess")
	p.waitForCount("#moves .move", 0)
	p.play("E5")
	p.waitForMove("C7")
	p.waitForText("#status", "Right!")
	p.play("A1")
	p.waitForText("#status", "It was G3. The record ends here. (1 of 2 right)")
	p.keys(kb.Escape + "t")
	p.waitForText("#status", "the sides are even")
	p.click(cell("C7"))
	p.waitForText("#status", "Black leads by 1")
}

func TestEditor(t *testing.T) {
	p := serve(t).openGame(`{"game": "minishogi"}`)
	p.click("#tab-record")
	p.press("edit")
	p.press("clear")
	p.press("study")
	p.waitForText(".trouble", "both kings")
	p.click(cell("5e"))
	p.press("brush-1K")
	p.click(cell("1a"))
	p.click(cell("1:P"))
	p.click(cell("1:P"))
	p.click(`[name="turn"][value="1"]`)
	p.press("study")
	p.waitForText("#status", "Gote to move")
	const position = `fetch("api/games/2").then((r) => r.json()).then((f) => f.position.position)`
	if got := evaluate[string](p, position); got != "4k/5/5/5/K4 w 2p 1" {
		t.Errorf("got %s", got)
	}
}

func TestLessonInEachLanguage(t *testing.T) {
	p := serve(t).open("#/learn/go/capture")
	p.click(cell("A1"))
	p.waitForText("#status", "Try again")
	p.waitForCount(man("A1"), 0)
	p.click(cell("D3"))
	p.waitForCount(man("D4"), 0)
	p.press("next")
	p.waitForText("h1", "Chains")
	for _, language := range []string{"zh-Hans", "zh-Hant", "ja", "ko"} {
		p.press("settings")
		evaluate[string](p, `document.querySelector("h1").id = "old"`)
		p.choose("language", language)
		// The page reloads, and has no answers meanwhile.
		p.do(chromedp.WaitReady(`html[lang="` + language + `"] h1:not(#old)`))
		p.waitForText("h1", messages(t, language)["lesson.go.chain"])
	}
}

func TestLessonsCanBePlayed(t *testing.T) {
	for _, g := range games {
		for _, lesson := range g.Lessons() {
			for _, answer := range append(lesson.Answers, nil) {
				s, err := g.Start(lesson.Setup)
				if err == nil {
					err = game.PlayAll(s, append(lesson.Before, answer...))
				}
				ends := answer != nil && strings.Contains("count mate pawns", lesson.Key)
				if err != nil || ends != (s.Outcome() != nil) {
					t.Errorf("%s %s %v: %v", g.Info().Name, lesson.Key, answer, err)
				}
			}
		}
	}
}
