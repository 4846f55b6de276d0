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
	hintBonus      = 9
	latinHintBonus = 2
	// closeCall is the lead under which the runner-up is worth naming.
	closeCall = 4
	// An ASCII character costs the same in each reading, which matters only
	// where one reading takes it as the second byte of a character.
	asciiCost       = 2.5
	asciiSymbolCost = 5
	// bracketBonus is for each "]" that a reading leaves to close a value.
	bracketBonus = 3
	// syntaxBonus is added where a node or a property begins right after it.
	syntaxBonus = 6
)

// candidates are in the order that breaks ties. The prior is the cost of the encoding itself.
var candidates = []struct {
	codec
	prior float64
	cost  func(before, r rune) float64
}{
	{utf8Codec, 0, unicodeCost},
	{gbk, 0, simplifiedText.cost},
	{shiftJIS, 0.5, japaneseText.cost},
	{eucKR, 0.5, koreanText.cost},
	{big5, 1, traditionalText.cost},
	{latin1, 0.5, westernCost},
	{eucJP, 3.5, japaneseText.cost},
	{cyrillic, 5, russianCost},
}

// guess returns the likeliest encoding of bytes that are not all ASCII, and any close runner-up.
func guess(data []byte, hint codec) (best codec, runnerUp string) {
	if utf8.Valid(data) && plausibleUTF8(data, hint) {
		return utf8Codec, ""
	}

	sample := sampleOf(data)
	lowest, second := math.Inf(1), math.Inf(1)
	hintIsCandidate := false
	for _, c := range candidates {
		reading := string(sample) // as UTF-8, in which each bad byte then counts
		if c.codec != utf8Codec {
			reading = c.decode(sample)
		}
		total := c.prior + readingCost(reading, c.cost)
		switch {
		case c.codec == utf8Codec && utf8.Valid(data), c.codec == hint && hint != latin1 && hint != utf8Codec:
			total -= hintBonus
		case c.codec == hint:
			total -= latinHintBonus
		}
		hintIsCandidate = hintIsCandidate || c.codec == hint
		if total < lowest {
			runnerUp, second = best.name, lowest
			best, lowest = c.codec, total
		} else if total < second {
			runnerUp, second = c.name, total
		}
	}

	// We cannot judge an encoding that has no model here, so the file is believed.
	hintRuledOut := hint == utf16LE || hint == utf16BE || hint == iso2022JP // Decode would have seen their signs
	if !hintIsCandidate && hint.Encoding != nil && !hintRuledOut && best != utf8Codec {
		return hint, ""
	}
	if second-lowest > closeCall {
		runnerUp = ""
	}
	return best, runnerUp
}

// plausibleUTF8 reports whether bytes that are valid UTF-8 can be taken so without a comparison.
func plausibleUTF8(data []byte, hint codec) bool {
	if hint == utf8Codec || surelyUTF8(data) {
		return true
	}
	return !hint.isDoubleByte() && !isMojibake(string(data))
}

// margin is the number of ASCII bytes that end a run of other bytes. One may be the second
// byte of a character, and the next its closing bracket.
const margin = 3

// nonASCIIRuns yields where each run of text that is not ASCII begins and ends.
func nonASCIIRuns(data []byte) iter.Seq2[int, int] {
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

// sampleOf returns a file's first runs of bytes that are not ASCII, each with the bytes before it.
func sampleOf(data []byte) (sample []byte) {
	const size = 16 << 10
	done := 0
	for start, end := range nonASCIIRuns(data) {
		sample = append(sample, data[max(start-margin, done):min(end, start+size)]...)
		sample = append(sample, '\n')
		done = end
		if len(sample) >= size {
			break
		}
	}
	return sample
}

// surelyUTF8 reports whether text has more of UTF-8 than chance gives legacy text.
func surelyUTF8(text []byte) bool { return utf8.Valid(text) && len(text)-utf8.RuneCount(text) > 6 }

// isDoubleByte reports whether an encoding has two-byte characters, a few of which are valid UTF-8 by chance.
func (s codec) isDoubleByte() bool {
	return slices.Contains([]codec{gbk, big5, shiftJIS, eucJP, eucKR}, s)
}

// isMojibake reports whether a little valid UTF-8 is what nobody writes, such as the Latin and
// Armenian letter that 时越 in GBK makes: a word of two scripts, or a mark on no letter.
func isMojibake(text string) bool {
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

// decodeMixed reads a file that is partly in UTF-8 and partly in one other encoding, as
// comes of joining files or of adding a comment in another program.
func decodeMixed(data []byte, hint codec) (text string, other codec, ok bool) {
	var sure, rest []byte
	for start, end := range nonASCIIRuns(data) {
		if run := data[start:end]; !utf8.Valid(run) {
			rest = append(rest, data[max(start-1, 0):end]...)
		} else if len(run)-utf8.RuneCount(run) >= 4 && !bytes.ContainsFunc(run, isTwoBytes) {
			sure = append(sure, run...)
		}
	}
	if len(rest) == 0 || !surelyUTF8(sure) || len(sure) < len(rest)/100 {
		return "", other, false
	}
	other, _ = guess(rest, hint)
	if other == utf8Codec {
		return "", other, false
	}
	var b strings.Builder
	done := 0
	for start, end := range nonASCIIRuns(data) {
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

// readingCost returns -ln P(text), given the cost of each character that is not ASCII.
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
			if isASCIILetter(r) && isNonLatinLetter(before) {
				total += scriptChangeCost
			}
		default:
			total += cost(before, r)
			if isASCIILetter(before) && isNonLatinLetter(r) {
				total += scriptChangeCost
			}
		}
		before = r
	}
	return total
}
