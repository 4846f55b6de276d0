package opengame

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

func keyOf(err error) string {
	if userErr, ok := errors.AsType[*UserError](err); ok {
		return userErr.Key
	}
	return ""
}

func (r *fixture) imported(text string) *Game {
	r.t.Helper()
	id, err := r.Import("", strings.NewReader(text))
	r.check(err)
	return r.get(id)
}

func (r *fixture) download(og *Game, extension string) string {
	r.t.Helper()
	file, err := og.File(nil, extension, false)
	r.check(err)
	return string(file.Data)
}

func (r *fixture) reopen(og *Game, extension string) *record.Record {
	r.t.Helper()
	text := r.download(og, extension)
	reopened, err := record.Reader{Games: r.games}.First([]byte(text))
	if err != nil {
		r.t.Fatalf("%v in\n%s", err, text)
	}
	return reopened
}

func at(node int) NodeViewRequest { return NodeViewRequest{Node: &node} }

// asPlayed returns the moves of the main line, and the result.
func asPlayed(r *record.Record) string {
	var b strings.Builder
	for n := range r.Root.MainLine() {
		if m, ok := r.Move(n); ok {
			fmt.Fprint(&b, m, " ")
		}
	}
	return b.String() + record.FormatResult(r.Result())
}

// shape returns the moves and comments below a node, with "()" where a line ends beside others.
func shape(r *record.Record, n *sgf.Node) string {
	var b bytes.Buffer
	if m, ok := r.Move(n); ok {
		fmt.Fprint(&b, m)
	}
	b.WriteString(record.Comment(n))
	for _, child := range n.Children {
		if len(n.Children) == 1 {
			b.WriteString(shape(r, child))
		} else {
			b.WriteString("(" + shape(r, child) + ")")
		}
	}
	return b.String()
}

// randomUser gives a game random commands, of which many are refused.
type randomUser struct {
	*fixture
	random *rand.Rand
	id     int64
}

func (m randomUser) act(names ...string) {
	og := m.get(m.id)
	f := m.frame(og, NodeViewRequest{})
	c := Command{Side: new(game.Side(m.random.IntN(2))), Text: []string{"", "a]b\\", "表 (;)"}[m.random.IntN(3)]}
	if !f.Play.live() && m.random.IntN(8) > 0 {
		node := m.random.IntN(og.stored.nextNode())
		if m.random.IntN(3) == 0 {
			node = m.frame(og, at(node)).End
		}
		f = m.frame(og, at(node))
		c.Node = &f.Node
	}
	if legal := f.Position.Legal; len(legal) > 0 {
		c.Move = legal[m.random.IntN(len(legal))]
		c.Cell = f.Position.View.Cells[m.random.IntN(len(f.Position.View.Cells))].Name
	}
	switch name := names[m.random.IntN(len(names))]; name {
	case "wait":
		advance(time.Duration(m.random.IntN(20)) * time.Second)
	case "restart":
		m.restart()
	default:
		if _, err := og.Do(name, c); err != nil && keyOf(err) == "" {
			m.t.Fatalf("%s gave %v", name, err)
		}
	}
	synctest.Wait()
}

// study acts on a finished game, and checks it in every format as it goes.
func (m randomUser) study(want string) {
	names := slices.Sorted(slices.Values(Commands()))
	names = append(names, strings.Fields("move move move move move move comment wait restart")...)
	for range 5 {
		for range 10 {
			m.act(names...)
		}
		og := m.get(m.id)
		stored, err := m.Record(m.id)
		m.check(err)
		for _, extension := range record.Writable(stored.Game) {
			reopened := m.reopen(og, extension)
			if extension == ".usi" { // it has only moves
				reopened.SetResult(stored.Result())
			}
			if got := asPlayed(reopened); got != want && extension != ".sfen" {
				m.t.Fatalf("the game was\n%s\nand as %s it is\n%s\n%s", want, extension, got, m.download(og, extension))
			}
			hasTree := slices.Contains([]string{".sgf", ".wudao", ".kif", ".kifu"}, extension)
			if strings.HasPrefix(extension, ".kif") && strings.Contains(stored.SGF(), ";SFEN[") {
				hasTree = false // only SGF holds a position that is set up later
			}
			if got, want := shape(reopened, reopened.Root), shape(stored, stored.Root); hasTree && got != want {
				file := m.download(og, extension)
				m.t.Fatalf("the tree is\n%s\nand as %s it reopens as\n%s\n%s", want, extension, got, file)
			}
		}
	}
}

func TestTheMainLineAndResultNeverChangeAfterTheEnd(t *testing.T) {
	whilePlaying := strings.Fields(strings.Repeat("move ", 24) + "undo wait wait pause resume resume resume dead dead accept accept comment remove promote resign restart")
	seeds := uint64(5)
	if testing.Short() {
		seeds = 1
	}
	for _, setup := range []string{
		`"game": "go", "setup": {"size": "3"}`, `"game": "minishogi"`, `"game": "wudao", "setup": {"size": "3"}`,
		`"game": "minishogi", "setup": {"position": "4k/5/4P/5/K4 b 2G 1"}`,
	} {
		for seed := range seeds {
			t.Run(fmt.Sprint(setup, seed), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					m := randomUser{newFixture(t), rand.New(rand.NewPCG(seed, uint64(len(setup)))), 1}
					m.create(`{` + setup + `, "players": ["", ""], "clock": {"main": 15000, "increment": 500}}`)
					for m.frame(m.get(m.id), NodeViewRequest{}).Play.live() {
						m.act(whilePlaying...)
					}
					played, err := m.Record(m.id)
					m.check(err)
					outcome := m.frame(m.get(m.id), NodeViewRequest{}).Play.Outcome
					if played.ResultText() != record.FormatResult(outcome) {
						t.Fatalf("the game ended in %v, and its record in %s", outcome, played.ResultText())
					}
					file := m.download(m.get(m.id), "")
					m.study(asPlayed(played))
					m.id = m.imported(file).entry.ID
					m.study(asPlayed(played))
				})
			})
		}
	}
}

func TestALateMoveIsRefusedAndATriedOneIsAVariation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		og := r.create(`{"game": "minishogi", "players": ["", ""], "clock": {"main": 5000}}`)
		r.do(og, "move", Command{Move: "5e4d"})
		time.Sleep(5 * time.Second) // and the move races the flag
		if _, err := og.Do("move", Command{Move: "1a2b"}); err != errLate {
			t.Errorf("a late move gave %v", err)
		}
		tried := r.do(og, "move", Command{NodeViewRequest: at(1), Move: "1a2b"})
		if step := tried.Line[2]; step.Rank != 1 || !step.Others[0][0].End {
			t.Errorf("the variation is shown as %+v", step)
		}
		f := r.frame(og, NodeViewRequest{Node: &tried.Line[2].Others[0][0].ID, Toward: &tried.End})
		if f.Node != 1 || f.End != 1 || len(f.Line[1].After) != 1 || f.Play.Outcome.Reason != record.Time {
			t.Errorf("the end is shown as %+v", f)
		}
		for extension, ending := range map[string]string{".kifu": "時間切れ|切れ負け", ".csa": "%TIME_UP"} {
			text := r.download(og, extension)
			written := func(word string) bool { return strings.Contains(text, word) }
			if !slices.ContainsFunc(strings.Split(ending, "|"), written) {
				t.Errorf("%s lacks its ending:\n%s", extension, text)
			}
		}
		r.do(og, "remove", Command{NodeViewRequest: at(tried.Node)})
		if text := r.text(og); strings.Count(text, ";") != 2 {
			t.Errorf("with the variation gone the record is %s", text)
		}
	})
}

func TestOnlyARecordWithoutAnEndGrows(t *testing.T) {
	r := newFixture(t)
	const kif = "手合割：五々将棋\n手数----指手---------消費時間--\n1 ４四玉(55)\n"
	for _, c := range []struct {
		text, move string
		length     int
	}{
		{"(;SZ[9];B[ee])", "A1", 2},
		{"(;SZ[9]RE[B+R];B[ee])", "A1", 1},
		{"(;SZ[9]RE[Void];B[ee];C[adjourned])", "A1", 1},
		{"(;SZ[9]RE[W+F])", "A1", 0},
		{"(;SZ[9];B[ee];W[];B[];C[count it])", "A1", 3},
		{"(;SZ[9];B[ee];W[])", "A1", 3},
		{kif, "1a2b", 2},
		{kif + "2 中断\n", "1a2b", 1},
		{kif + "2 投了\n*Thank you\n", "1a2b", 1},
		{"(;GM[Minishogi]RE[B+F];B[5e4d];W[1a5e])", "1a2b", 2},
	} {
		og := r.imported(c.text)
		end := r.frame(og, NodeViewRequest{}).End
		before := r.frame(og, at(end)).Result
		if f := r.do(og, "move", Command{NodeViewRequest: at(end), Move: c.move}); f.Position.Last != c.move {
			t.Errorf("%s: the move is not shown", c.text)
		}
		after := r.frame(og, at(end)).Result
		if got := r.reopen(og, ""); got.Length() != c.length || fmt.Sprint(before) != fmt.Sprint(after) {
			t.Errorf("%s became %s, and its result %v became %v", c.text, r.download(og, ""), before, after)
		}
	}
}

func TestAFinishedGameIsRewrittenOnlyInACopy(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[9])(;SZ[9]RE[B+R];B[ee]C[good];W[cc])")
	tried := r.do(og, "move", Command{NodeViewRequest: at(3), Move: "A1"}).Node
	before := r.text(og)
	for _, c := range []struct {
		command string
		node    int
		want    string
	}{{"promote", tried, "{0 E5} {1 C7} {0 A1} "}, {"remove", 3, "{0 E5} "}} {
		if _, err := og.Do(c.command, Command{NodeViewRequest: at(c.node)}); err != errFinished {
			t.Errorf("%s gave %v", c.command, err)
		}
		f := r.do(og, c.command, Command{NodeViewRequest: at(c.node), Copy: true})
		copied := r.reopen(r.get(f.ID), "")
		if asPlayed(copied) != c.want || !strings.Contains(copied.SGF(), "C[good]") || r.text(og) != before {
			t.Errorf("%s made %s and left %s", c.command, copied.SGF(), r.text(og))
		}
	}
}

func TestEitherFriendCanResign(t *testing.T) {
	r := newFixture(t)
	for side, want := range []string{"RE[W+R]", "RE[B+R]"} {
		og := r.create(`{"game": "go", "players": ["", ""]}`)
		r.do(og, "resign", Command{Side: new(game.Side(side))})
		if text := r.text(og); !strings.Contains(text, want) {
			t.Errorf("side %d resigned: %s", side, text)
		}
	}
	og := r.create(`{"game": "wudao", "players": ["", "level1"]}`)
	if _, err := og.Do("resign", Command{Side: new(game.White)}); err != errNotNow {
		t.Errorf("resigning for the engine gave %v", err)
	}
}
