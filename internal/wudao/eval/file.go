package eval

import (
	_ "embed"
	"encoding/binary"
	"fmt"

	"github.com/kishi/kishi/internal/system/disk"
)

// The body is the fields of a Network in little-endian order.
var format = disk.Format{
	Name:     "a Wudao evaluation",
	Command:  "kishi wudao train",
	Header:   "kishi wudao evaluation %d\n",
	Checksum: binary.LittleEndian,
	MaxSize:  2 << 20,
}

//go:embed network.bin
var builtIn []byte

// Default returns the built-in network.
var Default = disk.BuiltIn(builtIn, Decode)

// Encode returns the network's file.
func (n *Network) Encode() []byte {
	var body []byte
	for i := range n.Rows { // as in Decode
		body, _ = binary.Append(body, binary.LittleEndian, n.Rows[i][:])
	}
	heads, _ := binary.Append(nil, binary.LittleEndian, &n.Heads) // they have a fixed size
	return format.Seal(body, heads)
}

// Decode reads what [Network.Encode] wrote.
func Decode(file []byte) (*Network, error) {
	weights, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	n := new(Network)
	if len(weights) != binary.Size(n) {
		return nil, disk.Damaged(fmt.Sprintf("it should have %d bytes of weights", binary.Size(n)))
	}
	// Row by row is far quicker than all at once, which goes through reflection.
	for i := range n.Rows {
		read, _ := binary.Decode(weights, binary.LittleEndian, n.Rows[i][:])
		weights = weights[read:]
	}
	_, err = binary.Decode(weights, binary.LittleEndian, &n.Heads)
	return n, err
}

// Load reads a network's file.
func Load(path string) (*Network, error) { return disk.Load(format, path, Decode) }
