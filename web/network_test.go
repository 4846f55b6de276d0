package web_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func (p *page) dropOnSettings(data []byte) {
	p.t.Helper()
	p.waitFor("#network button")
	encoded, _ := json.Marshal(data)
	evaluate[bool](p, `(dataTransfer => {
		dataTransfer.items.add(new File([Uint8Array.from(atob(%s), (c) => c.charCodeAt(0))], "net.bin.gz"));
		return document.querySelector("#settings h2").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})(new DataTransfer())`, encoded)
}

func TestDroppingANetwork(t *testing.T) {
	s := serve(t)
	p := s.openRecord("(;GM[1]SZ[7];B[dd])")
	p.press("settings")
	p.waitForText("#network", "built-in network")
	p.screenshot("network-built-in")

	tiny := networktest.Compress(networktest.Generate(15, false))
	p.dropOnSettings(tiny[:len(tiny)/2])
	p.waitForText("#network .trouble", "cut short")
	p.dropOnSettings(tiny)
	p.waitForText("#network", networktest.Name)

	s.kill()
	s.restart()
	p.press("close")
	p.press("settings")
	p.waitForText("#network", networktest.Name)
	p.press("removeNetwork")
	p.waitForText("#network", "Kishi's built-in network")
}

func TestAWeakerNetworkIsCalledSo(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "data/go/networks/g170-b6c96.bin.gz"))
	if err != nil {
		t.Fatal(err)
	}
	p := serve(t).openRecord("(;GM[1]SZ[7];B[dd])")
	p.press("settings")
	p.dropOnSettings(data)
	p.waitForText("#network", "weaker than the built-in")
	p.screenshot("network-weaker")
}

func TestReviewAndAnalysisAreInPoints(t *testing.T) {
	p := serve(t).openRecord("(;GM[1]SZ[9]KM[7];B[ee];W[cf];B[dg];W[ai];B[cd])")
	p.click("#tab-review")
	p.press("review")
	p.waitFor(`[data-do="reviewAgain"]`)
	p.waitForText("#mistakes > :first-child", "A1")
	p.click("#mistakes > :first-child")
	p.waitForText("#mistake-card.faulty", " points")
	p.screenshot("network-review")
	p.press("retry")
	p.waitForText("#status", "Find a better move")
	p.click(cell("A1"))
	p.waitForText("#status", " points")
	p.screenshot("network-retry")
	p.press("done")
	p.waitFor("#mistake-card.faulty")
	p.keys(kb.End)
	p.click("#tab-analysis")
	p.click("#analyse")
	p.waitForText(".lead > :first-child", "· +")
	p.click("#show-owners")
	p.waitFor(`[data-layer="owners"] > .tone-black`)
	p.screenshot("network-analysis")
}
