package sgf

import (
	"regexp"
	"slices"
	"strings"
)

// maxRepairs is how many of a tree's repairs are listed.
const maxRepairs = 10

func (p *parser) repair(at int, format string, args ...any) {
	if len(p.repairs) < maxRepairs {
		p.repairs = append(p.repairs, p.fail(at, format, args...))
	}
}

func trimSpace(text string) string { return text[skipSpace(text, 0):] }

// cutName returns the name of the property that begins a text, and what follows its "[".
func cutName(text string) (name, rest string, ok bool) {
	text = trimSpace(text)
	name = text[:nameLength(text)]
	rest, ok = strings.CutPrefix(trimSpace(text[len(name):]), "[")
	return name, rest, ok && name != ""
}

func beginsProperty(text string) bool {
	_, _, ok := cutName(text)
	return ok
}

// onlyProseLeft reports whether the tree stops here, unclosed. A ")" in the same
// line shows that what stands here is inside it.
func (p *parser) onlyProseLeft() bool {
	rest := p.text[p.at:]
	if p.at <= p.lastClose {
		return false
	}
	end := strings.IndexAny(rest, "()\r\n")
	return end < 0 || rest[end] != ')' || strings.ContainsAny(p.text[p.at-1:p.at], "\r\n")
}

// filler is what stands for white space in a record that has been part of a JSON
// string, as the Fox server sends it, or of a web page.
var filler = regexp.MustCompile(`^(?i:(?:\\[nrt]|<br ?/?>|&nbsp;|,)\s*)+`)

// skipFiller passes over filler that is followed by more SGF.
func (p *parser) skipFiller() bool {
	found := filler.FindString(p.text[p.at:])
	rest := p.text[p.at+len(found):]
	sgfFollows := func() bool { return beginsProperty(rest) || rest != "" && strings.IndexByte(";()", rest[0]) >= 0 }
	if found == "" || !sgfFollows() {
		return false
	}
	if !p.reportedFiller {
		const warning = "%.20q stands between properties, and was taken as white space here and below"
		p.repair(p.at, warning, strings.TrimSpace(found))
	}
	p.at += len(found)
	p.reportedFiller = true
	return true
}

// skipIn passes over what stands in a node and is no property, if it can be explained.
func (p *parser) skipIn(node *Node) bool {
	afterPlainValue := len(node.Properties) > 0 && !opensBracket(node.Properties[len(node.Properties)-1])
	return afterPlainValue && p.skipFiller() || p.widenValue(node) || p.skipJunk()
}

// remarkLength returns the length of a remark in parentheses that begins a text, or 0.
func remarkLength(text string) int {
	const lookahead = 200
	end := 1 + strings.IndexAny(text[1:min(len(text), lookahead)], "()[];")
	if text[end] != ')' || trimSpace(text[1:end]) == "" {
		return 0
	}
	return end + 1
}

// brokenMove is a move that has lost its "[". To skip it would lose a stone.
var brokenMove = regexp.MustCompile(`^[BW]\s*(?:[a-z]{2})?\s*[\];()]`)

// skipJunk passes over text that is no SGF, such as a move's number or a page's footer,
// if the tree goes on after it. Text with a "[" may be a damaged property, and is not junk.
func (p *parser) skipJunk() bool {
	const lookahead = 4096
	near := p.text[p.at:min(len(p.text), p.at+lookahead)]
	end := junkLength(near)
	if end <= 0 || p.onlyProseLeft() && near[0] != '(' {
		return false
	}
	p.repair(p.at, "%.40q is not SGF, and was skipped", strings.TrimSpace(near[:end]))
	p.at += end
	return true
}

// junkLength returns the offset at which SGF resumes, or -1.
func junkLength(text string) int {
	for at := 0; at < len(text); at++ {
		switch rest := text[at:]; {
		case rest[0] == '[':
			return -1
		case rest[0] == '(' && remarkLength(rest) > 0:
			at += remarkLength(rest) - 1
		case rest[0] == '(', rest[0] == ')':
			return at
		case rest[0] == ';' && (beginsProperty(rest[1:]) || brokenMove.MatchString(rest[1:])):
			return at
		case isLetter(rest[0]) && beginsProperty(rest):
			return at
		case isLetter(rest[0]):
			at += nameLength(rest) - 1
		}
	}
	return -1
}

// splitName is a name of two letters in which a mail program has broken the line.
var splitName = regexp.MustCompile(`^([A-Z])[\r\n]+([A-Z])\[`)

// joinName reads a split name, up to its "[".
func (p *parser) joinName() (id string, ok bool) {
	m := splitName.FindStringSubmatch(p.text[p.at:])
	if m == nil {
		return "", false
	}
	p.repair(p.at, "the line ends in the middle of a name, which was taken as %s", m[1]+m[2])
	p.at += len(m[0]) - 1
	return m[1] + m[2], true
}

// endsWithMove reports whether a value ends as ";B[pd" does. It is sound SGF, but
// most often a text has lost its "]" and run into the next node.
func endsWithMove(value string) bool {
	n := len(value)
	return n >= 5 && value[n-3] == '[' && value[n-5] == ';' && (value[n-4] == 'B' || value[n-4] == 'W')
}

func opensBracket(p Property) bool { return strings.Contains(string(p.Values[len(p.Values)-1]), "[") }

// plainIDs hold moves, stones or numbers, never free text.
var plainIDs = []string{"B", "W", "AB", "AW", "AE", "GM", "FF", "SZ", "HA", "KM", "PL", "BL", "WL"}

// widenValue is called at something that cannot follow a value. If an editor
// has left a "]" of a comment or name unescaped, it reads that value to its true end.
func (p *parser) widenValue(node *Node) bool {
	// The culprit is the last text with a "[" in it, or else the last value.
	// Looking back only a little keeps a node of many repairs cheap.
	const lookBack = 8
	culprit := len(node.Properties) - 1
	for i := culprit; i >= max(0, len(node.Properties)-lookBack); i-- {
		if opensBracket(node.Properties[i]) {
			culprit = i
			break
		}
	}
	if culprit < 0 || slices.Contains(plainIDs, node.Properties[culprit].ID) || p.valueStarts[culprit] < 0 {
		return false
	}
	end, ok := p.trueEnd()
	if !ok {
		return false
	}
	property := &node.Properties[culprit]
	whole := Value(p.text[p.valueStarts[culprit]:end])
	property.Values[len(property.Values)-1] = Text(whole.Text())
	p.repair(p.at, `a "]" in the value of %.20s is not escaped, and was taken as text`, property.ID)
	node.Properties = node.Properties[:culprit+1]
	p.valueStarts = p.valueStarts[:culprit+1]
	p.valueStarts[culprit] = -1 // a value is widened once
	p.at = end + 1
	return true
}

// trueEnd returns the offset of the next "]" that SGF follows, unless another node comes first.
func (p *parser) trueEnd() (int, bool) {
	if p.at < p.noWideningBefore {
		return 0, false
	}
	for from := p.at; from <= p.lastClose; {
		end := valueEnd(p.text, from)
		if end < 0 {
			break
		}
		if swallowsNode(p.text[from:end]) {
			p.noWideningBefore = from + strings.IndexByte(p.text[from:end], ';')
			return 0, false
		}
		if endsValue(p.text[end+1:]) {
			return end, true
		}
		from = end + 1
	}
	p.noWideningBefore = len(p.text)
	return 0, false
}

// endsValue reports whether what follows a "]" is SGF rather than more text.
func endsValue(text string) bool {
	const lookahead = 256
	if len(text) == 0 {
		return true
	}
	near := text[:min(len(text), lookahead)]
	rest := strings.TrimLeft(near, ";() \t\r\n")
	if strings.Contains(near[:len(near)-len(rest)], ")") && !strings.Contains(rest, "]") {
		return true
	}
	name, _, ok := cutName(rest)
	return rest == "" || ok && name[0] < 'a' && rest[len(name)] == '['
}

// swallowsNode reports whether a text runs into the next node.
func swallowsNode(text string) bool {
	for {
		_, after, found := strings.Cut(text, ";")
		if !found || beginsProperty(after) {
			return found
		}
		text = after
	}
}
