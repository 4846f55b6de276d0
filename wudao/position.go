package wudao

import (
	"fmt"
	"strings"
)

// Color is one of the two sides.
type Color uint8

// Black moves first.
const (
	Black Color = iota
	White
)

// Other returns the opponent.
func (c Color) Other() Color { return c ^ 1 }

// String returns "black" or "white".
func (c Color) String() string {
	if c == Black {
		return "black"
	}
	return "white"
}

// Position is a board and the side to move. Equal positions compare equal.
// Get one from [Start], [Arrange] or [ParsePosition].
type Position struct {
	own, enemy Bitboard // as the side to move sees them
	side       Color
	size       uint8
}

// Start returns the empty board of the given size, with first to move.
func Start(size int, first Color) (Position, error) {
	if size < MinSize || size > MaxSize {
		return Position{}, fmt.Errorf("a Wudao board is %d to %d points wide, not %d", MinSize, MaxSize, size)
	}
	return Position{side: first & 1, size: uint8(size)}, nil
}

// Arrange returns the position with the given stones.
func Arrange(size int, black, white Bitboard, toMove Color) (Position, error) {
	p, err := Start(size, toMove)
	if err == nil && (black&white != 0 || (black|white)&^p.Empty() != 0) {
		return Position{}, fmt.Errorf("the stones overlap, or are off a %dx%[1]d board", size)
	}
	p.own, p.enemy = black, white
	if p.side == White {
		p.own, p.enemy = white, black
	}
	return p, err
}

// Size returns the number of files, which is that of ranks.
func (p Position) Size() int { return int(p.size) }

// ToMove returns the side to move.
func (p Position) ToMove() Color { return p.side }

// Stones returns the points that c holds.
func (p Position) Stones(c Color) Bitboard {
	if c == p.side {
		return p.own
	}
	return p.enemy
}

// Empty returns the points that hold no stone.
func (p Position) Empty() Bitboard { return boards[p.size&7] &^ (p.own | p.enemy) }

// Key returns a hash that differs for any two positions. It may differ between
// releases, so do not store it.
func (p Position) Key() uint64 {
	// Each step can be reversed, so nothing collides.
	key := uint64(p.own) | uint64(p.enemy)<<30 | uint64(p.side)<<60 | uint64(p.size)<<61
	key = (key ^ key>>31) * 0x9e3779b97f4a7c15
	return (key ^ key>>29) * 0xbf58476d1ce4e5b9
}

// Captures returns the stones that the side to move takes by playing on the
// empty point m.
func (p Position) Captures(m Move) Bitboard {
	stone := m.Bit() &^ Pass.Bit()
	return capturesAlong(stone, p.own, p.enemy, 1) | capturesAlong(stone, p.own, p.enemy, stride)
}

// capturesAlong looks both ways along a rank (step 1) or a file (step stride).
func capturesAlong(stone, own, enemy Bitboard, step uint) Bitboard {
	up := (stone&(own<<step) | stone<<step&own) << step & enemy &^ (enemy >> step)
	down := (stone&(own>>step) | stone>>step&own) >> step & enemy &^ (enemy << step)
	return up | down
}

// Capturing returns the empty points on which c would capture.
func (p Position) Capturing(c Color) Bitboard {
	own, enemy := p.Stones(c), p.Stones(c.Other())
	return (capturingAlong(own, enemy, 1) | capturingAlong(own, enemy, stride)) & p.Empty()
}

func capturingAlong(own, enemy Bitboard, step uint) Bitboard {
	below := enemy &^ (enemy >> step) >> step // next to a stone with no root above it
	above := enemy &^ (enemy << step) << step
	return below&(own<<step) | below&own>>step | above&(own>>step) | above&own<<step
}

// after returns the position once the side to move has placed a stone or passed.
func (p Position) after(m Move) Position {
	return Position{
		own:   p.enemy &^ p.Captures(m),
		enemy: p.own | m.Bit()&^Pass.Bit(),
		side:  p.side.Other(),
		size:  p.size,
	}
}

const stoneLetters = "xo"

// String returns the ranks from the top joined by "/", with x for black, o for
// white and . for an empty point, then a space and the side to move.
func (p Position) String() string {
	var b strings.Builder
	for rank := p.Size() - 1; rank >= 0; rank-- {
		for file := range p.Size() {
			switch point := Point(file, rank); {
			case p.Stones(Black).Has(point):
				b.WriteByte(stoneLetters[Black])
			case p.Stones(White).Has(point):
				b.WriteByte(stoneLetters[White])
			default:
				b.WriteByte('.')
			}
		}
		if rank > 0 {
			b.WriteByte('/')
		}
	}
	return b.String() + " " + string(stoneLetters[p.side])
}

// ParsePosition reads what [Position.String] writes, in either case.
func ParsePosition(text string) (Position, error) {
	p, err := parsePosition(strings.Fields(strings.ToLower(text)))
	if err != nil {
		return Position{}, fmt.Errorf("bad Wudao position %.80q: %w", text, err)
	}
	return p, nil
}

func parsePosition(fields []string) (p Position, err error) {
	if len(fields) != 2 {
		return p, fmt.Errorf("want ranks and a side to move, as in %q", "...../...../..x../...../..... o")
	}
	side := strings.Index(stoneLetters, fields[1])
	if side < 0 || len(fields[1]) != 1 {
		return p, fmt.Errorf("the side to move is %.20q, not x or o", fields[1])
	}
	rows := strings.Split(fields[0], "/")
	p, err = Start(len(rows), Color(side))
	if err != nil {
		return p, fmt.Errorf("it has %d ranks, not %d to %d", len(rows), MinSize, MaxSize)
	}
	for i, row := range rows {
		rank := len(rows) - 1 - i
		for file, letter := range row {
			switch letter {
			case rune(stoneLetters[p.side]):
				p.own |= Point(file, rank).Bit()
			case rune(stoneLetters[p.side.Other()]):
				p.enemy |= Point(file, rank).Bit()
			case '.':
			default:
				return p, fmt.Errorf("rank %d has %q, which is not x, o or a dot", rank+1, letter)
			}
		}
		if len(row) != len(rows) {
			return p, fmt.Errorf("rank %d has %d points, not %d", rank+1, len(row), len(rows))
		}
	}
	return p, nil
}
