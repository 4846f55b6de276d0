package guide

import (
	_ "embed"
	"encoding/binary"

	"github.com/kishi/kishi/internal/system/disk"
)

// The body is the fields of a Network in little-endian order.
var format = disk.Format{
	Name:     "a guide for the solver",
	Command:  "kishi go train-solver",
	Header:   "kishi solver guide %d\n",
	Checksum: binary.LittleEndian,
	MaxSize:  1 << 20,
}

//go:embed weights.bin
var embedded []byte

// Default returns the network that is built in.
var Default = disk.BuiltIn(embedded, Decode)

// Encode returns the network's file.
func (n *Network) Encode() []byte {
	body, _ := binary.Append(nil, binary.LittleEndian, &n.sides) // fails only for types of no fixed size
	return format.Seal(body)
}

// Load reads a network's file.
func Load(path string) (*Network, error) { return disk.Load(format, path, Decode) }

// Decode reads what [Network.Encode] wrote.
func Decode(file []byte) (*Network, error) {
	body, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	n := new(Network)
	if size, err := binary.Decode(body, binary.LittleEndian, &n.sides); err != nil || size != len(body) {
		return nil, disk.Damaged("it has the wrong number of weights")
	}
	return n, nil
}
