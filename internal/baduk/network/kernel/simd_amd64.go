package kernel

import "github.com/kishi/kishi/internal/compute/cpu"

// A routine's name ends in Y for the YMM registers of AVX2, and in Z for the ZMM registers of AVX-512.

func avx512() *simdSet {
	return &simdSet{
		name:  "AVX-512",
		lanes: 16,
		multiply: [...]multiplyFunc{
			multiply1Z, multiply2Z, multiply3Z, multiply4Z, multiply5Z, multiply6Z,
		},
		inputTransform:    [...]inputFunc{inputTransform3Z, inputTransform4Z},
		outputTransform:   [...]outputFunc{outputTransform3Z, outputTransform4Z},
		residualTransform: [...]outputFunc{residualTransform3Z, residualTransform4Z},
		normalize:         normalizeZ,
		activate:          activateZ,
		pool:              poolZ,
		add:               addZ,
		gate:              gateZ,
		exponentiate:      exponentiateZ,
	}
}

func avx2() *simdSet {
	return &simdSet{
		name:  "AVX2",
		lanes: 8,
		multiply: [...]multiplyFunc{
			multiply1Y, multiply2Y, multiply3Y, multiply4Y, multiply5Y, multiply6Y,
		},
		inputTransform:    [...]inputFunc{inputTransform3Y, inputTransform4Y},
		outputTransform:   [...]outputFunc{outputTransform3Y, outputTransform4Y},
		residualTransform: [...]outputFunc{residualTransform3Y, residualTransform4Y},
		normalize:         normalizeY,
		activate:          activateY,
		pool:              poolY,
		add:               addY,
		gate:              gateY,
		exponentiate:      exponentiateY,
	}
}

func simdSets() (sets []Set) {
	if cpu.HasAVX512 {
		sets = append(sets, avx512())
	}
	if cpu.HasAVX2 {
		sets = append(sets, avx2())
	}
	return sets
}

var (
	// vnniFormat is for VPDPBUSD, which accumulates in 32 bits.
	vnniFormat = Int8Format{ZeroPoint: 128, MaxWeight: 127}
	// pairFormat is for VPMADDUBSW, which saturates unless 2*255*weight fits in 16 bits.
	// Rounding adds at most sqrt(MaxInt8Channels/2)/2 = 8 to a norm, and (173+8)^2 fits too.
	pairFormat = Int8Format{ZeroPoint: 128, MaxWeight: 64, MaxL2Norm: 173}
)

// Int8Sets lists those that this processor can run, the fastest first.
func Int8Sets() (sets []Int8Set) {
	if cpu.HasAVX512VNNI {
		sets = append(sets, &simdInt8Set{
			simdSet:  avx512(),
			name:     "AVX-512 VNNI",
			format:   vnniFormat,
			quantize: quantizeZ,
			multiplyInt8: [...]multiplyInt8Func{
				multiplyVNNI1Z, multiplyVNNI2Z, multiplyVNNI3Z,
				multiplyVNNI4Z, multiplyVNNI5Z, multiplyVNNI6Z,
			},
		})
	}
	if cpu.HasAVXVNNI {
		sets = append(sets, &simdInt8Set{
			simdSet:  avx2(),
			name:     "AVX-VNNI",
			format:   vnniFormat,
			quantize: quantizeY,
			multiplyInt8: [...]multiplyInt8Func{
				multiplyVNNI1Y, multiplyVNNI2Y, multiplyVNNI3Y,
				multiplyVNNI4Y, multiplyVNNI5Y, multiplyVNNI6Y,
			},
		})
	}
	if cpu.HasAVX2 {
		sets = append(sets, &simdInt8Set{
			simdSet:  avx2(),
			name:     "AVX2 int8",
			format:   pairFormat,
			quantize: quantizeWithNormY,
			multiplyInt8: [...]multiplyInt8Func{
				multiplyPairs1Y, multiplyPairs2Y, multiplyPairs3Y,
				multiplyPairs4Y, multiplyPairs5Y, multiplyPairs6Y,
			},
		})
	}
	return sets
}
