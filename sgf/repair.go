package sgf

import (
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

// beginsTree tells a game tree from prose, such as a smiley, by what follows its "(".
func beginsTree(text string) bool {
	if rest, ok := strings.CutPrefix(trimSpace(text), ";"); ok {
		rest = trimSpace(rest)
		return beginsProperty(rest) || rest != "" && strings.IndexByte(";()", rest[0]) >= 0
	}
	name, _, ok := cutName(text)
	return ok && len(name) == 2 && name == strings.ToUpper(name)
}

// gameIDs are found in the first node of a game, and hardly ever in a variation's.
var gameIDs = []string{"GM", "FF", "CA", "SZ", "AP", "PB", "PW", "KM", "TE"}

// beginsGame reports whether what follows a "(" is plainly the root of a game.
func beginsGame(text string) bool {
	const reach = 1024 // a bound, since every "(" may be asked about
	text = strings.TrimPrefix(trimSpace(text[:min(len(text), reach)]), ";")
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

// pointIDs hold moves or stones, never free text.
var pointIDs = []string{"B", "W", "AB", "AW", "AE"}

// widenValue is called at something that cannot follow a value. If an editor
// has left a "]" of a comment or name unescaped, it reads that value to its true end.
func (p *parser) widenValue(node *Node) bool {
	// The culprit is the last text with a "[" in it, or else the last value.
	// Looking back only a little keeps a node of many repairs cheap.
	const lookBack = 8
	culprit := len(node.Properties) - 1
	for i := culprit; i >= max(0, len(node.Properties)-lookBack); i-- {
		if values := node.Properties[i].Values; strings.Contains(string(values[len(values)-1]), "[") {
			culprit = i
			break
		}
	}
	if culprit < 0 || slices.Contains(pointIDs, node.Properties[culprit].ID) || p.valueStarts[culprit] < 0 {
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
