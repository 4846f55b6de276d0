package figure_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

var games = []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}

func read(t testing.TB, text string) *record.Record {
	t.Helper()
	r, err := record.Reader{Games: games}.First([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// board writes the visible cells of a figure row by row, with numbers and labels in place of their stones.
func board(f *figure.Figure) string {
	var rows []string
	for row := range f.View.Rows {
		var cells []string
		for column := range f.View.Columns {
			i := row*len(f.View.Columns) + column
			if f.Visible == nil || f.Visible[i] {
				cells = append(cells, cellText(f, f.View.Cells[i]))
			}
		}
		if cells != nil {
			rows = append(rows, strings.Join(cells, " "))
		}
	}
	return strings.Join(rows, " / ")
}

func cellText(f *figure.Figure, cell game.Cell) string {
	text := string(".XO"[cell.Side+1])
	if number, numbered := f.Numbers[cell.Name]; numbered {
		text = strconv.Itoa(number)
	}
	for _, m := range f.Marks {
		if m.Cell == cell.Name {
			text += m.Label
		}
	}
	return text
}

func notes(f *figure.Figure) string {
	var all []string
	for _, n := range f.Notes {
		all = append(all, strings.Join(n.Subjects, ",")+"@"+n.Place)
	}
	return strings.Join(all, " ")
}

// ko has Black take a ko at move 1, White retake it at 4 and Black again at 7, after passes.
const ko = "AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[dd];B[ad];W[bb];B[];W[da];B[cb])"

func TestNumbersAndNotes(t *testing.T) {
	for _, c := range []struct{ name, root, moves, board, notes string }{
		{"as in books", "", "1-7", ". X O 6 / X Oa 1 O / . X O . / 3 . . 2", "4@a 5@pass 7@1"},
		{"a later range", "", "4-", ". X O 6 / X 4 Xa O / . X O . / X . . O", "5@pass 7@a"},
		{"a letter in use", "LB[aa:a]", "1-4", ".a X O . / X Ob 1 O / . X O . / 3 . . 2", "4@b"},
		{"a marked stone", "TR[bb]", "1-4", ". X O . / X O 1 O / . X O . / 3 . . 2", "4@△"},
		{"a covered letter", "LB[dd:A][ad:3]", "1-3", ". X O . / X O 1 O / . X O . / 3 . . 2A", "A@2"},
		{"FG removes captures", "FG[0:]", "1-7", ". X O 6 / X .a 7 O / . X O . / 3 . . 2", "1@7 4@a 5@pass"},
		{"FG lists nothing", "FG[260:]", "1-7", ". X O 6 / X O 1 O / . X O . / 3 . . 2", ""},
		{"FG's flags ignored", "FG[32772:]", "1-4", ". X O . / X Oa 1 O / . X O . / 3 . . 2", "4@a"},
		{"PM 0", "PM[0]", "1-3", ". X O . / X . X O / . X O . / X . . O", ""},
		{"MN", "MN[98]", "1-4", ". X O . / X Oa 98 O / . X O . / 100 . . 99", "101@a"},
		{"PM 2", "PM[2]MN[198]", "1-4", ". X O . / X Oa 98 O / . X O . / 100 . . 99", "101@a"},
		{"PM 2, later", "PM[2]MN[198]", "4", ". X O . / X 1 X O / . X O . / X . . O", ""},
		{"VW", "VW[aa:cb]", "1-3", ". X O / X O 1", "2@D1 3@A1"},
		{"VW of FF[3]", "VW[aa][cb]", "1", ". X O / X O 1", ""},
	} {
		r := read(t, "(;SZ[4]"+c.root+ko)
		moves, _ := figure.ParseRange(c.moves)
		f, err := figure.OfMoves(r, r.MainPath(), figure.Options{Moves: moves})
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if board(f) != c.board || notes(f) != c.notes {
			t.Errorf("%s: got %q with %q, want %q with %q", c.name, board(f), notes(f), c.board, c.notes)
		}
	}
}

func TestFlagsOfTheSpecificationsExamples(t *testing.T) {
	for flags, want := range map[string][3]bool{"515": {true, true, true}, "257": {true, false, false}, "32771": {}} {
		figures, _ := figure.Divide(read(t, "(;SZ[9];B[ee]FG["+flags+":A\\: b])"), figure.Options{})
		f := figures[0]
		if got := [3]bool{f.NoCoordinates, f.Unnamed, f.NoStars}; got != want || f.Name != "A: b" || len(figures) != 1 {
			t.Errorf("FG[%s] gives %v and %q, in %d figures", flags, got, f.Name, len(figures))
		}
	}
}

// outline writes each figure's number, moves and origin.
func outline(figures []*figure.Figure) string {
	id := func(f *figure.Figure) string {
		if f.InVariation {
			return fmt.Sprint("d", f.Number)
		}
		return fmt.Sprint(f.Number)
	}
	var all []string
	for _, f := range figures {
		text := fmt.Sprintf("%s:%d-%d", id(f), f.First, f.Last)
		if f.From != nil {
			text += fmt.Sprintf("<%s.%d", id(f.From), f.Replaces)
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

func TestDivision(t *testing.T) {
	const shogi = "(;GM[Minishogi]"
	for _, c := range []struct {
		name, text string
		options    figure.Options
		want       string
	}{
		{"empty", "(;SZ[9])", figure.Options{}, "1:0-0"},
		{"by count", "(;;B[aa];W[bb];B[cc];W[dd];B[ee])", figure.Options{Every: 2}, "1:1-2 2:3-4 3:5-5"},
		{"a range", "(;;B[aa];W[bb];B[cc];W[dd])", figure.Options{Moves: figure.Range{First: 2, Last: 3}}, "1:2-3"},
		{"by FG", "(;;B[aa]TR[ss];W[bb];FG[];B[cc];W[dd]FG[])", figure.Options{}, "1:1-2 2:3-3 3:4-4"},
		{"after marks", "(;;B[aa];W[bb]LB[ss:A];B[cc];W[dd])", figure.Options{}, "1:1-2 2:3-4"},
		{"last-move marks", "(;;B[aa]CR[aa];W[bb]CR[bb];B[cc]CR[cc])", figure.Options{}, "1:1-3"},
		{"a handicap", "(;C[Hello];AB[dd][pp];W[aa];B[bb])", figure.Options{}, "1:1-2"},
		{"a setup", "(;;B[aa];AE[aa];W[bb];PL[B];B[cc])", figure.Options{}, "1:1-1 2:2-3"},
		{"MN going back", "(;;B[aa];W[bb];B[cc]MN[1];W[dd])", figure.Options{}, "1:1-2 2:1-2"},
		{"a problem", "(;AB[aa]AW[cc](;B[bb])(;B[dd]))", figure.Options{}, "1:0-0 2:1-1 d1:1-1<2.1"},
		{
			"variations", "(;;B[aa](;W[bb];B[cc](;W[dd])(;W[ee]MN[4]))(;W[ff](;B[gg])(;B[hh];W[ii];B[jj])))",
			figure.Options{Every: 2}, "1:1-2 d1:1-2<1.2 d2:1-2<d1.2 d3:3-3<d2.0 2:3-4 d4:4-4<2.4",
		},
		{"no variations", "(;(;B[aa])(;B[bb]))", figure.Options{NoVariations: true}, "1:1-1"},
		{"a mate", shogi + "SFEN[4k/5/4P/5/5 b G 1];B[G*1b])", figure.Options{}, "1:0-0 2:1-1"},
		{"Wudao", "(;GM[Wudao];B[a1];AW[c3]W[d4];B[e5])", figure.Options{}, "1:1-1 2:2-3"},
	} {
		figures, err := figure.Divide(read(t, c.text), c.options)
		if got := outline(figures); err != nil || got != c.want {
			t.Errorf("%s: got %s (%v), want %s", c.name, got, err, c.want)
		}
		for _, f := range figures {
			if f.Faults != nil {
				t.Errorf("%s: %v", c.name, f.Faults)
			}
		}
	}
}

func TestInheritanceStaysInItsBranch(t *testing.T) {
	r := read(t, "(;SZ[3]VW[aa:cb];B[aa](;W[ba]FG[];B[ca]FG[]VW[])(;W[ab]PM[0]VW[aa:ac])(;W[bb]))")
	figures, _ := figure.Divide(r, figure.Options{})
	var got []string
	for _, f := range figures {
		got = append(got, board(f))
	}
	want := []string{"1 . . / . . .", "X 2 . / . . .", "X / O / .", "X . . / . 1 .", "X O 3 / . . . / . . ."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMovesOfPiecesAreListed(t *testing.T) {
	r := read(t, "(;GM[Minishogi];B[2e3d]TE[1];W[4a3b])")
	figures, _ := figure.Divide(r, figure.Options{Notation: game.Japanese})
	moves := figures[0].Moves
	if len(moves) != 2 || moves[0].Name != "３四角" || moves[0].Annotation != "!" || figures[0].LastMove != "4a3b" {
		t.Errorf("the moves are %+v", moves)
	}
}

// A reader must be able to play the game out from its figures alone.
func TestEveryMoveCanBeFoundAgain(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 40 {
		g, setup := games[0], game.Setup{"size": "5"}
		if round%2 == 1 {
			g, setup = games[2], nil
		}
		s, _ := g.Start(setup)
		for len(s.Moves()) < 80 && s.Outcome() == nil {
			legal := append(s.Legal(), game.Pass)
			_ = s.Play(legal[rng.IntN(len(legal))]) // Wudao may refuse the pass
		}
		figures, _ := figure.Divide(record.FromState(g, s), figure.Options{Every: 1 + rng.IntN(40)})
		found := map[string]string{} // by number
		for _, f := range figures {
			places := map[string]string{game.Pass: game.Pass}
			for cell, number := range f.Numbers {
				found[strconv.Itoa(number)] = cell
				places[strconv.Itoa(number)] = cell
			}
			for _, m := range f.Marks {
				places[m.Label] = m.Cell
			}
			for _, note := range f.Notes {
				for _, number := range note.Subjects {
					found[number] = places[note.Place]
				}
			}
		}
		for i, m := range s.Moves() {
			if got := found[strconv.Itoa(i+1)]; got != m.Text {
				t.Fatalf("move %d is at %q, not %s, in %v", i+1, got, m.Text, s.Moves())
			}
		}
	}
}

// extent names the top left and the bottom right of what a figure shows.
func extent(f *figure.Figure) string {
	if f.Visible == nil {
		return "whole"
	}
	last := len(f.Visible) - 1
	for !f.Visible[last] {
		last--
	}
	return f.View.Cells[slices.Index(f.Visible, true)].Name + "-" + f.View.Cells[last].Name
}

func TestCrops(t *testing.T) {
	for _, c := range []struct{ text, crop, want string }{
		{"(;;B[pd];W[qf];B[nc])", "", "M19-T12"},
		{"(;;B[pd];W[dp])", "", "whole"}, // though only the first move is drawn
		{"(;AB[hr]AW[lq];B[js])", "", "F7-O1"},
		{"(;AB[cc]LB[cl:A];B[dd])", "", "A19-G6"},
		{"(;SZ[9];B[aa])", "", "whole"},
		{"(;VW[aa:cc];B[aa])", "none", "whole"},
		{"(;VW[aa:cc];B[aa])", "Lower-Right", "K10-T1"},
		{"(;SZ[13:7];B[aa])", "top", "A7-N4"},
		{"(;;B[aa])", "k10:a1", "A10-K1"},
		{"(;GM[Minishogi];B[2e3d])", "1a-3c", "3a-1c"},
		{"(;SZ[9];B[aa])", "A1-K10", `the crop "A1-K10" is impossible: the board runs from A1 to J9`},
		{"(;;B[aa])", "middle", `the crop "middle" is unknown`},
	} {
		crop, err := figure.ParseCrop(c.crop)
		var f *figure.Figure
		if r := read(t, c.text); err == nil {
			f, err = figure.OfMoves(r, r.MainPath(), figure.Options{Crop: crop, Moves: figure.Range{First: 1, Last: 1}})
		}
		got := fmt.Sprint(err)
		if err == nil {
			got = extent(f)
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s with %q: got %s, want %s", c.text, c.crop, got, c.want)
		}
	}
}

func TestImpossibleRangesAreNamed(t *testing.T) {
	r := read(t, "(;;B[aa];W[bb];AE[aa];B[cc])")
	for text, want := range map[string]string{
		"3-2": "ends before it begins", "0-2": "begins at 1", "1-0": "begins at 1", "2-9": "the last move is 3",
		"7-": "the last move is 3", "1-3": "set up after move 2", "a-b": "not a range", "-": "not a range",
	} {
		moves, err := figure.ParseRange(text)
		if err == nil {
			_, err = figure.OfMoves(r, r.MainPath(), figure.Options{Moves: moves})
		}
		if got := fmt.Sprint(err); !strings.Contains(got, strconv.Quote(text)) || !strings.Contains(got, want) {
			t.Errorf("%s: %s", text, got)
		}
	}
}

func TestProblemsAreToldFromGames(t *testing.T) {
	for text, want := range map[string]bool{
		"(;AB[aa]AW[cc]PB[Black]PW[White]RE[B+];B[bb])": true,
		"(;;AB[aa]AW[cc])": true,
		"(;AB[dd][pp]AW[dp][pd]PB[范西屏]PW[施襄夏]RE[W+7];W[qn])":     false,
		"(;HA[2]AB[dd][pp];W[qd])":                               false,
		"(;GM[Minishogi])":                                       false,
		"(;GM[Minishogi]SFEN[4k/5/4P/5/5 b G 1];B[G*1b])":        true,
		"(;GM[Minishogi]SFEN[2sgk/4p/5/P4/KGSBR w - 1];W[2a2b])": false,
	} {
		if figure.IsProblem(read(t, text)) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestADictionaryIsRefused(t *testing.T) {
	r := read(t, "(;"+strings.Repeat("(;B[aa];W[bb])", 50_000)+")")
	if _, err := figure.Divide(r, figure.Options{}); !errors.Is(err, figure.ErrTooMany) {
		t.Errorf("got %v", err)
	}
	if figures, err := figure.Divide(r, figure.Options{NoVariations: true}); len(figures) != 1 {
		t.Errorf("its main line has %d figures: %v", len(figures), err)
	}
}

func FuzzDivide(f *testing.F) {
	f.Add("(;SZ[4]FG[0:a]PM[2]MN[199]VW[aa:cc]DD[aa]AR[aa:dd]"+ko, 2, 3)
	f.Add("(;B[aa](;AE[aa]W[zz]LB[bb:])(;C[x](;B[tt])(;VW[zz])))", 0, 1)
	f.Add("(;GM[Minishogi]VW[1a];B[1a1a]AR[1a:5e];W[x])", 1, 0)
	f.Fuzz(func(t *testing.T, text string, every, move int) {
		r, err := record.Reader{Games: games}.First([]byte(text))
		if err != nil || every < 0 || move < 0 || move > game.MaxMoves {
			return
		}
		figures, _ := figure.Divide(r, figure.Options{Every: every})
		if path, err := figure.PathAfter(r, move); err == nil {
			position, _ := figure.OfPosition(r, path, figure.Options{})
			figures = append(figures, position)
		}
		rest := figure.Options{Moves: figure.Range{First: move + 1}}
		if one, err := figure.OfMoves(r, r.MainPath(), rest); err == nil {
			figures = append(figures, one)
		}
		for _, f := range figures {
			if svg := string(f.Picture().SVG()); strings.Contains(svg, `"NaN`) || strings.Contains(svg, " NaN ") {
				t.Error(svg)
			}
		}
	})
}
