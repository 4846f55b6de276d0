package sgf

import (
	"slices"
	"strings"
	"unicode"
)

// Index returns the offset of the first game tree in a text, or -1.
func Index(text string) int {
	if p := (parser{text: text}); p.findTree(false) {
		return p.at
	}
	return -1
}

// findTree moves to the parenthesis that opens the next game tree. After a
// broken tree, only the properties of a root tell a game from a variation.
func (p *parser) findTree(afterBroken bool) bool {
	for ; ; p.at++ {
		open := strings.IndexByte(p.text[p.at:], '(')
		if open < 0 {
			return false
		}
		p.at += open
		rest := p.text[p.at+1:]
		if beginsGame(rest) || !afterBroken && beginsTree(rest) && !p.quotesMoves() {
			return true
		}
	}
}

// quotesMoves reports whether the tree here is some moves in a sentence, such as
// "I tried (;B[pd])", in a text that also has a real game.
func (p *parser) quotesMoves() bool {
	const lookahead = 80
	name, _, _ := cutName(strings.TrimPrefix(trimSpace(p.text[p.at+1:]), ";"))
	if name != "B" && name != "W" {
		return false
	}
	before := p.text[max(p.at-lookahead, p.lastEnd):p.at]
	sameLine := before[strings.LastIndexAny(before, "\r\n")+1:]
	if !strings.ContainsFunc(sameLine, unicode.IsLetter) {
		return false
	}
	if p.hasGame == nil {
		first := parser{text: p.text}
		p.hasGame = new(first.findTree(true))
	}
	return *p.hasGame
}

// beginsTree tells a game tree from prose, such as a smiley, by what follows its "(".
func beginsTree(text string) bool {
	if rest, ok := strings.CutPrefix(trimSpace(text), ";"); ok {
		rest = trimSpace(rest)
		return beginsProperty(rest) || rest != "" && strings.IndexByte(";()", rest[0]) >= 0
	}
	// Without its ";" it must go on as SGF does, as "(AB[1])" does not.
	const lookahead = 1024
	name, rest, ok := cutName(text[:min(len(text), lookahead)])
	if !ok || len(name) > 2 || name != strings.ToUpper(name) {
		return false
	}
	rest = trimSpace(rest[valueEnd(rest, 0)+1:])
	return beginsProperty(rest) || strings.HasPrefix(rest, ";") || strings.HasPrefix(rest, "[")
}

// gameIDs are found in the first node of a game, and hardly ever in a variation's.
var gameIDs = []string{"GM", "FF", "CA", "SZ", "AP", "PB", "PW", "KM", "TE"}

// beginsGame reports whether what follows a "(" is plainly the root of a game.
func beginsGame(text string) bool {
	const lookahead = 1024 // a bound, since every "(" may be asked about
	text = strings.TrimPrefix(trimSpace(text[:min(len(text), lookahead)]), ";")
	for {
		name, rest, ok := cutName(text)
		if !ok {
			return false
		}
		if slices.Contains(gameIDs, identifier(name)) {
			return true
		}
		for ok {
			end := valueEnd(rest, 0)
			if end < 0 {
				return false
			}
			text = rest[end+1:]
			rest, ok = strings.CutPrefix(trimSpace(text), "[")
		}
	}
}
