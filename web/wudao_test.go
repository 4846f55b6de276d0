package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// In thrownAway White wins with a3 alone, and plays b5.
const thrownAway = "(;GM[Wudao]PB[Ann]PW[Bo]AB[a5][c5][b3][a2][b2][b1][c1][d1][e1]AW[a4][d4][c3][d3][e3][d2][e2][a1]PL[W];W[b5])"

func TestWudaoPointsAndReview(t *testing.T) {
	p := serve(t).openRecord(thrownAway)
	p.click("#tab-review")
	p.press("review")
	p.waitForText("#thrown", "White threw away a won game at move 1, b5. a3 is proved to win.")
	p.click("#thrown")
	p.waitForText("#mistake-card", "Blunder")
	p.screenshot("wudao-review")

	p.keys(kb.ArrowLeft)
	p.click("#tab-points")
	p.click("#show-points")
	p.waitForText("#points .proof-verdict", "White wins")
	p.waitForCount(`[data-layer="points"] .tone-bad`, 7)
	p.waitForCount(`[data-layer="points"] .tone-good[data-at="a3"]`, 1)
	p.screenshot("wudao-points")
	p.fitsAPhone("wudao-points")
	p.play("a3")
	p.waitForText("#points .proof-verdict", "Black loses")
}

func TestWudaoOpeningAndHandicap(t *testing.T) {
	p := serve(t).openGame(`{"game":"wudao"}`)
	p.click("#tab-points")
	p.waitForCount(`#openings [data-result="win"]`, 6)
	p.waitForText("#openings .candidate:first-child", "a1")
	p.click("#show-points")
	p.waitForCount(`[data-layer="points"] .tone-good`, 25)
	p.screenshot("wudao-opening")
	p.fitsAPhone("wudao-opening")
	p.newGame("game", "wudao", "start", "corner", "opponent", "person")
	p.waitFor(man("a1"))
	p.waitForText("#status", "White")
}

func TestWudaoFairestStart(t *testing.T) {
	p := serve(t).openGame(`{"game":"wudao"}`)
	p.click("#tab-points")
	p.press("fairest")
	p.pick("opponent", "person")
	p.press("start")
	p.waitFor(man("a1"))
	p.waitForText("#status", "White")
}

func TestWudaoProblems(t *testing.T) {
	s := serve(t)
	p := s.openRecord(thrownAway)
	p.do(chromedp.Navigate(s.url + "#/trainer"))
	p.waitForText(`[data-set="wudao"] b`, "Wudao endgames")
	p.press("drawMates")
	p.waitForText(`[data-set="1"] b`, "From your games")
	p.screenshot("wudao-sets")
	p.click(`[data-set="1"] a`)
	p.waitForText(".problems-play h1", "White to win")
	p.click(cell("b5"))
	p.waitForText("#problems-status", "Proved: White loses.")
	p.screenshot("wudao-problem")
	p.press("retry")
	p.click(cell("a3"))
	p.waitForText("#problems-status", "Proved: White wins.")
}
