//go:build !amd64

package eval

func forwardAVX2(*int16, *uint16, *int16, *int32)   { panic("no AVX2") }
func forwardAVX512(*int16, *uint16, *int16, *int32) { panic("no AVX-512") }
