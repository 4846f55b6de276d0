// Package policy writes the twins of forward, in internal/minishogi/policy/layers.go.
package policy

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kishi/kishi/internal/tools/asmgen/neon"
	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

const signature = "func(rows, outputRows *int8, active *uint16, features int, moves *uint16, count int, outputs *int32)"

const (
	rowShift     = 6
	rowBytes     = 1 << rowShift
	moveFeatures = 8
	featureBytes = 2
	outputBytes  = 4
)

// AMD64 writes the routine for AVX2.
func AMD64(w x86.Writer) {
	w.Begin("forwardAVX2", attr.NOSPLIT, signature)
	rows, outputRows := w.Argument("rows"), w.Argument("outputRows")
	rowOf := func(table, features reg.Register, i int) operand.Mem {
		offset := w.GP64()
		w.MOVWQZX(x86.At(features, i*featureBytes), offset)
		w.SHLQ(operand.Imm(rowShift), offset)
		return operand.Mem{Base: table, Index: offset, Scale: 1}
	}
	addRow := func(row operand.Mem, from, to []reg.VecVirtual) {
		for i := range to {
			w.VPADDSB(row.Offset(i*w.VectorBytes), from[i], to[i])
		}
	}

	position := []reg.VecVirtual{w.Zero(), w.Zero()}
	active := w.Argument("active")
	w.Repeat(w.Argument("features"), func() {
		addRow(rowOf(rows, active, 0), position, position)
		w.Advance(active, featureBytes)
	})

	zero, ones := w.Zero(), w.Vector()
	w.VPCMPEQW(zero, zero, ones)
	w.VPABSW(ones, ones)
	moves, outputs := w.Argument("moves"), w.Argument("outputs")
	w.Repeat(w.Argument("count"), func() {
		hidden := []reg.VecVirtual{w.Vector(), w.Vector()}
		addRow(rowOf(rows, moves, 0), position, hidden)
		for i := 1; i < moveFeatures; i++ {
			addRow(rowOf(rows, moves, i), hidden, hidden)
		}
		weights := rowOf(outputRows, moves, 0)
		for i, h := range hidden {
			w.VPMAXSB(zero, h, h)
			w.VPMADDUBSW(weights.Offset(i*w.VectorBytes), h, h)
			w.VPMADDWD(ones, h, h)
		}
		w.VPADDD(hidden[1], hidden[0], hidden[0])
		w.VMOVD(w.SumIntegers(hidden[0].AsY()), x86.At(outputs, 0))
		w.Advance(moves, moveFeatures*featureBytes)
		w.Advance(outputs, outputBytes)
	})
	w.End()
}

// ARM64 returns the routine for NEON.
func ARM64() []*neon.Routine {
	const rowRegisters = rowBytes / neon.RegisterBytes
	r := neon.New("forward", signature)
	rows, outputRows := r.Argument("rows"), r.Argument("outputRows")
	rowOf := func(table, features *neon.Register, i int) neon.Vector {
		feature := r.Result(neon.General, "MOVHU %d(R%v), R%v", i*featureBytes, features)
		return r.Load(r.Result(neon.General, "ADD R%v<<%d, R%v, R%v", feature, rowShift, table), 0, rowRegisters)
	}
	repeat := func(parameter string, body func()) {
		left := r.Argument(parameter)
		r.Loop(func() {
			body()
			r.Emit("SUBS $1, R%v", left)
		})
	}

	position := r.Zero(rowRegisters)
	active := r.Argument("active")
	repeat("features", func() {
		r.Update(neon.SQADD, position, rowOf(rows, active, 0))
		r.Advance(active, featureBytes)
	})

	zero := r.Zero(1)
	moves, outputs := r.Argument("moves"), r.Argument("outputs")
	repeat("count", func() {
		hidden := position
		for i := range moveFeatures {
			hidden = r.Apply(neon.SQADD, hidden, rowOf(rows, moves, i))
		}
		hidden = r.Apply(neon.SMAXBytes, hidden, zero)
		weights := rowOf(outputRows, moves, 0)
		sums := r.Zero(1)[0]
		for i, products := range r.Apply(neon.SMULL, hidden, weights) {
			r.Encode(neon.SMLAL2Bytes, products, hidden[i], weights[i])
			r.Encode(neon.SADALP, sums, products)
		}
		r.Emit("FMOVS F%v, (R%v)", r.Result(neon.SIMD, "VADDV V%v.S4, V%v", sums), outputs)
		r.Advance(moves, moveFeatures*featureBytes)
		r.Advance(outputs, outputBytes)
	})
	return []*neon.Routine{r}
}
