package policy

import (
	_ "embed"
	"encoding/binary"
	"unsafe"

	"github.com/kishi/kishi/internal/system/disk"
)

// The body is the rows of a Network.
var format = disk.Format{
	Name:     "a policy network for minishogi",
	Header:   "Kishi minishogi policy %d\n",
	Checksum: binary.LittleEndian,
}

//go:embed weights.bin
var embedded []byte

// Default returns the built-in network.
var Default = disk.BuiltIn(embedded, Decode)

func (n *Network) bytes() []byte { return unsafe.Slice((*byte)(unsafe.Pointer(n)), unsafe.Sizeof(*n)) }

// Encode returns the network as a file.
func (n *Network) Encode() []byte { return format.Seal(n.bytes()) }

// Decode reads what Encode wrote.
func Decode(file []byte) (*Network, error) {
	body, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	n := new(Network)
	if len(body) != len(n.bytes()) {
		return nil, disk.Damaged("it has the wrong number of weights")
	}
	copy(n.bytes(), body)
	return n, nil
}
