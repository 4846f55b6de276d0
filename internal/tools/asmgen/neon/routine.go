package neon

import (
	"fmt"
	"log"
	"slices"
	"strconv"
	"strings"

	"github.com/mmcloughlin/avo/gotypes"
)

// Bank is a kind of register.
type Bank int

// The banks.
const (
	General Bank = iota
	SIMD
)

// usable lists each bank's registers. It leaves R16 and R17 to the linker, R18 to the
// platform, R26 to closures, R27 to the assembler and R28 to R30 to Go's runtime.
var usable = [...][]int{
	General: {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 19, 20, 21, 22, 23, 24, 25},
	SIMD: {
		0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
		16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
	},
}

// Register is a variable, which gets its number when the routine is complete. The first
// instruction that names it must set it.
type Register struct {
	bank        Bank
	first, last int // the instructions between which it is live, counted from 1
	number      int
}

// String returns the number alone, since a vector register is V, F or v by the instruction.
func (x *Register) String() string { return strconv.Itoa(x.number) }

// instruction is a line of assembly, waiting for the numbers of its registers.
type instruction struct {
	format   string
	operands []any
}

// The moves are left out when both of their registers get the same number.
const (
	moveGeneral = "MOVD R%v, R%v"
	moveVector  = "VMOV V%v.B16, V%v.B16"
)

func (in instruction) isNoOp() bool {
	return (in.format == moveGeneral || in.format == moveVector) &&
		in.operands[0].(*Register).number == in.operands[1].(*Register).number
}

// Routine is a function in assembly, as it is being written.
type Routine struct {
	name      string
	signature *gotypes.Signature
	frame     int // bytes
	code      []instruction
	registers []*Register
	labels    int
}

// New begins a routine, whose name gets the suffix NEON.
func New(name, signature string) *Routine {
	parsed, err := gotypes.ParseSignature(signature)
	if err != nil {
		log.Fatal(err)
	}
	return &Routine{name: name + "NEON", signature: parsed}
}

func (r *Routine) newRegister(b Bank) *Register {
	x := &Register{bank: b}
	r.registers = append(r.registers, x)
	return x
}

// Emit adds an instruction, whose operands fill in a format.
func (r *Routine) Emit(format string, operands ...any) {
	r.code = append(r.code, instruction{format, operands})
	for _, operand := range operands {
		if x, ok := operand.(*Register); ok {
			if x.first == 0 {
				x.first = len(r.code)
			}
			x.last = len(r.code)
		}
	}
}

// Result emits an instruction whose last operand is a new register, and returns that.
func (r *Routine) Result(b Bank, format string, operands ...any) *Register {
	x := r.newRegister(b)
	r.Emit(format, append(operands, x)...)
	return x
}

// parameter loads a parameter, or a part of one, into a general register.
func (r *Routine) parameter(mnemonic string, part gotypes.Component) *Register {
	resolved, err := part.Resolve()
	if err != nil {
		log.Fatalf("%s: %v", r.name, err)
	}
	return r.Result(General, "%s %s, R%v", mnemonic, resolved.Addr.Asm())
}

// Argument loads a parameter that is a pointer or an int.
func (r *Routine) Argument(name string) *Register {
	return r.parameter("MOVD", r.signature.Params().Lookup(name))
}

// Return stores the routine's result, which has 32 bits.
func (r *Routine) Return(x *Register) {
	resolved, err := r.signature.Results().At(0).Resolve()
	if err != nil {
		log.Fatalf("%s: %v", r.name, err)
	}
	r.Emit("MOVW R%v, %s", x, resolved.Addr.Asm())
}

// Integer returns a new general register with a number.
func (r *Routine) Integer(n int) *Register { return r.Result(General, "MOVD $%d, R%v", n) }

// CopyOf returns a new general register with the value of another.
func (r *Routine) CopyOf(x *Register) *Register { return r.Result(General, moveGeneral, x) }

// Advance adds n to a general register.
func (r *Routine) Advance(x *Register, n int) { r.Emit("ADD $%d, R%v", n, x) }

// Local returns the address of the routine's only buffer on the stack. It is aligned, since
// a store across two cache lines is slow.
func (r *Routine) Local(bytes, alignment int) *Register {
	r.frame = bytes + alignment
	start := r.Result(General, "MOVD $room-%d(SP), R%v", bytes)
	return r.Result(General, "AND $%d, R%v, R%v", -alignment, start)
}

func (r *Routine) label() string {
	r.labels++
	return fmt.Sprint("l", r.labels)
}

// Loop runs body until it leaves the flags equal. What the body takes from before the
// loop stays live to the end of it.
func (r *Routine) Loop(body func()) {
	top := r.label()
	r.Emit(top + ":")
	start := len(r.code)
	body()
	r.Emit("BNE " + top)
	for _, x := range r.registers {
		if x.first < start && x.last > start {
			x.last = len(r.code)
		}
	}
}

// When runs body if a parameter is true.
func (r *Routine) When(name string, body func()) {
	r.UnlessZero(r.parameter("MOVBU", r.signature.Params().Lookup(name)), body)
}

// UnlessZero runs body if a general register is not 0.
func (r *Routine) UnlessZero(x *Register, body func()) {
	end := r.label()
	r.Emit("CBZ R%v, %s", x, end)
	body()
	r.Emit(end + ":")
}

// allocate numbers the registers by a linear scan, and never spills. The number that was
// freed last is taken first, so a copy of a variable that ends there needs no move.
func (r *Routine) allocate() {
	var free [len(usable)][]int
	for b, numbers := range usable {
		free[b] = slices.Clone(numbers)
	}
	for at := 1; at <= len(r.code); at++ {
		for _, x := range r.registers {
			if x.last == at {
				free[x.bank] = slices.Insert(free[x.bank], 0, x.number)
			}
		}
		for _, x := range r.registers {
			if x.first != at {
				continue
			}
			if x.last == at || len(free[x.bank]) == 0 {
				log.Fatalf("%s: the result of %q is unused or finds no register", r.name, r.code[at-1].format)
			}
			x.number = free[x.bank][0]
			free[x.bank] = free[x.bank][1:]
		}
	}
}

// declaration returns the routine as Go sees it.
func (r *Routine) declaration() string {
	return fmt.Sprintf("\n//go:noescape\nfunc %s%s\n", r.name, r.signature)
}

// assembly returns the complete routine.
func (r *Routine) assembly() string {
	r.allocate()
	var text strings.Builder
	fmt.Fprintf(&text, "\n// func %s%s\n", r.name, r.signature)
	fmt.Fprintf(&text, "TEXT ·%s(SB), $%d-%d\n", r.name, r.frame, r.signature.Bytes())
	for _, in := range r.code {
		if in.isNoOp() {
			continue
		}
		if !strings.HasSuffix(in.format, ":") {
			text.WriteString("\t")
		}
		fmt.Fprintf(&text, in.format+"\n", in.operands...)
	}
	return text.String() + "\tRET\n"
}
