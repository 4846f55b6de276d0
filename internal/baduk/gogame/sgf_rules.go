package gogame

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game/katarules"
)

// sgfRules has the names that FF[4] gives to rule sets, and ours for some others.
var sgfRules = map[string]string{
	"chinese":           "Chinese",
	"japanese":          "Japanese",
	"aga":               "AGA",
	"new-zealand":       "NZ",
	"ing":               "GOE",
	"tromp-taylor":      "Tromp-Taylor",
	"chinese-simple-ko": "Chinese simple ko",
}

// formatRules returns the value of RU.
func formatRules(rules baduk.Rules) string { return cmp.Or(sgfRules[rules.Name()], rules.String()) }

var (
	japaneseRules, _ = baduk.ParseRules("japanese")
	// areaRules are for a record that names none, and has the komi of Chinese or Ing rules.
	areaRules, _ = baduk.ParseRules("chinese-simple-ko")
)

// toEnglish puts a word of its own for each name in Chinese, Japanese and Korean.
var toEnglish = strings.NewReplacer(
	"中国", " chinese ", "中國", " chinese ", "중국", " chinese ", "数子", " chinese ", "數子", " chinese ",
	"日本", " japanese ", "일본", " japanese ", "日韩", " japanese ", "日韓", " japanese ",
	"数目", " japanese ", "數目", " japanese ",
	"韩国", " korean ", "韓国", " korean ", "韓國", " korean ", "한국", " korean ",
	"应氏", " ing ", "應氏", " ing ", "応氏", " ing ", "응씨", " ing ",
)

// describedKomi is the komi within one of KataGo's descriptions. The record has it in KM.
var describedKomi = regexp.MustCompile(`komi-?[\d.]+|,\s*"komi"\s*:\s*-?[\d.]+|"komi"\s*:\s*-?[\d.]+\s*,`)

// readRules reads RU, which is free text and often absent. Without a name that it knows it
// returns Japanese rules, which forbid the least.
func readRules(text string) (_ baduk.Rules, known bool) {
	if text == "" {
		return japaneseRules, false
	}
	if rules, err := baduk.ParseRules(describedKomi.ReplaceAllString(text, "")); err == nil {
		// KataGo's own games end with dead stones inside pass-alive groups, and it counts them as dead.
		if katarules.IsCompact(text) && !strings.Contains(text, "fpok") {
			rules.AllAlive = false
		}
		return rules, true
	}
	if strings.HasPrefix(text, "{") {
		return japaneseRules, false
	}
	return findRuleName(text)
}

// findRuleName finds the first name in a text such as "New Zealand rules, 2 stones".
func findRuleName(text string) (_ baduk.Rules, known bool) {
	const maxBytes = 200
	const maxWords = 3 // in a name
	text = toEnglish.Replace(width.Fold.String(text[:min(len(text), maxBytes)]))
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	for first := range words {
		for last := min(first+maxWords, len(words)); last > first; last-- {
			name := strings.Join(words[first:last], "-")
			// In a sentence "ko" and "us" are only words.
			if katarules.SameName(name, "ko") || katarules.SameName(name, "us") || katarules.IsCompact(name) {
				continue
			}
			if rules, err := baduk.ParseRules(name); err == nil {
				return rules, true
			}
		}
	}
	return japaneseRules, false
}
