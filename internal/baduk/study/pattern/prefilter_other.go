//go:build !amd64

package pattern

func prefilterAVX2(*byte, *byte, []uint32, []uint32, []uint32, []uint64) {
	panic("no AVX2 on this processor")
}
