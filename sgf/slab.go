package sgf

import "slices"

const largestSlab = 1024

// expect sizes the first slabs for a text of about so many nodes.
func (p *parser) expect(nodes int) {
	const inRoot = 24 // properties
	p.nodes.size = nodes
	p.children.size = nodes
	p.properties.size = nodes + inRoot
	p.values.size = nodes + inRoot
}

// slab is an allocator that hands out short slices from long ones, since most
// nodes have one property, one value and one child.
type slab[T any] struct {
	free []T
	size int // of the next
}

// extend appends to a slice that came from the slab, or to nil.
func (s *slab[T]) extend(to []T, item T) []T {
	if to != nil {
		return append(to, item)
	}
	if len(s.free) == 0 {
		s.free = make([]T, min(max(s.size, 8), largestSlab))
		s.size = 2 * len(s.free)
	}
	to = slices.Clip(s.free[:1])
	s.free = s.free[1:]
	to[0] = item
	return to
}
