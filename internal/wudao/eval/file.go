package eval

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/kishi/kishi/internal/job"
)

// A file is this line, then the fields of a Network in little-endian order.
const header = "kishi wudao evaluation 1\n"

//go:embed network.bin
var builtIn []byte

// Default returns the built-in network.
var Default = sync.OnceValue(func() *Network {
	n, err := Decode(builtIn)
	if err != nil {
		panic(err)
	}
	return n
})

// Encode returns the network's file.
func (n *Network) Encode() []byte {
	file, _ := binary.Append([]byte(header), binary.LittleEndian, n) // a Network has a fixed size
	return file
}

// Decode reads what [Network.Encode] wrote.
func Decode(file []byte) (*Network, error) {
	n := new(Network)
	weights, ok := bytes.CutPrefix(file, []byte(header))
	if !ok {
		return nil, errors.New("it is not a Wudao evaluation of version 1")
	}
	if len(weights) != binary.Size(n) {
		return nil, fmt.Errorf("it should have %d bytes of weights", binary.Size(n))
	}
	// Row by row is far quicker than all at once, which goes through reflection.
	for i := range n.Rows {
		read, _ := binary.Decode(weights, binary.LittleEndian, n.Rows[i][:])
		weights = weights[read:]
	}
	_, err := binary.Decode(weights, binary.LittleEndian, &n.Heads)
	return n, err
}

// Load reads a network's file.
func Load(path string) (*Network, error) {
	return job.DecodeFile(path, len(header)+binary.Size(new(Network))+1, Decode)
}
