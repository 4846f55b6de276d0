package charset

import (
	"math"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// The costs of characters that no table covers.
const (
	impossibleCost   = 24
	unlikelyCost     = 17
	scriptChangeCost = 2.5 // between a Latin letter and another script, with no space
)

func isASCIILetter(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

// isNonLatinLetter reports whether r is a letter of a script other than Latin.
func isNonLatinLetter(r rune) bool { return r >= 0x370 && unicode.IsLetter(r) }

// tier is a set of characters that together make up a share of a language's text.
type tier struct {
	share      float64
	characters string
}

// block returns the characters with two-byte codes in a range. The national
// standards put their everyday characters in blocks of their own.
func block(s codec, first, last int) string {
	var codes []byte
	for code := first; code <= last; code++ {
		trail := byte(code)
		firstTrail := byte(0xa1)
		if s == big5 || s == shiftJIS {
			firstTrail = 0x40
		}
		if trail >= firstTrail && trail < 0xff {
			codes = append(codes, byte(code>>8), trail, ' ')
		}
	}
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf || r == utf8.RuneError {
			return -1
		}
		return r
	}, s.decode(codes))
}

// language gives the probability of each character, and is built on first use.
type language func() map[rune]float64

func newLanguage(tiers func() []tier) language {
	return sync.OnceValue(func() map[rune]float64 {
		chance := map[rune]float64{}
		for _, t := range tiers() {
			each := t.share / float64(utf8.RuneCountInString(t.characters))
			for _, r := range t.characters {
				chance[r] += each
			}
		}
		return chance
	})
}

func (l language) cost(_, r rune) float64 {
	switch chance, ok := l()[r]; {
	case ok:
		return -math.Log(chance)
	case unicode.Is(unicode.Han, r):
		return unlikelyCost - 2 // names have rare characters
	case r == utf8.RuneError || unicode.IsControl(r) || unicode.Is(unicode.Co, r):
		return impossibleCost
	}
	return unlikelyCost
}

const cjkPunctuation = "\u3000，。、：；！？（）「」『』【】《》“”…・·～０１２３４５６７８９▲△○●□■☆★－"

var (
	simplifiedText = newLanguage(func() []tier {
		return []tier{
			{0.2, gameSimplified},
			{0.5, commonHan + commonSimplified},
			{0.2, block(gbk, 0xb0a1, 0xd7f9)},
			{0.015, block(gbk, 0xd8a1, 0xf7fe)},
			{0.07, cjkPunctuation},
			{0.005, block(gbk, 0xa1a1, 0xa5fe)},
			{0.01, gameTraditional + commonTraditional},
		}
	})
	traditionalText = newLanguage(func() []tier {
		return []tier{
			{0.2, gameTraditional},
			{0.5, commonHan + commonTraditional},
			{0.21, block(big5, 0xa440, 0xc67e)},
			{0.01, block(big5, 0xc940, 0xf9d5)},
			{0.07, cjkPunctuation},
			{0.005, block(big5, 0xa140, 0xa3bf)},
		}
	})
	japaneseText = newLanguage(func() []tier {
		return []tier{
			{0.17, gameJapanese},
			{0.3, commonHan + commonJapanese},
			{0.17, block(eucJP, 0xb0a1, 0xcfd3)},
			{0.01, block(eucJP, 0xd0a1, 0xf4a6)},
			{0.27, block(eucJP, 0xa4a1, 0xa5f6)},
			{0.07, cjkPunctuation},
			{0.008, block(eucJP, 0xa1a1, 0xa3fe)},
			{0.002, block(eucJP, 0x8ea1, 0x8edf)},
		}
	})
	koreanText = newLanguage(func() []tier {
		return []tier{
			{0.35, gameKorean},
			{0.56, commonKorean},
			{0.04, block(eucKR, 0xb0a1, 0xc8fe)},
			{0.005, block(eucKR, 0xcaa1, 0xfdfe)},
			{0.025, gameTraditional + commonHan + commonTraditional},
			{0.015, cjkPunctuation},
			{0.005, block(eucKR, 0xa1a1, 0xa4fe)},
		}
	})
)

// westernCost is the cost in a language of Western Europe, whose accented letters
// mostly stand beside plain ones.
func westernCost(before, r rune) float64 {
	cost := 11.0 // a rare symbol
	switch {
	case r == utf8.RuneError || unicode.IsControl(r):
		return impossibleCost
	case strings.ContainsRune("éèàáäöüßçñíóúêâãåøæ", r):
		cost = 3.5
	case strings.ContainsRune("ÉÄÖÜÅØÁÇÀëîïôûùìòõšžœ’“”–—…°½©«»\u00a0", r):
		cost = 6
	case r >= 'À' && unicode.IsLetter(r):
		cost = 8
	}
	if before >= utf8.RuneSelf || unicode.IsUpper(r) && unicode.IsLower(before) {
		cost += 3
	}
	return cost
}

func russianCost(before, r rune) float64 {
	switch {
	case strings.ContainsRune("оеаинтсрвлкм", r):
		return 2.9
	case r >= 'а' && r <= 'я' || r == 'ё':
		return 4.4
	case r >= 'А' && r <= 'Я' && !unicode.IsLetter(before):
		return 4.5
	case r >= 'А' && r <= 'Я' && unicode.IsUpper(before):
		return 7
	}
	return 11
}

// unicodeCost is the cost of a character in UTF-8, which may be of any language.
func unicodeCost(before, r rune) float64 {
	switch {
	case r == utf8.RuneError && before < 0x2000:
		return impossibleCost
	case r == utf8.RuneError: // servers cut names in the middle of a character
		return 6
	case r >= 0x2000:
		return 8
	case (r < 0x250 || unicode.Is(unicode.Inherited, r)) && isASCIILetter(before):
		return 5 // an accented letter, or its accent alone
	case r >= 0x370 && r < 0x700 && before >= 0x370 && r>>7 == before>>7: // a word of one alphabet
		return 3.5
	case r < 0x100:
		return westernCost(before, r) + 6
	}
	return impossibleCost - 3
}
