package sgf

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits of a text. Each is several times what the largest joseki
// dictionaries need.
const (
	MaxSize  = 64 << 20   // bytes
	MaxNodes = 12_000_000 // in one game tree
	MaxDepth = 100_000    // nodes in one line, and variations within variations
)

// SyntaxError says where and why a text is not SGF.
type SyntaxError struct {
	Line  int // from 1
	Cause string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Tree is one game of a collection.
type Tree struct {
	Root *Node
	Line int // on which it begins, from 1
	// Start and End are the offsets of the text that was read for it.
	Start, End int
	// Repairs lists the first faults that reading made good, each with what it assumed.
	Repairs []*SyntaxError
}

// Parse returns the root of each game tree that [Trees] finds, or the first error.
func Parse(text string) ([]*Node, error) {
	var roots []*Node
	for tree, err := range Trees(text) {
		if err != nil {
			return nil, err
		}
		roots = append(roots, tree.Root)
	}
	return roots, nil
}

// Trees yields each game tree of a collection, or the error that makes it
// unreadable, and yields at least once. Text around the trees is skipped. The
// text must be in UTF-8, or another encoding in which every ASCII byte is that
// character.
func Trees(text string) iter.Seq2[Tree, error] {
	return func(yield func(Tree, error) bool) {
		if len(text) > MaxSize {
			yield(Tree{}, fmt.Errorf("the record is larger than the limit of %d MB", MaxSize>>20))
			return
		}
		p := parser{text: text, lastClose: strings.LastIndexByte(text, ']')}
		p.expect(strings.Count(text[:min(len(text), 8*largestSlab)], ";"))
		found, broken := false, false
		for p.findTree(broken) {
			tree, err := p.tree()
			tree.End = p.at
			p.lastEnd = p.at
			found = true
			broken = err != nil
			if !yield(tree, err) {
				return
			}
		}
		if !found {
			yield(Tree{}, &SyntaxError{1, `no SGF game tree, which begins with "(;"`})
		}
	}
}

type parser struct {
	text string
	at   int
	// breaks is the number of line ends before counted.
	breaks, counted int
	// unclosed says that a tree lacked its ")", so the next may seem to be inside it.
	unclosed       bool
	repairs        []*SyntaxError
	reportedFiller bool // in this tree
	// noWideningBefore is an offset before which [parser.widenValue] has already failed.
	noWideningBefore int
	lastClose        int   // the offset of the text's last "]"
	lastEnd          int   // of the last tree
	hasGame          *bool // whether any tree is plainly a game, once that has been asked

	nodes      slab[Node]
	children   slab[*Node]
	properties slab[Property]
	values     slab[Value]
	// valueStarts has the offset of the last value of each property of the node being read.
	valueStarts []int
}

// line returns the line of an offset, quickly if the last one asked for was near.
func (p *parser) line(at int) int {
	for ; p.counted > at; p.counted-- {
		p.breaks -= p.breakAt(p.counted - 1)
	}
	for ; p.counted < at; p.counted++ {
		p.breaks += p.breakAt(p.counted)
	}
	return p.breaks + 1
}

func (p *parser) breakAt(at int) int {
	if c := p.text[at]; c == '\r' || c == '\n' && (at == 0 || p.text[at-1] != '\r') {
		return 1
	}
	return 0
}

func (p *parser) fail(at int, format string, args ...any) *SyntaxError {
	return &SyntaxError{p.line(at), fmt.Sprintf(format, args...)}
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.at < len(p.text) && p.text[p.at]-'!' < utf8.RuneSelf-'!' {
		return p.text[p.at]
	}
	p.at = skipSpace(p.text, p.at)
	if p.at == len(p.text) {
		return 0
	}
	return p.text[p.at]
}

// skipSpace also skips the spaces and invisible marks that come of copying from a page.
func skipSpace(text string, at int) int {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r > ' ' && (r < utf8.RuneSelf || !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r)) {
			break
		}
		at += size
	}
	return at
}

// tree reads the game tree at the offset.
func (p *parser) tree() (Tree, error) {
	start := p.at
	tree := Tree{Line: p.line(start), Start: start}
	for {
		p.at = start
		p.repairs = nil
		p.reportedFiller = false
		p.noWideningBefore = 0
		root, closed, err := p.branches()
		if err != nil {
			return tree, err
		}
		if !closed && !p.unclosed {
			p.unclosed = true // read it again, and end it where another game begins
			continue
		}
		if !closed {
			p.repair(start, `the game tree that begins here lacks its closing ")", so it may be cut short`)
		}
		tree.Root = root
		tree.Repairs = p.repairs
		return tree, nil
	}
}

// branches reads to the parenthesis that closes a game tree. It keeps its own
// stack, because some servers nest once for every move.
func (p *parser) branches() (root *Node, closed bool, err *SyntaxError) {
	var top Node // stands above the root
	type place struct {
		node  *Node
		depth int
	}
	last := place{node: &top}
	open := make([]place, 0, 8) // where each open variation branches off
	count := 0
	for opened := false; ; { // opened says that the last token was "("
		c := p.peek()
		switch {
		case c == '(' && count > 0 && remarkLength(p.text[p.at:]) > 0 && p.skipJunk():
			continue
		case c == ';' || opened && isLetter(c):
			if c == ';' {
				p.at++
			} else {
				p.repair(p.at, `a ";" is missing after "(", and was assumed`)
			}
			count++
			if count > MaxNodes {
				return nil, false, p.fail(p.at, "the game has more than the limit of %d nodes", MaxNodes)
			}
			if last.depth == MaxDepth {
				return nil, false, p.fail(p.at, "a line of the game is longer than the limit of %d nodes", MaxDepth)
			}
			if len(last.node.Children) > 0 && !opened && last.node != &top {
				p.repair(p.at, `a node follows a variation without a "(", and was taken to begin another`)
			}
			node := &p.nodes.extend(nil, Node{})[0]
			if err := p.node(node); err != nil {
				return nil, false, err
			}
			last.node.Children = p.children.extend(last.node.Children, node)
			last = place{node, last.depth + 1}
		case c == '(' && !(p.unclosed && count > 0 && beginsGame(p.text[p.at+1:])):
			if len(open) == MaxDepth {
				return nil, false, p.fail(p.at, "variations are nested deeper than the limit of %d", MaxDepth)
			}
			p.at++
			open = append(open, last)
		case c == ')':
			p.at++
			if len(open) > 1 {
				last = open[len(open)-1]
				open = open[:len(open)-1]
			} else if p.peek() == ';' && beginsProperty(p.text[p.at+1:]) {
				p.repair(p.at, `more nodes follow the ")" that ends the game, and were taken to continue it`)
			} else {
				return top.Children[0], true, nil
			}
		case c == '(' || p.onlyProseLeft():
			return top.Children[0], false, nil
		case p.skipFiller(), p.skipJunk():
			continue
		default:
			return nil, false, p.unexpected()
		}
		opened = c == '('
	}
}

func (p *parser) unexpected() *SyntaxError {
	if name, _, ok := cutName(p.text[p.at:]); ok {
		return p.fail(p.at, `property %.20s is in no node, as a ";" is missing`, name)
	}
	if name := p.text[p.at : p.at+nameLength(p.text[p.at:])]; name != "" {
		return p.fail(p.at, "property %.20s has no value", name)
	}
	r, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return p.fail(p.at, "unexpected %q", r)
}

// node reads properties up to the first thing that is none.
func (p *parser) node(node *Node) *SyntaxError {
	p.valueStarts = p.valueStarts[:0]
	for {
		c := p.peek()
		if c == ';' || c == '(' || c == ')' || c == 0 {
			return nil
		}
		start := p.at
		p.at += nameLength(p.text[start:])
		property := Property{ID: identifier(p.text[start:p.at])}
		if p.at == start || p.peek() != '[' {
			p.at = start
			id, joined := p.joinName()
			switch {
			case joined:
				property.ID = id
			case len(node.Properties) == 0 && brokenMove.MatchString(p.text[p.at:]) && !p.onlyProseLeft():
				return p.unexpected()
			case p.skipIn(node):
				continue
			default:
				return nil
			}
		}

		for p.peek() == '[' {
			start = p.at + 1
			end := valueEnd(p.text, start)
			if end < 0 {
				err := p.fail(p.at, `the value of %.20s lacks its closing "]"`, property.ID)
				p.at = len(p.text)
				return err
			}
			if endsWithMove(p.text[start:end]) {
				p.repair(p.at, `the value of %.20s ends with a move, which was taken as text; `+
					`a "]" may be missing or escaped`, property.ID)
			}
			property.Values = p.values.extend(property.Values, Value(p.text[start:end]))
			p.at = end + 1
		}
		node.Properties = p.properties.extend(node.Properties, property)
		p.valueStarts = append(p.valueStarts, start)
	}
}

// valueEnd returns the offset of the next "]" that is not escaped, or -1.
func valueEnd(text string, at int) int {
	for ; at < len(text); at++ {
		switch text[at] {
		case ']':
			return at
		case '\\':
			at++
		}
	}
	return -1
}
