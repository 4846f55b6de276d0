// Package network runs Go networks on the processor: the built-in one, and KataGo's.
//
// Start at Evaluate in evaluator.go, which takes a batch of positions through the layers
// and leaves it to output.go to read the answers. plan.go and layout.go first lay the
// weights out for that, and conv.go has the convolutions.
// Below are package model, which reads the files, position, which makes the
// inputs, and kernel, which does the arithmetic. The search is package puct.
package network

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// Network is a model ready to run. It is safe for concurrent use.
type Network struct {
	model   *model.Model
	kernels kernel.Set
	// Each plan is made when a board first needs it.
	byThrees, byFours func() *plan
}

// Info describes a network.
type Info struct {
	Name     string `json:"name"`
	Version  int    `json:"version"`
	Blocks   int    `json:"blocks"`
	Channels int    `json:"channels"`
	Weights  int    `json:"weights"`
	Kernels  string `json:"kernels"` // the instructions that it runs with
}

// Load reads a network file.
func Load(path string) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", path)
	}
	n, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}

// Read reads a network, to run in floats with the fastest kernels that the processor has.
func Read(file io.ReadSeeker) (*Network, error) {
	m, err := model.Read(file)
	if err != nil {
		return nil, err
	}
	return (&Network{model: m}).With(kernel.Sets()[0]), nil
}

// With returns the same network on other kernels.
func (n *Network) With(kernels kernel.Set) *Network {
	lazily := func(t *kernel.Tiling) func() *plan {
		return sync.OnceValue(func() *plan { return newPlan(n.model, kernels, t) })
	}
	return &Network{n.model, kernels, lazily(kernel.ByThrees), lazily(kernel.ByFours)}
}

// Kernels lists the sets that the network may run on, its own first.
func (n *Network) Kernels() []kernel.Set {
	if _, quantized := n.kernels.(kernel.EightBit); quantized {
		return everySet()
	}
	return kernel.Sets()
}

// everySet lists the eight-bit sets and then the others, which is the fastest first.
func everySet() (sets []kernel.Set) {
	for _, set := range kernel.EightBitSets() {
		sets = append(sets, set)
	}
	return append(sets, kernel.Sets()...)
}

// Info describes the network.
func (n *Network) Info() Info {
	m := n.model
	return Info{m.Name, m.Version, len(m.Blocks), m.FromPlanes.Out, m.Weights, n.kernels.Name()}
}

// LifeWithSuicide is as in [model.Model], for describing positions to the network.
func (n *Network) LifeWithSuicide() bool { return n.model.LifeWithSuicide }

// Prepare makes the plans now, so that no search has to on its clock.
func (n *Network) Prepare() {
	n.planFor(9, 9)
	n.planFor(19, 19)
}

// manyWeights is where a second plan would take more memory than it is worth.
const manyWeights = 30_000_000

// planFor returns the plan that covers a board with fewer multiplications.
func (n *Network) planFor(width, height int) *plan {
	cost := func(t *kernel.Tiling) int { return t.Tiles(width) * t.Tiles(height) * t.Slots() }
	if cost(kernel.ByThrees) < cost(kernel.ByFours) && n.model.Weights < manyWeights {
		return n.byThrees()
	}
	return n.byFours()
}

// batchPoints is about how many points a batch needs for the weights' trip from
// memory to cost little beside the arithmetic.
const batchPoints = 730

// BatchSize returns how many positions of a board are best evaluated together.
func BatchSize(width, height int) int { return min(max(batchPoints/(width*height), 1), 4) }
