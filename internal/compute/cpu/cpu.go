// Package cpu says which vector instructions this processor has. Every package with assembly
// chooses its routines from here; internal/tools/asmgen writes that assembly.
//
// Each level includes the one that it extends, so GODEBUG=cpu.avx512f=off turns off all of
// AVX-512, and cpu.avx2=off all vector code on x86-64.
package cpu

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

//go:generate go -C ../../tools/asmgen run .

// The levels of x86-64.
var (
	// HasAVX2 includes FMA and BMI1, as on every processor since Haswell and Zen.
	HasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1
	// HasAVXVNNI is for int8 dot products in 256-bit registers.
	HasAVXVNNI = HasAVX2 && cpu.X86.HasAVXVNNI

	// HasAVX512 is the subsets F, DQ and BW, as on Skylake servers and Zen 4.
	HasAVX512 = HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512BW
	// HasAVX512VNNI is for int8 dot products in 512-bit registers.
	HasAVX512VNNI = HasAVX512 && cpu.X86.HasAVX512VNNI
	// HasFastAVX512 leaves out the processors before VBMI, which lower their clock for 512-bit
	// instructions. That matters where most of the work is scalar.
	HasFastAVX512 = HasAVX512 && cpu.X86.HasAVX512VBMI
)

// The levels of ARM64.
var (
	HasNEON = cpu.ARM64.HasASIMD
	// HasSDOT is for int8 dot products. Every Mac with Apple silicon has them, but x/sys/cpu
	// asks for them by a name that older versions of macOS lack.
	HasSDOT = HasNEON && (cpu.ARM64.HasASIMDDP || runtime.GOOS == "darwin")
)
