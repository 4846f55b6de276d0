package arm64

import (
	"fmt"
	"log"
	"slices"
	"strconv"
	"strings"

	"github.com/mmcloughlin/avo/gotypes"
)

// bank is a kind of register.
type bank int

const (
	general bank = iota
	simd
)

// usable lists each bank's registers. It leaves R16 and R17 to the linker, R18 to the
// platform, R26 to closures, R27 to the assembler and R28 to R30 to Go's runtime.
var usable = [...][]int{
	general: {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 19, 20, 21, 22, 23, 24, 25},
	simd: {
		0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
		16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
	},
}

// register is a variable, which gets its number when the routine is complete. The first
// instruction that names it must set it.
type register struct {
	bank        bank
	first, last int // the instructions between which it is live, counted from 1
	number      int
}

// String returns the number alone, since a vector register is V, F or v by the instruction.
func (x *register) String() string { return strconv.Itoa(x.number) }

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
		in.operands[0].(*register).number == in.operands[1].(*register).number
}

// routine is a function in assembly, as it is being written.
type routine struct {
	name      string
	signature *gotypes.Signature
	frame     int // bytes
	code      []instruction
	registers []*register
	labels    int
}

func newRoutine(name, signature string) *routine {
	parsed, err := gotypes.ParseSignature(signature)
	if err != nil {
		log.Fatal(err)
	}
	return &routine{name: name + "NEON", signature: parsed}
}

func (r *routine) newRegister(b bank) *register {
	x := &register{bank: b}
	r.registers = append(r.registers, x)
	return x
}

func (r *routine) emit(format string, operands ...any) {
	r.code = append(r.code, instruction{format, operands})
	for _, operand := range operands {
		if x, ok := operand.(*register); ok {
			if x.first == 0 {
				x.first = len(r.code)
			}
			x.last = len(r.code)
		}
	}
}

// result emits an instruction whose last operand is a new register, and returns that.
func (r *routine) result(b bank, format string, operands ...any) *register {
	x := r.newRegister(b)
	r.emit(format, append(operands, x)...)
	return x
}

// parameter loads a parameter, or a part of one, into a general register.
func (r *routine) parameter(mnemonic string, part gotypes.Component) *register {
	resolved, err := part.Resolve()
	if err != nil {
		log.Fatalf("%s: %v", r.name, err)
	}
	return r.result(general, "%s %s, R%v", mnemonic, resolved.Addr.Asm())
}

// argument loads a parameter that is a pointer or an int.
func (r *routine) argument(name string) *register {
	return r.parameter("MOVD", r.signature.Params().Lookup(name))
}

// local returns the address of the routine's only buffer on the stack. It is aligned, since
// a store across two cache lines is slow.
func (r *routine) local(bytes, alignment int) *register {
	r.frame = bytes + alignment
	start := r.result(general, "MOVD $room-%d(SP), R%v", bytes)
	return r.result(general, "AND $%d, R%v, R%v", -alignment, start)
}

func (r *routine) label() string {
	r.labels++
	return fmt.Sprint("l", r.labels)
}

// loop runs body until it leaves the flags equal. What the body takes from before the
// loop stays live to the end of it.
func (r *routine) loop(body func()) {
	top := r.label()
	r.emit(top + ":")
	start := len(r.code)
	body()
	r.emit("BNE " + top)
	for _, x := range r.registers {
		if x.first < start && x.last > start {
			x.last = len(r.code)
		}
	}
}

// when runs body if a parameter is true.
func (r *routine) when(name string, body func()) {
	end := r.label()
	r.emit("CBZ R%v, %s", r.parameter("MOVBU", r.signature.Params().Lookup(name)), end)
	body()
	r.emit(end + ":")
}

// allocate numbers the registers by a linear scan, and never spills. The number that was
// freed last is taken first, so a copy of a variable that ends there needs no move.
func (r *routine) allocate() {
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
func (r *routine) declaration() string {
	return fmt.Sprintf("\n//go:noescape\nfunc %s%s\n", r.name, r.signature)
}

// assembly returns the complete routine.
func (r *routine) assembly() string {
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
