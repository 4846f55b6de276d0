package nnue

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"slices"
	"unsafe"

	"github.com/kishi/kishi/internal/system/disk"
)

// The body is the fields of a Network in little-endian order.
var format = disk.Format{
	Name:     "a network of Kishi's for minishogi",
	Command:  "kishi minishogi train",
	Header:   "Kishi minishogi network\n%c\x00\x00\x00",
	Checksum: binary.LittleEndian,
	MaxSize:  2 << 20,
}

const bodyBytes = Buckets*Features*2*Pairs + 2*2*Pairs*Hidden + 4*(2*Hidden+1)

//go:embed network.bin
var embedded []byte

// Default returns the built-in network.
var Default = disk.BuiltIn(embedded, Decode)

// parts lists the weights in the order of the file, as slices, which are quick to encode.
func (n *Network) parts() []any {
	features := unsafe.Slice(&n.Features[0][0][0][0], unsafe.Sizeof(n.Features))
	return []any{features, &n.Hidden, n.HiddenBias[:], n.Output[:], &n.OutputBias}
}

// Encode returns the network as a file.
func (n *Network) Encode() []byte {
	body := make([]byte, 0, bodyBytes)
	for _, part := range n.parts() {
		body, _ = binary.Append(body, binary.LittleEndian, part) // every part has a fixed size
	}
	return format.Seal(body)
}

// Checksum identifies the weights.
func (n *Network) Checksum() string {
	file := n.Encode()
	return fmt.Sprintf("%08x", binary.LittleEndian.Uint32(file[len(file)-4:]))
}

// Decode reads what Encode wrote.
func Decode(file []byte) (*Network, error) {
	rest, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	if len(rest) != bodyBytes {
		return nil, disk.Damaged(fmt.Sprintf("it should have %d bytes of weights", bodyBytes))
	}
	n := new(Network)
	for _, part := range n.parts() {
		used, _ := binary.Decode(rest, binary.LittleEndian, part) // the length is right
		rest = rest[used:]
	}
	isNonzero := func(pair [2]uint8) bool { return pair != [2]uint8{ZeroPoint, ZeroPoint} }
	for bucket := range n.Features {
		if slices.ContainsFunc(n.Features[bucket][0][:], isNonzero) {
			return nil, disk.Damaged("it has weights for an absent feature")
		}
	}
	return n, nil
}

// Load reads a network from a file.
func Load(path string) (*Network, error) { return disk.Load(format, path, Decode) }
