package web_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/tools/testenv"
)

// timeInPage runs a script, and returns the milliseconds until the end of the frame in which a condition first holds.
func (p *page) timeInPage(script, condition string) float64 {
	return evaluate[float64](p, `new Promise((resolve) => {
		const $ = (selector) => document.querySelector(selector);
		const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", {key}));
		const shown = () => $("#tree [aria-current]")?.dataset.node;
		const before = {node: shown(), picture: $("#tree .edge"), height: $("#tree svg")?.getAttribute("height")};
		const start = performance.now();
		const watcher = new MutationObserver(() => {
			if (%s) {
				watcher.disconnect();
				requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
			}
		});
		watcher.observe(document.body, {childList: true, subtree: true});
		%s;
	})`, condition, script)
}

// BenchmarkDictionary works on a joseki dictionary of 800,000 nodes. Each time ends when the tree
// shows the result. Opening is from a server that has just started.
func BenchmarkDictionary(b *testing.B) {
	s := serve(b)
	text := testenv.JosekiDictionary(800_000)
	began := time.Now()
	id := s.post("import", text)
	imported := time.Since(began)
	s.kill()
	s.restart()
	p := s.open("#/about")
	opened := p.timeInPage(fmt.Sprintf(`location.hash = "#/game/%d"`, id), "shown()")
	p.keys("e")
	p.waitFor("#edit-tools button")

	const moved = "shown() && shown() !== before.node"
	const annotated = `$("#tree [aria-current] .glyph")`
	times := map[string][]float64{}
	measure := func(name, script, condition string) {
		times[name] = append(times[name], p.timeInPage(script, condition))
	}
	for b.Loop() {
		measure("step", `press("ArrowRight")`, moved)
		measure("step", `press("ArrowRight")`, moved)
		// Another variation unfolds, which takes another window.
		const unfolded = moved + ` && $("#tree svg").getAttribute("height") !== before.height`
		measure("branch", `press("ArrowDown")`, unfolded)
		measure("edit", `press("i")`, annotated)
		measure("undo", `$("[data-do=undoEdit]").click()`, "!"+annotated)
		const scroll = `$("#tree").scrollTop += $("#tree").scrollTop > 400 ? -400 : 400`
		measure("scroll", scroll, `$("#tree .edge") !== before.picture`)
		measure("branch", `press("ArrowUp")`, unfolded)
		measure("step", `press("Home")`, moved)
	}
	for name, milliseconds := range times {
		report(b, name, milliseconds)
	}
	b.ReportMetric(float64(imported.Milliseconds()), "import-ms")
	b.ReportMetric(opened, "open-ms")
}
