package neon

import "fmt"

// Opcode is a NEON instruction that Go's assembler lacks. Its syntax is GNU's, and its bits
// are those of Arm's Architecture Reference Manual with every register and lane 0.
type Opcode struct {
	syntax string
	bits   uint32
}

// The opcodes.
var (
	FADD = Opcode{"fadd v%v.4s, v%v.4s, v%v.4s", 0x4e20d400}
	FSUB = Opcode{"fsub v%v.4s, v%v.4s, v%v.4s", 0x4ea0d400}
	FMUL = Opcode{"fmul v%v.4s, v%v.4s, v%v.4s", 0x6e20dc00}
	FDIV = Opcode{"fdiv v%v.4s, v%v.4s, v%v.4s", 0x6e20fc00}
	FMAX = Opcode{"fmax v%v.4s, v%v.4s, v%v.4s", 0x4e20f400}
	FMIN = Opcode{"fmin v%v.4s, v%v.4s, v%v.4s", 0x4ea0f400}

	FABS   = Opcode{"fabs v%v.4s, v%v.4s", 0x4ea0f800}
	FCVTNS = Opcode{"fcvtns v%v.4s, v%v.4s", 0x4e21a800} // to the nearest integer
	SCVTF  = Opcode{"scvtf v%v.4s, v%v.4s", 0x4e21d800}  // from an integer
	FMAXV  = Opcode{"fmaxv s%v, v%v.4s", 0x6e30f800}     // across the lanes

	// Go's VMOVI takes only lanes of bytes. This is the form that compilers use to clear a register.
	moviZero = Opcode{"movi v%v.2d, #0", 0x6f00e400}

	// These add to their first operand the product of the second and one lane of the third.
	FMLAByElement = Opcode{"fmla v%v.4s, v%v.4s, v%v.s[%d]", 0x4f801000}
	SDOTByElement = Opcode{"sdot v%v.4s, v%v.16b, v%v.4b[%d]", 0x4f80e000}

	SMAX = Opcode{"smax v%v.4s, v%v.4s, v%v.4s", 0x4ea06400}
	MUL  = Opcode{"mul v%v.4s, v%v.4s, v%v.4s", 0x4ea09c00}
	// SQXTUN clips 16-bit lanes to bytes.
	SQXTUN = Opcode{"sqxtun v%v.8b, v%v.8h", 0x2e212800}

	// These widen the lower half of their operands' lanes, or with 2 the upper half.
	UMULL  = Opcode{"umull v%v.8h, v%v.8b, v%v.8b", 0x2e20c000}
	USUBL  = Opcode{"usubl v%v.8h, v%v.8b, v%v.8b", 0x2e202000}
	USUBL2 = Opcode{"usubl2 v%v.8h, v%v.16b, v%v.16b", 0x6e202000}
	SMLAL  = Opcode{"smlal v%v.4s, v%v.4h, v%v.4h", 0x0e608000}
	SMLAL2 = Opcode{"smlal2 v%v.4s, v%v.8h, v%v.8h", 0x4e608000}

	// These take signed bytes.
	SQADD       = Opcode{"sqadd v%v.16b, v%v.16b, v%v.16b", 0x4e200c00}
	SMAXBytes   = Opcode{"smax v%v.16b, v%v.16b, v%v.16b", 0x4e206400}
	SMULL       = Opcode{"smull v%v.8h, v%v.8b, v%v.8b", 0x0e20c000}
	SMLAL2Bytes = Opcode{"smlal2 v%v.8h, v%v.16b, v%v.16b", 0x4e208000}
	// SADALP adds each two lanes of its second operand to a lane of its first.
	SADALP = Opcode{"sadalp v%v.4s, v%v.8h", 0x4e606800}
)

// word is an opcode with its operands: the registers d, n and perhaps m, and perhaps a lane.
type word struct {
	Opcode
	operands []any
}

func (w word) String() string {
	bits := w.bits
	for i, operand := range w.operands {
		switch x := operand.(type) {
		case *Register:
			bits |= uint32(x.number) << []int{0, 5, 16}[i]
		case int:
			bits |= uint32(x&1)<<21 | uint32(x>>1)<<11
		}
	}
	return fmt.Sprintf("WORD $0x%08x", bits)
}

// Encode emits an instruction as a WORD, with its syntax in a comment.
func (r *Routine) Encode(op Opcode, operands ...any) {
	r.Emit("%v // "+op.syntax, append([]any{word{op, operands}}, operands...)...)
}
