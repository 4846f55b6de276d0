package guide

import (
	_ "embed"
	"encoding/binary"

	"github.com/kishi/kishi/internal/system/disk"
)

// The body is the rows of a Network in little-endian order.
var format = disk.Format{
	Name:     "a guide for the solver",
	Command:  "kishi go train-solver",
	Header:   "kishi solver guide %d\n",
	Checksum: binary.LittleEndian,
	MaxSize:  2 << 20,
	Upgrades: []func([]byte) ([]byte, error){addDeepNetwork},
}

var errWeights = disk.Damaged("it has the wrong number of weights")

//go:embed weights.bin
var embedded []byte

// Default returns the network that is built in.
var Default = disk.BuiltIn(embedded, Decode)

// parts returns the weights in the order of the file.
func (n *Network) parts() []weights {
	return []weights{n.quick[0][:], n.quick[1][:], n.deep[0][:], n.deep[1][:]}
}

func (n *Network) body() (body []byte) {
	for _, w := range n.parts() {
		for i := range w {
			body, _ = binary.Append(body, binary.LittleEndian, w[i][:]) // fails only for types of no fixed size
		}
	}
	return body
}

// Encode returns the network's file.
func (n *Network) Encode() []byte { return format.Seal(n.body()) }

// Load reads a network's file.
func Load(path string) (*Network, error) { return disk.Load(format, path, Decode) }

// Decode reads what [Network.Encode] wrote.
func Decode(file []byte) (*Network, error) {
	body, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	n := new(Network)
	if len(body) != binary.Size(n) {
		return nil, errWeights
	}
	// Row by row is far quicker than all at once, which goes through reflection.
	for _, w := range n.parts() {
		for i := range w {
			read, _ := binary.Decode(body, binary.LittleEndian, w[i][:])
			body = body[read:]
		}
	}
	return n, nil
}

// addDeepNetwork upgrades version 1, which has the quick network alone and lacks the last features.
// Their rows and the blocks are zero, so the quick network evaluates as before.
func addDeepNetwork(body []byte) ([]byte, error) {
	var sides [2]struct {
		Embedding [aimFeatures]row
		Policy    row
		Pool      [poolWidth]row
		PoolBias  [poolWidth]float32
		Shift     [poolWidth]row
		Heads     [2][poolWidth + 1]float32
	}
	if size, err := binary.Decode(body, binary.LittleEndian, &sides); err != nil || size != len(body) {
		return nil, errWeights
	}
	n := new(Network)
	for side := range sides {
		old, w := &sides[side], n.quick[side][:]
		copy(w, old.Embedding[:])
		w[policyRow] = old.Policy
		copy(w[poolRows:], old.Pool[:])
		copy(w[poolBiasRow][:], old.PoolBias[:])
		copy(w[shiftRows:], old.Shift[:])
		copy(w[headRows][:], old.Heads[0][:])
		copy(w[headRows+1][:], old.Heads[1][:])
		copy(n.deep[side][:], w)
	}
	return n.body(), nil
}
