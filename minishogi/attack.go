package minishogi

import "math/rand/v2"

// Tables are 32 wide so that an index masked with 31 needs no bounds check.
var (
	steps   [32][32]Bitboard // by piece and square: its one-square moves
	between [32][32]Bitboard // the squares strictly between two on a line
	beyond  [32][32]Bitboard // the ray from the first square through the second

	rookSlides, bishopSlides, noSlides magicTable

	// slidesOf is by kind. A lookup that finds nothing costs less than a branch on the kind.
	slidesOf [16]*magicTable
)

// direction is in columns and rows, as sente sees the board: forward is row -1.
type direction struct{ column, row int }

var (
	straight = []direction{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}
	diagonal = []direction{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}
)

// magicTable is magic bitboards for one kind of slider. At most six
// squares can block a slider on this board, so 64 entries serve each square.
type magicTable struct {
	squares [32]struct {
		magic    uint64
		blockers Bitboard // the squares whose occupation matters
		reach    Bitboard // the attacks on an empty board
	}
	attacks [32][64]Bitboard
}

func (t *magicTable) from(s Square, occupied Bitboard) Bitboard {
	e := &t.squares[s&31]
	return t.attacks[s&31][uint64(occupied&e.blockers)*e.magic>>58]
}

func (t *magicTable) reach(s Square) Bitboard { return t.squares[s&31].reach }

// Attacks returns the squares that a piece on s attacks when the given
// squares are occupied.
func Attacks(p Piece, s Square, occupied Bitboard) Bitboard {
	return steps[p&31][s&31] | slidesOf[p.Kind()].from(s, occupied)
}

// walk follows each direction from s to the first occupied square or the edge.
func walk(s Square, occupied Bitboard, directions ...direction) (reached Bitboard) {
	for _, d := range directions {
		column, row := s.column()+d.column, s.row()+d.row
		for ; uint(column) < Size && uint(row) < Size; column, row = column+d.column, row+d.row {
			to := Square(row*Size + column)
			reached |= to.Bit()
			if occupied.Has(to) {
				break
			}
		}
	}
	return reached
}

func init() {
	all := append(straight[:4:4], diagonal...)
	gold := all[:6]
	stepsOf := map[Kind][]direction{
		Pawn:           straight[:1],
		Silver:         append(diagonal[:4:4], straight[0]),
		Gold:           gold,
		Tokin:          gold,
		PromotedSilver: gold,
		King:           all,
		Horse:          all,
		Dragon:         all,
	}
	for kind := range slidesOf {
		slidesOf[kind] = &noSlides
	}
	slidesOf[Rook], slidesOf[Dragon] = &rookSlides, &rookSlides
	slidesOf[Bishop], slidesOf[Horse] = &bishopSlides, &bishopSlides

	for s := range Square(Squares) {
		for kind, directions := range stepsOf {
			for _, d := range directions {
				steps[MakePiece(Sente, kind)][s] |= walk(s, allSquares, d)
				steps[MakePiece(Gote, kind)][s] |= walk(s, allSquares, direction{d.column, -d.row})
			}
		}
		for _, d := range all {
			ray := walk(s, 0, d)
			for b := ray; b != 0; b &= b - 1 {
				to := b.First()
				beyond[s][to] = ray
				between[s][to] = walk(s, to.Bit(), d) &^ to.Bit()
			}
		}
		rookSlides.fill(s, straight)
		bishopSlides.fill(s, diagonal)
	}
}

// fill finds a square's magic number. It tries sparse ones in a fixed order
// until one keeps apart every two arrangements of blockers that give different attacks.
func (t *magicTable) fill(s Square, directions []direction) {
	e := &t.squares[s]
	e.reach = walk(s, 0, directions...)
	for b := e.reach; b != 0; b &= b - 1 {
		e.blockers |= between[s][b.First()]
	}
	type arrangement struct{ occupied, attacks Bitboard }
	arrangements := []arrangement{{0, e.reach}}
	for b := e.blockers; b != 0; b = (b - 1) & e.blockers {
		arrangements = append(arrangements, arrangement{b, walk(s, b, directions...)})
	}

	random := rand.NewPCG(1, uint64(s))
search:
	for {
		e.magic = random.Uint64()
		e.magic &= random.Uint64()
		e.magic &= random.Uint64()
		t.attacks[s] = [64]Bitboard{}
		for _, a := range arrangements {
			slot := &t.attacks[s][uint64(a.occupied)*e.magic>>58]
			if *slot != 0 && *slot != a.attacks {
				continue search
			}
			*slot = a.attacks
		}
		return
	}
}
