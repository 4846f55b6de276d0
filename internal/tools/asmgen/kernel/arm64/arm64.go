// Package arm64 writes the NEON routines that the kernel package's simd_arm64.go calls.
//
// They are in multiply.go, winograd.go, quantize.go and pointwise.go. Since avo has
// no arm64, routine.go stands in for it, and encoding.go has the instructions that Go's
// assembler lacks. On those, vector.go builds the arithmetic and loops.go the loops.
package arm64

import (
	"fmt"

	"github.com/mmcloughlin/avo/printer"

	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
)

// File returns the routines and their declarations.
func File(config printer.Config) (assembly, declarations []byte, err error) {
	var routines []*routine
	for rows := 1; rows <= kernel.MaxBlockRows; rows++ {
		routines = append(routines, multiply(rows), multiplyInt8(rows))
	}
	for _, t := range kernel.Tilings {
		routines = append(routines, inputTransform(t), outputTransform(t, false), outputTransform(t, true))
	}
	routines = append(routines, quantize(), normalize(), activate(), pool(), add(), gate(), exponentiate())

	assembly = fmt.Appendf(nil, "// %s\n", config.GeneratedWarning())
	declarations = fmt.Appendf(nil, "// %s\n\npackage %s\n", config.GeneratedWarning(), config.Pkg)
	for _, r := range routines {
		assembly = append(assembly, r.assembly()...)
		declarations = append(declarations, r.declaration()...)
	}
	return assembly, declarations, nil
}
