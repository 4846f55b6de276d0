package record

import "iter"

// Span is where a game tree stands in an SGF text, and how many nodes it has.
type Span struct{ Start, End, Nodes int }

// Spans yields the span of each closed tree of a text, and builds no node. It only
// matches brackets, so it is exact where the text is sound.
func Spans(text []byte) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		var tree Span
		depth := 0
		inValue := false
		for at := 0; at < len(text); at++ {
			switch c := text[at]; {
			case inValue && c == '\\':
				at++
			case inValue:
				inValue = c != ']'
			case c == '(':
				if depth == 0 {
					tree = Span{Start: at}
				}
				depth++
			case depth == 0: // between the trees
			case c == '[':
				inValue = true
			case c == ';':
				tree.Nodes++
			case c == ')':
				depth--
				tree.End = at + 1
				if depth == 0 && !yield(tree) {
					return
				}
			}
		}
	}
}
