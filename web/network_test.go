package web_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/testenv"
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
	gone := httptest.NewServer(nil)
	gone.Close()
	s := serve(t, "--mirror", gone.URL)
	p := s.openRecord("(;GM[1]SZ[7];B[dd])")
	p.press("settings")
	p.press("downloadNetwork")
	p.waitForText("#network .trouble", "Check the connection")
	p.screenshot("network-offline")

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
	p.waitFor(`[data-do="downloadNetwork"]`)
}

func TestDownloadingAndUsingTheNetwork(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "data/go/networks/g170-b6c96.bin.gz"))
	if err != nil {
		t.Fatal(err)
	}
	var requests atomic.Int32
	rest := make(chan struct{})
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		w.Write(data[:len(data)/2])
		select {
		case <-rest:
			w.Write(data[len(data)/2:])
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(mirror.Close)
	p := serve(t, "--mirror", mirror.URL).openRecord("(;GM[1]SZ[9]KM[7];B[ee];W[cf];B[dg];W[ai];B[cd])")
	p.press("settings")
	p.waitFor(`[data-do="downloadNetwork"]`)
	p.screenshot("network-none")
	if requests.Load() != 0 {
		t.Error("a download began unasked")
	}
	p.press("downloadNetwork")
	p.waitUntil("half the file", func() bool { return evaluate[bool](p, `document.querySelector("#network progress")?.position > 0.4`) })
	p.screenshot("network-downloading")
	close(rest)
	p.waitForText("#network", "6 blocks")
	p.screenshot("network-in-use")
	p.press("close")

	p.click("#tab-review")
	p.press("review")
	p.waitFor(`[data-do="reviewAgain"]`)
	p.waitForText("#mistakes > :first-child", "A1")
	p.click("#mistakes > :first-child")
	p.waitForText(".verdict", " points")
	p.screenshot("network-review")
	p.press("retry")
	p.waitForText("#status", "Find a better move")
	p.click(cell("A1"))
	p.waitForText("#status", " points")
	p.press("done")
	p.waitFor(".verdict")
	p.keys(kb.End)
	p.click("#tab-analysis")
	p.click("#analyse")
	p.waitForText(".lead > :first-child", "· +")
	p.click("#show-owners")
	p.waitFor(`[data-layer="owners"] > .tone-black`)
	p.screenshot("network-analysis")
}
