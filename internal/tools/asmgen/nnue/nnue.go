// Package nnue writes the twins of the routines in internal/minishogi/nnue/layers.go: for AVX2 and
// AVX-512 in amd64.go, and for NEON in arm64.go. They follow the constant Pairs of that package.
package nnue

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
)

// The sizes in that package's nnue.go that do not depend on the width, as bytes and as shifts.
const (
	cellBytes        = 64 // an Input
	stateShift       = 6  // the features for a cell's states
	hiddenShift      = 7  // the hidden layer, or two inputs' weights on it
	hiddenBytes      = 1 << hiddenShift
	sumScaleBits     = 8
	productScaleBits = 9
	hiddenScaleBits  = 10

	// The hidden layer takes its inputs two at a time, and a mask has a bit for each two in maskBytes.
	maskBytes = 64 * 4
)

// Width is the pairs in an accumulator.
type Width int

// ReadWidth returns the constant Pairs of a source file. This module cannot import the package, which
// does not compile until its assembly has the right width.
func ReadWidth(path string) (Width, error) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		return 0, err
	}
	for node := range ast.Preorder(file) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok || spec.Names[0].Name != "Pairs" {
			continue
		}
		if literal, ok := spec.Values[0].(*ast.BasicLit); ok {
			pairs, err := strconv.Atoi(literal.Value)
			return Width(pairs), err
		}
	}
	return 0, fmt.Errorf("%s does not give Pairs as a number", path)
}

// rowBytes is the size of a feature's row. It is also that of an accumulator's first sums, of
// its second sums, and of their products.
func (w Width) rowBytes() int { return 2 * int(w) }

// The signatures name the accumulator's size, so that stale assembly does not compile.

func (w Width) updateSignature() string {
	return fmt.Sprintf("func(sums *[%d]int16, old, input *uint8, rows *uint8, features *uint16)", 2*w)
}

func (w Width) propagateSignature() string {
	return fmt.Sprintf("func(ours, theirs *[%d]int16, weights *int16, bias, output *int32) int32", 2*w)
}
