package opengame

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/sgf"
)

// randomEditor edits a record at random. Its model of the history is a list of the record's texts.
type randomEditor struct {
	*fixture
	random *rand.Rand
	id     int64
	texts  []string
	now    int // the index of the text that the record should have
	// accepted counts the commands that changed the record, by name.
	accepted map[string]int
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

var randomEdits = strings.Fields(`move move move move move move mark mark setup setup comment annotate answer figure
	info remove promote raise lower copy paste paste undo-edit undo-edit undo-edit redo-edit redo-edit restart`)

func (e *randomEditor) command(name string, f *NodeView) Command {
	c := on(f.Node)
	c.Text = pick(e.random, "", "a]b\\", "表 (;):", "<b>")
	view := f.Position.View
	cell := &view.Cells[e.random.IntN(len(view.Cells))]
	switch name {
	case "move":
		c.Move = pick(e.random, append(f.Position.Legal, game.Pass)...)
	case "mark":
		c.Mark = pick(e.random, strings.Fields("triangle square circle cross letter number label arrow line erase")...)
		c.Cells = []string{cell.Name}
		if c.Mark == "arrow" || c.Mark == "line" {
			c.Cells = append(c.Cells, pick(e.random, view.Cells...).Name)
		}
	case "setup":
		cell.Side = pick(e.random, game.Black, game.White, game.Nobody)
		c.View = &view
		c.Side = pick(e.random, nil, nil, new(f.Position.ToMove.Other()))
	case "annotate":
		c.Mark = pick(e.random, "", "!", "!!", "?", "??", "!?", "?!")
	case "answer":
		c.Mark = pick(e.random, "", "Correct", "Wrong")
	case "figure":
		c.Off = e.random.IntN(3) == 0
	case "info":
		c.Info = pick(e.random, []map[string]string{
			{"white": c.Text, "about": c.Text}, {"result": "B+R"}, {"result": ""}, {"komi": "7.5"}, {"rules": "aga"},
		}...)
	}
	return c
}

func (e *randomEditor) act() {
	og := e.get(e.id)
	f := e.frame(og, at(e.random.IntN(og.stored.nextNode())))
	name := pick(e.random, randomEdits...)
	var err error
	switch name {
	case "restart":
		e.restart()
		og = e.get(e.id)
	case "copy":
		err = og.CopyBranch(f.Node)
	default:
		_, err = og.Do(name, e.command(name, f))
	}
	if err != nil && keyOf(err) == "" {
		e.t.Fatalf("%s gave %v", name, err)
	}

	// The download is replayed from the log, and the open tree must agree with it.
	text := e.text(og)
	switch {
	case err != nil || name == "restart" || name == "copy":
	case name == undoCommand:
		e.now--
	case name == redoCommand:
		e.now++
	case text != e.texts[e.now]:
		e.now++
		e.texts = append(e.texts[:e.now], text)
		e.accepted[name]++
	}
	f = e.frame(og, NodeViewRequest{})
	open := og.tree.record.SGF()
	if text != e.texts[e.now] || open != text {
		e.t.Fatalf("after %s the file is\n%sthe tree\n%sand the model\n%s", name, text, open, e.texts[e.now])
	}
	if f.CanUndo != (e.now > 0) || f.CanRedo != (e.now < len(e.texts)-1) {
		e.t.Fatalf("after %s, at step %d of %d: undo %v, redo %v", name, e.now, len(e.texts), f.CanUndo, f.CanRedo)
	}
}

// checkFile opens the download, in which every node must show what it shows in the app.
func (e *randomEditor) checkFile() {
	og := e.get(e.id)
	reopened := e.imported(e.text(og))
	e.frame(og, NodeViewRequest{})
	for i, n := range og.tree.inFileOrder() {
		if og.tree.hasMove(n) && og.tree.record.SetsUp(n) {
			e.t.Fatalf("a node has both a move and setup: %s", sgf.Format(n))
		}
		a := e.frame(og, at(og.tree.id(n)))
		b := e.frame(reopened, at(i))
		shown := []any{a.Position, a.Markup, a.Comment, a.Caption, a.Info, a.Result}
		again := []any{b.Position, b.Markup, b.Comment, b.Caption, b.Info, b.Result}
		if !reflect.DeepEqual(shown, again) {
			e.t.Fatalf("node %d of\n%sshows\n%v\nand reopens as\n%v", i, e.text(og), shown, again)
		}
	}
	for _, extension := range record.Writable(og.tree.record.Game) {
		e.reopen(og, extension)
	}
}

func TestRandomEditsAreUndoneRedoneRestoredAndDownloaded(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
	const seeds, steps = 3, 150
	files := map[string][]byte{}
	accepted := map[string]int{}
	for _, text := range []string{
		"(;SZ[4]KM[0.5];B[bb](;W[cc]C[x])(;W[bc]))",
		"(;SZ[4]RE[W+R];B[bb];W[cc])",
		"(;GM[Minishogi];B[5e4d];W[1a2b])",
		"(;GM[Wudao]SZ[4];B[b2])",
	} {
		for seed := range uint64(seeds) {
			t.Run(fmt.Sprint(text, seed), func(t *testing.T) {
				e := randomEditor{fixture: newFixture(t), random: rand.New(rand.NewPCG(seed, 24)), id: 1}
				e.accepted = accepted
				e.texts = []string{e.text(e.imported(text))}
				for range steps {
					e.act()
				}
				e.checkFile()
				files[t.Name()] = []byte(e.texts[e.now])
				for ; e.now > 0; e.now-- {
					e.do(e.get(e.id), undoCommand, Command{})
				}
				if got := e.text(e.get(e.id)); got != e.texts[0] {
					t.Errorf("with all undone the record is %s", got)
				}
			})
		}
	}
	for _, name := range randomEdits {
		changesText := !slices.Contains([]string{undoCommand, redoCommand, "copy", "restart"}, name)
		if changesText && accepted[name] == 0 {
			t.Errorf("no %s was accepted", name)
		}
	}
	t.Run("Sabaki reads the same trees", func(t *testing.T) { testenv.CheckSabaki(t, files) })
}
