package guide

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"math"
	"sync"
)

const (
	width     = 64 // of the layer that each move has
	poolWidth = 16 // of the layer that the position has

	// The first layer is summed in 16-bit lanes, four to a word. Weights are clipped
	// to ±weightLimit and stored above laneZero, so no sum leaves its lane.
	weightLimit = 3.9
	laneScale   = 256
	laneZero    = 1024

	poolScale = 0.125
)

// half is the weights for one side to move.
type half struct {
	Embedding [featureCount][width]float32
	Policy    [width]float32
	Pool      [poolWidth][width]float32
	PoolBias  [poolWidth]float32
	Heads     [2][poolWidth + 1]float32 // Win and Effort; the last of each is a bias
}

// Network is a set of weights, ready for use.
type Network struct {
	halves [2]half
	lanes  [2][featureCount][width / 4]uint64
}

// Advice is the network's opinion of a position, for the side to move.
type Advice struct {
	Win    float32           // the log odds of winning
	Effort float32           // the log of the nodes needed to settle it
	Moves  [MaxMoves]float32 // for each move, a score: its log probability plus a constant
}

const magic = "kishi solver guide 1\n"

//go:embed weights.bin
var embedded []byte

// Default returns the network that is built in.
var Default = sync.OnceValue(func() *Network {
	n, err := Load(embedded)
	if err != nil {
		panic(err)
	}
	return n
})

// Load reads what Network.Bytes wrote.
func Load(data []byte) (*Network, error) {
	n := new(Network)
	data, known := bytes.CutPrefix(data, []byte(magic))
	if size, err := binary.Decode(data, binary.LittleEndian, &n.halves); !known || err != nil || size != len(data) {
		return nil, errors.New("these are not weights for this version of the solver")
	}
	n.quantize()
	return n, nil
}

// Bytes returns the weights as a file.
func (n *Network) Bytes() []byte {
	data, _ := binary.Append([]byte(magic), binary.LittleEndian, &n.halves) // fails only for types of no fixed size
	return data
}

func (n *Network) quantize() {
	clear(n.lanes[:])
	for side := range n.halves {
		for f := range featureCount {
			for i, w := range &n.halves[side].Embedding[f] {
				lane := math.Round(float64(max(-weightLimit, min(w, weightLimit)))*laneScale) + laneZero
				n.lanes[side][f][i/4] |= uint64(lane) << (i % 4 * 16)
			}
		}
	}
}

// Advise evaluates a position. Its plain twin is the forward pass of training.
func (n *Network) Advise(f *Features, advice *Advice) {
	const ones, tops = 0x0001_0001_0001_0001, 0x8000_8000_8000_8000
	h, lanes := &n.halves[f.turn], &n.lanes[f.turn]
	var shared [width / 4]uint64
	for _, feature := range f.position {
		for i := range shared {
			shared[i] += lanes[feature][i]
		}
	}
	var pooled [width]float32
	for m := range f.moves {
		features := active(&f.moves[m])
		// This puts a sum of zero at a lane's top bit.
		shift := uint64(0x8000-(len(features)+perPosition)*laneZero) * ones
		var score float32
		for i := 0; i < width/4; i += 8 {
			s := (*[8]uint64)(shared[i:])
			s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
			for _, feature := range features {
				w := (*[8]uint64)(lanes[feature][i:])
				s0, s1, s2, s3, s4, s5, s6, s7 = s0+w[0], s1+w[1], s2+w[2], s3+w[3], s4+w[4], s5+w[5], s6+w[6], s7+w[7]
			}
			for j, sum := range [8]uint64{s0, s1, s2, s3, s4, s5, s6, s7} {
				sum += shift
				positive := sum & tops
				sum &= positive - positive>>15
				x0, x1, x2, x3 := float32(uint16(sum)), float32(uint16(sum>>16)), float32(uint16(sum>>32)), float32(uint16(sum>>48))
				w, pool := (*[4]float32)(h.Policy[4*(i+j):]), (*[4]float32)(pooled[4*(i+j):])
				score += (x0*w[0] + x1*w[1]) + (x2*w[2] + x3*w[3])
				pool[0], pool[1], pool[2], pool[3] = pool[0]+x0, pool[1]+x1, pool[2]+x2, pool[3]+x3
			}
		}
		advice.Moves[m] = score / laneScale
	}
	for i := range pooled {
		pooled[i] *= poolScale / laneScale
	}
	var hidden [poolWidth]float32
	advice.Win, advice.Effort = h.judge(&pooled, &hidden)
}

// judge runs the layers that follow the pooling of the moves.
func (h *half) judge(pooled *[width]float32, hidden *[poolWidth]float32) (win, effort float32) {
	win, effort = h.Heads[0][poolWidth], h.Heads[1][poolWidth]
	for j := range hidden {
		hidden[j] = max(dot(&h.Pool[j], pooled)+h.PoolBias[j], 0)
		win += hidden[j] * h.Heads[0][j]
		effort += hidden[j] * h.Heads[1][j]
	}
	return win, effort
}

func dot(x, y *[width]float32) float32 {
	var s0, s1, s2, s3 float32
	for i := 0; i < width-3; i += 4 {
		s0, s1, s2, s3 = s0+x[i]*y[i], s1+x[i+1]*y[i+1], s2+x[i+2]*y[i+2], s3+x[i+3]*y[i+3]
	}
	return s0 + s1 + s2 + s3
}
