package web_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"io"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const explored = `[data-layer="explorer"] > *`

// dropArchive drops a zip of some records on the page.
func (p *page) dropArchive(records ...string) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for i, text := range records {
		member, _ := w.Create(string(rune('a'+i)) + ".sgf")
		_, _ = io.WriteString(member, text)
	}
	w.Close()
	evaluate[bool](p, `(data => {
		data.items.add(new File([Uint8Array.from(atob(%q), c => c.charCodeAt(0))], "games.zip"));
		return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true, cancelable: true}));
	})(new DataTransfer())`, base64.StdEncoding.EncodeToString(archive.Bytes()))
}

func (p *page) fill(name, value string) {
	evaluate[bool](p, `Object.assign(document.querySelector(".filters [name=%s]"), {value: %q}).dispatchEvent(new Event("input", {bubbles: true}))`, name, value)
}

func TestTheExplorerOnFirstRun(t *testing.T) {
	p := serve(t).openRecord("(;GM[1]SZ[19];B[pd];W[dp];B[pq];W[dd];B[cc];W[dc])")
	p.click("#tab-explorer")
	p.click(`#continuations [data-move="Q16"]`)
	p.waitFor(man("Q16"))
	p.waitFor(explored)
	p.waitFor("#years rect")
	p.waitForText("#matches", "public domain")
	p.screenshot("explorer-opening")

	p.keys(kb.End)
	p.waitFor(man("D17"))
	p.click(`[name=area][value=corner]`)
	p.waitForCount(`[data-layer="searched"] > *`, 81)
	p.waitFor(explored + `.tone-usual[data-at="C16"]`)
	p.screenshot("explorer-corner")

	p.click(`[name=area][value=board]`)
	p.play("A1")
	p.waitForText("#matches", "too rare")
	if text := p.text("#found"); text != "" {
		t.Errorf("a position that is not in the statistics is counted as %q", text)
	}
}

func TestTheMoveListKeepsItsPlaceBesideTheExplorer(t *testing.T) {
	p := serve(t).openRecord("(;SZ[19];B[pd]" + strings.Repeat(";W[];B[]", 30) + ")")
	p.keys(kb.End)
	p.waitFor(man("Q16"))
	p.click("#tab-explorer")
	p.waitFor("#years rect")
	p.waitUntil("the last move is in view", func() bool {
		return evaluate[bool](p, `document.querySelector("#moves [aria-current]").getBoundingClientRect().bottom <=
			document.querySelector("#moves").getBoundingClientRect().bottom + 1`)
	})
}

func TestAddingAndSearchingALibrary(t *testing.T) {
	s := serve(t)
	p := s.open("#/games")
	p.dropArchive(
		"(;SZ[9]PB[<b>Ann</b>]PW[Bo]DT[2001]RE[B+R];B[aa];W[ia];B[ee];W[ef];B[ff];W[fe];B[ge])",
		"(;SZ[9]PB[Cy]PW[Bo]DT[2002]RE[W+R];B[cc];W[dc];B[dd];W[cd];B[gg];W[ed])",
		"(;SZ[9];B[cc];W[dc]C[Contact];B[dd];W[cd];B[gg];W[ed])",
		"not a game",
		"(;SZ[13];B[cc];W[dc];B[dd];W[cd];B[kk];W[ed])")
	p.press("addGames")
	p.waitForText("#notices", "Added: 3 · Already there: 1 · Unreadable: 1 · New notes kept from: 1")
	p.waitForText("#notices", "games.zip/d.sgf")
	p.waitForText("#library", "<b>Ann</b>")
	p.screenshot("library")
	p.press("close")
	p.fill("player", "ann")
	p.waitForCount("#library .entry", 1)
	p.click(".listing")

	// A crosscut is in all three games, at other places. The one on another board is not searched.
	p.waitForText("#found", "2 of 2 games")
	for range 6 {
		p.keys(kb.ArrowRight)
	}
	p.waitFor(man("F5"))
	p.dragRegion("D6", "G3")
	p.waitForText("#found", "2 of 2 games")
	p.waitForCount("#continuations [data-move]", 1)
	p.screenshot("explorer-region")
	p.press("filters")
	p.fill("from", "２００２")
	p.waitForText("#found", "1 of 1 games")
	p.fill("from", "")
	p.press("wildcards")
	p.click(cell("E5"))
	p.click(cell("E5"))
	p.click(cell("E5"))
	p.waitForText(`[data-layer="wildcards"]`, "o")
	p.waitForText("#found", "2 of 2 games")
	p.waitForText(`#matches [data-id="2"]`, "Move 3")
	p.screenshot("explorer-wildcards")
	p.click(`#matches [data-id="2"]:not([inert] *)`)
	p.waitFor(man("D6"))
	p.waitForCount(".men > *", 3)
	p.waitForCount(`[data-layer="searched"] > *`, 16)

	p = s.open("#/library")
	p.press("unshelveAll")
	p.press("yes")
	p.waitForText("#listed", "Games: 0")
}

func TestOwnGamesAreExploredBesideTheEngine(t *testing.T) {
	s := serve(t)
	p := s.openGame(`{"game": "minishogi", "players": ["", ""]}`)
	p.click("#tab-explorer")
	p.waitForText("#matches", "no such games yet")
	p.play("2e", "3d")
	s.post("games/1/resign", `{"revision": 1, "node": 1, "side": 1}`)
	p.waitForText("#found", "1 of 1 games")
	p.keys(kb.Home)
	p.waitForText(`#continuations [data-move="2e3d"]`, "100%")
	p.waitFor(explored + ".arrow")
	p.screenshot("explorer-minishogi")

	// Each first move of Wudao is an image of one of these, so the engine's choice is among them.
	p = s.open("#/library")
	var games []string
	for _, move := range []string{"c3", "b2", "b3", "a1", "a2", "a3"} {
		games = append(games, "(;GM[Wudao];B["+move+"])")
	}
	p.dropArchive(games...)
	p.waitForText("#shelves", "5x5: 6")
	p.click(`.listing[data-id="2"]`)
	p.waitForCount("#continuations [data-move]", 6)
	p.click("#explore-engine")
	p.waitFor("#continuations .opinion.best")
	p.waitFor(explored + ".ring")
	p.screenshot("explorer-wudao")
}
