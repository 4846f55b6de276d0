package pattern

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	p, err := Parse(" X O , \r\n x o * \n", Side)
	if want := (Pattern{3, 2, "XO.xo*", Side}); err != nil || p != want {
		t.Errorf("got %v, %v", p, err)
	}
	for text, want := range map[string]string{
		"":                       "empty",
		"XO/X":                   "row 2 of the pattern has 1 points",
		"X/黑":                    "row 2 of the pattern has '黑'",
		"?":                      "has '?'",
		strings.Repeat("./", 26): "at most 25",
	} {
		if _, err := Parse(text, Anywhere); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, not %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("XO./OX./xo*")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text, Corner)
		if err != nil {
			return
		}
		if again, err := Parse(strings.Join(p.Rows(), "/"), Corner); err != nil || again != p {
			t.Errorf("%v came back as %v, %v", p, again, err)
		}
	})
}

func TestPrefilterAgreesWithItsTwin(t *testing.T) {
	if !hasAVX2 {
		t.Skip("needs AVX2")
	}
	random := rand.New(rand.NewPCG(1, 1))
	const rows = 60
	offsets := func(n, first int) (list []uint32) {
		for range n {
			list = append(list, uint32((first+random.IntN(rows/3))*lanes))
		}
		return list
	}
	kinds := map[bool]bool{}
	for range 500 {
		block := make([]byte, rows*lanes)
		for i := range block {
			block[i] = []byte{0, 1, lastTick, lastTick, never, byte(random.IntN(never))}[random.IntN(6)]
		}
		origins := offsets(1+random.IntN(5), 0)
		stones := offsets(random.IntN(4), 0)
		empties := offsets(group*random.IntN(4), rows/3)
		fast, plain := make([]uint64, len(origins)), make([]uint64, len(origins))
		prefilter(block, block, origins, stones, empties, fast)
		prefilterPlain(block, origins, stones, empties, plain)
		if !slices.Equal(fast, plain) {
			t.Fatalf("the assembly gives %x, and Go %x", fast, plain)
		}
		kinds[fast[0] == 0] = true
	}
	if len(kinds) < 2 {
		t.Error("the cases are all alike")
	}
}
