package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kishi/kishi/internal/baduk/network/networktest"
)

const (
	// Black leaves a corner that lives or dies at B1, and White kills it.
	cornerLost = "(;GM[1]SZ[9]KM[7.5]BR[12k]PL[B]AB[fb][fc][hc][fd][fe][ff][hf][fg][gg][ah:dh][gh][di][gi]" +
		"AW[cc][be][ee][ef][ag:eg][eh][fh][ei];B[ii];W[bi])"
	// Sente can mate with G*3b, and moves the king into a mate.
	goldDropMissed = "position sfen 2k2/5/2P2/5/4K b G2r2b2sgp 1 moves 1e1d"

	lineNumbers = `[data-layer="mistake-line"] .label`
	shadedEye   = `[data-layer="review-field"] .tone-lost[data-at="A1"]`
)

// reviewFirstMove reviews a short record, and shows the card of its first move.
func (s *site) reviewFirstMove(record string) *page {
	s.t.Helper()
	id := s.post("import", record)
	s.post(fmt.Sprint("games/", id, "/review"), `{"milliseconds": 30}`)
	p := s.open(fmt.Sprint("#/game/", id, "/1"))
	p.waitFor(`[data-do="reviewAgain"]`)
	p.waitFor(`#mistake-card.faulty[aria-busy="false"]`)
	return p
}

// requestsTo counts the page's requests to a route.
func (p *page) requestsTo(route string) int {
	return evaluate[int](p, `performance.getEntriesByType("resource").filter((r) => r.name.endsWith(%q)).length`, route)
}

func TestTheCardOfALostGroup(t *testing.T) {
	// On a busy machine a brief search on two threads may end before its likeliest move is evaluated.
	p := serve(t, "--threads", "1").reviewFirstMove(cornerLost)
	p.waitForText("#mistake-card .cost", "Life and deathLower left −")
	p.waitForText("#mistake-card .proved", "Proved · Black's △ stones")
	p.waitForText(`[data-do="proof-better"]`, "B1 Alive")
	p.waitForText(`[data-do="proof-played"]`, "J1 Dead")
	p.waitFor(shadedEye)
	p.screenshot("card-go")
	p.press("shading")
	p.waitForCount(shadedEye, 0)
	p.press("shading")

	// The punishment plays out under the mouse, and is stepped through by key.
	p.hover(`[data-do="punishment"]`)
	p.waitFor(`[data-layer="preview"] [data-at="B1"]`)
	p.keys("x")
	p.waitFor(lineNumbers + `[data-at="B1"]`)
	p.keys(kb.Home)
	p.waitForCount(lineNumbers, 1)
	p.keys(kb.ArrowRight)
	p.waitForText("#status", "Punishment · 2/")
	p.keys(kb.Escape)
	p.waitForCount(lineNumbers, 0)

	// A good move is one line, and the mistake's findings are there on coming back.
	asked := p.requestsTo("/mistake-proof")
	p.keys(kb.ArrowRight)
	p.waitForText("#mistake-card:not(.faulty)", "B1 is the engine's choice.")
	p.waitForCount(shadedEye, 0)
	p.keys(kb.ArrowLeft)
	p.waitFor(`[data-do="proof-played"]`)
	if p.requestsTo("/mistake-proof") != asked {
		t.Error("the proof was asked for again")
	}

	p.press("retry")
	p.waitFor("#mistake-card[hidden]")
	p.waitForCount(`[data-layer^="review"] > *`, 0)
	p.press("done")

	p.press("openProof")
	p.waitForText("#proof .proof-verdict", "Dead")
	p.press("done")
	p.click("#tab-review")

	// On a phone a tap holds the proof's line on the board, with what it assumes.
	p.becomePhone(390, 844)
	p.tap(`[data-do="proof-played"]`)
	p.waitFor(`[data-layer="mistake-line-field"] .fill`)
	p.waitForText("#mistake-card .assumed", "Taken as alive")
	p.screenshot("card-phone-proof")
	p.tap(`[data-do="lineBack"]`)
	p.waitFor(`[data-do="lineForward"]:enabled`)
	p.tap(`[data-do="better"]`)
	p.waitForText("#status", "Better · ")
	p.tap(`[data-do="keepLine"]`)
	p.waitForFile(1, "(;B[bi]")
}

func TestMovingOnCancelsACardsProof(t *testing.T) {
	p := serve(t).openRecord(goldDropMissed)
	p.press("review")
	p.waitFor(`[data-do="reviewAgain"]`)

	// The proof is never answered.
	evaluate[bool](p, `((send) => {
		window.fetch = (url, options) => {
			if (!url.endsWith("/mistake-proof")) return send(url, options);
			window.proof = options.signal;
			return new Promise(() => {});
		};
		return true;
	})(fetch)`)
	p.keys(kb.ArrowRight)
	p.waitUntil("the proof to begin", func() bool { return evaluate[bool](p, "window.proof?.aborted === false") })
	p.keys(kb.ArrowLeft)
	p.waitUntil("the proof to be cancelled", func() bool { return evaluate[bool](p, "proof.aborted") })
}

func TestTheCardOfAMissedMate(t *testing.T) {
	p := serve(t).reviewFirstMove(goldDropMissed)
	p.waitForText(`[data-do="proof-better"]`, "G*3b Sente mates in 1")
	p.waitForText(`[data-do="proof-played"]`, "K-1d Gote mates in 7")
	p.screenshot("card-minishogi")
	p.press("proof-better")
	p.waitFor(man("3b"))
	p.press("openProof")
	p.waitForText("#proof .proof-verdict", "Mate in 1")
}

func TestTheCardOfAWinThrownAway(t *testing.T) {
	p := serve(t).reviewFirstMove(thrownAway)
	p.waitForText(`[data-do="proof-better"]`, "a3 White wins")
	p.press("proof-played")
	p.waitForText("#status", "White loses · ")
	p.screenshot("card-wudao")
	p.press("openProof")
	p.waitForText("#points .proof-verdict", "White wins")
}

func TestTheCardSaysWhatMastersAndAmateursPlay(t *testing.T) {
	s := serve(t, "--network", networktest.Save(t, networktest.Human()))
	p := s.reviewFirstMove("(;GM[1]SZ[19]KM[7.5]BR[12k];B[aa])")
	p.waitForText("#mistake-card .precedent", "Masters in this position")
	p.waitForText(`.precedent [data-role="played"]`, "A19 (played) 0×")
	p.waitForText("#mistake-card .human", "At 12 kyu, about ")
	p.waitForText("#mistake-card .human", "At 7 kyu, ")
	p.do(chromedp.EmulateViewport(1366, 650))
	p.screenshot("card-masters")
}
