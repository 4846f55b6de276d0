package review

import (
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

func read(t *testing.T, text string) *record.Record {
	t.Helper()
	r, err := reader.First([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func annotated(t *testing.T, text string, verdicts ...Verdict) string {
	t.Helper()
	r := read(t, text)
	Annotate(r, Summarize(verdicts), "test")
	return r.SGF()
}

var (
	blunder = Verdict{
		Number: 2,
		Side:   game.White,
		Move:   "B4",
		Grade:  Blunder,
		Loss:   0.4,
		Before: Value{Winrate: 0.5},
		After:  Value{Winrate: 0.9},
		Best:   "D2",
		Line:   []string{"D2", "pass", "A5"},
		Reply:  []string{"B3"},
	}
	forgiven = Verdict{Number: 2, Side: game.White, Move: "B4", Grade: Good, After: Value{Winrate: 0.5}}
)

func TestAnnotationsAreAddedAndTakenBack(t *testing.T) {
	const original = `(;SZ[5]C[Hello]XY[z];B[cc](;W[bb]C[Mine \] too]TR[cc];B[bc])(;W[aa]C[Or this]))`
	once := annotated(t, original, blunder)
	path := read(t, once).MainPath()
	want := "Mine ] too\n" +
		"Kishi review: Blunder (??). Black 90%, from 50%.\n" +
		"Kishi review: Better was D2.\n" +
		"Kishi review: Now comes B3."
	if mark, _ := path[2].Get("BM"); mark != "2" || record.Comment(path[2]) != want {
		t.Errorf("the blunder is %+v", path[2].Properties)
	}
	const variations = "(;W[aa]C[Or this])(;W[dd]C[Kishi review: The better line, D2 pass A5.];B[];W[aa])"
	if !strings.Contains(strings.ReplaceAll(once, "\n", ""), variations) {
		t.Errorf("the variations are wrong in %s", once)
	}
	if twice := annotated(t, once, blunder); twice != once {
		t.Errorf("a second review turned\n%s\ninto\n%s", once, twice)
	}
	if got, want := annotated(t, once, forgiven), annotated(t, original, forgiven); got != want {
		t.Errorf("a kinder review left\n%s\nwant\n%s", got, want)
	}
	erased := read(t, once)
	for _, n := range erased.MainPath() {
		erase(erased, n, erased.End()) // Go's moves need no state to be named
	}
	if got, want := erased.SGF(), read(t, original).SGF(); got != want {
		t.Errorf("without the review it is\n%s\nwant\n%s", got, want)
	}
}

func TestAPersonsWorkSurvivesReviews(t *testing.T) {
	for original, kept := range map[string]string{
		"(;SZ[5];B[cc];W[bb]TE[1])":      "W[bb]TE[1]C",
		"(;SZ[5];B[cc];W[bb]BM[2])":      "W[bb]BM[2]C",
		"(;SZ[5];B[cc](;W[bb])(;W[dd]))": "(;W[dd])",
		strings.Replace(annotated(t, "(;SZ[5];B[cc];W[bb])", blunder), "W[aa]", "W[aa];B[ee]", 1): "B[ee]",
	} {
		text := annotated(t, annotated(t, original, blunder), forgiven)
		if !strings.Contains(strings.ReplaceAll(text, "\n", ""), kept) {
			t.Errorf("%s became %s", original, text)
		}
	}
}

func TestEveryFormatComesBackTheSameFromASecondReview(t *testing.T) {
	// Sente gives a rook away, and gote does not take it.
	g := reader.Games[1]
	s, err := g.Start(nil)
	if err == nil {
		err = game.PlayAll(s, []string{"1e1c", "5a5b", "1c1e"})
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, extension := range record.Writable(g) {
		if extension == ".sfen" {
			continue // it holds no moves
		}
		r := record.FromState(g, s)
		record.SetComment(r.Root, "A game")
		data, _, err := record.Encode(extension, r)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(extension, func(t *testing.T) {
			b := newBench(t, map[string]string{"x" + extension: string(data)})
			var texts []string
			for input := "x" + extension; len(texts) < 2; input = b.results[0].Output {
				if err := b.try(t.Context(), "out", input); err != nil || len(b.results) != 1 {
					t.Fatal(err, b.failures)
				}
				texts = append(texts, b.files()["out/"+b.results[0].Output[len("out/"):]])
			}
			back := read(t, texts[1])
			marked := len(back.Root.Children) == 2 && hasProperty(back.Root.Children[0], "BM")
			legal := len(slices.Collect(back.Faults())) == 0
			if texts[0] != texts[1] || !marked || !legal {
				t.Errorf("the first review gave\n%s\nand the second\n%s", texts[0], texts[1])
			}
		})
	}
}

func TestMinishogisMovesAreWrittenAsPlayersDo(t *testing.T) {
	const text = "(;GM[Minishogi];B[1e1d])"
	v := Verdict{
		Number: 1, Move: "1e1d", Grade: Blunder,
		Best: "3e2d", Line: []string{"3e2d", "4a3b"}, Reply: []string{"4a1d", "2e1d"},
	}
	written := annotated(t, text, v)
	for _, want := range []string{"Better was S-2d.", "Now comes Bx1d Bx1d.", "The better line, S-2d B-3b."} {
		if !strings.Contains(written, want) {
			t.Errorf("%q is not in %s", want, written)
		}
	}

	released := strings.NewReplacer("S-2d", "3e2d", "B-3b", "4a3b", "Bx1d Bx1d", "4a1d 2e1d").Replace(written)
	for _, reviewed := range []string{written, released} {
		faults, _ := ReadBack(read(t, reviewed))
		got := faults[0]
		if got.Best != v.Best || !slices.Equal(got.Line, v.Line) || !slices.Equal(got.Reply, v.Reply) {
			t.Errorf("%s is read as %+v", reviewed, got)
		}
		if annotated(t, reviewed) != annotated(t, annotated(t, text)) {
			t.Errorf("a new review leaves %s", annotated(t, reviewed))
		}
	}
}
