package policy

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// A chain's breath is its number of liberties, with two that a ladder takes away
// told from two that it does not.
const (
	inAtari = iota
	laddered
	twoLiberties
	threeLiberties
	fourLiberties
	manyLiberties
	breaths
)

var breathOf = [playout.MostLiberties + 1]uint8{inAtari, inAtari, twoLiberties, threeLiberties, fourLiberties, manyLiberties, manyLiberties}

// chain is what is known of a chain before any move is considered.
type chain struct {
	size   uint16
	breath uint8
	foe    uint8 // the least breath of the chains that it touches
	// touched says that the last move joined it or is beside it.
	touched bool
	// hostage is the size of the largest chain in atari that it touches.
	hostage uint16
	ladders [2]playout.Point // the ataris that capture it, or Pass
}

// fights is the state of every chain on a board.
type fights struct {
	board   *playout.Board
	chains  [playout.Cells]chain // by head
	ladders playout.LadderReader
}

// read surveys a board, which must then stay as it is.
func (f *fights) read(b *playout.Board) {
	f.board = b
	limit := playout.Point(b.Limit())
	for p := playout.Point(1); p < limit; p++ {
		if b.Head(p) != p {
			continue
		}
		c := &f.chains[p%playout.Cells]
		*c = chain{size: uint16(b.ChainSize(p)), breath: breathOf[b.Liberties(p)], foe: manyLiberties}
		if c.breath == twoLiberties {
			if c.ladders = f.ladders.Catching(b, p); c.ladders != [2]playout.Point{} {
				c.breath = laddered
			}
		}
	}
	width, _ := b.Size()
	for p := playout.Point(width + 2); p < limit; p++ {
		for _, n := range [2]playout.Point{p + 1, p + playout.Point(width+1)} {
			if b.At(p)*b.At(n) == baduk.Black*baduk.White {
				x, y := f.chainAt(p), f.chainAt(n)
				x.meet(y)
				y.meet(x)
			}
		}
	}
	if last := b.Last(); last != playout.Pass {
		f.chainAt(last).touched = true
		for _, n := range b.Neighbours(last) {
			f.chainAt(n).touched = true
		}
	}
}

// chainAt returns a stone's chain. All other cells share one that means nothing.
func (f *fights) chainAt(p playout.Point) *chain { return &f.chains[f.board.Head(p)%playout.Cells] }

func (c *chain) meet(foe *chain) {
	c.foe = min(c.foe, foe.breath)
	if foe.breath == inAtari {
		c.hostage = max(c.hostage, foe.size)
	}
}

// tactics is what a move does to the chains around it. Stones are counted unless
// a field says otherwise.
type tactics struct {
	captured int
	extended int // its own in atari that it joins
	freed    int // its own in atari beside those that it captures
	ataried  int
	ataris   int // chains
	laddered int // of those that it puts in atari
	size     int // of the chain that it makes
	// liberties is that chain's, and trapped whether a ladder takes its last two.
	liberties int
	trapped   bool

	friends, foes int // chains that it touches
	friend, foe   *chain
	vital         baduk.Color // whose eye space it decides
}

// of reads a legal move. Its friend and foe are the chains beside it with the least breath.
func (f *fights) of(p playout.Point) (t tactics) {
	b := f.board
	t.size = 1
	var seen [4]playout.Point
	for i, n := range b.Neighbours(p) {
		head := b.Head(n)
		if head == seen[0] || head == seen[1] || head == seen[2] || head == playout.Pass {
			continue
		}
		seen[i] = head
		c := &f.chains[head%playout.Cells]
		if b.At(n) == b.ToMove() {
			t.friends, t.size, t.friend = t.friends+1, t.size+int(c.size), weaker(t.friend, c)
			if c.breath == inAtari {
				t.extended += int(c.size)
			}
			continue
		}
		t.foes, t.foe = t.foes+1, weaker(t.foe, c)
		switch c.breath {
		case inAtari:
			t.captured, t.freed = t.captured+int(c.size), max(t.freed, int(c.hostage))
		case laddered, twoLiberties:
			t.ataried, t.ataris = t.ataried+int(c.size), t.ataris+1
			if c.ladders[0] == p || c.ladders[1] == p {
				t.laddered += int(c.size)
			}
		}
	}
	t.liberties = b.LibertiesAfter(p, playout.MostLiberties)
	// A lone stone that touches nothing has two liberties only in the very corner.
	t.trapped = t.liberties == 2 && t.friends+t.foes > 0 && f.ladders.Trapped(b, p)
	t.vital, _ = b.VitalSpace(p, nil)
	return t
}

func weaker(a, b *chain) *chain {
	if a == nil || b.breath < a.breath || b.breath == a.breath && b.size > a.size {
		return b
	}
	return a
}
