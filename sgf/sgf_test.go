package sgf

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestParseAndFormat(t *testing.T) {
	for given, want := range map[string]string{
		"(;)":                            "(;)",
		"(;B[aa](;W[bb];B[cc])(;W[dd]))": "(;B[aa](;W[bb];B[cc])(;W[dd]))",
		"(;B[aa](;W[bb](;B[cc])))":       "(;B[aa];W[bb];B[cc])",
		"\ufeffMail (sic):\r\n( ;AB [aa] [bb]\t) bye": "(;AB[aa][bb])",
		"(;GaMe[1]KoMi[6.5];b[aa])":                   "(;GM[1]KM[6.5];B[aa])",
		`(;XX[a\]b\\]LB[aa:x\:y]C[(;])`:               `(;XX[a\]b\\]LB[aa:x\:y]C[(;])`,
		"(;C[one])(;C[二])":                            "(;C[one])(;C[二])",
	} {
		roots, err := Parse(given)
		if got := strings.ReplaceAll(Format(roots...), "\n", ""); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", given, got, err, want)
		}
	}
}

func TestText(t *testing.T) {
	for value, want := range map[Value]string{
		`a\]b\\c\:d`:       `a]b\c:d`,
		"a\r\nb\n\rc\rd\n": "a\nb\nc\nd\n",
		"soft\\\r\nbreak":  "softbreak",
		"two\r\n\r\nlines": "two\n\nlines",
	} {
		if got := value.Text(); got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}

func TestErrorsGiveTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "line 1: no SGF game tree",
		"(;B[aa]\n;W[bb":                 `line 2: the value of W lacks its closing "]"`,
		"(;C[ends with\\":                `line 1: the value of C lacks`,
		"\r\n\r\n(;B[aa]\r\n;W;B[bb])":   "line 4: property W has no value",
		"(;B[aa]\r;W[bb]?[cc]\r)":        "line 2: unexpected '?'",
		"(;B[aa] 2\n;Wbb];B[cc])":        "line 2: property Wbb has no value",
		"(;B[aa](;W[bb])\nC[x])":         "line 2: property C is in no node",
		strings.Repeat("(;", MaxDepth+1): "line 1: variations are nested deeper than the limit",
	} {
		_, err := Parse(text)
		if _, ok := errors.AsType[*SyntaxError](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
	if _, err := Parse(strings.Repeat(" ", MaxSize+1)); err == nil || !strings.Contains(err.Error(), "64 MB") {
		t.Errorf("an oversized record gave %v", err)
	}
}

func TestRepairs(t *testing.T) {
	for _, c := range [][3]string{
		{"\n(;B[aa](;W[bb])", "(;B[aa];W[bb])", `line 2: the game tree that begins here lacks its closing ")"`},
		{"(;B[aa]\n-- sent by phone", "(;B[aa])", "line 1: the game tree"},
		{"(;GM[1];B[aa]\n(;GM[1];W[bb])", "(;GM[1];B[aa])(;GM[1];W[bb])", "line 1: the game tree"},
		{"(\nTE[x];B[aa](W[bb])(;W[cc]))", "(;TE[x];B[aa](;W[bb])(;W[cc]))", `line 2: a ";" is missing`},
		{"(;B[aa])\n;W[bb])", "(;B[aa];W[bb])", "line 2: more nodes follow"},
		{"(;PB[Bo [3k]]PW[Al];B[aa])", `(;PB[Bo [3k\]]PW[Al];B[aa])`, `line 1: a "]" in the value of PB`},
		{
			"(;C[Bo [3k]: hi\nAl [2k]: (hello)];B[aa])",
			`(;C[Bo [3k\]: hiAl [2k\]: (hello)];B[aa])`,
			`line 1: a "]" in the value of C`,
		},
		{"(;C[see [1] or [2] below])", `(;C[see [1\] or [2\] below])`, `line 1: a "]" in the value of C`},
		{
			`(;GM[1]\r\nPB[a]\r\n;B[aa]\r\n(;W[bb])\r\n(;W[cc])\r\n)`,
			"(;GM[1]PB[a];B[aa](;W[bb])(;W[cc]))",
			`line 1: "\\r\\n" stands between`,
		},
		{"(;PB[a],PW[b]<br>\n;B[aa]<BR />)", "(;PB[a]PW[b];B[aa])", `line 1: "," stands between`},
		{"(;C[see [1], Book[2]])", `(;C[see [1\], Book[2\]])`, `line 1: a "]" in the value of C`},
		{"(;GM[1]A\r\nB[aa];W[bb])", "(;GM[1]AB[aa];W[bb])", "line 1: the line ends in the middle of a name"},
		{"(;C[lost;B[aa];W[bb])", "(;C[lost;B[aa];W[bb])", "line 1: the value of C ends with a move"},
		{"(;B[aa](;W[bb])\n;W[cc])", "(;B[aa](;W[bb])(;W[cc]))", "line 2: a node follows a variation"},
		{"(B[aa];W[bb])", "(;B[aa];W[bb])", `line 1: a ";" is missing`},
		{"(GaMe[1];Black[aa])", "(;GM[1];B[aa])", `line 1: a ";" is missing`},
		{
			"See (AB[1]), try (;B[pd]).\n(;GM[1]MY_ID[3])\n(;B[aa])(;W[bb])\nOr (;W[dd])?",
			"(;GM[1]MY_ID[3])(;B[aa])(;W[bb])",
			"",
		},
		{"(;B[aa]\r;W[bb]]\r)", "(;B[aa];W[bb])", `line 2: "]" is not SGF`},
		{"(;C[a] stray\n;B[aa]?)", "(;C[a];B[aa])", `line 1: "stray" is not SGF`},
		{"(;GM[1]#\nPB[x]; 1. B[aa] (a good move) ;W[bb])", "(;GM[1]PB[x];B[aa];W[bb])", `line 1: "#" is not SGF`},
		{
			"(;B[aa]\n-- page 2; more --\n(;W[bb])~(;W[cc])。)",
			"(;B[aa](;W[bb])(;W[cc]))",
			`line 2: "-- page 2; more --" is not`,
		},
		{"(;GM[1];B[aa]\nAnd next:\n(;GM[1];W[bb])", "(;GM[1];B[aa])(;GM[1];W[bb])", `line 2: "And next:" is not SGF`},
		{"My game: (;B[pd])", "(;B[pd])", ""},
		{"(;-) see(note[1]) (;\u00a0B[aa]\u3000Km[1]KOMI[2]X1[3]) (;-)", "(;B[aa]KM[1]KM[2]X1[3])", ""},
	} {
		var roots []*Node
		repairs := ""
		for tree, err := range Trees(c[0]) {
			if err != nil {
				t.Fatalf("%q: %v", c[0], err)
			}
			roots = append(roots, tree.Root)
			if len(tree.Repairs) > 0 {
				repairs += tree.Repairs[0].Error()
			}
		}
		got := strings.ReplaceAll(Format(roots...), "\n", "")
		if got != c[1] || !strings.HasPrefix(repairs, c[2]) || c[2] == "" && repairs != "" {
			t.Errorf("%q: got %s with %q, want %s with %q", c[0], got, repairs, c[1], c[2])
		}
	}
}

func TestSet(t *testing.T) {
	roots, _ := Parse("(;A[1]B[2]A[3]C[4];D[5])")
	roots[0].Set("A", "x", "y")
	roots[0].Set("C")
	roots[0].Set("E", "]")
	if got := Format(roots...); got != "(;A[x][y]B[2]E[\\]]\n;D[5])\n" {
		t.Errorf("got %q", got)
	}
}

func TestDeepNesting(t *testing.T) {
	const depth = MaxDepth - 1
	text := strings.Repeat("(;B[aa]", depth) + strings.Repeat("(;W[bb]))", depth)
	roots, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(Format(roots...), ";"); got != 2*depth {
		t.Errorf("%d nodes were written", got)
	}
}

func drawTree(t *rapid.T, depth int) *Node {
	node := new(Node)
	for range rapid.IntRange(0, 3).Draw(t, "properties") {
		texts := rapid.SliceOfN(rapid.StringOf(rapid.RuneFrom([]rune("a \n\\]:[();碁"))), 1, 3).Draw(t, "texts")
		node.Add(rapid.StringMatching("[A-Z]{1,3}").Draw(t, "id"), texts...)
		for i, v := range node.Properties[len(node.Properties)-1].Values {
			if v.Text() != texts[i] {
				t.Fatalf("%q reads back as %q", texts[i], v.Text())
			}
		}
	}
	for range rapid.IntRange(0, min(depth, 3)).Draw(t, "children") {
		node.Children = append(node.Children, drawTree(t, depth-1))
	}
	return node
}

func TestTreesSurviveWriting(t *testing.T) {
	generator := rapid.Custom(func(t *rapid.T) *Node { return drawTree(t, 4) })
	for seed := range 300 {
		roots := []*Node{generator.Example(seed), generator.Example(-seed)}
		if again, err := Parse(Format(roots...)); !reflect.DeepEqual(again, roots) {
			t.Fatalf("seed %d: %s reads back as %s, %v", seed, Format(roots...), Format(again...), err)
		}
	}
}

func TestJunkBetweenNodesChangesNothing(t *testing.T) {
	junk := []string{
		"12.", "\n-- More --\n", "\x7f\ufffd", "&quot", "#", " (see below) ", "第3譜", "=20\n", "</p><p>", "\x00",
	}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		clean, dirty := "(;GM[1]", "(;GM[1]"
		for open := 1; open > 0; {
			piece := []string{";B[aa]", ";W[bb]C[a note]", "(;B[cc]", ")"}[random.IntN(4)]
			if strings.HasSuffix(clean, ")") && piece[0] == ';' {
				continue
			}
			open += strings.Count(piece, "(") - strings.Count(piece, ")")
			clean += piece
			dirty += junk[random.IntN(len(junk))] + piece
			if len(clean) > 200 {
				clean += strings.Repeat(")", open)
				dirty += strings.Repeat(")", open)
				break
			}
		}
		want, _ := Parse(clean)
		if got, err := Parse(dirty); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q reads as %s, %v", dirty, Format(got...), err)
		}
	}
}

// Each of these would take minutes if every repair looked to the end of the text.
func TestManyRepairsTakeLinearTime(t *testing.T) {
	for _, piece := range []string{"(;C[a]?)", "C[a]?", "(;)?"} {
		if _, err := Parse("(;GM[1]" + strings.Repeat(piece, 200_000) + ";B[aa])"); err != nil {
			t.Errorf("%s: %v", piece, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("(;GM[1]SZ[9]C[a\\]b](;B[aa];W[])(;AB[aa:bb][cc]))x(;)")
	f.Add("(TE[x]C[a [1] b];B[aa]);W[bb]\n(;GM[1]")
	f.Add("(;B[aa] 2. (aside) ;W[bb]]?(;B[cc])~)")
	f.Fuzz(func(t *testing.T, text string) {
		roots, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(Format(roots...)); !reflect.DeepEqual(again, roots) {
			t.Fatalf("%q reads back as %q, %v", Format(roots...), Format(again...), err)
		}
	})
}
