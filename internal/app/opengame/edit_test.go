package opengame

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/system/store"
)

// compact returns a game's SGF on one line, without the header that Kishi adds.
func (r *fixture) compact(og *Game) string {
	return strings.NewReplacer("\n", "", "FF[4]", "", "CA[UTF-8]", "").Replace(r.text(og))
}

func (r *fixture) wantText(og *Game, want string) {
	r.t.Helper()
	if got := r.compact(og); got != want {
		r.t.Errorf("got  %s\nwant %s", got, want)
	}
}

func (r *fixture) wantRefusal(og *Game, name string, c Command, key string) {
	r.t.Helper()
	before := r.text(og)
	if _, err := og.Do(name, c); keyOf(err) != key || r.text(og) != before {
		r.t.Errorf("%s %+v gave %v, not %s, and left %s", name, c, err, key, r.compact(og))
	}
}

func on(node int) Command { return Command{NodeViewRequest: at(node)} }

// placing returns the command that puts a stone, or none, on a cell at a node.
func (r *fixture) placing(og *Game, node int, name string, side game.Side) Command {
	view := r.frame(og, at(node)).Position.View
	for i, cell := range view.Cells {
		if cell.Name == name {
			view.Cells[i].Side = side
		}
	}
	return Command{NodeViewRequest: at(node), View: &view}
}

func TestMarksToggleAndACellHasOne(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[3]TB[cc])")
	for _, c := range []struct{ mark, cells, text, want string }{
		{"triangle", "A3 B3", "", "TR[aa][ba]"},
		{"square", "B3", "", "TR[aa]SQ[ba]"},
		{"triangle", "a3", "", "SQ[ba]"},
		{"letter", "B3", "", "LB[ba:A]"},
		{"letter", "A3", "", "LB[ba:A][aa:B]"},
		{"letter", "B3", "", "LB[aa:B]"},
		{"number", "C3", "", "LB[aa:B][ca:1]"},
		{"label", "A3", " a:\n] ", `LB[ca:1][aa:a\: \]]`},
		{"erase", "A3 C3", "", ""},
		{"line", "A1 B2", "", "LN[ac:bb]"},
		{"arrow", "B2 A1", "", "LN[ac:bb]AR[bb:ac]"},
		{"line", "B2 A1", "", "AR[bb:ac]"},
		{"clear", "", "", ""},
	} {
		r.do(og, "mark", Command{Mark: c.mark, Cells: strings.Fields(c.cells), Text: c.text})
		r.wantText(og, "(;SZ[3]TB[cc]"+c.want+")")
	}
	r.wantRefusal(og, "mark", Command{Mark: "circle", Cells: []string{"D4"}}, "error.other")
	r.wantRefusal(og, "mark", Command{Mark: "arrow", Cells: []string{"A1", "A1"}}, "error.other")
	r.wantRefusal(og, "mark", Command{Mark: "label", Cells: []string{"A1"}, Text: "thirteen long"}, "error.label")
	r.wantRefusal(og, "annotate", Command{Mark: "!"}, "error.noMove")
	r.wantRefusal(og, "answer", Command{Mark: "Correct"}, "error.noLine")
}

func TestSetupNeverSharesANodeWithAMoveNorChangesAFinishedGame(t *testing.T) {
	r := newFixture(t)
	for _, c := range []struct {
		text string
		node int
		want string
	}{
		{"(;SZ[3];B[bb])", 0, "(;SZ[3]AW[aa]PL[B];B[bb])"},
		{"(;SZ[3];B[bb];W[aa])", 0, "(;SZ[3](;B[bb];W[aa])(;AW[aa]PL[B]))"},
		{"(;SZ[3];B[bb])", 1, "(;SZ[3];B[bb];AW[aa]PL[W])"},
		{"(;SZ[3];B[bb];W[cc])", 1, "(;SZ[3];B[bb](;W[cc])(;AW[aa]PL[W]))"},
		{"(;SZ[3];B[bb];AB[cc]C[x];W[ab])", 2, "(;SZ[3];B[bb];AB[cc]C[x]AW[aa]PL[W];W[ab])"},
		{"(;SZ[3]RE[B+R];B[bb])", 0, "(;SZ[3]RE[B+R](;B[bb])(;AW[aa]PL[B]))"},
		{"(;SZ[3]RE[B+R];B[bb])", 1, "(;SZ[3]RE[B+R];B[bb](;)(;AW[aa]PL[W]))"},
	} {
		og := r.imported(c.text)
		f := r.do(og, "setup", r.placing(og, c.node, "A3", game.White))
		r.wantText(og, c.want)
		if !strings.HasPrefix(f.Position.Position, "o") {
			t.Errorf("%s shows %s", c.want, f.Position.Position)
		}
		r.do(og, "setup", r.placing(og, f.Node, "A3", game.Nobody))
		if !strings.Contains(c.text, "AB") {
			r.wantText(og, c.text)
		}
	}

	og := r.imported("(;SZ[3]AB[ab][ba])")
	r.wantRefusal(og, "setup", r.placing(og, 0, "A3", game.White), "editor.invalid.stones")
	og = r.imported("(;SZ[9]HA[2]AB[aa];W[ee])")
	r.do(og, "setup", r.placing(og, 0, "A9", game.Nobody))
	r.wantText(r.imported(r.text(og)), "(;SZ[9]PL[W];W[ee])")
}

func TestATypedResultDoesNotEndTheMainLine(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[3]KM[7];B[bb])")
	r.do(og, "info", Command{Info: map[string]string{"result": "B+R", "komi": " "}})
	r.do(og, "move", Command{NodeViewRequest: at(1), Move: "A3"})
	r.restart()
	og = r.get(og.entry.ID)
	r.do(og, "remove", on(2))
	r.do(og, "move", Command{NodeViewRequest: at(1), Move: "B3"})
	r.wantText(og, "(;SZ[3]KM[0]RE[B+R];B[bb];W[ba])")

	og = r.imported("(;SZ[3]RE[W+R];B[bb])")
	r.do(og, "info", Command{Info: map[string]string{"result": "B+R"}})
	r.wantRefusal(og, "remove", on(1), "error.finished")
}

func TestAProblemWithAResultIsEditedInPlace(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[5]RE[?]AB[cc]AW[dd];B[bb])")
	r.do(og, "setup", r.placing(og, 0, "A5", game.White))
	r.do(og, "move", Command{NodeViewRequest: at(1), Move: "A1"})
	r.wantText(og, "(;SZ[5]RE[?]AB[cc]AW[aa][dd]PL[B];B[bb];W[ae])")

	og = r.imported("(;GM[Minishogi]SFEN[4k/5/4P/5/P4 b G 1]RE[B+];B[G*1b]KE[詰み])")
	r.do(og, "setup", r.placing(og, 0, "5e", game.Nobody))
	r.wantText(og, "(;GM[Minishogi]SFEN[4k/5/4P/5/5 b G 1]RE[B+];B[G*1b]KE[詰み])")
}

func TestAMinishogiDiagramIsChangedUnderItsAnswer(t *testing.T) {
	r := newFixture(t)
	og := r.imported("手合割：五々将棋\n手数----指手---------消費時間--\n1 ４四玉(55)\n")
	r.do(og, "setup", r.placing(og, 0, "5a", game.Nobody))
	for _, extension := range []string{".sgf", ".kifu", ".kif", ".ki2", ".csa", ".usi"} {
		if got := r.reopen(og, extension).End().Position(); got != "1bsgk/4p/5/PK3/1GSBR w - 2" {
			t.Errorf("as %s it ends in %s", extension, got)
		}
	}
}

func TestVerdictsGoOnlyWhereThePositionChanges(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[5]KM[0];B[cc];AB[ee];W[bb])")
	r.frame(og, at(0))
	judged := func(name string, c Command) string {
		og.verdicts[1] = review.Verdict{}
		og.verdicts[3] = review.Verdict{}
		r.do(og, name, c)
		return fmt.Sprint(slices.Sorted(maps.Keys(og.verdicts)))
	}
	got := judged("comment", Command{NodeViewRequest: at(2), Text: "x"}) +
		judged("setup", r.placing(og, 2, "A1", game.White)) +
		judged(undoCommand, Command{}) +
		judged("info", Command{Info: map[string]string{"black": "Ann", "date": "2024"}}) +
		judged("info", Command{Info: map[string]string{"komi": "6.5"}})
	if want := "[1 3][1][1][1 3][]"; got != want {
		t.Errorf("the verdicts left are %s, not %s", got, want)
	}
}

func TestTheTurnCanBeGivenInEveryGame(t *testing.T) {
	r := newFixture(t)
	texts := []string{"(;SZ[9];B[ee];W[cc])", "(;GM[Wudao];B[b2];W[d4])", "(;GM[Minishogi];B[5e4d];W[1a2b])"}
	for _, text := range texts {
		for node := range 3 {
			og := r.imported(text)
			before := r.frame(og, at(node)).Position.ToMove
			f := r.do(og, "setup", Command{NodeViewRequest: at(node), Side: new(before.Other())})
			f = r.do(og, "move", Command{NodeViewRequest: at(f.Node), Move: f.Position.Legal[0]})
			last := f.Line[len(f.Line)-1]
			if last.Side == before || last.Illegal || r.frame(og, at(node)).Position.ToMove != before {
				t.Errorf("at node %d it made %s", node, r.compact(og))
			}
			for fault := range r.reopen(og, ".sgf").Faults() {
				t.Errorf("%s: %v", r.compact(og), fault)
			}
		}
	}
}

func TestBranchesAreReorderedCopiedAndPasted(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[3];B[bb](;W[aa];B[ab]C[x])(;W[ba])(;W[ca]))")
	r.do(og, "lower", on(3))
	r.do(og, "raise", on(5))
	r.wantText(og, "(;SZ[3];B[bb](;W[ba])(;W[ca])(;W[aa];B[ab]C[x]))")
	r.wantRefusal(og, "raise", on(4), "error.noVariation")
	r.wantRefusal(og, "lower", on(1), "error.noVariation")
	r.wantRefusal(og, "paste", on(1), "error.noBranch")

	r.check(og.CopyBranch(3))
	r.do(og, "remove", on(3))
	r.restart()
	og = r.get(1)
	if f := r.do(og, "paste", on(5)); f.Comment != "x" {
		t.Errorf("the paste shows %+v", f)
	}
	r.wantText(og, "(;SZ[3];B[bb](;W[ba])(;W[ca];B[ab]C[x])(;W[aa]))")
	r.wantRefusal(og, "paste", on(1), "error.otherTurn")
	r.wantRefusal(r.imported("(;SZ[5])"), "paste", Command{}, "error.otherBoard")
	r.wantRefusal(r.imported("(;GM[Wudao]SZ[3])"), "paste", Command{}, "error.otherBoard")

	r.check(og.CopyBranch(0))
	_, err := r.imported("(;SZ[3]AW[ab])").Do("paste", Command{})
	if keyOf(err) != "error.paste" || !strings.Contains(err.Error(), "move 3") {
		t.Errorf("an illegal paste gave %v", err)
	}
	finished := r.imported("(;SZ[3]RE[W+F])")
	r.wantRefusal(finished, "raise", on(r.do(finished, "paste", Command{}).Node), "error.finished")
}

func TestGameInformationIsCheckedAndChangesThePlay(t *testing.T) {
	r := newFixture(t)
	info := func(pairs ...string) Command {
		c := Command{Info: map[string]string{}}
		for i := 0; i < len(pairs); i += 2 {
			c.Info[pairs[i]] = pairs[i+1]
		}
		return c
	}
	og := r.imported("(;SZ[9]KM[0];PB[Ann];B[ee])")
	r.do(og, "info", info("black", "<b>\n]", "black_rank", "３ 段", "date", "2024/2/28,29", "result", "W+0.5"))
	f := r.do(og, "info", info("komi", "7,5"))
	r.wantText(og, `(;SZ[9]KM[7.5]BR[3d]DT[2024-02-28,29]RE[W+0.5]RU[Japanese];PB[<b> \]];B[ee])`)
	if tallies := fmt.Sprint(f.Position.View.Tallies); !strings.Contains(tallies, "komi 7.5") {
		t.Errorf("the board shows %s", tallies)
	}
	for _, c := range [][3]string{
		{"date", "2023-02-29", "error.date"}, {"date", "yesterday", "error.date"}, {"date", "24-1-1", "error.date"},
		{"white_rank", "45d", "error.rank"}, {"result", "B+0", "error.result"}, {"result", "won", "error.result"},
		{"komi", "NaN", "error.settings"}, {"rules", "chess", "error.settings"}, {"size", "5", "error.other"},
	} {
		r.wantRefusal(og, "info", info("about", "lost with it", c[0], c[1]), c[2])
	}
	if f := r.do(og, undoCommand, Command{}); !strings.Contains(fmt.Sprint(f.Position.View.Tallies), "komi 0") {
		t.Errorf("after undo the board shows %v", f.Position.View.Tallies)
	}

	mated := r.imported("position sfen 4k/5/4P/5/K4 b G 1 moves G*1b")
	r.wantRefusal(mated, "info", info("result", "W+R"), "error.decided")
	r.wantRefusal(mated, "info", info("komi", "1"), "error.other")

	played := r.create(`{"game": "go", "players": ["", ""]}`)
	r.wantRefusal(played, "info", info("komi", "1"), "error.notNow")
	r.do(played, "resign", Command{})
	r.wantRefusal(played, "info", info("result", ""), "error.playedHere")
	corrected := r.do(played, "info", info("result", "B+T")).Play.Outcome
	restored := r.do(played, undoCommand, Command{}).Play.Outcome
	if corrected.Winner != game.Black || restored.Winner != game.White {
		t.Errorf("the outcome became %v, and then %v", corrected, restored)
	}
}

func TestUndoNeedsAPageThatHasSeenTheLastEdit(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[9];B[ee])")
	r.do(og, "comment", Command{NodeViewRequest: at(1), Text: "a"})
	seen := r.do(og, "comment", Command{NodeViewRequest: at(1), Text: "ab", Amend: true}).Revision
	r.do(og, "comment", Command{Text: "from another tab", Amend: true})
	if _, err := og.Do(undoCommand, Command{Revision: &seen}); !errors.Is(err, store.ErrStale) {
		t.Errorf("a page that is behind got %v", err)
	}
	r.do(og, undoCommand, Command{})
	if f := r.do(og, undoCommand, Command{}); f.Node != 1 || f.Comment != "" || f.CanUndo || !f.CanRedo {
		t.Errorf("undo shows %+v", f)
	}

	// The moves of a game that was played are no edits.
	played := r.create(`{"game": "go", "players": ["", ""]}`)
	r.do(played, "move", Command{Move: "D4"})
	r.do(played, "comment", Command{Text: "live"})
	r.do(played, "resign", Command{})
	r.restart()
	r.wantRefusal(r.get(played.entry.ID), undoCommand, Command{}, "error.nothingToUndo")
}

func TestManyTabsEditAndReadAtOnce(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[9];B[ee];W[cc])(;SZ[9];B[cc])")
	var tabs sync.WaitGroup
	for tab := range 8 {
		tabs.Go(func() {
			node := []int{1, 4}[tab%2] // in either record
			letter := Command{NodeViewRequest: at(node), Mark: "letter", Cells: []string{fmt.Sprint("A", tab+1)}}
			_, markErr := og.Do("mark", letter)
			_, graphErr := og.TreeGraph(node, nil)
			_, infoErr := og.GameInfo(node)
			_, copyErr := og.RecordCopy(tab % 2)
			printErr := og.WithExcerpt(node, func(e Excerpt) error { return e.Record.Cursor().Enter(e.Path[0]) })
			err := errors.Join(markErr, graphErr, infoErr, copyErr, printErr, og.CopyBranch(node))
			if err != nil {
				t.Error(err)
			}
		})
	}
	tabs.Wait()
	if text := r.compact(og); strings.Count(text, ":") != 8 || strings.Count(text, ":D]") != 2 {
		t.Errorf("the letters are %s", text)
	}
	for range 4 {
		r.do(og, undoCommand, on(1))
		r.do(og, undoCommand, on(4))
	}
	r.wantText(og, "(;SZ[9];B[ee];W[cc])(;SZ[9];B[cc])")
}

func TestADraftIsKeptUntilItIsDeleted(t *testing.T) {
	r := newFixture(t)
	og := r.create(`{"game": "minishogi"}`)
	r.check(og.SaveDraft(0, &Draft{Side: game.White, Cleared: true}))
	r.restart()
	kept, err := r.get(1).Draft(0)
	r.check(err)
	r.check(r.get(1).SaveDraft(0, nil))
	deleted, err := r.get(1).Draft(0)
	r.check(err)
	if kept == nil || kept.Side != game.White || deleted != nil {
		t.Errorf("the draft was %v, and then %v", kept, deleted)
	}
}
