package review

import (
	"path"
	"regexp"
	"strings"
	"unicode"
)

const (
	// maxNameBytes is the most that is kept of each part of a path. File systems take 255.
	maxNameBytes = 200
	maxPathDepth = 16
)

// deviceName matches the names that Windows reserves.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)( *\.|$)`)

// safeName turns any text into a relative path with slashes that every system
// takes as it stands, and that hides nothing.
func safeName(name string) string {
	var parts []string
	for part := range strings.FieldsFuncSeq(name, isSeparator) {
		part = strings.Map(safeRune, part)
		part = strings.ToValidUTF8(part[:min(len(part), maxNameBytes)], "")
		part = strings.Trim(part, ". ")
		if deviceName.MatchString(part) {
			part = "_" + part
		}
		if part != "" {
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		return "record"
	}
	return path.Join(parts[max(len(parts)-maxPathDepth, 0):]...)
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }

func safeRune(r rune) rune {
	if unicode.IsControl(r) || r == unicode.ReplacementChar || strings.ContainsRune(`<>:"|?*`, r) {
		return '_'
	}
	return r
}
