package kernel

import "golang.org/x/sys/cpu"

var (
	hasAVX512 = cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasFMA
)

func avx512() *vector {
	v := &vector{name: "AVX-512", lanes: 16, normalize: normalizeZ, bend: bendZ, pool: poolZ, add: addZ}
	fill(v.multiply[:], multiply1Z, multiply2Z, multiply3Z, multiply4Z, multiply5Z, multiply6Z)
	fill(v.enter[:], enter3Z, enter4Z)
	fill(v.leave[:], leave3Z, leave4Z)
	fill(v.gather[:], gather3Z, gather4Z)
	return v
}

func avx2() *vector {
	v := &vector{name: "AVX2", lanes: 8, normalize: normalizeY, bend: bendY, pool: poolY, add: addY}
	fill(v.multiply[:], multiply1Y, multiply2Y, multiply3Y, multiply4Y, multiply5Y, multiply6Y)
	fill(v.enter[:], enter3Y, enter4Y)
	fill(v.leave[:], leave3Y, leave4Y)
	fill(v.gather[:], gather3Y, gather4Y)
	return v
}

func vectorSets() (sets []Set) {
	if hasAVX512 {
		sets = append(sets, avx512())
	}
	if hasAVX2 {
		sets = append(sets, avx2())
	}
	return sets
}

var (
	// vnniFormat is for VPDPBUSD, which sums in 32 bits.
	vnniFormat = Format{ZeroPoint: 128, LargestWeight: 127}
	// pairFormat is for VPMADDUBSW, which saturates unless 2*255*weight fits in 16 bits.
	// Rounding adds at most sqrt(WidestBytes/2)/2 = 8 to a norm, and (173+8)^2 fits too.
	pairFormat = Format{ZeroPoint: 128, LargestWeight: 64, Norm: 173}
)

// EightBitSets lists those that this processor can run, the fastest first.
func EightBitSets() (sets []EightBit) {
	if hasAVX512 && cpu.X86.HasAVX512VNNI {
		v := &byteVector{vector: avx512(), name: "AVX-512 VNNI", format: vnniFormat, quantize: quantizeZ}
		fill(v.multiplyBytes[:], multiplyVNNI1Z, multiplyVNNI2Z, multiplyVNNI3Z, multiplyVNNI4Z, multiplyVNNI5Z, multiplyVNNI6Z)
		sets = append(sets, v)
	}
	if hasAVX2 && cpu.X86.HasAVXVNNI {
		v := &byteVector{vector: avx2(), name: "AVX-VNNI", format: vnniFormat, quantize: quantizeY}
		fill(v.multiplyBytes[:], multiplyVNNI1Y, multiplyVNNI2Y, multiplyVNNI3Y, multiplyVNNI4Y, multiplyVNNI5Y, multiplyVNNI6Y)
		sets = append(sets, v)
	}
	if hasAVX2 {
		v := &byteVector{vector: avx2(), name: "AVX2 int8", format: pairFormat, quantize: quantizeWithNormY}
		fill(v.multiplyBytes[:], multiplyPairs1Y, multiplyPairs2Y, multiplyPairs3Y, multiplyPairs4Y, multiplyPairs5Y, multiplyPairs6Y)
		sets = append(sets, v)
	}
	return sets
}
