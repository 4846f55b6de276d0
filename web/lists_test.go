package web_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func (p *page) search(text string) {
	evaluate[bool](p, `Object.assign(document.querySelector("[type=search]"), {value: %q}).dispatchEvent(new Event("input", {bubbles: true}))`, text)
}

// leavesAndComesBack clicks a row of a list, and expects Back to show that row where it was.
func (p *page) leavesAndComesBack(row, opened string) {
	p.t.Helper()
	_, want := p.middle(row)
	p.click(row)
	p.waitFor(opened)
	evaluate[bool](p, "history.back(), true")
	p.waitUntil("the row at its place", func() bool {
		y := evaluate[float64](p, "(r => r ? r.y + r.height / 2 : -99)(document.querySelector(%q)?.getBoundingClientRect())", row)
		return math.Abs(y-want) < 2
	})
}

func TestMyGamesFindsTheWordsOfItsRows(t *testing.T) {
	s := serve(t)
	s.post("games", `{"game": "wudao", "players": ["", "level3"]}`)
	s.post("games", `{"game": "minishogi", "players": ["", "level1"]}`)
	s.post("games/2/resign", "{}")
	s.post("import", "(;PB[Émile Chang-ho]PW[Иван]WR[3k]EV[Third Cup]RE[B+2.5];B[aa];W[bb];B[cc])")
	p := s.open("#/games")
	for _, c := range [][2]string{
		{"Level 3", "Wudao"},
		{"minishogi", "level 1"},
		{"Moves: 3", "Cup"},
		{"resign", "Minishogi"},
		{"changho emile", "Cup"},
		{"ｌｅｖｅｌ　３", "Wudao"},
		{"иван", "Cup"},
		{"you wudao", "level 3"},
		{"black won by 2.5", "Cup"},
		{"3 kyu", "Cup"},
	} {
		p.search("no such words")
		p.waitForCount("#games .entry", 0)
		p.search(c[0])
		p.waitForCount("#games .entry", 1)
		p.waitForText("#games .entry", c[1])
	}
}

func TestBackReturnsToTheSamePlaceInAList(t *testing.T) {
	s := serve(t)
	var games []string
	for i := range 70 {
		games = append(games, fmt.Sprintf("(;PB[Ann %d];B[pc];W[%c%c])", i, 'a'+i%10, 'j'+i/10))
		s.post("import", games[i])
	}
	p := s.open("#/games")
	p.search("ann")
	p.press("more")
	p.leavesAndComesBack(`#games [href="#/game/9"]`, "#moves")
	p.waitForText("[type=search]", "ann")
	// A link begins afresh.
	p.click(`#links [href="#/library"]`)
	p.waitFor("#library")
	p.click(`#links [href="#/games"]`)
	p.waitForCount("#games .entry", 50)

	p = s.open("#/library")
	p.dropArchive(strings.Join(games, ""))
	p.waitForText("#listed", "Games: 70")
	p.waitForText("#notices", "Added: 70")
	p.press("more")
	p.leavesAndComesBack(`.listing[data-id="9"]`, "#moves")

	p = s.openRecord("(;PB[Bo];B[pc])")
	p.click("#tab-explorer")
	p.press("moreGames")
	p.leavesAndComesBack(`#matches [data-id="45"]`, `#matches:not(:has([data-id="45"]))`)

	p = s.open("#/eyes/list/centre/0/8/all/all")
	p.press("more")
	p.leavesAndComesBack("#eye-shapes > :nth-child(200)", ".board")
}
