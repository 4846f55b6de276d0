package web_test

import "testing"

// Each side has two liberties.
const evenRace = "(;GM[1]SZ[9]PL[B]AB[bg][dg][eg][fg][bh][ch][fh][fi]AW[af][bf][cf][ag][cg][ah][dh][eh][ai][di])"

func TestARaceIsAskedByTwoClicks(t *testing.T) {
	p := serve(t).openRecord(evenRace)
	p.click("#tab-proof")
	p.press("prove")
	p.pick("proof-goal", "race")
	p.click(cell("B2"))
	p.waitForText("#status", "Now click the other stones.")
	p.click(cell("D2"))
	p.waitForText("#proof .proof-verdict", "Wins the race")
	p.waitForText(".proof-terms", "The race is against these stones (White).")
	p.waitForText(".proof-terms", "The proof rests on")
	p.screenshot("proof-race")
	p.fitsAPhone("proof-race")
}
