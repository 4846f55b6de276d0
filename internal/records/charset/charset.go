// Package charset turns the bytes of a file into text, whatever they say of
// their own encoding.
//
// [Decode] is the way in. Where neither a byte-order mark nor valid UTF-8 settles
// the matter, guess.go reads the bytes in each encoding and keeps the likeliest
// reading, by the character frequencies of language.go.
package charset

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// UTF8 is the name of the encoding that Kishi writes.
const UTF8 = "UTF-8"

// scheme is an encoding with the name by which we report it.
type scheme struct {
	name string
	encoding.Encoding
}

// Each legacy name stands for its widest common extension: GB18030 for GBK, and
// the Windows code pages 932, 949 and 1252.
var (
	utf8Scheme = scheme{UTF8, unicode.UTF8}
	utf16LE    = scheme{"UTF-16LE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	utf16BE    = scheme{"UTF-16BE", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	gbk        = scheme{"GBK", simplifiedchinese.GB18030}
	big5       = scheme{"Big5", traditionalchinese.Big5}
	shiftJIS   = scheme{"Shift_JIS", japanese.ShiftJIS}
	eucJP      = scheme{"EUC-JP", japanese.EUCJP}
	iso2022JP  = scheme{"ISO-2022-JP", japanese.ISO2022JP}
	eucKR      = scheme{"EUC-KR", korean.EUCKR}
	latin1     = scheme{"Latin-1", charmap.Windows1252}
	cyrillic   = scheme{"windows-1251", charmap.Windows1251}
)

// aliases has names without their punctuation, for spellings that the WHATWG's list lacks.
var aliases = map[string]scheme{
	"utf8": utf8Scheme, "utf8bom": utf8Scheme, "utf16": utf16LE, "utf16le": utf16LE, "utf16be": utf16BE,
	"gbk": gbk, "gb": gbk, "gb2312": gbk, "gb18030": gbk, "cp936": gbk, "ms936": gbk, "euccn": gbk,
	"big5": big5, "big5hkscs": big5, "cp950": big5, "ms950": big5,
	"shiftjis": shiftJIS, "sjis": shiftJIS, "cp932": shiftJIS, "ms932": shiftJIS, "windows31j": shiftJIS,
	"eucjp": eucJP, "iso2022jp": iso2022JP,
	"euckr": eucKR, "cp949": eucKR, "ms949": eucKR, "uhc": eucKR, "ksc5601": eucKR,
	"latin1": latin1, "iso88591": latin1, "cp1252": latin1, "windows1252": latin1,
	"cp1251": cyrillic, "windows1251": cyrillic,
}

var punctuation = strings.NewReplacer("-", "", "_", "", " ", "")

func lookUp(name string) (scheme, error) {
	plain := func(name string) string { return punctuation.Replace(strings.ToLower(name)) }
	if s, ok := aliases[plain(name)]; ok {
		return s, nil
	}
	e, err := htmlindex.Get(name)
	if err != nil || e == encoding.Replacement {
		return scheme{}, fmt.Errorf("unknown encoding %.40q: try UTF-8, UTF-16, GBK, Big5, Shift_JIS, EUC-KR or Latin-1", name)
	}
	name, _ = htmlindex.Name(e) // e came from the index
	if s, ok := aliases[plain(name)]; ok {
		return s, nil
	}
	return scheme{name, e}, nil
}

// Check returns an error if an encoding is unknown.
func Check(name string) error {
	_, err := lookUp(name)
	return err
}

// Text is a decoded file.
type Text struct {
	UTF8     string // with no byte-order mark
	Encoding string

	data     []byte
	scheme   scheme
	declared string // the name that the file gives, if that was overruled
	guessed  bool
	rival    string // an encoding that is nearly as likely
	// mixedWith is the encoding of the parts of a UTF-8 file that are not.
	mixedWith string
	parts     []string // the encodings of a file whose parts have several
	damage    int      // the line of the first bytes that are no character, or 0
}

// Decode reads data in the encoding named by forced. If that is empty it finds
// the encoding, and takes the one that the file declares as a hint.
func Decode(data []byte, forced, declared string) (Text, error) {
	t := Text{data: data}
	marked, isMarked := byteOrder(data, declared)
	switch {
	case forced != "":
		var err error
		t.scheme, err = lookUp(forced)
		if err != nil {
			return t, err
		}
		if isMarked && strings.EqualFold(punctuation.Replace(forced), "utf16") {
			t.scheme = marked
		}
	case isMarked:
		t.scheme = marked
	case isASCII(data) && bytes.Contains(data, []byte("\x1b$B")):
		t.scheme = iso2022JP
	case isASCII(data):
		return Text{UTF8: string(data), Encoding: "ASCII"}, nil
	default:
		hint, _ := lookUp(declared) // an unknown name is no hint
		data = bytes.TrimPrefix(data, utf8Mark)
		if text, other, ok := unmix(data, hint); ok {
			return Text{UTF8: text, Encoding: UTF8, mixedWith: other.name}, nil
		}
		t.scheme, t.rival = guess(data, hint)
		if t.scheme.name != hint.name {
			t.declared, t.guessed = declared, t.scheme.name != UTF8
		}
	}
	t.Encoding, t.UTF8 = t.scheme.name, t.scheme.decode(data)
	if at := strings.IndexRune(t.UTF8, utf8.RuneError); at >= 0 && !(t.Encoding == UTF8 && utf8.Valid(data)) {
		t.damage = 1 + max(strings.Count(t.UTF8[:at], "\n"), strings.Count(t.UTF8[:at], "\r"))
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
		if part.guessed && part.rival != "" && t.mixedWith == "" {
			part, _ = Decode(data, usual, "")
		}
		whole.WriteString(part.Unescaped())
		if part.Encoding != "ASCII" && !slices.Contains(names, part.Encoding) {
			names, differs = append(names, part.Encoding), differs || part.Encoding != t.Encoding
		}
	}
	if !differs {
		return t
	}
	return Text{UTF8: whole.String(), Encoding: names[0], parts: names}
}

var utf8Mark = []byte("\ufeff")

func (s scheme) decode(data []byte) string {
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

// byteOrder recognises UTF-16 by its mark, or by the zero half of each ASCII character.
// Zeros are only stray in a file that spells out its declared encoding without them.
func byteOrder(data []byte, declared string) (scheme, bool) {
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
	return scheme{}, false
}

// Warnings says what was assumed in decoding. A sure guess is worth a warning
// only in a format that should have named its encoding.
func (t Text) Warnings(shouldDeclare bool) (warnings []string) {
	rival := ""
	if t.rival != "" {
		rival = fmt.Sprintf("; if its text looks wrong, try --encoding %s", t.rival)
	}
	switch {
	case t.parts != nil:
		warnings = append(warnings, "the games of the file were read in several encodings: "+strings.Join(t.parts, ", "))
	case t.mixedWith != "":
		warnings = append(warnings, fmt.Sprintf("parts of the file are not in UTF-8, and were read as %s", t.mixedWith))
	case t.declared != "":
		warnings = append(warnings, fmt.Sprintf("the file says that it is in %s, but was read as %s%s", t.declared, t.Encoding, rival))
	case t.guessed && (shouldDeclare || t.rival != ""):
		warnings = append(warnings, fmt.Sprintf("the file names no encoding, and was read as %s%s", t.Encoding, rival))
	}
	if t.damage > 0 {
		warnings = append(warnings, fmt.Sprintf("line %d: bytes that are not %s were read as \ufffd", t.damage, t.Encoding))
	}
	return warnings
}

// Unescaped is the text of a format with backslash escapes. In GBK, Big5 and
// Shift_JIS the second byte of a character may equal `\` or `]`, and an editor
// that works on bytes escapes it. This undoes that, if the file shows it throughout.
func (t Text) Unescaped() string {
	if t.scheme != gbk && t.scheme != big5 && t.scheme != shiftJIS {
		return t.UTF8
	}
	plain, doubled := make([]byte, 0, len(t.data)), false
	for i := 0; i < len(t.data); i++ {
		c := t.data[i]
		plain = append(plain, c)
		if c <= 0x80 || t.scheme == shiftJIS && c >= 0xa0 && c < 0xe0 || i+2 >= len(t.data) {
			continue
		}
		i++
		switch trail, next := t.data[i], t.data[i+1]; {
		case trail == '\\' && (next == '\\' || next == ']'):
			i, doubled = i+1, doubled || next == '\\'
		case trail == '\\' || trail == ']':
			return t.UTF8
		}
		plain = append(plain, t.data[i])
	}
	if !doubled {
		return t.UTF8
	}
	return t.scheme.decode(plain)
}
