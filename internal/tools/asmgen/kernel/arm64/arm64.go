// Package arm64 writes the NEON routines that the kernel package's simd_arm64.go calls.
//
// They are in multiply.go, winograd.go, quantize.go and pointwise.go. They share the
// floating-point arithmetic of arithmetic.go and the loops of loops.go.
package arm64

import (
	"github.com/kishi/kishi/internal/tools/asmgen/kernel"
	"github.com/kishi/kishi/internal/tools/asmgen/neon"
)

// lanes is the floats in a register.
const lanes = neon.RegisterBytes / 4

type (
	routine  struct{ *neon.Routine }
	register = neon.Register
	vector   = neon.Vector
)

func newRoutine(name, signature string) *routine { return &routine{neon.New(name, signature)} }

// Routines returns them all.
func Routines() (all []*neon.Routine) {
	var routines []*routine
	for rows := 1; rows <= kernel.MaxBlockRows; rows++ {
		routines = append(routines, multiply(rows), multiplyInt8(rows))
	}
	for _, t := range kernel.Tilings {
		routines = append(routines, inputTransform(t), outputTransform(t, false), outputTransform(t, true))
	}
	routines = append(routines, quantize(), normalize(), activate(), pool(), add(), gate(), exponentiate())
	for _, r := range routines {
		all = append(all, r.Routine)
	}
	return all
}
