package neon

// RegisterBytes is the size of a vector register.
const RegisterBytes = 16

// Vector is consecutive numbers in several registers, which are loaded in pairs and give
// the pipes independent work. A vector of one register stands for as many as are needed.
type Vector []*Register

// Part returns the register for a place.
func (x Vector) Part(i int) *Register { return x[i%len(x)] }

func (r *Routine) newVector(width int) Vector {
	x := make(Vector, width)
	for i := range x {
		x[i] = r.newRegister(SIMD)
	}
	return x
}

// Load reads a vector of an even width, so many bytes after base.
func (r *Routine) Load(base *Register, bytes, width int) Vector {
	x := r.newVector(width)
	for i := 0; i < width; i += 2 {
		r.Emit("FLDPQ %d(R%v), (F%v, F%v)", bytes+i*RegisterBytes, base, x[i], x[i+1])
	}
	return x
}

// Store is the opposite of Load.
func (r *Routine) Store(x Vector, base *Register, bytes int) {
	for i := 0; i < len(x); i += 2 {
		r.Emit("FSTPQ (F%v, F%v), %d(R%v)", x[i], x[i+1], bytes+i*RegisterBytes, base)
	}
}

// LoadOne fills every lane with the number at an address.
func (r *Routine) LoadOne(address *Register) Vector {
	return Vector{r.Result(SIMD, "VLD1R (R%v), [V%v.S4]", address)}
}

// Broadcast fills every lane with the low 32 bits of a general register.
func (r *Routine) Broadcast(bits *Register) Vector {
	return Vector{r.Result(SIMD, "VDUP R%v, V%v.S4", bits)}
}

// BroadcastArgument fills every lane with a number from a parameter that is an array.
func (r *Routine) BroadcastArgument(name string, index int) Vector {
	return r.Broadcast(r.parameter("MOVWU", r.signature.Params().Lookup(name).Index(index)))
}

// Zero returns a vector of zeros.
func (r *Routine) Zero(width int) Vector {
	x := r.newVector(width)
	for _, part := range x {
		r.Encode(moviZero, part)
	}
	return x
}

// across emits an instruction for each register of the widest operand, and gives it the
// operands' parts and then a new register. It returns the new registers.
func (r *Routine) across(emit func(parts []any, result *Register), operands []Vector) Vector {
	width := 0
	for _, x := range operands {
		width = max(width, len(x))
	}
	results := r.newVector(width)
	for i, result := range results {
		var parts []any
		for _, x := range operands {
			parts = append(parts, x.Part(i))
		}
		emit(parts, result)
	}
	return results
}

// Apply returns the result of an instruction that is encoded here.
func (r *Routine) Apply(op Opcode, operands ...Vector) Vector {
	return r.across(func(parts []any, result *Register) { r.Encode(op, append([]any{result}, parts...)...) }, operands)
}

// Update is Apply with x as both the first operand and the result, as a loop or a branch needs.
func (r *Routine) Update(op Opcode, x, y Vector) {
	for i, part := range x {
		r.Encode(op, part, part, y[i])
	}
}

// Assemble returns the result of an instruction that Go's assembler knows.
func (r *Routine) Assemble(format string, operands ...Vector) Vector {
	return r.across(func(parts []any, result *Register) { r.Emit(format, append(parts, result)...) }, operands)
}

// Widened returns a constant as a vector of some width, whose copy can be a sum.
func (x Vector) Widened(width int) Vector {
	wide := make(Vector, width)
	for i := range wide {
		wide[i] = x.Part(i)
	}
	return wide
}

// LowHalves packs the low half of each lane into an arrangement of narrower lanes.
func (r *Routine) LowHalves(arrangement string, x Vector) (packed Vector) {
	format := "VUZP1 V%v." + arrangement + ", V%v." + arrangement + ", V%v." + arrangement
	for i := 0; i < len(x); i += 2 {
		packed = append(packed, r.Result(SIMD, format, x[i+1], x[i]))
	}
	return packed
}

// Copy returns a new vector with the value of another.
func (r *Routine) Copy(x Vector) Vector { return r.Assemble(moveVector, x) }
