// Package network runs Go networks on the processor: the built-in one, and KataGo's.
//
// Start at Evaluate in evaluator.go, which takes a batch of positions through the trunk and the two
// heads. layers.go has the residual blocks and global pooling, conv.go the convolutions, transformer.go and
// attention.go the transformers' blocks, and human.go what imitates people. output.go
// turns raw outputs into probabilities and points. Before all that, plan.go and pack.go pack and
// quantize the weights. slot.go lets engines change networks, and raw.go makes single evaluations.
// head.go runs a further head on the trunk, as package masters does to predict people's moves.
//
// Below are package model, which reads the files, position, which makes the input features,
// and kernel, which does the arithmetic. The search is package puct.
package network

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// Network is a model ready to run. It is safe for concurrent use.
type Network struct {
	model   *model.Model
	kernels kernel.Set
	// There is a plan for each Winograd tiling, made when a board first needs it.
	planF3, planF4 func() *plan
	idleEvaluators sync.Pool // for Evaluate
}

// Info describes a network.
type Info struct {
	Name     string `json:"name"`
	Version  int    `json:"version"`
	Blocks   int    `json:"blocks"`
	Channels int    `json:"channels"`
	Weights  int    `json:"weights"`
	Kernels  string `json:"kernels"` // the instructions that it runs with
	Human    bool   `json:"human,omitempty"`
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
	return &Network{
		model:   n.model,
		kernels: kernels,
		planF3:  lazily(kernel.WinogradF3),
		planF4:  lazily(kernel.WinogradF4),
	}
}

// Kernels lists the sets that the network may run on, its own first.
func (n *Network) Kernels() []kernel.Set {
	if _, quantized := n.kernels.(kernel.Int8Set); quantized {
		return allKernels()
	}
	return kernel.Sets()
}

// allKernels lists the int8 sets and then the float ones, which is the fastest first.
func allKernels() (sets []kernel.Set) {
	for _, set := range kernel.Int8Sets() {
		sets = append(sets, set)
	}
	return append(sets, kernel.Sets()...)
}

// Info describes the network.
func (n *Network) Info() Info {
	m := n.model
	return Info{
		Name:     m.Name,
		Version:  m.Version,
		Blocks:   len(m.Blocks),
		Channels: m.InitialConv.Out,
		Weights:  m.Weights,
		Kernels:  n.kernels.Name(),
		Human:    n.IsHuman(),
	}
}

// ownPrefix begins the name of each network that the code in training/ has made, such as kishi-b5c192.
const ownPrefix = "kishi-b"

// View returns how positions are to be described to the network.
func (n *Network) View() position.View {
	return position.View{
		LifeWithSuicide: n.model.LifeWithSuicide,
		AllInputs:       !strings.HasPrefix(n.model.Name, ownPrefix),
	}
}

// Prepare makes the plans now, so that no search has to on its clock.
func (n *Network) Prepare() {
	n.planFor(9, 9)
	n.planFor(19, 19)
}

// maxWeightsForTwoPlans is where a second plan would take more memory than it is worth.
const maxWeightsForTwoPlans = 30_000_000

// planFor returns the plan that covers a board with fewer multiplications.
func (n *Network) planFor(width, height int) *plan {
	cost := func(t *kernel.Tiling) int { return t.Tiles(width, height) * t.Elements() }
	if cost(kernel.WinogradF3) < cost(kernel.WinogradF4) && n.model.Weights < maxWeightsForTwoPlans {
		return n.planF3()
	}
	return n.planF4()
}

// batchPoints is about how many points a batch needs for loading the weights from
// memory to cost little beside the arithmetic.
const batchPoints = 730

// BatchSize returns how many positions of a board are best evaluated together.
func BatchSize(width, height int) int { return min(max(batchPoints/(width*height), 1), 4) }
