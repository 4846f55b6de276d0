package nnue

import "github.com/kishi/kishi/minishogi"

// A feature is a cell in a state, as one side sees it. Feature 0 is none.
const (
	pieceFeatures   = 1
	handFeatures    = pieceFeatures + minishogi.Squares*2*boardKinds
	sideFeatures    = handFeatures + handKinds*8
	controlFeatures = sideFeatures + 2
	// Features is the number of rows that a bucket has.
	Features = controlFeatures + minishogi.Squares*26

	// Buckets is the number of king buckets: regions for a side's king, each with weights of its own.
	Buckets = 6

	boardKinds = 10
)

// Perspective is how one side looks at the board: from its own end, mirrored
// if that brings its king to the left.
type Perspective struct {
	Bucket   int
	features *featureMap
	id       int // below perspectives
	// Squares numbers each square as this side sees it: by rank from its own, and then by file.
	Squares [32]uint8
}

const perspectives = 2 * 2 * Buckets

// featureMap gives the feature for each cell and state.
type featureMap [len(Input{})][32]uint16

var (
	featureMaps        [2][2]featureMap // by side, and by whether the board is mirrored
	perspectivesByKing [2][32]Perspective
)

// PerspectiveOf returns the perspective of a side whose king is on a square, or on NoSquare.
func PerspectiveOf(c minishogi.Color, king minishogi.Square) *Perspective {
	return &perspectivesByKing[c&1][king&31]
}

// Active returns the active features of an input, in the buffer given.
func (v *Perspective) Active(in *Input, buffer *[len(Input{})]uint16) []uint16 {
	features := v.features
	var n uint
	for cell, state := range in {
		buffer[n%uint(len(buffer))] = features[cell][state&31]
		n += (uint(state) + 255) / 256 // 1 unless the state is 0, with no branch to mispredict
	}
	return buffer[:n]
}

// orient returns a square's rank, counted from c's own, and its file as c sees it.
func orient(c minishogi.Color, s, mirror int) (rank, file int) {
	if c == minishogi.Sente {
		rank, file = minishogi.Size-1-s/minishogi.Size, s%minishogi.Size
	} else {
		rank, file = s/minishogi.Size, minishogi.Size-1-s%minishogi.Size
	}
	if mirror == 1 {
		file = minishogi.Size - 1 - file
	}
	return rank, file
}

func init() {
	// Kings seldom leave their first two ranks, so the rest share the last bucket.
	buckets := [minishogi.Size][3]int{{0, 1, 2}, {3, 4, 4}, {5, 5, 5}, {5, 5, 5}, {5, 5, 5}}
	for _, c := range []minishogi.Color{minishogi.Sente, minishogi.Gote} {
		for mirror := range 2 {
			featureMaps[c][mirror].fill(c, mirror)
		}
		for king := range perspectivesByKing[c] {
			bucket, mirror := Buckets-1, 0
			if king < minishogi.Squares {
				rank, file := orient(c, king, 0)
				bucket = buckets[rank][min(file, minishogi.Size-1-file)]
				mirror = file / 3
			}
			perspectivesByKing[c][king] = Perspective{
				Bucket:   bucket,
				features: &featureMaps[c][mirror],
				id:       (2*int(c)+mirror)*Buckets + bucket,
			}
			for s := range minishogi.Squares {
				rank, file := orient(c, s, mirror)
				perspectivesByKing[c][king].Squares[s] = uint8(rank*minishogi.Size + file)
			}
		}
	}
}

func (m *featureMap) fill(c minishogi.Color, mirror int) {
	kinds := [boardKinds]minishogi.Kind{
		minishogi.Pawn, minishogi.Silver, minishogi.Bishop, minishogi.Rook, minishogi.Gold, minishogi.King,
		minishogi.Tokin, minishogi.PromotedSilver, minishogi.Horse, minishogi.Dragon,
	}
	// ownFirst turns 3 times sente's count plus gote's into c's count and the other's.
	ownFirst := func(counts int) int {
		if c == minishogi.Gote {
			return counts%3*3 + counts/3
		}
		return counts
	}
	for s := range minishogi.Squares {
		rank, file := orient(c, s, mirror)
		square := rank*minishogi.Size + file
		for enemy, owner := range []minishogi.Color{c, c.Other()} {
			for i, kind := range kinds {
				feature := pieceFeatures + (square*2+enemy)*boardKinds + i
				m[pieceCells+s][minishogi.MakePiece(owner, kind)] = uint16(feature)
			}
		}
		for state := 1; state < 27; state++ {
			occupant := state / 9
			if c == minishogi.Gote {
				occupant = (3 - occupant) % 3
			}
			m[controlCells+s][state] = uint16(controlFeatures + square*26 + 9*occupant + ownFirst(state%9) - 1)
		}
	}
	for kind := range handKinds {
		for state := 1; state < 9; state++ {
			m[handCells+kind][state] = uint16(handFeatures + kind*8 + ownFirst(state) - 1)
		}
	}
	m[sideCell][1] = sideFeatures + uint16(c)
}
