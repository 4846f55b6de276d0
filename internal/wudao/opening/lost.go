package opening

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"io"
	"slices"
	"sort"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

// Lost is a position that a checked certificate proves lost for the side to move.
type Lost struct {
	Board board.Board
	// Height is above that of every position to which its proof leads.
	Height uint8
}

// lostSet is positions sorted by [lostKey], in blocks. It is the number of blocks, an index with each block's first
// key and end, and then the blocks. Each is DEFLATE of the differences between its keys as varints,
// a 0, and a byte for each height.
type lostSet []byte

const (
	blockPositions = 1024
	countBytes     = 4
	indexBytes     = 8 + 4
	maxBlockBytes  = blockPositions * (binary.MaxVarintLen64 + 1)
	points         = wudao.MaxSize * wudao.MaxSize
)

var binomials = func() (c [points + 1][points + 2]uint32) {
	for n := range c {
		c[n][0] = 1
		for k := 1; k <= n; k++ {
			c[n][k] = c[n-1][k-1] + c[n-1][k]
		}
	}
	return c
}()

// lostKey numbers a board by the winner's stones, and then by the rank of the loser's among all sets of the points
// that are left, smaller sets first. A proof has few sets of the winner's, so its keys lie close together.
func lostKey(b board.Board) uint64 {
	b = board.Full.Canonical(b)
	var winner, rank uint32
	free, stones := 0, 0
	for left := board.Full.Points; left != 0; left &= left - 1 {
		winner <<= 1
		if b.Enemy().Has(left.First()) {
			winner++
			continue
		}
		if b.Own().Has(left.First()) {
			stones++
			rank += binomials[free][stones]
		}
		free++
	}
	for _, smaller := range binomials[free][:stones] {
		rank += smaller
	}
	return uint64(winner)<<points | uint64(rank)
}

func encodeLost(positions []Lost) lostSet {
	type keyed struct {
		key    uint64
		height uint8
	}
	sorted := make([]keyed, len(positions))
	for i, p := range positions {
		sorted[i] = keyed{lostKey(p.Board), p.Height}
	}
	slices.SortFunc(sorted, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	sorted = slices.CompactFunc(sorted, func(a, b keyed) bool { return a.key == b.key })

	index := binary.LittleEndian.AppendUint32(nil, uint32((len(sorted)+blockPositions-1)/blockPositions))
	var blocks bytes.Buffer
	w, _ := flate.NewWriter(&blocks, flate.HuffmanOnly) // the level is valid, and a buffer takes every write
	for block := range slices.Chunk(sorted, blockPositions) {
		var differences, heights []byte
		for i, p := range block {
			if i > 0 {
				differences = binary.AppendUvarint(differences, p.key-block[i-1].key)
			}
			heights = append(heights, p.height)
		}
		w.Reset(&blocks)
		_, _ = w.Write(append(differences, 0))
		_ = w.Flush() // the heights get a code of their own
		_, _ = w.Write(heights)
		_ = w.Close()
		index = binary.LittleEndian.AppendUint64(index, block[0].key)
		index = binary.LittleEndian.AppendUint32(index, uint32(blocks.Len()))
	}
	return append(index, blocks.Bytes()...)
}

func (s lostSet) blocks() int { return int(binary.LittleEndian.Uint32(s)) }

func (s lostSet) indexAt(block int) (firstKey uint64, end int) {
	entry := s[countBytes+block*indexBytes:]
	return binary.LittleEndian.Uint64(entry), int(binary.LittleEndian.Uint32(entry[8:]))
}

// isWhole reports whether the index fits the blocks.
func (s lostSet) isWhole() bool {
	if len(s) < countBytes || s.blocks() > (len(s)-countBytes)/indexBytes {
		return false
	}
	last := 0
	for block := range s.blocks() {
		_, end := s.indexAt(block)
		if end < last {
			return false
		}
		last = end
	}
	return countBytes+s.blocks()*indexBytes+last == len(s)
}

// height looks a board up.
func (s lostSet) height(b board.Board) (height int, found bool) {
	wanted := lostKey(b)
	block := sort.Search(s.blocks(), func(i int) bool {
		firstKey, _ := s.indexAt(i)
		return firstKey > wanted
	}) - 1
	if block < 0 {
		return 0, false
	}
	key, end := s.indexAt(block)
	start := 0
	if block > 0 {
		_, start = s.indexAt(block - 1)
	}
	packed := s[countBytes+s.blocks()*indexBytes:][start:end]
	data, _ := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxBlockBytes))

	// No byte of a difference is 0.
	differences, heights, _ := bytes.Cut(data, []byte{0})
	for _, height := range heights {
		difference, size := binary.Uvarint(differences)
		if key >= wanted || size <= 0 {
			return int(height), key == wanted
		}
		key += difference
		differences = differences[size:]
	}
	return 0, false
}
