package web_test

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/kishi/kishi/internal/system/store"
	"github.com/kishi/kishi/internal/tools/testenv"
)

// missedCapture has two large groups with one liberty each. Black could capture at D1, and plays A9.
const missedCapture = "(;SZ[9]KM[3.5]RU[Japanese]PB[<b>Ann</b>]PW[Bo]DT[2025-03-04]RE[W+R]" +
	"AB[ed][fd][fe][ff][fg][fh][fi][ce][de][cf][cg][ch][ci][ic][hb][gc][hd]" +
	"AW[cd][dd][be][bf][bg][bh][bi][ee][df][ef][dg][eg][dh][eh][ei][ib][id];W[hc];B[aa];W[di])"

func TestFromAReviewToADrillAndProgress(t *testing.T) {
	s := serve(t)
	p := s.open("#/progress")
	visit := func(hash string) { p.do(chromedp.Navigate(s.url + hash)) }
	crash := func() {
		visit("#/about")
		p.waitFor(".prose")
		s.kill()
		s.restart()
	}
	p.waitForText(".progress-empty", "No reviewed games")
	p.screenshot("progress-empty")

	p = s.openRecord(missedCapture)
	s.post("games/1/me", `{"side": 0}`)
	s.post("games/1/review", `{"milliseconds": 50}`)
	p.waitFor(`[data-do="reviewAgain"]`)
	// The summary and the problem have yet to be made, and must come all the same.
	crash()
	visit("#/progress")
	p.waitForCount(".progress-chart .marker", 1)
	p.waitForText(".progress-example", "A9")
	p.waitForText(`[data-notice="problems"]`, "New from your games: 1.")
	p.fitsAPhone("progress")

	p.click(".progress-kind .progress-go")
	p.waitForText(".problems-play h1", "Black to find a better move")
	p.waitForText(".problems-origin", "Komi 3.5 · Captures: Black 0, White 1")
	p.waitForText("#problems-name", "<b>Ann</b> – Bo")
	p.waitFor(`.sign.latest[data-at="H7"]`)
	p.click(cell("B8"))
	p.waitForText("#problems-status", "That loses")
	p.waitForText("#problems-status", "In the game you played A9")
	p.waitFor(man("D1") + " .side-1")
	verdict := p.text("#problems-status b")
	p.screenshot("drill-wrong")

	crash()
	visit("#/trainer/go-mine")
	p.waitFor(`.problems-tiles [data-state="waiting"]`)
	p.click(cell("B8"))
	p.waitForText("#problems-status b", verdict)
	p.press("retry")
	p.click(cell("D1"))
	p.waitFor(`#problems-status[data-outcome="solved"]`)
	p.click(".problems-origin a")
	p.waitFor(man("A9"))

	visit("#/progress/go")
	p.click(".progress-example")
	p.waitFor(man("A9"))
	p.waitForCount(man("D1"), 0)

	visit("#/trainer/go-mine/1")
	p.press("dropProblem")
	p.press("yes")
	p.waitForText(".problems-sets", "Your mistakes")
	p.waitForCount(`[data-set="go-mine"]`, 0)
}

func TestABuiltInMate(t *testing.T) {
	p := serve(t).open("#/trainer")
	p.click(`[data-set="minishogi-1"] a`)
	p.waitForText(".problems-play h1", "Sente to mate in 1")
	p.press("answer")
	p.waitFor(".board .check")
	p.waitFor(`.problems-tiles [data-state="waiting"]`)
}

// BenchmarkProgress times the page for 1,000 copies of a reviewed 19x19 game, from the link to the drawn chart.
func BenchmarkProgress(b *testing.B) {
	check := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	record, err := os.ReadFile(testenv.Shared(b, "data/go/sgf-in-the-wild/tygem-handicap3.gib"))
	check(err)
	data := b.TempDir()
	s := serve(b, "--data", data)
	id := s.post("import?name=game.gib", string(record))
	s.post("games/1/me", `{"side": 0}`)
	s.followReview(id, isFinished)
	p := s.open("#/progress")
	p.waitFor(".progress-chart .marker")
	p.close()
	s.kill()

	db, err := store.Open(data)
	check(err)
	stored, err := db.Load(int64(id))
	check(err)
	summaries, err := db.Summaries("go")
	check(err)
	summary := summaries[0]
	summary.Examples, err = db.Examples(summary.RecordID)
	check(err)
	summary.Changes = len(stored.Verdicts)
	for range 999 {
		summary.ID, err = db.Create(stored.Entry, stored.SGF, nil)
		check(err)
		check(db.SaveReviews(summary.ID, store.Reviews{Verdicts: stored.Verdicts}))
		check(db.SaveSummaries([]store.Summary{summary}))
	}
	check(db.Close())
	s.restart()

	p = s.open("#/about")
	var times []float64
	for b.Loop() {
		p.do(chromedp.Navigate(s.url + "#/about"))
		p.waitFor(".prose")
		times = append(times, evaluate[float64](p, `new Promise((done) => {
			const start = performance.now();
			const drawn = () => setTimeout(() => done(performance.now() - start));
			const look = () => document.querySelector(".progress-chart") ? drawn() : requestAnimationFrame(look);
			location.hash = "#/progress";
			requestAnimationFrame(look);
		})`))
		p.waitForText("main", "1,000")
	}
	p.screenshot("progress-thousand")
	report(b, "page", times)
}
