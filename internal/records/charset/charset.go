// Package charset turns the bytes of a file into text, whatever they say of
// their own encoding.
// [Decode], in this file, is the way in. Where neither a byte-order mark nor valid UTF-8
// settles the matter, guess.go decodes the bytes in each encoding and keeps the likeliest
// result, by the character frequencies of language.go and common_characters.go.
// encodings.go names the encodings, and encode.go writes them.
package charset

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Text is a decoded file.
type Text struct {
	UTF8     string // with no byte-order mark
	Encoding string

	data     []byte
	codec    codec
	declared string // the name that the file gives, if that was overruled
	guessed  bool
	runnerUp string // an encoding that is nearly as likely
	// mixedWith is the encoding of the parts of a UTF-8 file that are not.
	mixedWith string
	parts     []string // the encodings of a file whose parts have several
	badLine   int      // the line of the first bytes that are no character, or 0
}

// Decode reads data in the encoding named by forced. If that is empty it finds
// the encoding, and takes the one that the file declares as a hint.
func Decode(data []byte, forced, declared string) (Text, error) {
	t := Text{data: data}
	marked, isMarked := detectUTF16(data, declared)
	switch {
	case forced != "":
		var err error
		t.codec, err = lookUp(forced)
		if err != nil {
			return t, err
		}
		if isMarked && strings.EqualFold(punctuation.Replace(forced), "utf16") {
			t.codec = marked
		}
	case isMarked:
		t.codec = marked
	case isASCII(data) && bytes.Contains(data, []byte("\x1b$B")):
		t.codec = iso2022JP
	case isASCII(data):
		return Text{UTF8: string(data), Encoding: "ASCII"}, nil
	default:
		hint, _ := lookUp(declared) // an unknown name is no hint
		data = bytes.TrimPrefix(data, utf8Mark)
		if text, other, ok := decodeMixed(data, hint); ok {
			return Text{UTF8: text, Encoding: UTF8, mixedWith: other.name}, nil
		}
		t.codec, t.runnerUp = guess(data, hint)
		if t.codec.name != hint.name {
			t.declared = declared
			t.guessed = t.codec.name != UTF8
		}
	}

	t.Encoding = t.codec.name
	t.UTF8 = t.codec.decode(data)
	if at := strings.IndexRune(t.UTF8, utf8.RuneError); at >= 0 && !(t.Encoding == UTF8 && utf8.Valid(data)) {
		t.badLine = 1 + max(strings.Count(t.UTF8[:at], "\n"), strings.Count(t.UTF8[:at], "\r"))
	}
	return t, nil
}

// Legacy reports whether any of the file is in an encoding from before Unicode.
func (t Text) Legacy() bool {
	return t.mixedWith != "" || t.Encoding != "ASCII" && !strings.HasPrefix(t.Encoding, "UTF")
}

// ByParts reads the file again in parts, each of which may declare its own
// encoding. It returns t itself if they all prove to have the same as t.
func (t Text) ByParts(parts [][]byte, declared func([]byte) string) Text {
	if len(parts) < 2 {
		return t
	}
	usual := cmp.Or(t.mixedWith, t.Encoding)
	var whole strings.Builder
	var names []string
	differs := false
	for _, data := range parts {
		part, _ := Decode(data, "", cmp.Or(declared(data), usual)) // only a forced name can be unknown
		// A part overrules the whole only if it says so itself, or leaves no doubt.
		if part.guessed && part.runnerUp != "" && t.mixedWith == "" {
			part, _ = Decode(data, usual, "")
		}
		whole.WriteString(part.Unescaped())
		if part.Encoding != "ASCII" && !slices.Contains(names, part.Encoding) {
			names = append(names, part.Encoding)
			differs = differs || part.Encoding != t.Encoding
		}
	}
	if !differs {
		return t
	}
	return Text{UTF8: whole.String(), Encoding: names[0], parts: names}
}

var utf8Mark = []byte("\ufeff")

func (s codec) decode(data []byte) string {
	data = bytes.TrimPrefix(data, utf8Mark)
	if s.name == UTF8 {
		return strings.ToValidUTF8(string(data), string(utf8.RuneError))
	}
	text, _ := s.NewDecoder().Bytes(data) // these decoders replace what they cannot read
	return strings.TrimPrefix(string(text), string(utf8Mark))
}

func isASCII(data []byte) bool {
	var all byte
	for _, c := range data {
		all |= c
	}
	return all < utf8.RuneSelf
}

// detectUTF16 recognises UTF-16 by its mark, or by the zero half of each ASCII character.
// Zeros are only stray in a file that spells out its declared encoding without them.
func detectUTF16(data []byte, declared string) (codec, bool) {
	var zeros [2]int
	head := data[:min(len(data), 512)]
	if declared != "" && bytes.Contains(head, []byte(declared)) {
		head = nil
	}
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), zeros[1] > len(head)/16+4*zeros[0]:
		return utf16LE, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeros[0] > len(head)/16+4*zeros[1]:
		return utf16BE, true
	}
	return codec{}, false
}

// Warnings says what was assumed in decoding. A sure guess is worth a warning
// only in a format that should have named its encoding.
func (t Text) Warnings(shouldDeclare bool) (warnings []string) {
	advice := ""
	if t.runnerUp != "" {
		advice = fmt.Sprintf("; if its text looks wrong, try --encoding %s", t.runnerUp)
	}
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }

	switch {
	case t.parts != nil:
		warn("the games of the file were read in several encodings: %s", strings.Join(t.parts, ", "))
	case t.mixedWith != "":
		warn("parts of the file are not in UTF-8, and were read as %s", t.mixedWith)
	case t.declared != "":
		warn("the file says that it is in %s, but was read as %s%s", t.declared, t.Encoding, advice)
	case t.guessed && (shouldDeclare || t.runnerUp != ""):
		warn("the file names no encoding, and was read as %s%s", t.Encoding, advice)
	}
	if t.badLine > 0 {
		warn("line %d: bytes that are not %s were read as \ufffd", t.badLine, t.Encoding)
	}
	return warnings
}

// Unescaped is the text of a format with backslash escapes. In GBK, Big5 and
// Shift_JIS the second byte of a character may equal `\` or `]`, and an editor
// that works on bytes escapes it. This undoes that, if the file shows it throughout.
func (t Text) Unescaped() string {
	if t.codec != gbk && t.codec != big5 && t.codec != shiftJIS {
		return t.UTF8
	}
	plain := make([]byte, 0, len(t.data))
	doubled := false
	for i := 0; i < len(t.data); i++ {
		c := t.data[i]
		plain = append(plain, c)
		halfWidthKana := t.codec == shiftJIS && c >= 0xa0 && c < 0xe0
		if c <= 0x80 || halfWidthKana || i+2 >= len(t.data) {
			continue
		}
		i++
		switch trail, next := t.data[i], t.data[i+1]; {
		case trail == '\\' && (next == '\\' || next == ']'):
			i++
			doubled = doubled || next == '\\'
		case trail == '\\' || trail == ']':
			return t.UTF8
		}
		plain = append(plain, t.data[i])
	}
	if !doubled {
		return t.UTF8
	}
	return t.codec.decode(plain)
}
