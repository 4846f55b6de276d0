package printing

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
)

// repertoires has the national character set of each language that writes Chinese characters.
// Japan's holds most traditional forms too, so it comes after Big5.
var repertoires = []struct {
	language string
	encoding.Encoding
}{
	{"zh-Hans", simplifiedchinese.HZGB2312},
	{"zh-Hant", traditionalchinese.Big5},
	{"ja", japanese.ShiftJIS},
	{"ko", korean.EUCKR},
}

// encodingLanguages has the language that a file's encoding suggests.
var encodingLanguages = map[string]string{
	"Shift_JIS": "ja", "EUC-JP": "ja", "GBK": "zh-Hans", "Big5": "zh-Hant", "EUC-KR": "ko",
}

// languageOf returns the language whose glyph forms suit a text, or "" if it has no Chinese, Japanese or
// Korean. Kana or Hangul decide. Otherwise it is the language whose character set lacks the fewest of the
// text's characters, and among those the likely one.
func languageOf(text, likely string) string {
	const enough = 300 // Chinese characters
	var han []string
	for _, r := range text {
		switch {
		case r < 0x1100: // which is where Hangul begins
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			return "ja"
		case unicode.Is(unicode.Hangul, r):
			return "ko"
		case unicode.Is(unicode.Han, r) && len(han) < enough:
			han = append(han, string(r))
		}
	}
	if len(han) == 0 {
		return ""
	}

	best, fewest := "", len(han)+1
	for _, repertoire := range repertoires {
		lacking := 0
		encoder := repertoire.NewEncoder()
		for _, character := range han {
			if _, err := encoder.String(character); err != nil {
				lacking++
			}
		}
		if lacking < fewest || lacking == fewest && repertoire.language == likely {
			best, fewest = repertoire.language, lacking
		}
	}
	return best
}

// recordLanguage returns the likely language of a record's names and comments, from all of them together.
func (p *Printer) recordLanguage(r *record.Record, figures ...*figure.Figure) string {
	var text strings.Builder
	fmt.Fprint(&text, r.Info(), record.Comment(r.Root))
	likely := cmp.Or(encodingLanguages[r.Encoding], p.Language)
	for _, f := range figures {
		text.WriteString(f.Name)
		for _, c := range f.Comments {
			text.WriteString(c.Text)
		}
		if f.HasPieces() && likely == "en" {
			likely = "ja"
		}
	}
	return cmp.Or(languageOf(text.String(), likely), likely)
}
