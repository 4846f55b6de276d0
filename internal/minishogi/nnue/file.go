package nnue

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"unsafe"

	"github.com/kishi/kishi/internal/system/disk"
)

// The body is the fields of a Network in little-endian order, for the pairs that it uses. Its size gives those.
var format = disk.Format{
	Name:     "a network of Kishi's for minishogi",
	Command:  "kishi minishogi train",
	Header:   "Kishi minishogi network\n%c\x00\x00\x00",
	Checksum: binary.LittleEndian,
	MaxSize:  8 << 20,
}

const (
	bytesPerPair = Buckets*Features*2 + 2*2*Hidden
	fixedBytes   = 4 * (2*Hidden + 1)
)

//go:embed network.bin
var embedded []byte

// Default returns the built-in network.
var Default = disk.BuiltIn(embedded, Decode)

// parts lists the weights of so many pairs in the order of the file, as slices, which are quick to encode.
func (n *Network) parts(width int) []any {
	var parts []any
	for bucket := range n.Features {
		for feature := range Features {
			parts = append(parts, unsafe.Slice(&n.Features[bucket][feature][0][0], 2*width))
		}
	}
	ours, theirs := n.Hidden[:width/2], n.Hidden[Pairs/2:][:width/2]
	return append(parts, ours, theirs, n.HiddenBias[:], n.Output[:], &n.OutputBias)
}

// Encode returns the network as a file, which does not depend on [Pairs].
func (n *Network) Encode() []byte {
	width := n.Width()
	body := make([]byte, 0, width*bytesPerPair+fixedBytes)
	for _, part := range n.parts(width) {
		body, _ = binary.Append(body, binary.LittleEndian, part) // every part has a fixed size
	}
	return format.Seal(body)
}

// Checksum identifies the weights.
func (n *Network) Checksum() string {
	file := n.Encode()
	return fmt.Sprintf("%08x", binary.LittleEndian.Uint32(file[len(file)-4:]))
}

// Decode reads what Encode wrote. A narrower network is widened with zeros, and evaluates as it did.
func Decode(file []byte) (*Network, error) {
	rest, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	width := (len(rest) - fixedBytes) / bytesPerPair
	if width < 1 || width%PairStep != 0 || len(rest) != width*bytesPerPair+fixedBytes {
		return nil, disk.Damaged(fmt.Sprintf("it should have %d bytes of weights", Pairs*bytesPerPair+fixedBytes))
	}
	if width > Pairs {
		return nil, fmt.Errorf("it is %d pairs wide, and this Kishi was built for %d at most", width, Pairs)
	}

	n := new(Network)
	for _, part := range n.parts(width) {
		used, _ := binary.Decode(rest, binary.LittleEndian, part) // the length is right
		rest = rest[used:]
	}
	for bucket := range n.Features {
		for feature := range Features {
			for i := width; i < Pairs; i++ {
				n.Features[bucket][feature][i] = zeroPair
			}
		}
		if !isZero(n.Features[bucket][0][:]) {
			return nil, disk.Damaged("it has weights for an absent feature")
		}
	}
	return n, nil
}

// Load reads a network from a file.
func Load(path string) (*Network, error) { return disk.Load(format, path, Decode) }
