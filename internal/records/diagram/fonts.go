package diagram

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/adrg/xdg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// SystemFonts returns the folders in which this computer keeps fonts.
func SystemFonts() []string { return xdg.FontDirs }

// character is what a glyph is needed for.
type character struct {
	rune
	language string
}

func (t text) characters() (characters []character) {
	for _, r := range norm.NFC.String(t.text) {
		if unicode.IsSpace(r) {
			r = ' '
		}
		if !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
			characters = append(characters, character{r, t.language})
		}
	}
	return characters
}

// glyph is measured in ems, from the start of its baseline.
type glyph struct {
	contours [][]point
	advance  float64
}

var missingGlyph = glyph{advance: 0.7, contours: [][]point{
	{{0.1, -0.7}, {0.6, -0.7}, {0.6, 0}, {0.1, 0}},
	{{0.16, -0.64}, {0.16, -0.06}, {0.54, -0.06}, {0.54, -0.64}},
}}

// unshapedScripts are right when each character's own glyph is set from left to right. Others,
// such as Arabic, would be drawn wrongly, and so count as missing.
var unshapedScripts = []*unicode.RangeTable{
	unicode.Common, unicode.Inherited, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Armenian,
	unicode.Georgian, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo, unicode.Hangul,
}

// regional has the usual fonts for a language's forms of Chinese characters: the beginnings of their
// files' names on Windows, macOS and Linux, and the end of the family's name in Noto's collection.
var regional = map[string]struct {
	files  []string
	family string
}{
	"ja":      {[]string{"yugothr", "meiryo", "msgothic", "ヒラギノ角ゴシック w3", "notosansjp", "ipa"}, "CJK JP"},
	"zh-Hans": {[]string{"msyh.", "simsun", "hiragino sans gb", "notosanssc"}, "CJK SC"},
	"zh-Hant": {[]string{"msjh.", "mingliu", "stheiti", "notosanstc"}, "CJK TC"},
	"ko":      {[]string{"malgun.", "applesdgothicneo", "notosanskr", "nanumgothic."}, "CJK KR"},
}

// The beginnings of the names of plain sans-serif fonts, to try before and after a language's own.
var (
	latinFiles = []string{"helvetica.", "arial.", "liberationsans-regular", "notosans-regular"}
	broadFiles = []string{"notosanscjk-regular", "dejavusans.", "arial unicode", "seguisym", "droidsansfallback"}
)

// findGlyphs takes each character of some texts from the best font that has it. Without any fonts
// in the folders there is still the Go font, which has Latin, Greek and Cyrillic.
func findGlyphs(folders []string, texts []text) map[character]glyph {
	wanted := map[string]map[rune]bool{} // by language
	for _, t := range texts {
		if wanted[t.language] == nil {
			wanted[t.language] = map[rune]bool{}
		}
		for _, c := range t.characters() {
			if unicode.In(c.rune, unshapedScripts...) {
				wanted[t.language][c.rune] = true
			}
		}
	}

	found := map[character]glyph{}
	files := fontFiles(folders)
	for language, runes := range wanted {
		search := glyphSearch{language: language, wanted: runes, found: found}
		preferred := slices.Concat(latinFiles, regional[language].files, broadFiles)
		for _, start := range preferred {
			for _, file := range files {
				if strings.HasPrefix(norm.NFC.String(strings.ToLower(filepath.Base(file))), start) {
					search.tryFile(file)
				}
			}
		}
		search.try(bytes.NewReader(goregular.TTF))
		for _, file := range files {
			search.tryFile(file)
		}
	}
	return found
}

func fontFiles(folders []string) (files []string) {
	extensions := []string{".ttf", ".otf", ".ttc", ".otc"}
	for _, folder := range folders {
		// A folder that is missing or unreadable has no fonts for us.
		_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error {
			if slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) {
				files = append(files, filepath.Join(folder, name))
			}
			return nil
		})
	}
	return files
}

// glyphSearch goes through fonts until it has the characters of one language. It passes over any
// font that it cannot read.
type glyphSearch struct {
	language string
	wanted   map[rune]bool
	found    map[character]glyph
	buffer   sfnt.Buffer
}

func (s *glyphSearch) tryFile(name string) {
	if len(s.wanted) == 0 {
		return
	}
	file, err := os.Open(name)
	if err != nil {
		return
	}
	defer file.Close()
	s.try(file)
}

func (s *glyphSearch) try(file io.ReaderAt) {
	face := s.faceIn(file)
	if face == nil {
		return
	}
	maps.DeleteFunc(s.wanted, func(r rune, _ bool) bool {
		g, drawn := s.load(face, r)
		if drawn {
			s.found[character{r, s.language}] = g
		}
		return drawn
	})
}

// faceIn returns a file's font for the language, or else its first, or nil.
func (s *glyphSearch) faceIn(file io.ReaderAt) (first *sfnt.Font) {
	collection, err := sfnt.ParseCollectionReaderAt(file)
	if err != nil {
		return nil
	}
	for i := range collection.NumFonts() {
		face, err := collection.Font(i)
		if err != nil {
			continue
		}
		family, _ := face.Name(&s.buffer, sfnt.NameIDFamily) // one with no name is no language's own
		if strings.HasSuffix(family, regional[s.language].family) {
			return face
		}
		first = cmp.Or(first, face)
	}
	return first
}

// load returns a character's outline, and whether the font has one. A coloured emoji has none.
func (s *glyphSearch) load(face *sfnt.Font, r rune) (g glyph, drawn bool) {
	const em = fixed.Int26_6(1 << 14)
	index, err := face.GlyphIndex(&s.buffer, r)
	if err != nil || index == 0 {
		return g, false
	}
	advance, advanceErr := face.GlyphAdvance(&s.buffer, index, em, font.HintingNone)
	segments, err := face.LoadGlyph(&s.buffer, index, em, nil)
	if err != nil || advanceErr != nil || len(segments) == 0 && r != ' ' {
		return g, false
	}

	g.advance = float64(advance) / float64(em)
	for _, segment := range segments {
		var controls []point
		for _, p := range segment.Args[:controlPoints[segment.Op]] {
			controls = append(controls, point{float64(p.X), float64(p.Y)}.times(1/float64(em)))
		}
		if segment.Op == sfnt.SegmentOpMoveTo {
			g.contours = append(g.contours, controls)
		} else if last := len(g.contours) - 1; last >= 0 {
			g.contours[last] = appendCurve(g.contours[last], controls)
		}
	}
	return g, true
}

var controlPoints = [...]int{
	sfnt.SegmentOpMoveTo: 1, sfnt.SegmentOpLineTo: 1, sfnt.SegmentOpQuadTo: 2, sfnt.SegmentOpCubeTo: 3,
}

// appendCurve extends a contour by a Bézier curve from its end, flattened by de Casteljau's algorithm.
func appendCurve(contour, controls []point) []point {
	const steps = 8
	start := contour[len(contour)-1]
	for step := 1; step <= steps; step++ {
		points := append([]point{start}, controls...)
		for last := len(points) - 1; last > 0; last-- {
			for i := range last {
				points[i] = points[i].plus(points[i+1].minus(points[i]).times(float64(step) / steps))
			}
		}
		contour = append(contour, points[0])
	}
	return contour
}
