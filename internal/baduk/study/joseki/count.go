package joseki

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/records/library"
)

const (
	// maxChanges is how many changes of a board or a corner are followed.
	maxChanges = 40
	// minSizeWithCorners is the least board whose corners have joseki of their own.
	minSizeWithCorners = 13
	// minGamesWithYears is the least number of games whose years are worth keeping.
	minGamesWithYears = 20
	noMove            = -1
)

// Counter gathers statistics.
type Counter struct {
	games   []counted
	hits    []hit
	regions map[library.Board][]region
}

type counted struct {
	board        library.Board
	year, winner int
}

// hit is a position that was met, in the image in which its statistics are kept.
type hit struct {
	key                uint64
	game               int32
	move               int16 // twice its cell, plus its side; or noMove
	swapped, elsewhere bool
}

// region is an empty window on a board.
type region struct {
	window
	cells []int // by point, or -1
}

func regionsOf(b library.Board) (regions []region) {
	empty, _ := baduk.NewBoard(b.Width, b.Height) // a game was played on it
	add := func(p pattern.Pattern, topLeft baduk.Point) {
		r := region{newWindow(p, b), slices.Repeat([]int{-1}, b.Width*b.Height)}
		left, top := topLeft.XY()
		for cell := range p.Cells {
			r.cells[(b.Height-1-top+cell/p.Width)*b.Width+left+cell%p.Width] = cell
		}
		regions = append(regions, r)
	}
	add(pattern.Whole(&empty))
	for i := 0; i < 4 && min(b.Width, b.Height) >= minSizeWithCorners; i++ {
		from, to := cornerOf(b, baduk.Pt(i%2*(b.Width-1), i/2*(b.Height-1)))
		add(pattern.Cut(&empty, from, to))
	}
	return regions
}

// Add counts a game, with its day and its winner as the library has them.
func (c *Counter) Add(d library.Digest, day, winner int) {
	if c.regions == nil {
		c.regions = map[library.Board][]region{}
	}
	if c.regions[d.Board] == nil {
		c.regions[d.Board] = regionsOf(d.Board)
	}
	for _, r := range c.regions[d.Board] {
		c.follow(r, d.Line)
	}
	c.games = append(c.games, counted{d.Board, day / 10000, winner})
}

// follow notes each position of a region the first time that it stands, and what came next.
func (c *Counter) follow(r region, line []byte) {
	r.hashes = slices.Clone(r.hashes)
	var stones [baduk.MaxSize * baduk.MaxSize]baduk.Color
	var seen []uint64
	var open *hit
	var image *pattern.Image
	changed := true
	changes := 0
	notePosition := func() {
		if changed {
			var key uint64
			key, image = r.key()
			changed = false
			if !slices.Contains(seen, r.hashes[0]) {
				seen = append(seen, r.hashes[0])
				c.hits = append(c.hits, hit{key: key, game: int32(len(c.games)), move: noMove, swapped: image.Swapped})
				open = &c.hits[len(c.hits)-1]
			}
		}
	}

	for _, e := range pattern.Events(line) {
		if e.AtPosition() {
			notePosition()
		}
		if e.Point() >= len(r.cells) || r.cells[e.Point()] < 0 {
			if open != nil && e.IsMove() {
				open.elsewhere = true
			}
			continue
		}
		cell := r.cells[e.Point()]
		if open != nil && e.IsMove() {
			open.move = int16(2*image.To[cell]) + int16(e.Color()-1)
			if image.Swapped {
				open.move ^= 1
			}
		}
		changes++
		if changes > maxChanges {
			return
		}
		r.toggle(cell, stones[cell])
		r.toggle(cell, e.Color())
		stones[cell] = e.Color()
		open = nil
		changed = true
	}
	notePosition()
}

// Statistics returns the statistics of the positions that are in at least so many games.
func (c *Counter) Statistics(minGames int) *Statistics {
	s := &Statistics{years: map[library.Board]map[int]int{}}
	for _, g := range c.games {
		if s.years[g.board] == nil {
			s.years[g.board] = map[int]int{}
		}
		s.years[g.board][g.year]++
	}

	slices.SortFunc(c.hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.game, b.game))
	})
	for rest := c.hits; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].key == rest[0].key {
			n++
		}
		if n >= minGames {
			if e := c.sum(rest[:n]); e.games >= minGames {
				s.add(rest[0].key, e)
			}
		}
		rest = rest[n:]
	}
	return s
}

func (c *Counter) sum(hits []hit) entry {
	e := entry{years: map[int]int{}}
	moves := map[int16]*played{}
	for i, s := range hits {
		g := c.games[s.game]
		if i == 0 || s.game != hits[i-1].game {
			e.games++
			e.years[g.year]++
		}
		if moves[s.move] == nil {
			moves[s.move] = &played{move: int(s.move)}
		}
		m := moves[s.move]
		m.count++
		if s.elsewhere {
			m.later++
		}
		if g.winner == 0 || g.winner == 1 {
			if s.swapped {
				g.winner ^= 1
			}
			m.wins[g.winner]++
		}
	}

	for _, move := range slices.Sorted(maps.Keys(moves)) {
		e.moves = append(e.moves, *moves[move])
	}
	if e.games < minGamesWithYears {
		e.years = nil
	}
	return e
}
