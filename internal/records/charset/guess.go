package charset

import (
	"bytes"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A cost is the negative natural logarithm of a probability, so costs add.
const (
	// hintBonus is what the file's own word counts for. It is little for Latin-1,
	// which programs write when they know no better.
	hintBonus, latinHintBonus = 9, 2
	// closeCall is the lead under which the runner-up is worth naming.
	closeCall = 4
	// An ASCII character costs the same in each reading, which matters only
	// where one reading takes it as the second byte of a character.
	asciiCost, asciiSymbolCost = 2.5, 5
	// bracketBonus is for each "]" that a reading leaves to close a value.
	bracketBonus = 3
	// syntaxBonus is added where a node or a property begins right after it.
	syntaxBonus = 6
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
	if utf8.Valid(data) && (hint == utf8Scheme || surelyUTF8(data) || !hint.hasPairs() && !garbled(string(data))) {
		return utf8Scheme, ""
	}
	sample := sampleOf(data)
	lowest, second, hinted := math.Inf(1), math.Inf(1), false
	for _, c := range candidates {
		reading := string(sample) // as UTF-8, in which each bad byte then counts
		if c.scheme != utf8Scheme {
			reading = c.decode(sample)
		}
		total := c.prior + readingCost(reading, c.cost)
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

// margin is the number of ASCII bytes that end a stretch. One may be the second
// byte of a character, and the next its closing bracket.
const margin = 3

// stretches yields where each run of text that is not ASCII begins and ends.
func stretches(data []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; start < len(data); start++ {
			if data[start] < utf8.RuneSelf {
				continue
			}
			end := start
			for plain := 0; end < len(data) && plain < margin; end++ {
				plain++
				if data[end] >= utf8.RuneSelf {
					plain = 0
				}
			}
			if !yield(start, end) {
				return
			}
			start = end - 1
		}
	}
}

// sampleOf returns the first stretches of a file, each with the bytes before it.
func sampleOf(data []byte) (sample []byte) {
	const size = 16 << 10
	done := 0
	for start, end := range stretches(data) {
		sample = append(append(sample, data[max(start-margin, done):min(end, start+size)]...), '\n')
		done = end
		if len(sample) >= size {
			break
		}
	}
	return sample
}

// surelyUTF8 reports whether text has more of UTF-8 than chance gives legacy text.
func surelyUTF8(text []byte) bool { return utf8.Valid(text) && len(text)-utf8.RuneCount(text) > 6 }

// hasPairs reports whether an encoding has two-byte characters, a few of which are valid UTF-8 by chance.
func (s scheme) hasPairs() bool {
	return slices.Contains([]scheme{gbk, big5, shiftJIS, eucJP, eucKR}, s)
}

// garbled reports whether a little valid UTF-8 is what nobody writes, such as the Latin and
// Armenian letter that 时越 in GBK makes: a word of two scripts, or a mark on no letter.
func garbled(text string) bool {
	var before rune
	var script *unicode.RangeTable // of the word so far, ASCII aside
	for _, r := range text {
		switch {
		case r < utf8.RuneSelf:
			script = nil
		case !unicode.IsGraphic(r) && !unicode.Is(unicode.Cf, r) && isTwoBytes(r):
			return true
		case unicode.IsMark(r) && isTwoBytes(r) && !unicode.In(before, unicode.L, unicode.M):
			return true
		case !isTwoBytes(r) || unicode.In(r, unicode.Common, unicode.Inherited):
		case script != nil && !unicode.Is(script, r):
			return true
		default:
			script = scriptOf(r)
		}
		before = r
	}
	return false
}

func scriptOf(r rune) *unicode.RangeTable {
	for _, script := range unicode.Scripts {
		if unicode.Is(script, r) {
			return script
		}
	}
	return nil
}

// unmix reads a file that is partly in UTF-8 and partly in one other encoding, as
// comes of joining files or of adding a comment in another program.
func unmix(data []byte, hint scheme) (text string, other scheme, ok bool) {
	var sure, rest []byte
	for start, end := range stretches(data) {
		if stretch := data[start:end]; !utf8.Valid(stretch) {
			rest = append(rest, data[max(start-1, 0):end]...)
		} else if len(stretch)-utf8.RuneCount(stretch) >= 4 && !bytes.ContainsFunc(stretch, isTwoBytes) {
			sure = append(sure, stretch...)
		}
	}
	if len(rest) == 0 || !surelyUTF8(sure) || len(sure) < len(rest)/100 {
		return "", other, false
	}
	other, _ = guess(rest, hint)
	if other == utf8Scheme {
		return "", other, false
	}
	var b strings.Builder
	done := 0
	for start, end := range stretches(data) {
		if !utf8.Valid(data[start:end]) {
			b.Write(data[done:start])
			b.WriteString(other.decode(data[start:end]))
			done = end
		}
	}
	b.Write(data[done:])
	return b.String(), other, true
}

func isTwoBytes(r rune) bool { return utf8.RuneLen(r) == 2 }

func beginsSGF(text string) bool {
	return len(text) >= 2 && (text[0] == ';' || text[0]-'A' < 26) && text[1]-'A' < 26
}

func readingCost(text string, cost func(before, r rune) float64) (total float64) {
	before := ' '
	for i, r := range text {
		switch {
		case r == ']':
			total -= bracketBonus
			if beginsSGF(text[i+1:]) {
				total -= syntaxBonus
			}
		case r < utf8.RuneSelf && strings.ContainsRune("@\\^_`{|}~", r):
			total += asciiSymbolCost
		case r < utf8.RuneSelf:
			total += asciiCost
			if isLetter(r) && isWide(before) {
				total += scriptChange
			}
		default:
			total += cost(before, r)
			if isLetter(before) && isWide(r) {
				total += scriptChange
			}
		}
		before = r
	}
	return total
}
