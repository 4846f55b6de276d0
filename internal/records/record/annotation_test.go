package record_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

func TestAnnotationsAnswersFiguresAndMarksAreWrittenAsFF4Has(t *testing.T) {
	r := readAll(t, []byte("(;SZ[9];B[ee]BM[2]N[the hane]L[aa]TR[ba:ca]TB[ii]FG[257:old])"))[0]
	n := r.Root.Children[0]
	if a := record.AnnotationOf(n); a != "??" {
		t.Errorf("BM[2] is read as %q", a)
	}
	record.SetAnnotation(n, "!?")
	record.SetAnswer(n, record.Wrong)
	record.SetAnswer(n, record.Correct)
	record.SetFigure(n, "1: [a]")
	marks := slices.DeleteFunc(r.Marks(n), func(m record.Mark) bool { return m.Cell == "B9" })
	r.SetMarks(n, append(marks,
		record.Mark{Kind: "label", Cell: "D9", Label: `:]\`},
		record.Mark{Kind: "arrow", Cell: "A9", To: "B8"},
	))
	const want = `(;B[ee]N[Correct: the hane]TR[ca]TB[ii]FG[257:1\: [a\]]IT[]LB[aa:a][da:\:\]\\]AR[aa:bb])`
	if got := strings.TrimSpace(sgf.Format(n)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	caption, _ := record.FigureOf(n)
	if caption != "1: [a]" || record.AnswerOf(n) != record.Correct || record.AnnotationOf(n) != "!?" {
		t.Errorf("it reads back as %q, %q and %q", caption, record.AnswerOf(n), record.AnnotationOf(n))
	}
}

func TestOnlySGFHoldsALaterSetup(t *testing.T) {
	const text = "(;GM[Minishogi];B[5e4d](;SFEN[4k/5/4P/5/5 b G 1];B[G*1b])(;W[1a2b]))"
	r := readAll(t, []byte(text))[0]
	if outcome := r.End().Outcome(); outcome == nil {
		t.Errorf("the line ends in %s", r.End().Position())
	}
	for _, extension := range record.Writable(r.Game) {
		data, warnings, err := record.Encode(extension, r)
		if err != nil {
			t.Fatal(err)
		}
		warned := strings.Contains(strings.Join(warnings, "\n"), "a new position")
		moves := readAll(t, data)[0].Length()
		if held := extension == ".sgf"; warned == held || held != (moves == 2) {
			t.Errorf("%s has %d moves, and the warnings %q", extension, moves, warnings)
		}
	}
}
