package arm64

import (
	"math"

	"github.com/kishi/kishi/internal/tools/asmgen/neon"
)

// With Copy, these make a routine a kernel.Arithmetic.

func (r *routine) Constant(value float64) vector {
	return r.Broadcast(r.Result(neon.General, "MOVD $%#x, R%v", math.Float32bits(float32(value))))
}

func (r *routine) Sum(x, y vector) vector           { return r.Apply(neon.FADD, x, y) }
func (r *routine) Difference(x, y vector) vector    { return r.Apply(neon.FSUB, x, y) }
func (r *routine) Product(x, y vector) vector       { return r.Apply(neon.FMUL, x, y) }
func (r *routine) AddProduct(sum, x, y vector)      { r.accumulate("VFMLA", sum, x, y) }
func (r *routine) SubtractProduct(sum, x, y vector) { r.accumulate("VFMLS", sum, x, y) }

func (r *routine) accumulate(mnemonic string, sum, x, y vector) {
	for i, part := range sum {
		r.Emit("%s V%v.S4, V%v.S4, V%v.S4", mnemonic, x.Part(i), y.Part(i), part)
	}
}
