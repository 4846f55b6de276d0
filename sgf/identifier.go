package sgf

import "strings"

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// nameLength returns the length of the property name that begins a text. Before
// FF[4] a name could have digits, and private ones have had underscores.
func nameLength(text string) int {
	n := 0
	for n < len(text) && (isLetter(text[n]) || n > 0 && (text[n]-'0' < 10 || text[n] == '_')) {
		n++
	}
	return n
}

// longNames has the names of FF[1] that matter to play, for files that have lost
// the capitals which mark the identifier.
var longNames = map[string]string{
	"BLACK": "B", "WHITE": "W", "ADDBLACK": "AB", "ADDWHITE": "AW", "ADDEMPTY": "AE", "PLAYER": "PL", "COMMENT": "C",
	"GAME": "GM", "FILEFORMAT": "FF", "SIZE": "SZ", "KOMI": "KM", "HANDICAP": "HA", "RULES": "RU", "RESULT": "RE",
	"PLAYERBLACK": "PB", "PLAYERWHITE": "PW", "BLACKRANK": "BR", "WHITERANK": "WR", "EVENT": "EV", "DATE": "DT",
}

// identifier drops the lower-case letters that FF[1] to FF[3] allowed, as in
// "KoMi". A name of two letters, or with no capitals, is taken to be in the wrong case.
func identifier(name string) string {
	if len(name) == 1 && name[0] < 'a' {
		return name
	}
	upper := strings.ToUpper(name)
	if len(name) <= 2 {
		return upper
	}
	if id, ok := longNames[upper]; ok {
		return id
	}
	capitals := strings.Map(func(r rune) rune {
		if r >= 'a' {
			return -1
		}
		return r
	}, name)
	if capitals == "" || !isLetter(capitals[0]) {
		return upper
	}
	return capitals
}
