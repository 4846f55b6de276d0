package charset

import (
	"math/rand/v2"
	"os"
	"regexp"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

// Scraps of the papers are text that the language tables were not made from.
func TestScrapsOfProse(t *testing.T) {
	for _, c := range [][2]string{
		{"wudao.txt", "GBK"}, {"go-pattern-mining.txt", "Big5"}, {"minishogi.txt", "Big5"},
		{"go-potential-regions.txt", "Shift_JIS"}, {"go-eye-shapes.txt", "EUC-KR"},
	} {
		paper, err := os.ReadFile(testenv.Shared(t, "papers/"+c[0]))
		if err != nil {
			t.Fatal(err)
		}
		notCJK := regexp.MustCompile(`[^\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}]`)
		letters := []rune(notCJK.ReplaceAllString(string(paper), ""))
		for length, least := range map[int]float64{2: 0.9, 3: 0.96, 6: 0.995} {
			random := rand.New(rand.NewPCG(1, 2))
			right, tried := 0.0, 0.0
			for range 1000 {
				text := "PB[" + string(letters[random.IntN(len(letters)-length):][:length]) + "]"
				if data, lacking, _ := Encode(text, c[1]); len(lacking) == 0 {
					if got, _ := Decode(data, "", ""); got.UTF8 == text {
						right++
					}
					tried++
				}
			}
			t.Logf("%s, %d characters: %.1f%% of %.0f", c[1], length, 100*right/tried, tried)
			if !(right/tried >= least) {
				t.Errorf("%s: too few scraps of %s were read rightly", c[1], c[0])
			}
		}
	}
}
