// Package sgf reads and writes game records in the Smart Game Format.
//
// [Parse] turns text into trees of [Node], and [Format] turns them back. The
// package knows the syntax and nothing of any game: unknown properties are kept,
// and values are text. It follows the FF[4] specification by Arno Hollosi, and
// also reads the long property names of earlier versions. [Trees] reads a
// collection game by game, and says which faults of other programs it made good.
//
// In the source, node.go has the tree and format.go writes it. parse.go reads it, with
// find.go to find trees among other text, identifier.go for the names of properties,
// repair.go for error recovery and slab.go to allocate.
package sgf

import (
	"iter"
	"slices"
	"strings"
)

// Node is one step of a game tree. Its first child continues the main line.
type Node struct {
	Properties []Property
	Children   []*Node
}

// Property is an identifier, such as "AB", with one value or more.
type Property struct {
	ID     string
	Values []Value
}

// Value is a property's value as it stands between the brackets, escapes and
// all: only the property's type says whether an escaped colon is special.
// Make one with [Text], and read it with [Value.Text].
type Value string

var escaper = strings.NewReplacer(`\`, `\\`, `]`, `\]`)

// Text returns the value that holds text.
func Text(text string) Value { return Value(escaper.Replace(text)) }

// Text returns the value without its escapes and soft line breaks, and with
// every kind of line end as "\n".
func (v Value) Text() string {
	plain := true
	for i := 0; plain && i < len(v); i++ {
		plain = v[i] != '\\' && v[i] != '\r'
	}
	if plain {
		return string(v)
	}
	text := make([]byte, 0, len(v))
	for i := 0; i < len(v); i++ {
		escaped := v[i] == '\\' && i+1 < len(v)
		if escaped {
			i++
		}
		c := v[i]
		if c == '\r' || c == '\n' {
			if i+1 < len(v) && v[i+1] == '\r'+'\n'-c { // CR LF or LF CR
				i++
			}
			if escaped {
				continue
			}
			c = '\n'
		}
		text = append(text, c)
	}
	return string(text)
}

// Values returns the values of a property, with those of any repeats of it.
func (n *Node) Values(id string) []Value {
	var values []Value
	for _, p := range n.Properties {
		if p.ID == id {
			values = append(values, p.Values...)
		}
	}
	return values
}

// Get returns the text of a property's first value, and whether there is one.
func (n *Node) Get(id string) (string, bool) {
	for _, p := range n.Properties {
		if p.ID == id && len(p.Values) > 0 {
			return p.Values[0].Text(), true
		}
	}
	return "", false
}

// Add appends a property with the given texts as its values.
func (n *Node) Add(id string, texts ...string) {
	values := make([]Value, len(texts))
	for i, text := range texts {
		values[i] = Text(text)
	}
	n.Properties = append(n.Properties, Property{ID: id, Values: values})
}

// Set gives a property the texts as its only values, or removes it if there are none.
func (n *Node) Set(id string, texts ...string) {
	named := func(p Property) bool { return p.ID == id }
	at := slices.IndexFunc(n.Properties, named)
	n.Properties = slices.DeleteFunc(n.Properties, named)
	if len(texts) == 0 {
		return
	}
	n.Add(id, texts...)
	if last := len(n.Properties) - 1; at >= 0 { // it keeps its place
		n.Properties = slices.Insert(n.Properties[:last], at, n.Properties[last])
	}
}

// MainLine yields n, its first child, that node's first child, and so on.
func (n *Node) MainLine() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for at := n; yield(at) && len(at.Children) > 0; {
			at = at.Children[0]
		}
	}
}
