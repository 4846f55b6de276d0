package record

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/charset"
	"github.com/kishi/kishi/sgf"
)

var declaration = regexp.MustCompile(`(?i)^(?:CA\s*\[\s*|encoding=|\sLang=)([\w.:-]{2,30})`)

// declaredEncoding returns the name in SGF's CA, in the first line of KIF or CSA, or in UGF's header.
func declaredEncoding(data []byte) string {
	for _, key := range []string{"CA[", "encoding=", "CA [", "ca[", "\nLang=", "\rLang="} {
		if at := bytes.Index(data, []byte(key)); at >= 0 {
			if m := declaration.FindSubmatch(data[at:]); m != nil {
				return string(m[1])
			}
		}
	}
	return ""
}

// gameBoundary is where one SGF game ends and the next begins, in any encoding but UTF-16.
var gameBoundary = regexp.MustCompile(`^\)[\s\x{feff}]*\(\s*;?\s*(GM|FF|CA|AP|SZ|PB|PW|EV|GN|TE)\[`)

// decode returns the text of a file. A collection that was made by joining
// files may have an encoding for each game.
func (rd Reader) decode(data []byte) (charset.Text, error) {
	text, err := charset.Decode(data, rd.Encoding, declaredEncoding(data))
	if err != nil || rd.Encoding != "" || !text.Legacy() {
		return text, err
	}
	var games [][]byte
	start := 0
	for at, c := range data {
		if c == ')' && gameBoundary.Match(data[at:]) {
			games = append(games, data[start:at+1])
			start = at + 1
		}
	}
	return text.ByParts(append(games, data[start:]), declaredEncoding), nil
}

// quoting is what a mail program puts before each line of a reply.
var quoting = regexp.MustCompile(`(?m)(^|\r)[ \t]*(?:>[ \t]?)+`)

func unquote(text string) string {
	if !strings.Contains(text, ">") {
		return text
	}
	return quoting.ReplaceAllString(text, "$1")
}

// beforeTree returns what stands before the first SGF tree in its line, and the text from the tree on.
func beforeTree(text string) (before, tree string) {
	at := sgf.Index(text)
	if at < 0 {
		return "", ""
	}
	return text[strings.LastIndexAny(text[:at], "\r\n")+1 : at], text[at:]
}

// unquoteTrees returns SGF as it was before a mail quoted it. In SGF that is not
// quoted, a ">" belongs to a comment.
func unquoteTrees(text string) string {
	if before, tree := beforeTree(text); tree != "" && !quoting.MatchString(before) {
		return text
	}
	return unquote(text)
}

// detect finds the format. A comment in any format may quote another, so SGF
// comes first only if it begins a line, and is more than a smiley.
func (rd Reader) detect(text string) (game.Format, bool) {
	before, tree := beforeTree(unquoteTrees(text))
	const lookahead = 200
	beginsLine := strings.TrimSpace(before) == ""
	head := tree[:min(len(tree), lookahead)]
	surelySGF := beginsLine && !strings.HasPrefix(tree, "(;)") && gameProperty.MatchString(head)
	if !surelySGF {
		if format, found := rd.detectLines(plainLines(text)); found {
			return format, true
		}
	}

	if tree == "" {
		return game.SGF(), false
	}
	beginsText := strings.TrimSpace(strings.TrimSuffix(text, tree)) == ""
	return game.SGF(), beginsText || holdsGame(tree)
}

// gameProperty matches some property that nearly every record has.
var gameProperty = regexp.MustCompile(`[(;\]\s](?:` +
	`(?i:GM|FF|SZ|KM|P[BW]|A[BW]|game|size|(?:add)?(?:black|white))\s*\[` + // a fact or a long name, in any case
	`|[BWC]\s*\[` + // a move or a comment
	`|[bw]\[(?:[a-z]{2})?\])`) // a move in lower case

// holdsGame tells a record within other text from a smiley, and from a program's "for(;a[i];)".
func holdsGame(text string) bool {
	for tree := range sgf.Trees(text) {
		if gameProperty.MatchString(text[tree.Start:tree.End]) {
			return true
		}
	}
	return false
}

// detectLines finds a format other than SGF.
func (rd Reader) detectLines(lines string) (game.Format, bool) {
	for _, g := range rd.Games {
		for _, format := range g.Formats() {
			if format.Detect != nil && format.Detect(lines) {
				return format, true
			}
		}
	}
	return game.Format{}, false
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")

// plainLines returns a text as the reader of a [game.Format] takes it.
func plainLines(text string) string { return unquote(lineEnds.Replace(text)) }

func (rd Reader) unknownFormat(text string) error {
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf("line 1: %w: the file is empty", ErrUnknownFormat)
	}
	var names []string
	for _, g := range rd.Games {
		for _, format := range g.Formats() {
			if !slices.Contains(names, format.Name) {
				names = append(names, format.Name)
			}
		}
	}
	return fmt.Errorf("line 1: %w in a format that Kishi reads (%s)", ErrUnknownFormat, strings.Join(names, ", "))
}
