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
	if strings.Contains(rest, "]") {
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
	if found == "" || !beginsProperty(rest) && (rest == "" || strings.IndexByte(";()", rest[0]) < 0) {
		return false
	}
	if !p.hadFiller {
		p.repair(p.at, "%.20q stands between properties, and was taken as white space here and below", strings.TrimSpace(found))
	}
	p.at, p.hadFiller = p.at+len(found), true
	return true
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
	end := valueEnd(p.text, p.at)
	for end >= 0 && !endsValue(p.text[end+1:]) {
		end = valueEnd(p.text, end+1)
	}
	if end < 0 || swallowsNode(p.text[p.at:end]) {
		return false
	}
	property := &node.Properties[culprit]
	whole := Value(p.text[p.valueStarts[culprit]:end])
	property.Values[len(property.Values)-1] = Text(whole.Text())
	p.repair(p.at, `a "]" in the value of %.20s is not escaped, and was taken as text`, property.ID)
	node.Properties, p.valueStarts = node.Properties[:culprit+1], p.valueStarts[:culprit+1]
	p.at, p.valueStarts[culprit] = end+1, -1 // a value is widened once
	return true
}

// endsValue reports whether what follows a "]" is SGF rather than more text.
func endsValue(text string) bool {
	const reach = 256
	if len(text) == 0 {
		return true
	}
	near := text[:min(len(text), reach)]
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
