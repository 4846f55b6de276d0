package nnue

import "github.com/kishi/kishi/internal/tools/asmgen/neon"

const (
	// neonPassBytes is the most of a row whose sums fit in the registers.
	neonPassBytes = 12 * neon.RegisterBytes
	// twoRegisters is what one instruction loads.
	twoRegisters = 2 * neon.RegisterBytes
	// bitOfEachByte has bit i set in its byte i.
	bitOfEachByte uint64 = 0x8040201008040201
)

// neonWriter writes one routine.
type neonWriter struct {
	*neon.Routine
	Width
}

// ARM64 returns the routines for NEON.
func (w Width) ARM64() []*neon.Routine {
	update := neonWriter{neon.New("update", w.updateSignature()), w}
	update.update()
	propagate := neonWriter{neon.New("propagate", w.propagateSignature()), w}
	propagate.propagate()
	return []*neon.Routine{update.Routine, propagate.Routine}
}

// threeVectors returns the format of an instruction on three vectors with one arrangement of lanes.
func threeVectors(mnemonic, lanes string) string {
	return mnemonic + " V%v." + lanes + ", V%v." + lanes + ", V%v." + lanes
}

// binary returns x op y, for an instruction that Go's assembler knows.
func (w neonWriter) binary(mnemonic, lanes string, x, y neon.Vector) neon.Vector {
	return w.Assemble(threeVectors(mnemonic, lanes), y, x)
}

// addNeighbours adds each two lanes of a vector, and so halves its registers. One register stays one.
func (w neonWriter) addNeighbours(lanes string, x neon.Vector) (sums neon.Vector) {
	for i := 0; i < len(x); i += 2 {
		sums = append(sums, w.Result(neon.SIMD, threeVectors("VADDP", lanes), x.Part(i+1), x[i]))
	}
	return sums
}

// mask returns a bit for each of 64 bytes, which are all ones or all zeros. NEON has no instruction for it.
func (w neonWriter) mask(bytes neon.Vector) *neon.Register {
	pattern := w.Result(neon.General, "MOVD $%#x, R%v", bitOfEachByte)
	bits := w.binary("VAND", "B16", bytes, neon.Vector{w.Result(neon.SIMD, "VDUP R%v, V%v.D2", pattern)})
	for width := 8; width > 1; width /= 2 {
		bits = w.addNeighbours("B16", bits)
	}
	return w.Result(neon.General, "VMOV V%v.D[0], R%v", bits[0])
}

// eachSetBit runs body with the number of each bit that is 1 in a mask, which it clears.
func (w neonWriter) eachSetBit(mask *neon.Register, body func(bit *neon.Register)) {
	w.UnlessZero(mask, func() {
		w.Loop(func() {
			reversed := w.Result(neon.General, "RBIT R%v, R%v", mask)
			body(w.Result(neon.General, "CLZ R%v, R%v", reversed))
			w.Emit("ANDS R%v, R%v", w.Result(neon.General, "SUB $1, R%v, R%v", mask), mask)
		})
	})
}

// update is the feature transformer's incremental update, for the cells that differ between two inputs.
func (w neonWriter) update() {
	sums := w.Argument("sums")
	old, input := w.Argument("old"), w.Argument("input")
	rows, features := w.Argument("rows"), w.Argument("features")
	rowBytes := w.Integer(w.rowBytes())
	const cellRegisters = cellBytes / neon.RegisterBytes
	same := w.binary("VCMEQ", "B16", w.Load(input, 0, cellRegisters), w.Load(old, 0, cellRegisters))
	changed := w.Result(neon.General, "MVN R%v, R%v", w.mask(same))

	for start := 0; start < w.rowBytes(); start += neonPassBytes {
		end := min(start+neonPassBytes, w.rowBytes())

		// In the registers each first sum stands beside its second, as their weights do in a row.
		var pairs neon.Vector
		for at := start; at < end; at += twoRegisters {
			firsts, seconds := w.Load(sums, at, 2), w.Load(sums, w.rowBytes()+at, 2)
			low, high := w.binary("VZIP1", "H8", firsts, seconds), w.binary("VZIP2", "H8", firsts, seconds)
			pairs = append(pairs, low[0], high[0], low[1], high[1])
		}

		w.eachSetBit(w.CopyOf(changed), func(cell *neon.Register) {
			states := w.Result(neon.General, "ADD R%v<<%d, R%v, R%v", cell, stateShift, features)
			rowOf := func(cells *neon.Register) *neon.Register {
				state := w.Result(neon.General, "MOVBU (R%v)(R%v), R%v", cells, cell)
				feature := w.Result(neon.General, "MOVHU (R%v)(R%v<<1), R%v", states, state)
				return w.Result(neon.General, "MADD R%v, R%v, R%v, R%v", feature, rows, rowBytes)
			}
			gained, lost := rowOf(input), rowOf(old)
			for i := 0; i < len(pairs); i += 4 {
				at := start + i/4*twoRegisters
				plus, minus := w.Load(gained, at, 2), w.Load(lost, at, 2)
				low, high := w.Apply(neon.USUBL, plus, minus), w.Apply(neon.USUBL2, plus, minus)
				for j, change := range (neon.Vector{low[0], high[0], low[1], high[1]}) {
					w.Emit(threeVectors("VADD", "H8"), change, pairs[i+j], pairs[i+j])
				}
			}
		})

		for i := 0; i < len(pairs); i += 4 {
			at := start + i/4*twoRegisters
			low, high := neon.Vector{pairs[i], pairs[i+2]}, neon.Vector{pairs[i+1], pairs[i+3]}
			w.Store(w.binary("VUZP1", "H8", low, high), sums, at)
			w.Store(w.binary("VUZP2", "H8", low, high), sums, w.rowBytes()+at)
		}
	}
	w.Store(w.Load(input, 0, cellRegisters), old, 0)
}

// multiplyPairs stores both sides' products, and returns masks of those that are not zero, two to a bit.
func (w neonWriter) multiplyPairs(products *neon.Register) (masks []*neon.Register) {
	var flags neon.Vector // 16 bits for each two products
	for side, name := range []string{"ours", "theirs"} {
		sums := w.Argument(name)
		for at := 0; at < w.rowBytes(); at += twoRegisters {
			firsts := w.Apply(neon.SQXTUN, w.Load(sums, at, 2))
			seconds := w.Apply(neon.SQXTUN, w.Load(sums, w.rowBytes()+at, 2))
			product := w.shiftRight("H8", w.Apply(neon.UMULL, firsts, seconds), 2*sumScaleBits-productScaleBits)
			w.Store(product, products, side*w.rowBytes()+at)
			flags = append(flags, w.LowHalves("H8", w.binary("VCMTST", "S4", product, product))...)
		}
	}
	const flagsPerMask = maskBytes / twoRegisters
	if spare := len(flags) % flagsPerMask; spare > 0 {
		flags = append(flags, w.Zero(1).Widened(flagsPerMask-spare)...)
	}
	for i := 0; i < len(flags); i += flagsPerMask {
		masks = append(masks, w.mask(w.LowHalves("B16", flags[i:i+flagsPerMask])))
	}
	return masks
}

func (w neonWriter) shiftRight(lanes string, x neon.Vector, bits int) (shifted neon.Vector) {
	for _, part := range x {
		shifted = append(shifted, w.Result(neon.SIMD, "VUSHR $%d, V%v."+lanes+", V%v."+lanes, bits, part))
	}
	return shifted
}

// propagate is the layers after the accumulators. The hidden layer takes its input as sparse.
func (w neonWriter) propagate() {
	products := w.Local(2*w.rowBytes(), twoRegisters)
	masks := w.multiplyPairs(products)

	// Each hidden unit has a lane for its even inputs, and one for its odd inputs.
	const hiddenRegisters = hiddenBytes / neon.RegisterBytes
	halves := w.Zero(2 * hiddenRegisters)
	weights := w.Argument("weights")
	for i, mask := range masks {
		if i > 0 {
			w.Advance(products, maskBytes)
			w.Advance(weights, maskBytes/4*hiddenBytes)
		}
		w.eachSetBit(mask, func(two *neon.Register) {
			inputs := w.LoadOne(w.Result(neon.General, "ADD R%v<<2, R%v, R%v", two, products))[0]
			row := w.Result(neon.General, "ADD R%v<<%d, R%v, R%v", two, hiddenShift, weights)
			for j, part := range w.Load(row, 0, hiddenRegisters) {
				w.Encode(neon.SMLAL, halves[2*j], part, inputs)
				w.Encode(neon.SMLAL2, halves[2*j+1], part, inputs)
			}
		})
	}

	hidden := w.addNeighbours("S4", halves)
	hidden = w.binary("VADD", "S4", hidden, w.Load(w.Argument("bias"), 0, hiddenRegisters))
	hidden = w.shiftRight("S4", w.Apply(neon.SMAX, hidden, w.Zero(1)), hiddenScaleBits)
	terms := w.Apply(neon.MUL, hidden, w.Load(w.Argument("output"), 0, hiddenRegisters))
	for len(terms) > 1 {
		terms = w.addNeighbours("S4", terms)
	}
	total := w.Result(neon.SIMD, "VADDV V%v.S4, V%v", terms[0])
	w.Return(w.Result(neon.General, "VMOV V%v.S[0], R%v", total))
}
