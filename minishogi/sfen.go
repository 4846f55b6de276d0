package minishogi

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// StartSFEN is the position in which a game begins.
const StartSFEN = "rbsgk/4p/5/P4/KGSBR b - 1"

// Start returns the position in which a game begins.
func Start() Position {
	p, err := ParseSFEN(StartSFEN)
	if err != nil {
		panic(err)
	}
	return p
}

// ParseSFEN reads a position: the ranks, the side to move, the hands in any
// order and, optionally, the move number. Each side needs a king, and there can
// be no more pieces than the set holds; there may be fewer, as in a handicap game.
func ParseSFEN(text string) (Position, error) { return parseSFEN(text, false) }

// ParseProblem is [ParseSFEN] for a mating problem, in which one side may have no
// king. That side is never in check.
func ParseProblem(text string) (Position, error) { return parseSFEN(text, true) }

func parseSFEN(text string, problem bool) (Position, error) {
	p := Position{kings: [2]Square{NoSquare, NoSquare}}
	if err := p.parse(strings.Fields(text), problem); err != nil {
		return Position{}, fmt.Errorf("bad SFEN %.80q: %w", text, err)
	}
	return p, nil
}

func (p *Position) parse(fields []string, problem bool) error {
	if len(fields) != 3 && len(fields) != 4 {
		return fmt.Errorf("want a board, a side to move, hands and a move number, as in %q", StartSFEN)
	}
	ranks := strings.Split(fields[0], "/")
	if len(ranks) != Size {
		return fmt.Errorf("the board has %d ranks; minishogi has %d", len(ranks), Size)
	}
	for row, rank := range ranks {
		if err := p.parseRank(row, rank); err != nil {
			return fmt.Errorf("rank %c: %w", 'a'+row, err)
		}
	}

	switch fields[1] {
	case "b":
	case "w":
		p.side = Gote
		p.key ^= 1
	default:
		return fmt.Errorf("the side to move is %.20q, not b or w", fields[1])
	}
	if err := p.parseHands(fields[2]); err != nil {
		return err
	}
	if len(fields) == 4 {
		number, err := strconv.ParseUint(fields[3], 10, 30)
		if err != nil {
			return fmt.Errorf("%.20q is not a move number", fields[3])
		}
		p.plies = max(int32(number)-1, 0) // some programs write 0
	}

	if err := p.validate(problem); err != nil {
		return err
	}
	p.checkers = p.Attackers(p.King(p.side), p.side.Other(), p.Occupied())
	return nil
}

// parsePiece reads an unpromoted piece: upper case for sente, lower for gote.
func parsePiece(letter rune) (Piece, bool) {
	for k := Pawn; k <= King; k++ {
		switch upper := rune(kindLetters[k]); letter {
		case upper:
			return MakePiece(Sente, k), true
		case upper - 'A' + 'a':
			return MakePiece(Gote, k), true
		}
	}
	return NoPiece, false
}

func (p *Position) parseRank(row int, rank string) error {
	column := 0
	promoted := false
	for _, letter := range rank {
		piece, isPiece := parsePiece(letter)
		switch {
		case promoted && !piece.Kind().canPromote():
			return fmt.Errorf("%q cannot follow +", letter)
		case letter == '+':
			promoted = true
		case letter >= '1' && letter <= '9':
			column += int(letter - '0')
		case !isPiece:
			return fmt.Errorf("%q is not a minishogi piece", letter)
		default:
			if promoted {
				piece |= promotedBit
				promoted = false
			}
			if column < Size {
				p.put(piece, Square(row*Size+column))
			}
			column++
		}
	}
	if promoted {
		return errors.New("it ends with +")
	}
	if column != Size {
		return fmt.Errorf("it has %d squares, not %d", column, Size)
	}
	return nil
}

func (p *Position) parseHands(text string) error {
	if text == "-" {
		return nil
	}
	for rest := text; rest != ""; rest = rest[1:] {
		count := 1
		if len(rest) > 1 && rest[0] >= '1' && rest[0] <= '9' {
			count = int(rest[0] - '0')
			rest = rest[1:]
		}
		piece, ok := parsePiece(rune(rest[0]))
		if !ok || piece.Kind() == King {
			return fmt.Errorf("the hands %.20q are not pieces such as 2Pb, or -", text)
		}
		if p.InHand(piece.Color(), piece.Kind())+count > piecesOfAKind {
			return errTooMany(piece.Kind())
		}
		for range count {
			p.addToHand(piece.Color(), piece.Kind())
		}
	}
	return nil
}

const piecesOfAKind = 2

func errTooMany(k Kind) error {
	return fmt.Errorf("there are more than %d %ss", piecesOfAKind, kindNames[k])
}

// validate refuses what the rules cannot lead to and move generation relies on.
func (p *Position) validate(problem bool) error {
	var onBoard [King + 1]int
	for c := Sente; c <= Gote; c++ {
		kings := 0
		for b := p.Pieces(c); b != 0; b &= b - 1 {
			k := p.At(b.First()).Kind().Unpromoted()
			onBoard[k]++
			if k == King {
				kings++
			}
		}
		pawns := p.pawns() & p.Pieces(c)
		switch {
		case kings > 1, kings == 0 && (!problem || p.King(c.Other()) == NoSquare):
			return fmt.Errorf("%v has %d kings, not 1", c, kings)
		case pawns&farRank[c] != 0:
			return fmt.Errorf("%v has an unpromoted pawn on the far rank", c)
		case p.pawnFiles(c).Count() != pawns.Count()*Size:
			return fmt.Errorf("%v has two pawns on one file", c)
		}
	}
	for k := Pawn; k <= Gold; k++ {
		if onBoard[k]+p.InHand(Sente, k)+p.InHand(Gote, k) > piecesOfAKind {
			return errTooMany(k)
		}
	}
	if them := p.side.Other(); p.Attackers(p.King(them), p.side, p.Occupied()) != 0 {
		return fmt.Errorf("%v is in check, but it is %v's turn", them, p.side)
	}
	return nil
}

// String returns the position in SFEN.
func (p Position) String() string {
	var b strings.Builder
	for row := range Size {
		if row > 0 {
			b.WriteByte('/')
		}
		gap := 0
		for column := range Size {
			piece := p.At(Square(row*Size + column))
			if piece == NoPiece {
				gap++
			}
			if gap > 0 && (piece != NoPiece || column == Size-1) {
				b.WriteString(strconv.Itoa(gap))
				gap = 0
			}
			if piece != NoPiece {
				b.WriteString(piece.sfen())
			}
		}
	}

	b.WriteString([...]string{Sente: " b ", Gote: " w "}[p.side])
	for c := Sente; c <= Gote; c++ {
		for _, k := range [...]Kind{Rook, Bishop, Gold, Silver, Pawn} {
			n := p.InHand(c, k)
			if n > 1 {
				b.WriteString(strconv.Itoa(n))
			}
			if n > 0 {
				b.WriteString(MakePiece(c, k).sfen())
			}
		}
	}
	if p.hands == [2]hand{} {
		b.WriteByte('-')
	}
	return fmt.Sprint(b.String(), " ", p.plies+1)
}

func (p Piece) sfen() string {
	if p.Color() == Gote {
		return strings.ToLower(p.Kind().String())
	}
	return p.Kind().String()
}
