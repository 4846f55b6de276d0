// Package x86 adds to avo what the generators for x86-64 share: the frame of a routine, vectors
// of either width, addresses and loops. As in Go's assembler, an instruction's destination comes last.
package x86

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// Writer writes the routines of one file. It has a method for each instruction.
type Writer struct {
	*build.Context
	VectorBytes int
	labels      *int
}

// File returns a generator of the file that has some routines. They are given a writer for AVX2.
func File(routines func(Writer)) func(printer.Config) (assembly, declarations []byte, err error) {
	return func(config printer.Config) (assembly, declarations []byte, err error) {
		w := Writer{Context: build.NewContext(), VectorBytes: 32, labels: new(int)}
		routines(w)
		file, err := w.Result()
		if err != nil {
			return nil, nil, err
		}
		if err := pass.Compile.Execute(file); err != nil {
			return nil, nil, err
		}

		assembly, err = printer.NewGoAsm(config).Print(file)
		if err != nil {
			return nil, nil, err
		}
		declarations, err = printer.NewStubs(config).Print(file)
		return assembly, declarations, err
	}
}

// BothWidths returns a writer of the same file for AVX2, and one for AVX-512.
func (w Writer) BothWidths() []Writer {
	wide := w
	wide.VectorBytes = 64
	return []Writer{w, wide}
}

// IsAVX512 reports whether vectors are ZMM registers rather than YMM.
func (w Writer) IsAVX512() bool { return w.VectorBytes == 64 }

// Suffix names the instruction set, for the end of a routine's name.
func (w Writer) Suffix() string {
	if w.IsAVX512() {
		return "AVX512"
	}
	return "AVX2"
}

// Begin begins a routine, which keeps none of its pointers.
func (w Writer) Begin(name string, attributes attr.Attribute, signature string) {
	w.Function(name)
	w.Attributes(attributes)
	w.SignatureExpr(signature)
	w.Pragma("noescape")
}

// End ends a routine that has used vectors. Without VZEROUPPER, the SSE code that follows would be slow.
func (w Writer) End() {
	w.VZEROUPPER()
	w.RET()
}

// Argument loads a parameter that is a pointer or an int.
func (w Writer) Argument(name string) reg.Register { return w.Load(w.Param(name), w.GP64()) }

// SliceArgument loads the address and the length of a parameter that is a slice.
func (w Writer) SliceArgument(name string) (base, length reg.Register) {
	base = w.Load(w.Param(name).Base(), w.GP64())
	length = w.Load(w.Param(name).Len(), w.GP64())
	return base, length
}

// CopyOf returns a new general register with the value of another.
func (w Writer) CopyOf(r reg.Register) reg.Register {
	c := w.GP64()
	w.MOVQ(r, c)
	return c
}

// Advance adds n to a general register.
func (w Writer) Advance(r reg.Register, n int) { w.ADDQ(operand.U32(n), r) }

// At is the memory so many bytes after base.
func At(base reg.Register, bytes int) operand.Mem { return operand.Mem{Base: base, Disp: bytes} }

// Element is base[index], for elements of four bytes.
func Element(base, index reg.Register) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: 4}
}

// VectorAt is base[i], for elements that are vectors.
func (w Writer) VectorAt(base reg.Register, i int) operand.Mem { return At(base, i*w.VectorBytes) }

// Vector returns a new vector register.
func (w Writer) Vector() reg.VecVirtual {
	if w.IsAVX512() {
		return w.ZMM()
	}
	return w.YMM()
}

// LoadVector returns a new vector register with the contents of unaligned memory.
func (w Writer) LoadVector(from operand.Mem) reg.VecVirtual {
	x := w.Vector()
	w.VMOVUPS(from, x)
	return x
}

// LoadVectors is LoadVector for so many bytes.
func (w Writer) LoadVectors(from operand.Mem, bytes int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, bytes/w.VectorBytes)
	for i := range vectors {
		vectors[i] = w.LoadVector(from.Offset(i * w.VectorBytes))
	}
	return vectors
}

// Broadcast returns a new vector register with one float in every lane.
func (w Writer) Broadcast(from operand.Op) reg.VecVirtual {
	x := w.Vector()
	w.VBROADCASTSS(from, x)
	return x
}

// Zero returns a new vector register of zeros.
func (w Writer) Zero() reg.VecVirtual {
	x := w.Vector()
	w.VXORPS(x, x, x)
	return x
}

// The orders in which VPSHUFD and VPERMILPS shuffle four lanes for a horizontal reduction.
const (
	SwapNeighbours = 0b10110001
	SwapPairs      = 0b01001110
)

// SumIntegers adds up the 32-bit lanes of a YMM register, and returns its lower half with the sum in every lane.
func (w Writer) SumIntegers(x reg.Register) reg.Register {
	total := x.(reg.Vec).AsX()
	other := w.XMM()
	w.VEXTRACTI128(operand.Imm(1), x, other)
	w.VPADDD(other, total, total)
	for _, shuffle := range []uint64{SwapPairs, SwapNeighbours} {
		w.VPSHUFD(operand.Imm(shuffle), total, other)
		w.VPADDD(other, total, total)
	}
	return total
}

// NewLabel returns a name that no other label has.
func (w Writer) NewLabel() string {
	*w.labels++
	return fmt.Sprint("l", *w.labels)
}

// Repeat runs body as many times as a register says, which is at least once.
func (w Writer) Repeat(times reg.Register, body func()) {
	top := w.NewLabel()
	w.Label(top)
	body()
	w.DECQ(times)
	w.JNZ(operand.LabelRef(top))
}

// UpTo runs body with each multiple of step that is below a parameter, which is positive.
func (w Writer) UpTo(parameter string, step int, body func(index reg.Register)) {
	index := w.GP64()
	w.XORQ(index, index)
	top := w.NewLabel()
	w.Label(top)
	body(index)
	w.Advance(index, step)
	w.CMPQ(index, w.Argument(parameter))
	w.JL(operand.LabelRef(top))
}
