package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// legalMoves asks the server what may be played in the game shown.
func (p *page) legalMoves() []string {
	return evaluate[[]string](p, `fetch("api/games/" + location.hash.split("/")[2]).then((r) => r.json()).then((f) => f.position.legal)`)
}

// playToTheEnd makes a move whenever it is the person's turn.
func (p *page) playToTheEnd(move func(legal []string)) {
	p.t.Helper()
	for played := -1; ; {
		over := false
		p.waitUntil("the person's turn", func() bool {
			status := p.text("#status")
			over = strings.Contains(status, "wins") || strings.Contains(status, "drawn")
			return over || p.count("#moves .move") > played && strings.Contains(p.text("#status"), "Your move")
		})
		if over {
			return
		}
		played = p.count("#moves .move")
		move(p.legalMoves())
	}
}

func (p *page) placeOrPass(legal []string) {
	if legal[0] == "pass" || p.count("#moves .move") > 30 && legal[len(legal)-1] == "pass" {
		p.press("pass")
	} else {
		p.click(cell(legal[0]))
	}
}

func TestWholeGameOfGo(t *testing.T) {
	p := serve(t).open("")
	p.newGame("size", "4", "komi", "0.5", "side", "1", "engine", "level1")
	p.waitForText(".players", "Komi 0.5")
	p.playToTheEnd(p.placeOrPass)
	if p.count(`[data-do="accept"]`) > 0 { // and not if the engine resigned
		p.press("accept")
	}
	p.waitFor(`[data-do="again"]`)
	verdict := p.text("#status")
	p.click(`#links [href="#/games"]`)
	p.waitForText("#games .state", verdict)
}

func TestWholeGameOfMinishogi(t *testing.T) {
	p := serve(t).open("")
	p.newGame("game", "minishogi", "engine", "level10", "think", "0.1")
	p.playToTheEnd(func(legal []string) {
		move := legal[0]
		if move[1] == '*' {
			p.click(cell("0:" + move[:1]))
		} else {
			p.click(cell(move[:2]))
		}
		p.waitFor(".destination")
		p.click(cell(move[2:4]))
		if p.count("#question") > 0 {
			p.press("promote")
		}
	})
	p.waitForText("#status", "Gote wins")
}

func TestWholeGameOfWudao(t *testing.T) {
	p := serve(t).open("")
	p.newGame("game", "wudao", "size", "4", "first", "1")
	p.playToTheEnd(p.placeOrPass)
	if p.count("#moves .move:first-child.side-1") != 1 {
		t.Error("White did not start")
	}
	black, white := p.count(".men > [data-at] .side-0"), p.count(".men > [data-at] .side-1")
	p.waitForText(".players", fmt.Sprintf("Stones %dKishi level 3Stones %d", black, white))
}

func TestEnginesPlayEachOther(t *testing.T) {
	p := serve(t).open("")
	p.newGame("game", "wudao", "size", "3", "opponent", "engines")
	p.waitFor(`[data-do="again"]`)
}

func TestDeadStonesCanBeCorrected(t *testing.T) {
	p := serve(t).openGame(`{"game": "go", "setup": {"position": ".x.x./xxxxx/...../..o../..... x", "rules": "tromp-taylor", "komi": "0"}, "players": ["", ""]}`)
	p.press("pass")
	p.waitForText("#status", "Black passed")
	p.keys("p")
	p.waitForText("#status", "Black wins by 9 points")
	p.click(cell("C2"))
	p.waitForText("#status", "Black wins by 25 points")
	p.waitFor(man("C2") + " .dead")
	p.press("accept")
	p.waitFor(`[data-do="again"]`)
	p.do(chromedp.Reload())
	p.waitForText("#status", "Black wins by 25 points.")
}

func TestPiecesAreDraggedPromotedAndDropped(t *testing.T) {
	p := serve(t).openGame(`{"game": "minishogi", "setup": {"position": "4k/1S3/5/4P/K4 b Pg 1"}, "players": ["", ""]}`)
	p.waitForCount(".movable", 4)
	p.click(cell("0:P"))
	p.click(cell("1c"))
	p.waitForText("#notices", "already have a pawn")

	fromX, fromY := p.middle(cell("4b"))
	toX, toY := p.middle(cell("3a"))
	p.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY, 3))
	p.press("promote")
	p.waitForText("#moves", "S-3a+")
	p.waitFor(man("3a") + " .promoted")
	p.waitForCount(".last", 2)
	p.play("1:G", "5d")
	p.waitForText("#status", "Check!")
	p.waitFor(".check")

	p.press("settings")
	if p.count("[name=pieces]") > 0 { // a system with no kanji has no choice
		p.choose("pieces", "western")
	}
	p.waitFor(man("3a") + " .figure")
}

func TestWudaoExplainsItself(t *testing.T) {
	p := serve(t).openGame(`{"game": "wudao", "players": ["", ""]}`)
	for _, move := range strings.Fields("b1 d2 c4 a3 b2 c2 c3 b3 b2") {
		p.play(move)
	}
	p.waitForText("#status", "Barred, as a repetition: c2")
	p.click(cell("c2"))
	p.waitForText("#notices", "cycle rule")
	p.waitForCount(`[data-layer="overlays"] > *`, 0)
	p.press("overlay-threats")
	p.waitFor(`[data-layer="overlays"] .ring[data-at="d2"]`)
	p.press("overlay-roots")
	p.waitFor(`[data-layer="overlays"] .line[data-at="b2"]`)
}

func TestAGameSurvivesKillingTheServer(t *testing.T) {
	s := serve(t)
	p := s.open("")
	p.play("E5")
	p.waitForCount("#moves .move", 2)
	s.kill()
	p.waitForText("#status", "does not answer")

	s.restart()
	p.waitForText("#status", "Your move")
	p.play(p.legalMoves()[0])
	s.kill() // most likely before the engine has replied
	s.restart()
	p.waitForCount("#moves .move", 4)
	s.open("").waitForCount("#moves .move", 4)
}

func TestTwoTabsShareAGame(t *testing.T) {
	s := serve(t)
	one := s.openGame(`{"game": "go", "players": ["", ""]}`)
	two := s.open("#/game/1")
	one.play("D4")
	two.waitFor(man("D4"))
	two.play("Q16")
	one.waitFor(man("Q16") + " .side-1")
	one.press("undo")
	two.waitForCount("#moves .move", 1)
}

func TestLossOnTime(t *testing.T) {
	p := serve(t).open("")
	p.newGame("clock", "byoyomi", "main", "0", "period", "1", "periods", "1")
	p.waitForText("#status", "White wins: Black ran out of time.")
	p.waitForText(".clock", "0:00")
}

func TestHintUndoReplayAndResignByKeyboard(t *testing.T) {
	p := serve(t).open("")
	p.keys(kb.ArrowUp, chromedp.KeyModifiers(chromedp.ModifierShift))
	p.keys(kb.ArrowUp + kb.ArrowLeft)
	p.waitForText("#announcer", "D6 empty")
	p.keys(kb.Enter + kb.Escape)
	p.waitForCount("#moves .move", 2)
	p.waitForCount(".layers .sign, #graph:not([hidden])", 0)
	p.keys("h")
	p.waitFor(`[data-layer="hint"] .disc`)

	p.keys("r")
	p.waitForText("#status", "Replaying")
	p.waitForText("#status", "Your move")
	p.waitForCount(".men > [data-at]", 2)

	p.keys("z", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	p.waitForCount("#moves .move", 0)
	p.keys("m")
	p.waitFor("#type[open]")
	p.keys(kb.Backspace + "c3" + kb.Enter) // chromedp types the m even though the page took it
	p.waitFor(man("C3"))
	p.press("resign")
	p.press("yes")
	p.waitForText("#status", "White wins: Black resigned.")
}

func TestAPressOutlastsTheEnginesReply(t *testing.T) {
	s := serve(t)
	p := s.openGame(`{"game": "wudao", "players": ["", "level1"]}`)
	x, y := p.middle(`[data-do="resign"]`)
	p.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	s.post("games/1/move", `{"move": "c3"}`)
	p.waitForCount("#moves .move", 2)
	p.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.press("cancel")
	p.waitFor(`[data-do="undo"]:enabled`)
}

func TestOnAPhone(t *testing.T) {
	p := serve(t).openGame(`{"game": "go", "players": ["", ""]}`)
	p.becomePhone(360, 700)
	p.tap(cell("D4"))
	p.waitFor(".ghost")
	p.waitForCount("#moves .move", 0)
	p.tap(cell("D4"))
	p.waitForText("#moves", "D4")
}

func TestOutsideEngineThatFailsToStart(t *testing.T) {
	// Given a flag that it does not know, the test binary complains and exits.
	p := serve(t, "--engine", fmt.Sprintf("go:Broken='%s' -no-such-flag", self(t))).open("")
	p.newGame("engine", "Broken", "side", "1")
	p.waitForText(".game .trouble", "flag provided but not defined")
	p.waitForText(".game .trouble", "-no-such-flag\nUsage of") // line by line, as it was written
	p.waitFor(`[data-do="resume"]`)
}

func TestQuit(t *testing.T) {
	s := serve(t)
	p := s.open("")
	p.keys("?")
	p.click(`#help [href="#/about"]`)
	p.waitForText("#version", "Version ")
	p.press("quit")
	p.press("yes")
	p.waitForText("h1", "Kishi has stopped")
	if err := s.process.Wait(); err != nil {
		t.Error(err)
	}
}

func TestARankIsTheUsualOpponentOn19x19(t *testing.T) {
	p := serve(t).open("")
	p.press("new")
	p.choose("size", "19")
	if chosen := evaluate[string](p, `document.querySelector("dialog [name=engine]").value`); chosen != "15k" {
		t.Errorf("the opponent is %s", chosen)
	}
	p.choose("engine", "12k", "handicap", "2", "clock", "byoyomi", "main", "0", "period", "1", "periods", "1")
	p.screenshot("new-game-by-rank")
	p.press("start")
	p.waitForText(".players", "Kishi 12 kyu")
	p.waitForText("#status", "Black ran out of time")

	p.waitForText(`[data-do="nextGame"]`, "Next: 12 kyu (3 stones)")
	p.screenshot("next-game")
	p.press("nextGame")
	p.waitForCount(".men > [data-at] .side-0", 3)
	p.press("new")
	if chosen := evaluate[string](p, `document.querySelector("dialog [name=handicap]").value`); chosen != "3" {
		t.Errorf("the form offers a handicap of %s", chosen)
	}
}

func TestAMinishogiHandicap(t *testing.T) {
	p := serve(t).open("")
	p.press("new")
	p.choose("game", "minishogi", "handicap", "two-piece", "teaching", "blunder")
	p.waitForText("#new-game", "moves first")
	p.screenshot("new-game-minishogi")
	p.press("start")
	p.waitFor("#moves .move.side-1")
	p.waitForCount(man("5a"), 0) // where the rook would be, and no first move reaches
}

func TestATeachingGameSurvivesKillingTheServer(t *testing.T) {
	s := serve(t)
	p := s.openGame(`{"game": "minishogi", "players": ["", "level1"], "stop_at": "blunder", "clock": {"main": 600000},
		"setup": {"position": "4k/5/4P/r4/3K1 b Ggs 1"}}`)
	p.play("0:G", "5e")
	p.waitFor(`[data-do="tryAgain"]`)
	if status := p.text("#status"); !strings.Contains(status, "G*5e") || strings.Contains(p.text("main"), "G*1b") {
		t.Errorf("the page gives the answer away, or the status is %q", status)
	}
	p.screenshot("teaching-stop")

	s.kill()
	s.restart()
	p.do(chromedp.Reload())
	p.press("show")
	p.waitForText("#status", "Better is G*1b")
	p.waitForCount(".clock.running", 0)
	p.screenshot("teaching-answer")

	p.press("tryAgain")
	p.waitForText("#status", "Your move")
	p.screenshot("teaching-again")
	p.play("0:G", "1b")
	p.waitForText("#status", "Sente wins")
	p.waitForText("#tree .blunder", "G*5e")
}
