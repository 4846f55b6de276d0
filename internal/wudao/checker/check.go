// Package checker verifies a certificate of the results of Wudao's first moves. It shares no code with
// the solver, imports only the standard library, and does no search. The rules are in
// rules.go, the reasoning in check.go, and the reading of files in files.go.
//
// A certificate is a list of lemmas. Each says that the side to move, the loser, loses
// a position, and has a script that answers each of the loser's moves. A byte of a
// script is a point in its low five bits, and a kind above them:
//
//	0  The winner replies there, and is then sure of more than half of the board.
//	   With point 31, the winner is sure of that before replying.
//	1  The winner replies there, and the position is that of an earlier lemma.
//	2  The winner replies there, and the script of that position follows.
//	3  The next byte answers the loser's move there. Otherwise it answers the lowest left.
//
// So the winner can force, in finitely many moves, a position in which he is sure of
// a majority. By always taking a shortest way he never meets a position twice before
// that, so in a game from the empty board the cycle rule bars nobody's move and nobody
// passes. After that he plays stones that stay, which he cannot have played before from
// the same board, and the cycle rule ends the game with his majority intact.
//
// A lemma with drawBit has half of the board in place of more than half, and so says that the side
// to move does not win. It rests only on others of its kind. One for each side makes a draw.
package checker

import (
	"errors"
	"fmt"
	"math/bits"
)

// The kinds of a script's byte.
const (
	settledKind = iota
	lemmaKind
	inlineKind
	pickKind
)

// noPoint, with settledKind, says that the winner need not reply.
const noPoint = 31

// drawBit is a bit that no point has.
const drawBit = 1 << 31

// maxNesting is far more than any solver's script needs.
const maxNesting = 1000

// maxHeight stands for any height from there on.
const maxHeight = 255

// checker holds the lemmas so far.
type checker struct {
	*rules
	// known is a hash set of canonical positions, each plus one, with a slot always free.
	known []position
	// heights has for each of them the longest chain of lemmas below it, and height is that of the next so far.
	heights []uint8
	height  uint8
	onLemma func(canonical position, height int)
	// pending has the lemmas that scripts rely on, and marked by stated those that they
	// prove, in order. Looking up many at once is several times faster.
	pending []position
	script  []byte
	kind    position // of the lemma in hand: drawBit or 0
	replies uint64
	touched position // keeps the compiler from dropping the reads that prefetch
}

const stated = 1 << 63

// checkLemma follows a script, and states its position.
func (c *checker) checkLemma(p position, script []byte) error {
	c.kind = p & drawBit
	p &^= drawBit
	own, other := uint32(p), uint32(p>>32)
	if own&other != 0 || (own|other)&^c.points != 0 {
		return errors.New("its position is not one")
	}
	c.script = script
	if err := c.answerAll(p, 0); err != nil {
		return err
	}
	if len(c.script) > 0 {
		return errors.New("its script is too long")
	}
	c.pending = append(c.pending, c.canonical(p)|c.kind|stated)
	return nil
}

// next takes a byte from the script. Its kind is -1 if there is none.
func (c *checker) next() (kind, point int) {
	if len(c.script) == 0 {
		return -1, 0
	}
	b := c.script[0]
	c.script = c.script[1:]
	return int(b >> 5), int(b & 31)
}

// answerAll checks that the script answers every move of a position.
func (c *checker) answerAll(p position, nesting int) error {
	left := c.empty(p)
	needed := c.size*c.size/2 + 1
	if c.kind == drawBit {
		needed = (c.size*c.size + 1) / 2
	}
	if left == 0 || nesting > maxNesting {
		return errors.New("its script goes on past the end of the game, or too deep")
	}
	for left != 0 {
		move := bits.TrailingZeros32(left)
		kind, reply := c.next()
		if kind == pickKind {
			move = reply
			kind, reply = c.next()
		}
		if kind < settledKind || kind > inlineKind || left>>move&1 == 0 {
			return errors.New("its script does not answer each move once")
		}
		left &^= 1 << move
		c.replies++

		after := c.play(p, move)
		stones := needed // unless the line ends here
		switch {
		case kind == settledKind && reply == noPoint:
			stones, _ = c.guaranteedStones(after)
		case c.empty(after)>>reply&1 == 0:
			return errors.New("a reply is not on an empty point")
		case kind == settledKind:
			_, stones = c.guaranteedStones(c.play(after, reply))
		case kind == lemmaKind:
			c.pending = append(c.pending, c.canonical(c.play(after, reply))|c.kind)
		default:
			if err := c.answerAll(c.play(after, reply), nesting+1); err != nil {
				return err
			}
		}
		if stones < needed {
			return fmt.Errorf("a line ends with the winner sure of only %d stones", stones)
		}
	}
	return nil
}

// resolvePending adds the stated positions to the set and looks the others up, in order.
func (c *checker) resolvePending() error {
	for _, p := range c.pending {
		i := c.hashIndex(p &^ stated)
		c.touched += c.known[i] + position(c.heights[i]) // a prefetch
	}
	for _, p := range c.pending {
		i := c.slot(p &^ stated)
		switch {
		case p&stated != 0:
			c.state(i, p&^stated)
		case c.known[i] == 0:
			return errors.New("a script leans on a position that no earlier lemma proves")
		default:
			c.height = max(c.height, min(c.heights[i], maxHeight-1)+1)
		}
	}
	c.pending = c.pending[:0]
	return nil
}

// state puts a position in its slot, unless it has been proved before.
func (c *checker) state(slot uint64, p position) {
	if c.known[slot] == 0 {
		c.known[slot] = p + 1
		c.heights[slot] = c.height
		if p&drawBit == 0 && c.onLemma != nil {
			c.onLemma(p, int(c.height))
		}
	}
	c.height = 0
}

// has reports whether a position is that of a lemma of a kind.
func (c *checker) has(p, kind position) bool { return c.known[c.slot(c.canonical(p)|kind)] != 0 }

func (c *checker) hashIndex(p position) uint64 {
	p *= 0xd6e8feb86659fd93
	i, _ := bits.Mul64((p^p>>32)*0xd6e8feb86659fd93, uint64(len(c.known)))
	return i
}

// slot returns the place of a canonical position in the set, which holds 0 if it is not there.
func (c *checker) slot(p position) uint64 {
	i := c.hashIndex(p)
	for c.known[i] != 0 && c.known[i] != p+1 {
		i++
		if i == uint64(len(c.known)) {
			i = 0
		}
	}
	return i
}
