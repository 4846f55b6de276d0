package web_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/kishi/kishi/internal/cli"
)

const (
	replies = `[data-layer="masters"] > *`
	shaded  = `[data-layer="shading"] > *`
)

func (p *page) shade(name string) {
	evaluate[bool](p, `Object.assign(document.querySelector("[name=shading]"), {value: %q}).dispatchEvent(new Event("change"))`, name)
}

func TestMastersRepliesAndShadings(t *testing.T) {
	p := serve(t).openRecord("(;GM[1]SZ[19];B[pd];W[dp];B[pq];W[dd];B[qk];W[nc];B[fq];W[cn];B[cf];W[fc];B[bd];W[qo])")
	p.click("#tab-explorer")
	p.click("[name=area][value=shape]")
	p.click("#status")
	p.keys(kb.End)
	p.waitFor(man("R5"))
	p.waitFor(replies + ".tone-favourite")
	if onBoard, listed := p.count(replies), p.count("#masters [data-move]"); onBoard < 3 || onBoard != listed-1 {
		t.Errorf("%d replies are on the board, and %d in the list", onBoard, listed)
	}
	p.waitFor(`#masters .doubt + [data-move="T3"]`) // the one that is only listed
	p.screenshot("masters")
	for name, tone := range map[string]string{
		"influence": "blue",
		"potential": "white",
		"unsigned":  "amount",
		"gradient":  "amount",
		"region-3":  "region",
	} {
		p.shade("")
		p.waitForCount(shaded, 0)
		p.shade(name)
		p.waitFor(shaded + ".tone-" + tone)
		p.screenshot("shading-" + name)
	}
	if p.count(`.tints:has([data-layer="shading"]) + .men`) != 1 {
		t.Error("the shading is not under the stones")
	}
	p.shade("region-5")
	p.waitForCount(shaded, (361-12+1)/2)

	// The shading stays beside another tab's signs, and the replies do not.
	p.click("#tab-record")
	p.waitForCount(replies, 0)
	p.waitFor(shaded)

	// A position that no master reached has the replies in its place.
	p.click("#tab-explorer")
	p.click("[name=area][value=board]")
	p.play("K10")
	p.play("K11")
	p.waitForText("#matches", "too rare")
	p.waitFor(replies)
}

func TestAUsersOwnBook(t *testing.T) {
	book := filepath.Join(t.TempDir(), "my.book")
	env := cli.Env{In: strings.NewReader("(;SZ[9]RE[W+R];B[ee];W[gg])"), Out: io.Discard, Err: t.Output()}
	if cli.Run([]string{"go", "mine", "-", "-o", book}, env) != 0 {
		t.Fatal("the book was not mined")
	}
	s := serve(t, "--book", book)
	p := s.openRecord("(;GM[1]SZ[9])")
	p.click("#tab-explorer")
	p.click("[name=area][value=shape]")
	p.waitForText("#masters", "no reply")
	p.play("E5")
	p.waitForCount(replies, 4)
	p.waitForText(`#masters [data-move="C7"]`, "C71100%")
	p.click(`#masters [data-move="C7"]`)
	p.waitFor(man("C7"))
	p.waitForCount(replies, 0)

	p = s.openGame(`{"game": "wudao"}`)
	p.click("#tab-explorer")
	p.waitForCount("[name=area], [name=shading]", 0)
}

func TestMinishogisBookIsInTheExplorer(t *testing.T) {
	p := serve(t).openGame(`{"game": "minishogi", "players": ["", ""]}`)
	p.click("#tab-explorer")
	p.waitForText("#opening-book", "estimates, not proofs")
	p.waitForText(`#opening-book [data-move="2e3d"] b`, "B-3d")
	p.screenshot("opening-book")
	p.click(`#opening-book [data-move="2e3d"]`)
	p.waitFor(`#opening-book [data-move="4a3b"]`)
	p.fitsAPhone("opening-book")

	p.play("1b", "1c")
	p.play("1e", "1c")
	p.waitFor("#opening-book[hidden]")
}
