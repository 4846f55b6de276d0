package transport

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		line    string
		escapes bool
		want    []string
	}{
		{` a  'b c'"d" '' `, true, []string{"a", "b cd", ""}},
		{`a\ b \"c\' "d\"e" 'f\'`, true, []string{"a b", `"c'`, `d"e`, `f\`}},
		{`C:\go\x.exe \\server\share`, true, []string{`C:\go\x.exe`, `\\server\share`}},
		{`"C:\Program Files\" D:\ e`, false, []string{`C:\Program Files\`, `D:\`, "e"}},
		{"a; $b `c` * | d", true, []string{"a;", "$b", "`c`", "*", "|", "d"}},
	} {
		if got, err := split(c.line, c.escapes); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s gave %q, %v", c.line, got, err)
		}
	}
}

func TestSplitUndoesQuoting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words, line := rapid.SliceOf(rapid.StringMatching(`[a '"\\é]*`)).Draw(t, "words"), ""
		for _, word := range words {
			line += " '" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
		if got, err := split(line, rapid.Bool().Draw(t, "escapes")); err != nil || !slices.Equal(got, words) {
			t.Fatalf("%s gave %q, %v", line, got, err)
		}
	})
}

func TestALogBufferKeepsBothEnds(t *testing.T) {
	var e LogBuffer
	middle := slices.Repeat([]string{strings.Repeat(".", 10_000)}, 500)
	for _, text := range slices.Concat([]string{"first"}, middle, []string{"last"}) {
		e.Write([]byte(text))
	}
	got := e.Take()
	hasBothEnds := strings.HasPrefix(got, "first") && strings.HasSuffix(got, "last")
	if !hasBothEnds || len(got) > 4*keptBytes || e.Take() != "" {
		t.Errorf("got %d bytes", len(got))
	}
}

func script(t *testing.T, text string) *Process {
	if runtime.GOOS != "linux" {
		t.Skip("needs Linux, for its shell tools and /proc")
	}
	p, err := Start(t.Context(), "sh", "-c", text)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func TestTheEndIsSeenThoughAChildHoldsTheOutput(t *testing.T) {
	p := script(t, `sleep 600 & printf 'last\r\nwords'; echo why >&2; exit 4`)
	var lines []string
	err := p.ReadUntil(t.Context(), func(line string) bool {
		lines = append(lines, line)
		return false
	})
	explained := err.Error() == "sh ended (exit status 4)" && p.Stderr() == "why\n"
	if !slices.Equal(lines, []string{"last", "words"}) || !explained {
		t.Errorf("got %q, %v", lines, err)
	}
}

func TestAProgramThatDoesNotReadCannotBlockUs(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if err := script(t, "sleep 600").Send(ctx, strings.Repeat("x", 4<<20)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

// The words of any line, quoted, are the same words again.
func FuzzSplit(f *testing.F) {
	f.Add(`a\ b \"c\' "d\"e" 'f\' ""`, true)
	f.Add("\"C:\\Program Files\\\"\t-g", false)
	f.Fuzz(func(t *testing.T, line string, escapes bool) {
		words, _ := split(line, escapes)
		quoted := ""
		for _, word := range words {
			quoted += " '" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
		if again, err := split(quoted, escapes); err != nil || !slices.Equal(again, words) {
			t.Errorf("%q came back as %q, %v", words, again, err)
		}
	})
}
