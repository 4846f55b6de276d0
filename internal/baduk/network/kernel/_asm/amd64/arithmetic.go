package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These make an isa a portable.Arithmetic.

func (v isa) Constant(value float64) reg.VecVirtual {
	bits, low, x := build.GP32(), build.XMM(), v.vector()
	build.MOVL(operand.U32(math.Float32bits(float32(value))), bits)
	build.VMOVD(bits, low)
	build.VBROADCASTSS(low, x)
	return x
}

func (v isa) Copy(x reg.VecVirtual) reg.VecVirtual {
	c := v.vector()
	build.VMOVAPS(x, c)
	return c
}

func (v isa) Sum(x, y reg.VecVirtual) reg.VecVirtual        { return v.apply(build.VADDPS, x, y) }
func (v isa) Difference(x, y reg.VecVirtual) reg.VecVirtual { return v.apply(build.VSUBPS, x, y) }
func (v isa) Product(x, y reg.VecVirtual) reg.VecVirtual    { return v.apply(build.VMULPS, x, y) }
func (v isa) AddProduct(sum, x, y reg.VecVirtual)           { build.VFMADD231PS(x, y, sum) }
func (v isa) SubtractProduct(sum, x, y reg.VecVirtual)      { build.VFNMADD231PS(x, y, sum) }

// apply returns the result of an instruction that takes two vectors.
func (v isa) apply(instruction func(...operand.Op), x, y reg.VecVirtual) reg.VecVirtual {
	result := v.vector()
	instruction(y, x, result)
	return result
}
