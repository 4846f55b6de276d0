package tsume

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/minishogi"
)

// maxHand is the most pieces that the attacker begins with in hand.
const maxHand = 3

// hand counts pieces by their kind.
type hand [minishogi.Gold + 1]int

func handOf(p minishogi.Position, side minishogi.Color) (h hand) {
	for kind := minishogi.Pawn; kind <= minishogi.Gold; kind++ {
		h[kind] = p.InHand(side, kind)
	}
	return h
}

func (h hand) size() (pieces int) {
	for _, count := range h {
		pieces += count
	}
	return pieces
}

func (h hand) includes(other hand) bool {
	for kind, count := range other {
		if h[kind] < count {
			return false
		}
	}
	return true
}

// diagram is a board on which sente attacks, and the pieces that are off it.
type diagram struct {
	board    [minishogi.Squares]minishogi.Piece
	captured hand
}

// diagramOf returns a position as the side to move sees it.
func diagramOf(p minishogi.Position) diagram {
	d := diagram{board: p.Board(), captured: handOf(p, minishogi.Sente)}
	for kind, count := range handOf(p, minishogi.Gote) {
		d.captured[kind] += count
	}
	if p.ToMove() == minishogi.Sente {
		return d
	}
	slices.Reverse(d.board[:])
	for square, piece := range d.board {
		if piece != minishogi.NoPiece {
			d.board[square] = minishogi.MakePiece(piece.Color().Other(), piece.Kind())
		}
	}
	return d
}

// hands returns those that the attacker could be given, the smallest first.
func (d diagram) hands() []hand {
	hands := []hand{{}}
	for kind, available := range d.captured {
		for _, h := range hands {
			for h[kind] < available && h.size() < maxHand {
				h[kind]++
				hands = append(hands, h)
			}
		}
	}
	slices.SortStableFunc(hands, func(a, b hand) int { return a.size() - b.size() })
	return hands
}

// withHand returns the position in which the attacker has a hand and, as is the
// custom in tsume, the defender has all the other pieces.
func (d diagram) withHand(h hand) minishogi.Position {
	var hands strings.Builder
	for kind := minishogi.Pawn; kind <= minishogi.Gold; kind++ {
		hands.WriteString(strings.Repeat(kind.String(), h[kind]))
		hands.WriteString(strings.Repeat(strings.ToLower(kind.String()), d.captured[kind]-h[kind]))
	}
	return mustParse(d.ranks() + " b " + cmp.Or(hands.String(), "-"))
}

// neighbour returns a position after a random move by either side that gives no check and
// does not promote, with sente still to move.
func neighbour(p minishogi.Position, rng *rand.Rand) minishogi.Position {
	mover := p
	if rng.IntN(2) == 0 {
		mover = withTurn(p, " w ")
	}
	moves := slices.DeleteFunc(mover.LegalMoves(nil), func(move minishogi.Move) bool {
		next := after(mover, move)
		return move.Promotes() || next.InCheck() || handOf(next, minishogi.Sente).size() > maxHand
	})
	if len(moves) == 0 {
		return p
	}
	return withTurn(after(mover, moves[rng.IntN(len(moves))]), " b ")
}

// withTurn returns a position in which nobody is in check, with a side to move as SFEN names it.
func withTurn(p minishogi.Position, side string) minishogi.Position {
	fields := strings.Fields(p.String())
	return mustParse(fields[0] + side + fields[2])
}

func mustParse(sfen string) minishogi.Position {
	p, err := minishogi.ParseSFEN(sfen)
	if err != nil {
		panic(err) // the board and the pieces are a game's
	}
	return p
}

// ranks writes the board as SFEN does.
func (d diagram) ranks() string {
	var text strings.Builder
	for square, piece := range d.board {
		if square > 0 && square%minishogi.Size == 0 {
			text.WriteByte('/')
		}
		switch {
		case piece == minishogi.NoPiece:
			text.WriteByte('1')
		case piece.Color() == minishogi.Sente:
			text.WriteString(piece.Kind().String())
		default:
			text.WriteString(strings.ToLower(piece.Kind().String()))
		}
	}
	ranks := text.String()
	for run := minishogi.Size; run > 1; run-- {
		ranks = strings.ReplaceAll(ranks, strings.Repeat("1", run), strconv.Itoa(run))
	}
	return ranks
}
