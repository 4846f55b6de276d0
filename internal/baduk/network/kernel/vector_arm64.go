package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

var (
	hasNEON = cpu.ARM64.HasASIMD
	// Every Mac with Apple silicon has SDOT, but package cpu asks for it by a name that
	// older versions of macOS lack. Linux and Windows report it.
	hasDotProduct = hasNEON && (cpu.ARM64.HasASIMDDP || runtime.GOOS == "darwin")
)

// neon takes a pair of registers as one vector, so that its panels and blocks have the shape of AVX2's.
func neon() *vector {
	v := &vector{name: "NEON", lanes: 8, normalize: normalizeNEON, bend: bendNEON, pool: poolNEON, add: addNEON}
	fill(v.multiply[:], multiply1NEON, multiply2NEON, multiply3NEON, multiply4NEON, multiply5NEON, multiply6NEON)
	fill(v.enter[:], enter3NEON, enter4NEON)
	fill(v.leave[:], leave3NEON, leave4NEON)
	fill(v.gather[:], gather3NEON, gather4NEON)
	return v
}

func vectorSets() []Set {
	if !hasNEON {
		return nil
	}
	return []Set{neon()}
}

// sdotFormat is for SDOT, which takes both operands as signed and sums in 32 bits.
var sdotFormat = Format{LargestWeight: 127}

// EightBitSets lists those that this processor can run, the fastest first.
func EightBitSets() []EightBit {
	if !hasDotProduct {
		return nil
	}
	v := &byteVector{vector: neon(), name: "NEON SDOT", format: sdotFormat, quantize: quantizeNEON}
	fill(v.multiplyBytes[:], multiplyBytes1NEON, multiplyBytes2NEON, multiplyBytes3NEON, multiplyBytes4NEON, multiplyBytes5NEON, multiplyBytes6NEON)
	return []EightBit{v}
}
