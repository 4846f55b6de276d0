package web_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// In clubGame each side wastes moves in the corners.
const clubGame = "(;SZ[9]KM[7]PB[Ann (3k)]PW[Bo]RE[W+R]" +
	";B[ee];W[cf];B[aa];W[ec];B[gc];W[ai];B[ii];W[gf];B[dg];W[ia])"

// listedMistakes returns an attribute of each row.
func (p *page) listedMistakes(attribute string) []string {
	const script = `[...document.querySelectorAll("#mistakes > button")].map((row) => row.dataset[%q])`
	return evaluate[[]string](p, script, attribute)
}

func TestMyMistakesComeFirst(t *testing.T) {
	s := serve(t)
	p := s.openRecord(clubGame)
	p.waitFor(`[data-do="reviewAgain"]`)
	p.screenshot("review-asking")
	p.press("me1")
	p.waitForText(".whose", "My mistakes")
	if sides := p.listedMistakes("side"); len(sides) < 2 || slices.Contains(sides, "0") {
		t.Errorf("White's list has the sides %v", sides)
	}

	p.click("#opponents")
	p.waitFor(`#mistakes > [data-side="0"]`)
	sides := p.listedMistakes("side")
	if slices.Contains(sides[slices.Index(sides, "0"):], "1") {
		t.Errorf("with the opponent's, the list has the sides %v", sides)
	}
	isShown := func(node string) { p.waitFor(`#mistakes > [aria-current="true"][data-node="` + node + `"]`) }
	nodes := p.listedMistakes("node")
	for _, node := range nodes[:3] {
		p.keys("n")
		isShown(node)
	}
	p.waitFor("#mistake-card.faulty")
	p.screenshot("review-mine")
	p.keys(kb.Home)
	p.waitForCount(`#mistakes > [aria-current="true"]`, 0)
	p.keys("N")
	isShown(nodes[1])
	p.fitsAPhone("review-mine")

	// The name is known in another game, until it is removed.
	p = s.openRecord("(;SZ[9]PB[BO 2d]PW[<b>Cy</b>]RE[B+R];B[aa];W[ee])")
	p.waitForText(".whose", "My mistakes")
	p.press("myNames")
	p.waitForText("#my-names", "Bo")
	p.screenshot("review-names")
	p.press("forgetName")
	p.waitFor(".whose .side-chooser")
	p.waitForCount("#my-names li", 0)
	p.click("#names input")
	p.keys("<b>cy</b>\r")
	p.waitForText("#my-names", "<b>cy</b>")
	p.waitFor(`#names [data-do="me1"][aria-pressed="true"]`)
}

func TestAReviewShowsItsProgressAndCanBeStopped(t *testing.T) {
	s := serve(t, "--threads", "1")
	id := s.post("import", clubGame)
	s.post(fmt.Sprint("games/", id, "/review"), `{"milliseconds": 4000}`)
	p := s.open(fmt.Sprint("#/game/", id))
	p.waitUntil("the bar to move", func() bool {
		return evaluate[float64](p, `document.querySelector("#panel-review > progress").value`) > 0
	})
	p.expectSeen("while it runs", "#panel-review > progress", 2)
	p.screenshot("review-running")
	p.press("stopReview")
	p.waitFor(`[data-do="reviewRest"]`)
}

// candidatesAre waits until the moves that the analysis lists are all among some.
func (p *page) candidatesAre(allowed ...string) {
	p.t.Helper()
	p.waitUntil("confined candidates", func() bool {
		moves := evaluate[[]string](p, `[...document.querySelectorAll("#candidates b")].map((e) => e.textContent)`)
		isOther := func(move string) bool { return !slices.Contains(allowed, move) }
		return len(moves) > 0 && !slices.ContainsFunc(moves, isOther)
	})
}

func TestAnalysisIsConfinedToARegionOrAMove(t *testing.T) {
	s := serve(t, "--threads", "1")
	p := s.openRecord("(;SZ[9]KM[7];B[ee])")
	p.click("#tab-analysis")
	p.click("#analyse")
	p.waitFor("#candidates b")
	p.dragRegion("A1", "B2")
	p.candidatesAre("A1", "A2", "B1", "B2")
	p.waitForText("#confinement", "Only the next move is confined")
	p.waitForText("#confinement", "points worse than")
	p.screenshot("analysis-region")
	p.press("unconfine")
	p.waitForCount(`[data-layer="region"] > *`, 0)

	p.press("confineMove")
	p.click(cell("J9"))
	p.candidatesAre("J9")
	if stones := p.count(".men > *"); stones != 0 {
		t.Errorf("asking about a move left %d stones", stones)
	}
	p.keys(kb.ArrowRight)
	p.waitFor(`[data-do="confineMove"]`)
	p.close()

	// In minishogi a region has the moves that end in it. It is dragged here with a finger.
	p = s.openGame(`{"game": "minishogi"}`)
	p.becomePhone(390, 844)
	p.tap("#tab-analysis")
	p.tap(`[data-do="confineRegion"]`)
	p.waitForText("#status", "Drag over")
	p.swipeRegion("1b", "1c")
	p.candidatesAre("Rx1b", "R-1c")
	p.expectSeen("on a phone", `[data-do="unconfine"]`, 24)
	p.screenshot("analysis-region-phone")
}
