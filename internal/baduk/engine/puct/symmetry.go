package puct

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// symmetry has the image of each move, the pass too, under a rotation or a reflection of the board.
type symmetry []position.Move

// boardSymmetries returns all those of a board but the identity.
func boardSymmetries(width, height int) (symmetries []symmetry) {
	area := width * height
	for _, s := range grid.Symmetries[1:] {
		if width != height && s&grid.Transpose != 0 {
			continue
		}
		image := make(symmetry, area+1)
		for at := range area {
			image[at] = position.Move(s.Index(at, width, height))
		}
		image[area] = position.Move(area)
		symmetries = append(symmetries, image)
	}
	return symmetries
}

// transformed returns the image of some values for each point or move. There may be none.
func transformed[T any](values []T, image symmetry) []T {
	result := make([]T, len(values))
	for at, value := range values {
		result[image[at]] = value
	}
	return result
}

func (image symmetry) ofLine(line []edge) []edge {
	line = slices.Clone(line)
	for i := range line {
		line[i].move = image[line[i].move]
	}
	return line
}

// cells has the colour on each point of a position, or another value where it is empty and may not be played.
func cells(in *position.Input, toMove baduk.Color) []byte {
	const illegal = byte(baduk.White) + 1
	colours := make([]byte, in.Width*in.Height)
	for at := range colours {
		colours[at] = byte(in.Stone(at, toMove))
		if colours[at] == byte(baduk.Empty) && !in.Legal[at] {
			colours[at] = illegal
		}
	}
	return colours
}

// rootSymmetries returns the symmetries that leave the root's stones, legal moves and restrictions as they are.
func (a *analyzer) rootSymmetries(in *position.Input) []symmetry {
	board := cells(in, a.side)
	return slices.DeleteFunc(boardSymmetries(in.Width, in.Height), func(image symmetry) bool {
		changes := func(depths []int) bool { return !slices.Equal(depths, transformed(depths, image)) }
		return !bytes.Equal(board, transformed(board, image)) || slices.ContainsFunc(a.forbiddenUntil[:], changes)
	})
}

// pruneSymmetric leaves one of each set of symmetric moves: the furthest right and then the highest, since
// a game customarily opens in the upper right.
func (a *analyzer) pruneSymmetric(moves *moveSet, width int) {
	for _, image := range a.symmetries {
		for at := range a.area {
			other := int(image[at])
			if other%width > at%width || other%width == at%width && other < at {
				moves[at] = false
			}
		}
	}
}

// hashes returns a hash of a position's cells and side to move, and one of the least of its images.
func hashes(in *position.Input, toMove baduk.Color) (hash, symmetricHash string) {
	board := cells(in, toMove)
	images := [][]byte{board}
	for _, image := range boardSymmetries(in.Width, in.Height) {
		images = append(images, transformed(board, image))
	}
	digest := func(image []byte) string {
		const digestBytes = 16
		sum := sha256.Sum256(slices.Concat(image, []byte{byte(in.Width), byte(toMove)}))
		return fmt.Sprintf("%X", sum[:digestBytes])
	}
	return digest(board), digest(slices.MinFunc(images, bytes.Compare))
}
