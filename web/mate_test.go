package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

// goteCanMate has a mate in 3 for gote by B*4c and two other moves, which is not played.
const goteCanMate = "(;GM[Minishogi]PB[<b>Ann</b>]PW[Bo]SFEN[1rs1k/1S2p/P4/KGb2/1rg2 w b 1];W[1b1c])"

func (p *page) movePiece(from, to string) {
	p.t.Helper()
	p.click(cell(from))
	p.click(cell(to))
}

func TestFindTheMate(t *testing.T) {
	p := serve(t).openRecord(goteCanMate)
	p.click("#tab-proof")
	p.press("prove")
	p.waitForText(".proof-verdict", "Mate in 3")
	p.waitForCount(`.proof-badge[data-result="mate"]`, 3)
	p.screenshot("mate")
	p.fitsAPhone("mate")

	p.movePiece("1b", "1c")
	p.waitForText("#status", "P-1c fails. Not a check.")
	p.press("rewind")
	p.movePiece("1:B", "4c")
	p.waitForText("#status", "B*4c works. Mate in 1.")
	p.waitForCount(man("4d"), 0)
	p.screenshot("mate-tried")
	p.press("done")
	if n := p.count("#moves .move"); n != 1 {
		t.Errorf("the game has %d moves", n)
	}
}

func TestMateProblemsFromGames(t *testing.T) {
	s := serve(t)
	p := s.openRecord(goteCanMate)
	outcome := func(want string) {
		t.Helper()
		p.waitFor(fmt.Sprintf(`#problems-status[data-outcome=%q]`, want))
	}
	p.do(chromedp.Navigate(s.url + "#/trainer"))
	p.press("drawMates")
	p.waitForText(`[data-set="1"] b`, "From your games")
	p.screenshot("mate-sets")
	p.click(`[data-set="1"] a`)
	p.waitForText(".problems-play h1", "Gote to mate in 3")
	p.waitForText("#problems-name", "<b>Ann</b> – Bo")
	p.movePiece("1b", "1c")
	outcome("wrong")
	p.waitForText("#problems-status", "in 10 minutes")
	p.fitsAPhone("mate-wrong")
	p.press("retry")
	p.waitForCount(`#problems-status[data-outcome="wrong"]`, 0)
	p.waitFor(man("1b"))
	p.movePiece("1:B", "4c")
	outcome("going")
	p.screenshot("mate-problem")
	p.movePiece("3d", "4c")
	outcome("solved")
}
