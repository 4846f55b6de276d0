package arm64

import "math"

const (
	registerBytes = 16
	lanes         = registerBytes / 4
)

// vector is consecutive channels in several registers, which are loaded in pairs and give
// the pipes independent work. A vector of one register stands for as many as are needed.
type vector []*register

func (x vector) part(i int) *register { return x[i%len(x)] }

func (r *routine) newVector(width int) vector {
	x := make(vector, width)
	for i := range x {
		x[i] = r.newRegister(simd)
	}
	return x
}

// load reads a vector of an even width, so many bytes after base.
func (r *routine) load(base *register, bytes, width int) vector {
	x := r.newVector(width)
	for i := 0; i < width; i += 2 {
		r.emit("FLDPQ %d(R%v), (F%v, F%v)", bytes+i*registerBytes, base, x[i], x[i+1])
	}
	return x
}

func (r *routine) store(x vector, base *register, bytes int) {
	for i := 0; i < len(x); i += 2 {
		r.emit("FSTPQ (F%v, F%v), %d(R%v)", x[i], x[i+1], bytes+i*registerBytes, base)
	}
}

// loadOne fills every lane with the number at an address.
func (r *routine) loadOne(address *register) vector {
	return vector{r.result(simd, "VLD1R (R%v), [V%v.S4]", address)}
}

func (r *routine) broadcast(bits *register) vector {
	return vector{r.result(simd, "VDUP R%v, V%v.S4", bits)}
}

// broadcastArgument fills every lane with a number from a parameter that is an array.
func (r *routine) broadcastArgument(name string, index int) vector {
	return r.broadcast(r.parameter("MOVWU", r.signature.Params().Lookup(name).Index(index)))
}

func (r *routine) zero(width int) vector {
	x := r.newVector(width)
	for _, part := range x {
		r.encode(moviZero, part)
	}
	return x
}

// across emits an instruction for each register of the widest operand, and gives it the
// operands' parts and then a new register. It returns the new registers.
func (r *routine) across(emit func(parts []any, result *register), operands []vector) vector {
	width := 0
	for _, x := range operands {
		width = max(width, len(x))
	}
	results := r.newVector(width)
	for i, result := range results {
		var parts []any
		for _, x := range operands {
			parts = append(parts, x.part(i))
		}
		emit(parts, result)
	}
	return results
}

// apply returns the result of an instruction that is encoded here.
func (r *routine) apply(op opcode, operands ...vector) vector {
	return r.across(func(parts []any, result *register) { r.encode(op, append([]any{result}, parts...)...) }, operands)
}

// update is apply with x as both the first operand and the result, as a loop or a branch needs.
func (r *routine) update(op opcode, x, y vector) {
	for i, part := range x {
		r.encode(op, part, part, y[i])
	}
}

// assemble returns the result of an instruction that Go's assembler knows.
func (r *routine) assemble(format string, operands ...vector) vector {
	return r.across(func(parts []any, result *register) { r.emit(format, append(parts, result)...) }, operands)
}

// widened returns a constant as a vector of some width, whose copy can be a sum.
func (x vector) widened(width int) vector {
	wide := make(vector, width)
	for i := range wide {
		wide[i] = x.part(i)
	}
	return wide
}

// These make a routine a kernel.Arithmetic.

func (r *routine) Constant(value float64) vector {
	return r.broadcast(r.result(general, "MOVD $%#x, R%v", math.Float32bits(float32(value))))
}

func (r *routine) Copy(x vector) vector             { return r.assemble(moveVector, x) }
func (r *routine) Sum(x, y vector) vector           { return r.apply(fadd, x, y) }
func (r *routine) Difference(x, y vector) vector    { return r.apply(fsub, x, y) }
func (r *routine) Product(x, y vector) vector       { return r.apply(fmul, x, y) }
func (r *routine) AddProduct(sum, x, y vector)      { r.accumulate("VFMLA", sum, x, y) }
func (r *routine) SubtractProduct(sum, x, y vector) { r.accumulate("VFMLS", sum, x, y) }

func (r *routine) accumulate(mnemonic string, sum, x, y vector) {
	for i, part := range sum {
		r.emit("%s V%v.S4, V%v.S4, V%v.S4", mnemonic, x.part(i), y.part(i), part)
	}
}
