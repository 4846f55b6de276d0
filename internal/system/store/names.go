package store

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// fold returns a text without its case, width, accents and spaces. The library stores names so.
func fold(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		isAccent := r >= 0x300 && r < 0x370 // the combining diacritical marks
		if unicode.IsSpace(r) || isAccent {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

// namePunctuation has the marks that one spelling of a name has and another leaves out. The hyphen
// is first, so that GLOB takes it as itself.
const namePunctuation = "-‐–.,'’·・"

// searchKey is fold without the punctuation, and is how names are compared.
func searchKey(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(namePunctuation, r) {
			return -1
		}
		return r
	}, fold(text))
}

// Blank reports whether a name has nothing to compare, and so is part of every name.
func Blank(name string) bool { return searchKey(name) == "" }

// maxNameWords is the most words that are tried in other orders.
const maxNameWords = 4

// spellings returns a name as it is compared, with each of its words first in turn,
// since a family name may come first or last.
func spellings(name string) []string {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",，·・", r) }
	words := strings.FieldsFunc(name, isSeparator)
	all := []string{searchKey(name)}
	for i := 1; i < len(words) && len(words) <= maxNameWords; i++ {
		all = append(all, searchKey(strings.Join(slices.Concat(words[i:], words[:i]), "")))
	}
	return all
}

// nameCondition returns the SQL condition that a column of folded names has a name in it, and its arguments.
func nameCondition(column, name string) (condition string, args []any) {
	stripped := column
	for _, mark := range namePunctuation {
		stripped = "replace(" + stripped + ", " + quoted(string(mark)) + ", '')"
	}
	var plain, joined []string
	for _, spelling := range spellings(name) {
		plain = append(plain, "instr("+column+", ?)")
		joined = append(joined, "instr("+stripped+", ?)")
		args = append(args, spelling)
	}
	// Few names have punctuation, and only those pay for taking it out.
	punctuated := column + " GLOB " + quoted("*["+namePunctuation+"]*")
	asWritten := strings.Join(plain, " OR ")
	withoutPunctuation := strings.Join(joined, " OR ")
	condition = fmt.Sprintf("(%s OR %s AND (%s))", asWritten, punctuated, withoutPunctuation)
	return condition, slices.Concat(args, args)
}

func quoted(constant string) string { return "'" + strings.ReplaceAll(constant, "'", "''") + "'" }
