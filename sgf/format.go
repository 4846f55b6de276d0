package sgf

import "strings"

// Format returns a collection of game trees as text, one node to a line.
func Format(roots ...*Node) string {
	var b strings.Builder
	const usualGame = 2048 // bytes
	b.Grow(usualGame)
	for _, root := range roots {
		// Each entry opens a variation, or closes one if it is nil.
		pending := []*Node{root}
		for len(pending) > 0 {
			node := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if node == nil {
				b.WriteByte(')')
				continue
			}
			if node != root {
				b.WriteByte('\n')
			}
			b.WriteByte('(')
			node.write(&b)
			for len(node.Children) == 1 {
				node = node.Children[0]
				b.WriteByte('\n')
				node.write(&b)
			}
			pending = append(pending, nil)
			for i := len(node.Children) - 1; i >= 0; i-- {
				pending = append(pending, node.Children[i])
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func (n *Node) write(b *strings.Builder) {
	b.WriteByte(';')
	for _, p := range n.Properties {
		b.WriteString(p.ID)
		if len(p.Values) == 0 {
			b.WriteString("[]")
		}
		for _, v := range p.Values {
			b.WriteByte('[')
			b.WriteString(string(v))
			b.WriteByte(']')
		}
	}
}
