package sgf

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// MaxSize is the most bytes that [Parse] accepts.
const MaxSize = 64 << 20

// SyntaxError says where and why a text is not SGF.
type SyntaxError struct {
	Line  int // from 1
	Cause string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Parse returns the root of each game tree in a collection. Text around the
// trees is skipped. The text must be in UTF-8, or another encoding in which
// every ASCII byte is that character. Variations may nest to any depth.
func Parse(text string) ([]*Node, error) {
	if len(text) > MaxSize {
		return nil, fmt.Errorf("the record is larger than the limit of %d MB", MaxSize>>20)
	}
	p := parser{text: text}
	var roots []*Node
	for p.findTree() {
		root, err := p.tree()
		if err != nil {
			return nil, err
		}
		roots = append(roots, root)
	}
	if len(roots) == 0 {
		return nil, &SyntaxError{1, `no SGF game tree, which begins with "(;"`}
	}
	return roots, nil
}

type parser struct {
	text string
	at   int
}

func (p *parser) fail(at int, format string, args ...any) error {
	before := p.text[:at]
	breaks := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return &SyntaxError{breaks + 1, fmt.Sprintf(format, args...)}
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c > ' ' {
			return c
		}
	}
	return 0
}

// findTree moves to the semicolon of the next root node.
func (p *parser) findTree() bool {
	for {
		open := strings.IndexByte(p.text[p.at:], '(')
		if open < 0 {
			return false
		}
		p.at += open + 1
		if p.peek() == ';' {
			return true
		}
	}
}

// tree reads to the parenthesis that closes a game tree. It keeps its own
// stack, because some servers nest once for every move.
func (p *parser) tree() (*Node, error) {
	start := p.at
	var top Node // stands above the root
	last, branches := &top, []*Node{&top}
	for len(branches) > 0 {
		switch c := p.peek(); c {
		case ';':
			p.at++
			node := new(Node)
			if err := p.properties(node); err != nil {
				return nil, err
			}
			last.Children = append(last.Children, node)
			last = node
		case '(':
			p.at++
			branches = append(branches, last)
		case ')':
			p.at++
			last, branches = branches[len(branches)-1], branches[:len(branches)-1]
		case 0:
			return nil, p.fail(start, `the game tree that begins here lacks its closing ")"`)
		default:
			r, _ := utf8.DecodeRuneInString(p.text[p.at:])
			return nil, p.fail(p.at, "unexpected %q", r)
		}
	}
	return top.Children[0], nil
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func (p *parser) properties(node *Node) error {
	for isLetter(p.peek()) {
		start := p.at
		for p.at < len(p.text) && isLetter(p.text[p.at]) {
			p.at++
		}
		property := Property{ID: identifier(p.text[start:p.at])}
		for p.peek() == '[' {
			end := p.at + 1
			for ; end < len(p.text) && p.text[end] != ']'; end++ {
				if p.text[end] == '\\' {
					end++
				}
			}
			if end >= len(p.text) {
				return p.fail(p.at, `the value of %.20s lacks its closing "]"`, property.ID)
			}
			property.Values = append(property.Values, Value(p.text[p.at+1:end]))
			p.at = end + 1
		}
		if len(property.Values) == 0 {
			return p.fail(start, "property %.20s has no value", property.ID)
		}
		node.Properties = append(node.Properties, property)
	}
	return nil
}

// identifier drops the lower-case letters that FF[1] to FF[3] allowed, as in
// "KoMi". A name with no capitals is taken to be in the wrong case.
func identifier(name string) string {
	capitals := strings.Map(func(r rune) rune {
		if r >= 'a' {
			return -1
		}
		return r
	}, name)
	if capitals == "" {
		return strings.ToUpper(name)
	}
	return capitals
}
