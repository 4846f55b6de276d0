package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func (p *page) over() bool {
	return strings.Contains(p.text("#status"), "wins by") || strings.Contains(p.text("#status"), "draw")
}

// playToTheEnd makes a move whenever it is the person's turn.
func (p *page) playToTheEnd(move func()) {
	p.t.Helper()
	for played := -1; ; move() {
		p.waitUntil("the person's turn", func() bool {
			return p.over() || p.count("#moves li") > played && !strings.Contains(p.text("#status"), "thinking")
		})
		if p.over() {
			return
		}
		played = p.count("#moves li")
	}
}

func (p *page) placeOrPass() {
	if p.count(".open") > 0 {
		p.click(".open .target")
	} else {
		p.click("#pass")
	}
}

func TestWholeGameOfGo(t *testing.T) {
	p := openPage(t, "")
	p.fillForm("go", map[string]string{"size": "5", "komi": "0.5", "person": "1", "milliseconds": "100"})
	p.waitForText("#players", "White: you")
	p.playToTheEnd(func() {
		if p.count("#moves li") < 6 {
			p.placeOrPass()
		} else {
			p.click("#pass")
		}
	})
	p.waitForText("#status", "Black wins by")
	p.waitForText("#analysis", "playouts")
}

func TestWholeGameOfWudao(t *testing.T) {
	p := openPage(t, "")
	p.fillForm("wudao", map[string]string{"milliseconds": "100"})
	p.waitUntil("the form to close", func() bool { return p.count("#setup[open]") == 0 })
	p.playToTheEnd(p.placeOrPass)
	p.waitForText("#status", "White wins by")
	p.screenshot("wudao")
}

func TestWholeGameOfMinishogi(t *testing.T) {
	p := openPage(t, "")
	p.fillForm("minishogi", map[string]string{"person": "1", "milliseconds": "100"})
	p.waitForText("#players", "Gote: you")
	p.playToTheEnd(func() {
		p.click(".open .target")
		p.click(".destination")
		if p.count("#promotion[open]") > 0 {
			p.click(`#promotion [value="yes"]`)
		}
	})
	p.waitForText("#status", "Sente wins by checkmate")
	p.waitForText("#analysis", "win in 1")
}

// Every glyph that the system's fonts lack is drawn as the same box.
func TestPiecesDifferWhateverTheFonts(t *testing.T) {
	p := openPage(t, "")
	p.click("#game-minishogi")
	p.waitFor(".piece .face")
	pictures := evaluate[int](p, `new Set([...document.querySelectorAll(".piece .face")].map((face) => {
		const canvas = document.createElement("canvas"), context = canvas.getContext("2d");
		context.font = "42px " + getComputedStyle(face).fontFamily;
		context.fillText(face.textContent, 10, 60);
		return canvas.toDataURL();
	})).size`)
	if pictures != 6 {
		t.Errorf("six kinds of piece have %d different faces", pictures)
	}
}

func TestPromotionAndDrops(t *testing.T) {
	p := openPage(t, "")
	p.resume("minishogi", `"person": 0, "moves": [], "setup": {"position": "4k/R4/4G/5/K4 b Gp 1"}`)
	for answer, want := range map[string]string{"yes": "5b5a+", "no": "5b5a"} {
		p.clickCell("5b")
		p.clickCell("5a")
		p.click(`#promotion[open] [value="` + answer + `"]`)
		p.waitUntil(want, func() bool { return p.text("#moves li") == want })
		p.click("#undo")
		p.waitUntil("an empty list", func() bool { return p.count("#moves li") == 0 })
	}
	p.clickCell("G*")
	p.clickCell("1b")
	p.waitForText("#status", "Sente wins by checkmate")
}

func TestAnalysisOnRequest(t *testing.T) {
	p := openPage(t, "secret-token-for-the-test")
	for _, c := range []struct{ game, moves, setup string }{
		{"go", "E5 E3 C4 G4 G6 C3 B3 D4 D5 C2 B2 H5 H6 F5 F6 B1", `{"size": "9"}`},
		{"minishogi", "4e4d 4a3b 2e3d 2a2b 1e2e 5a4a 3d4e 3b4c 2e2b 3a2b 4d4c 4a4c", "{}"},
	} {
		p.resume(c.game, `"person": 0, "setup": `+c.setup+`, "moves": ["`+strings.ReplaceAll(c.moves, " ", `", "`)+`"]`)
		if p.count("#hints:checked") > 0 {
			p.click("#hints")
		}
		p.waitUntil("a board without hints", func() bool { return p.count(".hint") == 0 })
		p.click("#hints")
		p.waitUntil("four candidates", func() bool { return p.count(".hint circle") == 4 && p.count("#analysis tr") == 5 })
		p.screenshot(c.game)
	}

	p.do(chromedp.EmulateViewport(375, 740))
	if width := evaluate[int](p, "document.documentElement.scrollWidth"); width > 375 {
		t.Errorf("on a phone the page is %d pixels wide", width)
	}
	p.screenshot("phone")
}

func TestDeadStonesCanBeCorrected(t *testing.T) {
	p := openPage(t, "")
	p.resume("go", `"person": 0, "moves": ["pass", "pass"], "setup": {"komi": "0.5",
		"position": "...xo../xxxxo../...xo../oo.xo../x..xooo/xxxxo../...xo.. x"}`)
	p.waitForText("#status", "Black wins by 6.5 points")
	if n := p.count(".dead"); n != 2 {
		t.Errorf("%d stones are marked dead", n)
	}
	p.screenshot("counting")
	p.clickCell("B4")
	p.waitForText("#status", "White wins by 3.5 points")
	p.clickCell("A4")
	p.waitForText("#status", "Black wins by 6.5 points")
}

func TestMistakesLeaveTheGameAsItWas(t *testing.T) {
	p := openPage(t, "")
	p.resume("go", `"person": 1, "moves": ["C2"], "setup": {"position": ".xo../xo.o./.xo.. x"}`)
	p.clickCell("B2")
	p.waitForText("#problem", "retakes a ko")

	p.fillForm("go", map[string]string{"size": "<img src=x>"})
	p.waitForText("#setup-problem", `"<img src=x>" is not a board size`)
	p.screenshot("form")
	p.click("#setup-cancel")

	p.click("#resign")
	p.waitForText("#status", "Black wins by resignation")
	p.click("#undo")
	p.waitForText("#status", "Your move")

	p.server.CloseClientConnections()
	p.server.Close()
	p.clickCell("E1")
	p.waitForText("#problem", "does not answer")
	if p.text("#moves") != "C2" || p.count("img") > 0 {
		t.Errorf("the moves are %q, and there are %d images", p.text("#moves"), p.count("img"))
	}
}

func TestClicksThatOverlap(t *testing.T) {
	p := openPage(t, "")
	p.resume("go", `"person": 0, "setup": {"size": "9"}, "moves": ["C3", "G7", "C7", "G3", "E5", "E3"]`)
	// Within one script, the second click comes before the answer to the first.
	evaluate[bool](p, `document.querySelector("#undo").click(), document.querySelector("#undo").click(), true`)
	p.waitUntil("two turns taken back", func() bool { return p.text("#moves") == "C3G7" })

	p.resume("go", `"person": 0, "setup": {}, "moves": ["pass", "pass"]`) // slow to count
	evaluate[bool](p, `document.querySelector("#game-go").click(), document.querySelector("#game-wudao").click(), true`)
	p.waitFor(`#game-wudao[aria-pressed="true"]`)
	p.clickCell("c3")
	p.waitUntil("a reply in Wudao", func() bool { return p.count("#moves li") == 2 && p.count("[data-cell]") == 25 })
}

func TestARefusedSavedGameGivesWayToANewOne(t *testing.T) {
	p := openPage(t, "")
	p.resume("wudao", `"person": 0, "setup": {}, "moves": ["c3", "c3"]`)
	p.waitForText("#problem", "occupied")
	p.waitForText("#status", "Your move")
}
