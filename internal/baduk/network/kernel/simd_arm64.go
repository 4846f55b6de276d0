package kernel

import "github.com/kishi/kishi/internal/compute/cpu"

// neon takes a pair of registers as one vector, so that its panels and blocks have the shape of AVX2's.
func neon() *simdSet {
	return &simdSet{
		name:  "NEON",
		lanes: 8,
		multiply: [...]multiplyFunc{
			multiply1NEON, multiply2NEON, multiply3NEON, multiply4NEON, multiply5NEON, multiply6NEON,
		},
		inputTransform:    [...]inputFunc{inputTransform3NEON, inputTransform4NEON},
		outputTransform:   [...]outputFunc{outputTransform3NEON, outputTransform4NEON},
		residualTransform: [...]outputFunc{residualTransform3NEON, residualTransform4NEON},
		normalize:         normalizeNEON,
		activate:          activateNEON,
		pool:              poolNEON,
		add:               addNEON,
		gate:              gateNEON,
		exponentiate:      exponentiateNEON,
	}
}

func simdSets() []Set {
	if !cpu.HasNEON {
		return nil
	}
	return []Set{neon()}
}

// sdotFormat is for SDOT, which takes both operands as signed and accumulates in 32 bits.
var sdotFormat = Int8Format{MaxWeight: 127}

// Int8Sets lists those that this processor can run, the fastest first.
func Int8Sets() []Int8Set {
	if !cpu.HasSDOT {
		return nil
	}
	return []Int8Set{&simdInt8Set{
		simdSet:  neon(),
		name:     "NEON SDOT",
		format:   sdotFormat,
		quantize: quantizeNEON,
		multiplyInt8: [...]multiplyInt8Func{
			multiplySDOT1NEON, multiplySDOT2NEON, multiplySDOT3NEON,
			multiplySDOT4NEON, multiplySDOT5NEON, multiplySDOT6NEON,
		},
	}}
}
