package web_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

func report(b *testing.B, name string, milliseconds []float64) {
	slices.Sort(milliseconds)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds[len(milliseconds)/2], name+"-median-ms")
	b.ReportMetric(slices.Max(milliseconds), name+"-worst-ms")
}

// BenchmarkFirstPaint loads a 19x19 game with an empty cache, and times the first
// content and the frame that has the board, both from the start of navigation.
func BenchmarkFirstPaint(b *testing.B) {
	s := serve(b)
	p := s.openGame(`{"game": "go", "players": ["", "level3"]}`)
	var content, board []float64
	for b.Loop() {
		p.do(chromedp.Navigate("about:blank"))
		if _, err := chromedp.Call(p.ctx, network.ClearBrowserCache, cdp.Empty{}); err != nil {
			b.Fatal(err)
		}
		p.do(chromedp.Navigate(s.url))
		time.Sleep(time.Second) // asking sooner would slow the page
		p.waitUntil("the board", func() bool {
			return evaluate[int](p, `performance.getEntriesByName("shown").length`) > 0
		})
		const firstPaint = `performance.getEntriesByName("first-contentful-paint")[0].startTime`
		content = append(content, evaluate[float64](p, firstPaint))
		board = append(board, evaluate[float64](p, `performance.getEntriesByName("shown")[0].startTime`))
	}
	report(b, "content", content)
	report(b, "board", board)
}

// timeMove clicks a point, and returns the times from the release of the button to
// the end of the frames that show the stone, and the move as the server has saved it.
func (p *page) timeMove(point string) (stone, saved float64) {
	evaluate[bool](p, `(globalThis.timing = new Promise((resolve) => addEventListener("pointerup", async ({timeStamp}) => {
		const until = (holds) => new Promise((done) => {
			const watcher = new MutationObserver(() => holds() && (watcher.disconnect(), requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)))));
			watcher.observe(document.body, {childList: true, subtree: true});
		});
		resolve(Promise.all([until(() => document.querySelector(%q)), until(() => document.querySelector(%q))]));
	}, {capture: true, once: true}))) && true`, man(point), fmt.Sprintf(`.latest[data-at=%q]`, point))
	p.hover(cell(point))
	time.Sleep(50 * time.Millisecond)
	p.click(cell(point))
	const race = `Promise.race([timing, new Promise((_, fail) => setTimeout(fail, %d, "the move was not shown"))])`
	times := evaluate[[2]float64](p, race, waitTimeout.Milliseconds())
	return times[0], times[1]
}

// timeMoves plays on a 19x19 board, each time once the analysis is under way again.
func (p *page) timeMoves(b *testing.B) {
	var stones, saves []float64
	for i := 0; b.Loop(); i++ {
		p.waitFor(`[data-layer="analysis"] .disc`)
		stone, saved := p.timeMove(fmt.Sprint("ACEGJLNPRT"[i%10:][:1], 1+2*(i/10%10)))
		stones, saves = append(stones, stone), append(saves, saved)
	}
	report(b, "stone", stones)
	report(b, "saved", saves)
}

// BenchmarkMove plays while the engine analyses on every core.
func BenchmarkMove(b *testing.B) {
	p := serve(b).openGame(`{"game": "go", "players": ["", ""]}`)
	p.keys(" ")
	p.timeMoves(b)
}

// BenchmarkTwentyTabs has twenty windows analyse games of all kinds for a minute,
// then plays in one, and reports the most memory that the server has held.
func BenchmarkTwentyTabs(b *testing.B) {
	s := serve(b)
	var tabs []*page
	for i := range 20 {
		p := s.openGame(fmt.Sprintf(`{"game": %q, "players": ["", ""]}`, games[i%len(games)].Info().Name))
		p.keys(" ")
		tabs = append(tabs, p)
	}
	for _, p := range tabs {
		p.waitFor(`[data-layer="analysis"] .sign`)
	}
	time.Sleep(time.Minute)
	tabs[0].timeMoves(b)
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	if err != nil {
		b.Skip("the peak memory is read from /proc, which only Linux has")
	}
	peak, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	b.ReportMetric(peak/1024, "server-peak-MB")
}
