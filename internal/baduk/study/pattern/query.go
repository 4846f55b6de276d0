package pattern

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

// Options say how to search for a pattern.
type Options struct {
	Swap bool // also with the colours reversed
	// Next is the side to play. Where the pattern looks the same to both, the continuations
	// are shown as this side's. With OnlyNext, a hit counts only if it played next in the pattern.
	Next     game.Side
	OnlyNext bool
	// TopLeft is where the pattern lies on the board by which its continuations are named.
	TopLeft baduk.Point
}

// Query is a [library.Query] for a pattern.
type Query struct {
	options Options
	images  []Image
	// order has the cells, the stones first and then by their distance from one, which is
	// the order most likely to rule out a place soon.
	order []int
	moves []library.Continuation
	slots [][2]int32 // into moves, by cell and side

	mu    sync.Mutex
	plans map[library.Board]*plan
}

// Search returns the query for a pattern, which must fit on a board below its top left.
func Search(p Pattern, o Options) *Query {
	q := &Query{
		options: o,
		images:  p.Images(o.Swap),
		slots:   make([][2]int32, len(p.Cells)),
		plans:   map[library.Board]*plan{},
	}
	distances := make([]int, len(p.Cells))
	for i := range p.Cells {
		q.order = append(q.order, i)
		distances[i] = len(p.Cells) * len(p.Cells)
		q.slots[i] = [2]int32{library.NoMove, library.NoMove}
	}
	for stone, letter := range p.Cells {
		for i := 0; i < len(distances) && (letter == 'X' || letter == 'O'); i++ {
			dx, dy := i%p.Width-stone%p.Width, i/p.Width-stone/p.Width
			distances[i] = min(distances[i], dx*dx+dy*dy)
		}
	}
	slices.SortStableFunc(q.order, func(a, b int) int { return distances[a] - distances[b] })

	// Moves that a symmetry of the pattern exchanges are one, named for the upper right as players would.
	symmetries := slices.DeleteFunc(slices.Clone(q.images), func(image Image) bool { return image.Pattern != p })
	left, top := o.TopLeft.XY()
	for _, side := range [...]game.Side{o.Next, o.Next.Other()} {
		for i := range p.Cells {
			cell := i%p.Height*p.Width + p.Width - 1 - i/p.Height
			if q.slots[cell][side] != library.NoMove {
				continue
			}
			var names []string
			for _, image := range symmetries {
				to := image.To[cell]
				mover := side
				if image.Swapped {
					mover = side.Other()
				}
				if q.slots[to][mover] == library.NoMove && mover == side {
					names = append(names, baduk.Pt(left+to%p.Width, top-to/p.Width).String())
				}
				q.slots[to][mover] = int32(len(q.moves))
			}
			q.moves = append(q.moves, library.Continuation{Move: names[0], Side: side, Also: names[1:]})
		}
	}
	return q
}

// Position implements [library.Index].
func (Index) Position(s game.State) (library.Query, error) {
	board, err := BoardOf(s)
	if err != nil {
		return nil, err
	}
	p, topLeft := Whole(&board)
	return Search(p, Options{Swap: true, Next: s.ToMove(), TopLeft: topLeft}), nil
}

// Moves implements [library.Query].
func (q *Query) Moves() []library.Continuation { return q.moves }

// Slot returns the index among the moves of a side's move on a cell of the pattern.
func (q *Query) Slot(cell int, side game.Side) int { return int(q.slots[cell][side]) }

// Fits implements [library.Query].
func (q *Query) Fits(b library.Board) bool { return len(q.plan(b).places) > 0 }

// plan is a query laid out for one size of board.
type plan struct {
	layouts []*layout
	places  []place // the places of each layout in turn
}

// layout is an image of the pattern in offsets on the board.
type layout struct {
	Image
	cells  []cell
	window []cell // by offset, with noCell between the rows
	// These are the arguments of prefilter.
	origins, stones, empties []uint32
}

type cell struct {
	offset uint16
	index  uint16 // in the query's pattern
	allows uint8  // a set of colours
}

const noCell = math.MaxUint16

// endedBy reports whether an event on the cell ends the pattern's occurrence.
func (c cell) endedBy(e Event) bool { return e.IsMove() || c.allows>>e.Color()&1 == 0 }

type place struct {
	*layout
	origin int
}

func (q *Query) plan(b library.Board) *plan {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.plans[b] != nil {
		return q.plans[b]
	}
	p := new(plan)
	// A symmetrical pattern is found once in a place, not once for each image.
	taken := map[Pattern]map[int]bool{}
	for _, image := range q.images {
		l := q.lay(image, b)
		shape := Pattern{Width: image.Width, Cells: image.Cells}
		if taken[shape] == nil {
			taken[shape] = map[int]bool{}
		}
		for _, origin := range image.origins(b) {
			if !taken[shape][origin] {
				taken[shape][origin] = true
				l.origins = append(l.origins, uint32(origin*lanes))
				p.places = append(p.places, place{l, origin})
			}
		}
		if l.origins != nil {
			p.layouts = append(p.layouts, l)
		}
	}
	q.plans[b] = p
	return p
}

func (q *Query) lay(image Image, b library.Board) *layout {
	l := &layout{Image: image}
	l.window = slices.Repeat([]cell{{index: noCell, allows: math.MaxUint8}}, (image.Height-1)*b.Width+image.Width)
	for _, index := range q.order {
		at := image.To[index]
		offset := at/image.Width*b.Width + at%image.Width
		letter := image.Cells[at]
		l.cells = append(l.cells, cell{uint16(offset), uint16(index), uint8(strings.IndexByte(letters, letter))})
		l.window[offset] = l.cells[len(l.cells)-1]
		switch letter {
		case 'X':
			l.stones = append(l.stones, uint32(row(b, baduk.Black, offset)))
		case 'O':
			l.stones = append(l.stones, uint32(row(b, baduk.White, offset)))
		case '.':
			l.empties = append(l.empties, uint32(row(b, baduk.Empty, offset)))
		}
	}
	for len(l.empties)%group != 0 {
		l.empties = append(l.empties, l.empties[0])
	}
	return l
}
