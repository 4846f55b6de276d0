package nnue

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"
	"unsafe"

	"github.com/kishi/kishi/internal/job"
)

// A file is the magic line, the version, the fields of a Network in order, and a
// CRC-32 of all that. Numbers are little-endian.
const (
	magic       = "Kishi minishogi network\n"
	version     = 1
	headerBytes = len(magic) + 4
	fileBytes   = headerBytes + Buckets*Features*2*Pairs + 2*2*Pairs*Hidden + 4*(2*Hidden+1) + 4
)

//go:embed network.bin
var embedded []byte

// Default returns the built-in network.
var Default = sync.OnceValue(func() *Network {
	n, err := Decode(embedded)
	if err != nil {
		panic(err)
	}
	return n
})

// parts lists the weights in the order of the file, as slices, which are quick to code.
func (n *Network) parts() []any {
	features := unsafe.Slice(&n.Features[0][0][0][0], unsafe.Sizeof(n.Features))
	return []any{features, &n.Hidden, n.HiddenBias[:], n.Output[:], &n.OutputBias}
}

// Encode returns the network as a file.
func (n *Network) Encode() []byte {
	data := binary.LittleEndian.AppendUint32(append(make([]byte, 0, fileBytes), magic...), version)
	for _, part := range n.parts() {
		data, _ = binary.Append(data, binary.LittleEndian, part) // every part has a fixed size
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Checksum identifies the weights.
func (n *Network) Checksum() string {
	return fmt.Sprintf("%08x", binary.LittleEndian.Uint32(n.Encode()[fileBytes-4:]))
}

// Decode reads what Encode wrote.
func Decode(data []byte) (*Network, error) {
	if len(data) < headerBytes || !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("this is not a network from 'kishi minishogi train'; other engines' networks do not fit")
	}
	if v := binary.LittleEndian.Uint32(data[len(magic):]); v != version {
		return nil, fmt.Errorf("the network has format version %d, and this Kishi reads version %d", v, version)
	}
	if len(data) != fileBytes {
		return nil, fmt.Errorf("the network is damaged: it should have %d bytes", fileBytes)
	}
	if crc32.ChecksumIEEE(data[:fileBytes-4]) != binary.LittleEndian.Uint32(data[fileBytes-4:]) {
		return nil, errors.New("the network is damaged: its checksum is wrong")
	}
	n, rest := new(Network), data[headerBytes:]
	for _, part := range n.parts() {
		used, _ := binary.Decode(rest, binary.LittleEndian, part) // the length is right
		rest = rest[used:]
	}
	for b := range n.Features {
		if slices.ContainsFunc(n.Features[b][0][:], func(pair [2]uint8) bool { return pair != [2]uint8{RowZero, RowZero} }) {
			return nil, errors.New("the network is damaged: it has weights for an absent feature")
		}
	}
	return n, nil
}

// Load reads a network from a file.
func Load(path string) (*Network, error) {
	return job.DecodeFile(path, fileBytes+1, Decode)
}
