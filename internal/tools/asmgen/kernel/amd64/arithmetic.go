package amd64

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These make a writer a kernel.Arithmetic.

func (w writer) Constant(value float64) reg.VecVirtual {
	bits, low := w.GP32(), w.XMM()
	w.MOVL(operand.U32(math.Float32bits(float32(value))), bits)
	w.VMOVD(bits, low)
	return w.Broadcast(low)
}

func (w writer) Copy(x reg.VecVirtual) reg.VecVirtual {
	c := w.Vector()
	w.VMOVAPS(x, c)
	return c
}

func (w writer) Sum(x, y reg.VecVirtual) reg.VecVirtual        { return w.apply(w.VADDPS, x, y) }
func (w writer) Difference(x, y reg.VecVirtual) reg.VecVirtual { return w.apply(w.VSUBPS, x, y) }
func (w writer) Product(x, y reg.VecVirtual) reg.VecVirtual    { return w.apply(w.VMULPS, x, y) }
func (w writer) AddProduct(sum, x, y reg.VecVirtual)           { w.VFMADD231PS(x, y, sum) }
func (w writer) SubtractProduct(sum, x, y reg.VecVirtual)      { w.VFNMADD231PS(x, y, sum) }

// apply returns the result of an instruction that takes two vectors.
func (w writer) apply(instruction func(...operand.Op), x, y reg.VecVirtual) reg.VecVirtual {
	result := w.Vector()
	instruction(y, x, result)
	return result
}
