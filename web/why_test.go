package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Black to move decides the game at the vital point of a straight three.
const straightThree = "(;GM[1]SZ[7]KM[20.5]PL[B]AB[ba][da][fa][ab:gb][ac:gc][ad:gd][ge:gg]AW[ae:fe][af:ff][ag][eg:fg])"

func TestASuggestedMoveSaysWhy(t *testing.T) {
	s := serve(t)
	p := s.openRecord(straightThree)
	p.keys(" ")
	p.waitForText("#candidates > :first-child", "Vital point of the opponent's eye shape (straight three)")
	p.screenshot("why-vital")
	p.keys(" ")
	p.keys("h")
	p.waitForText("#notices", "Hint: C1 · Vital point")
	if evaluate[bool](p, `new Promise((done) => {
		addEventListener("hashchange", () => done(!!document.querySelector(".notice")));
		location.hash = "#/about";
	})`) {
		t.Error("the hint is shown on another page")
	}

	p = s.openRecord("(;GM[1]SZ[19];B[pd];W[dp];B[pq];W[dd])")
	p.keys(kb.End)
	p.waitFor(man("D16"))
	p.keys(" ")
	p.waitForText("#candidates", "Masters played it here")
	p.screenshot("why-masters")
	p.keys(" ")
}

func TestReasonsAreInTheAppsLanguage(t *testing.T) {
	p := serve(t).openRecord(straightThree)
	p.press("settings")
	p.choose("language", "ja")
	p.do(chromedp.WaitReady(`html[lang="ja"] ` + man("A1")))
	p.keys(" ")
	p.waitForText("#candidates", "相手の眼形の急所（直三）")
	p.screenshot("why-japanese")
}

// The count allows for the point that Black must fill once E5 is.
func TestTheCountFinishesTheGame(t *testing.T) {
	p := serve(t).openRecord("(;GM[1]SZ[8:5]KM[0.5]RU[Japanese]AB[da][cb][cc][dc][dd][ed][de]AW[fa:fe][db][eb][ee][ab])")
	p.keys("t")
	p.waitForText("#status", "Black leads by 2.5")
	p.screenshot("count-finished")
}
