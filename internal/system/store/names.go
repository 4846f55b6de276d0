package store

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// fold returns a text without its case, width, accents and spaces. The library stores names so.
func fold(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r >= 0x300 && r < 0x370 {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

// joiners are the marks that one spelling of a name has and another leaves out. The hyphen
// is first, so that GLOB takes it as itself.
const joiners = "-‐–.,'’·・"

// bare is fold without the joiners, and is how names are compared.
func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(joiners, r) {
			return -1
		}
		return r
	}, fold(text))
}

// Blank reports whether a name has nothing to compare, and so is part of every name.
func Blank(name string) bool { return bare(name) == "" }

// longestName is the most words that are tried in other orders.
const longestName = 4

// spellings returns a name as it is compared, with each of its words first in turn,
// since a family name may come first or last.
func spellings(name string) []string {
	words := strings.FieldsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",，·・", r) })
	all := []string{bare(name)}
	for i := 1; i < len(words) && len(words) <= longestName; i++ {
		all = append(all, bare(strings.Join(slices.Concat(words[i:], words[:i]), "")))
	}
	return all
}

// named returns the SQL condition that a column of folded names has a name in it, and its arguments.
func named(column, name string) (condition string, args []any) {
	stripped := column
	for _, joiner := range joiners {
		stripped = "replace(" + stripped + ", " + quoted(string(joiner)) + ", '')"
	}
	var plain, joined []string
	for _, spelling := range spellings(name) {
		plain = append(plain, "instr("+column+", ?)")
		joined = append(joined, "instr("+stripped+", ?)")
		args = append(args, spelling)
	}
	// Few names have a joiner, and only those pay for taking it out.
	hasJoiner := column + " GLOB " + quoted("*["+joiners+"]*")
	condition = "(" + strings.Join(plain, " OR ") + " OR " + hasJoiner + " AND (" + strings.Join(joined, " OR ") + "))"
	return condition, slices.Concat(args, args)
}

func quoted(constant string) string { return "'" + strings.ReplaceAll(constant, "'", "''") + "'" }
