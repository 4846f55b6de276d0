package charset

import (
	"bytes"
	"math"
	"unicode/utf8"
)

// A cost is the negative natural logarithm of a probability, so costs add.
const (
	// hintBonus is what the file's own word counts for. It is little for Latin-1,
	// which programs write when they know no better.
	hintBonus, latinHintBonus = 9, 2
	// closeCall is the lead under which the runner-up is worth naming.
	closeCall = 4
	// Every ASCII character costs the same in each reading, which matters only
	// where one reading takes it as the second byte of a character.
	asciiCost = 2
	// lostBracket is for a reading that swallows a "]" and leaves its "[" open.
	lostBracket = 6
)

// candidates are in the order that breaks ties. The prior is the cost of the encoding itself.
var candidates = []struct {
	scheme
	prior float64
	cost  func(before, r rune) float64
}{
	{utf8Scheme, 0, anyLanguage},
	{gbk, 0, simplified.cost},
	{shiftJIS, 0.5, nihongo.cost},
	{eucKR, 0.5, hangugeo.cost},
	{big5, 1, traditional.cost},
	{latin1, 0.5, western},
	{eucJP, 3.5, nihongo.cost},
	{cyrillic, 5, russian},
}

// guess returns the likeliest encoding of bytes that are not all ASCII, and any close rival.
func guess(data []byte, hint scheme) (best scheme, rival string) {
	// Legacy text is valid UTF-8 by chance only when it is a character or two.
	sample := sampleOf(data)
	if utf8.Valid(data) && (hint == utf8Scheme || len(sample)-utf8.RuneCount(sample) > 6) {
		return utf8Scheme, ""
	}
	lowest, second, hinted := math.Inf(1), math.Inf(1), false
	for _, c := range candidates {
		total := c.prior + readingCost(c.decode(sample), c.cost)
		switch {
		case c.scheme == utf8Scheme && utf8.Valid(data), c.scheme == hint && hint != latin1 && hint != utf8Scheme:
			total -= hintBonus
		case c.scheme == hint:
			total -= latinHintBonus
		}
		hinted = hinted || c.scheme == hint
		if total < lowest {
			best, lowest, rival, second = c.scheme, total, best.name, lowest
		} else if total < second {
			rival, second = c.name, total
		}
	}
	// We cannot judge an encoding that has no model here, so the file is believed.
	if !hinted && hint.Encoding != nil && hint != utf16LE && hint != utf16BE && hint != iso2022JP && best != utf8Scheme {
		return hint, ""
	}
	if second-lowest > closeCall {
		rival = ""
	}
	return best, rival
}

// sampleOf returns the first stretches of a file that are not ASCII, with enough
// around each to hold whole characters and their brackets.
func sampleOf(data []byte) (sample []byte) {
	const size, margin = 16 << 10, 3
	for len(sample) < size {
		start := 0
		for start < len(data) && data[start] < utf8.RuneSelf {
			start++
		}
		if start == len(data) {
			break
		}
		end, plain := start, 0
		for ; end < len(data) && plain < margin && end-start < size; end++ {
			if plain++; data[end] >= utf8.RuneSelf {
				plain = 0
			}
		}
		from := max(start-margin, 0)
		if open := bytes.LastIndexAny(data[:from], "[]"); open >= 0 && data[open] == '[' {
			sample = append(sample, '[')
		}
		sample, data = append(append(sample, data[from:end]...), '\n'), data[end:]
	}
	return sample
}

func readingCost(text string, cost func(before, r rune) float64) (total float64) {
	before := ' '
	for _, r := range text {
		switch {
		case r == ']':
			total -= lostBracket / 2
		case r < utf8.RuneSelf:
			if total += asciiCost; isLetter(r) && isWide(before) {
				total += scriptChange
			}
		default:
			if total += cost(before, r); isLetter(before) && isWide(r) {
				total += scriptChange
			}
		}
		before = r
	}
	return total
}
