package charset

import (
	"fmt"
	"strings"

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

// codec is an encoding with the name by which we report it.
type codec struct {
	name string
	encoding.Encoding
}

// Each legacy name stands for its widest common extension: GB18030 for GBK, and
// the Windows code pages 932, 949 and 1252.
var (
	utf8Codec = codec{UTF8, unicode.UTF8}
	utf16LE   = codec{"UTF-16LE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	utf16BE   = codec{"UTF-16BE", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	gbk       = codec{"GBK", simplifiedchinese.GB18030}
	big5      = codec{"Big5", traditionalchinese.Big5}
	shiftJIS  = codec{"Shift_JIS", japanese.ShiftJIS}
	eucJP     = codec{"EUC-JP", japanese.EUCJP}
	iso2022JP = codec{"ISO-2022-JP", japanese.ISO2022JP}
	eucKR     = codec{"EUC-KR", korean.EUCKR}
	latin1    = codec{"Latin-1", charmap.Windows1252}
	cyrillic  = codec{"windows-1251", charmap.Windows1251}
)

// aliases has names without their punctuation, for spellings that the WHATWG's list lacks.
var aliases = map[string]codec{
	"utf8": utf8Codec, "utf8bom": utf8Codec, "utf16": utf16LE, "utf16le": utf16LE, "utf16be": utf16BE,
	"gbk": gbk, "gb": gbk, "gb2312": gbk, "gb18030": gbk, "cp936": gbk, "ms936": gbk, "euccn": gbk,
	"big5": big5, "big5hkscs": big5, "cp950": big5, "ms950": big5,
	"shiftjis": shiftJIS, "sjis": shiftJIS, "cp932": shiftJIS, "ms932": shiftJIS, "windows31j": shiftJIS,
	"eucjp": eucJP, "iso2022jp": iso2022JP,
	"euckr": eucKR, "cp949": eucKR, "ms949": eucKR, "uhc": eucKR, "ksc5601": eucKR,
	"latin1": latin1, "iso88591": latin1, "cp1252": latin1, "windows1252": latin1,
	"cp1251": cyrillic, "windows1251": cyrillic,
}

var punctuation = strings.NewReplacer("-", "", "_", "", " ", "")

func lookUp(name string) (codec, error) {
	plain := func(name string) string { return punctuation.Replace(strings.ToLower(name)) }
	if s, ok := aliases[plain(name)]; ok {
		return s, nil
	}
	e, err := htmlindex.Get(name)
	if err != nil || e == encoding.Replacement {
		const advice = "try UTF-8, UTF-16, GBK, Big5, Shift_JIS, EUC-KR or Latin-1"
		return codec{}, fmt.Errorf("unknown encoding %.40q: %s", name, advice)
	}
	name, _ = htmlindex.Name(e) // e came from the index
	if s, ok := aliases[plain(name)]; ok {
		return s, nil
	}
	return codec{name, e}, nil
}

// Check returns an error if an encoding is unknown.
func Check(name string) error {
	_, err := lookUp(name)
	return err
}
