package arm64

import "fmt"

// opcode is a NEON instruction that Go's assembler lacks. Its syntax is GNU's, and its bits
// are those of Arm's Architecture Reference Manual with every register and lane 0.
type opcode struct {
	syntax string
	bits   uint32
}

var (
	fadd = opcode{"fadd v%v.4s, v%v.4s, v%v.4s", 0x4e20d400}
	fsub = opcode{"fsub v%v.4s, v%v.4s, v%v.4s", 0x4ea0d400}
	fmul = opcode{"fmul v%v.4s, v%v.4s, v%v.4s", 0x6e20dc00}
	fdiv = opcode{"fdiv v%v.4s, v%v.4s, v%v.4s", 0x6e20fc00}
	fmax = opcode{"fmax v%v.4s, v%v.4s, v%v.4s", 0x4e20f400}
	fmin = opcode{"fmin v%v.4s, v%v.4s, v%v.4s", 0x4ea0f400}

	fabs   = opcode{"fabs v%v.4s, v%v.4s", 0x4ea0f800}
	fcvtns = opcode{"fcvtns v%v.4s, v%v.4s", 0x4e21a800} // to the nearest integer
	scvtf  = opcode{"scvtf v%v.4s, v%v.4s", 0x4e21d800}  // from an integer
	fmaxv  = opcode{"fmaxv s%v, v%v.4s", 0x6e30f800}     // across the lanes

	// Go's VMOVI takes only lanes of bytes. This is the form that compilers use to clear a register.
	moviZero = opcode{"movi v%v.2d, #0", 0x6f00e400}

	// These add to their first operand the product of the second and one lane of the third.
	fmlaByElement = opcode{"fmla v%v.4s, v%v.4s, v%v.s[%d]", 0x4f801000}
	sdotByElement = opcode{"sdot v%v.4s, v%v.16b, v%v.4b[%d]", 0x4f80e000}
)

// word is an opcode with its operands: the registers d, n and perhaps m, and perhaps a lane.
type word struct {
	opcode
	operands []any
}

func (w word) String() string {
	bits := w.bits
	for i, operand := range w.operands {
		switch x := operand.(type) {
		case *register:
			bits |= uint32(x.number) << []int{0, 5, 16}[i]
		case int:
			bits |= uint32(x&1)<<21 | uint32(x>>1)<<11
		}
	}
	return fmt.Sprintf("WORD $0x%08x", bits)
}

// encode emits an instruction as a WORD, with its syntax in a comment.
func (r *routine) encode(op opcode, operands ...any) {
	r.emit("%v // "+op.syntax, append([]any{word{op, operands}}, operands...)...)
}
