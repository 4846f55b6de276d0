package gogame

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/sgf"
)

// hundredths is the least whole number that is taken for hundredths in a record
// that does not say it is from the Fox server. Real komi of over 100 is on record.
const hundredths = 200

// formatKomi gives a decimal point to a number that might be taken for hundredths.
func formatKomi(komi float64) string {
	text := strconv.FormatFloat(komi, 'f', -1, 64)
	if komi != 0 && math.Mod(komi, 25) == 0 {
		text += ".0"
	}
	return text
}

// komiPattern matches a number, then any fraction or word for a half: "6,5", "6 1/2", "3又3/4", "6目半", "6집반".
var komiPattern = regexp.MustCompile(`(-?)\s*(\d+(?:[.,]\d+)?|\.\d+)(?:\D{1,2}([13])/([24])|\D{0,2}(半|반|½))?`)

var numerals = strings.NewReplacer("四分之一", "1/4", "四分之三", "3/4", "二分之一", "1/2",
	"一", "1", "二", "2", "三", "3", "四", "4", "五", "5", "六", "6", "七", "7", "八", "8", "九", "9", "−", "-")

// readKomi returns the komi in points, and what had to be assumed about its text.
func readKomi(text string, fox bool) (komi float64, assumed string) {
	text = strings.TrimSpace(text)
	if text == "" {
		return 0, ""
	}
	komi, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	plain := err == nil // the text is the komi, with nothing assumed
	if !plain {
		komi = readKomiWords(numerals.Replace(width.Fold.String(text)))
	}

	// Fox writes hundredths: of a point, or under Chinese rules of a stone.
	inStones := strings.Contains(text, "子")
	size := math.Abs(komi)
	whole := plain && !strings.ContainsAny(text, ".,")
	if whole && math.Mod(size, 25) == 0 && (fox || size >= hundredths) {
		komi /= 100
		inStones = size == 350
		plain = size == 0
	}

	// A stone is worth two points, and only a count in stones has quarters.
	if inStones || math.Mod(math.Abs(komi), 0.5) == 0.25 {
		komi *= 2
		plain = false
	}

	switch {
	case !(math.Abs(komi) <= baduk.MaxKomi):
		return 0, fmt.Sprintf("the komi %.20q is not understood, and was taken as 0", text)
	case !plain, fox && math.Abs(komi) >= hundredths:
		return komi, fmt.Sprintf("the komi %.20q was taken as %g points", text, komi)
	}
	return komi, ""
}

// readKomiWords returns the number in a text, or NaN.
func readKomiWords(text string) float64 {
	if strings.IndexAny(text, "半반") == 0 {
		return 0.5
	}
	m := komiPattern.FindStringSubmatch(text)
	if m == nil {
		return math.NaN()
	}
	komi, _ := strconv.ParseFloat(strings.Replace(m[2], ",", ".", 1), 64) // too long a number gives infinity
	if m[3] != "" {
		komi += float64(m[3][0]-'0') / float64(m[4][0]-'0')
	} else if m[5] != "" {
		komi += 0.5
	}
	// Reverse komi is written with a sign, with 逆, or as given by White.
	if m[1] != "" || strings.ContainsAny(text, "逆역") || strings.HasPrefix(text, "白") {
		return -komi
	}
	return komi
}

var (
	halfPoint = regexp.MustCompile(`\d[.,]50*(\D|$)|半|반`)
	fullYear  = regexp.MustCompile(`\d{4}`)
)

// assumedKomi returns the komi of an even game whose record gives none. That is 0, unless
// the result has a half point, which takes a komi: then it is what was usual at the time.
func assumedKomi(root *sgf.Node, rules baduk.Rules) float64 {
	result, _ := root.Get("RE")
	date, _ := root.Get("DT")
	year := fullYear.FindString(date)
	switch {
	case !halfPoint.MatchString(result):
		return 0
	case rules.Scoring == baduk.Area:
		return 7.5
	case year == "" || year >= "2003":
		return 6.5
	case year >= "1974":
		return 5.5
	}
	return 4.5
}
