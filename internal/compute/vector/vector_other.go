//go:build !amd64

package vector

// These are never called, since hasAVX2 is false.

func sumAVX2(out, start, rows *Row, picks []uint16)                        {}
func activateAVX2(out, start, rows *Row, picks []uint16)                   {}
func adamAVX2(weights, gradient, mean, square *Row, constants *[9]float32) {}
func scatterAVX2(rows *Row, picks []uint16, step *Row)                     {}
func addScaledAVX2(to, from *Row, scale float32)                           {}
func dotAVX2(x, y *Row) float32                                            { return 0 }
func combineAVX2(to, rows *Row, scales []float32)                          {}
func combinePositiveAVX2(to, rows, x *Row)                                 {}
func addOuterPositiveAVX2(rows, x, step *Row)                              {}
func multiplyHalvesAVX2(products *Half, x *Row, limit float32)             {}
func multiplyHalvesBackwardAVX2(x *Row, gradient *Half, limit float32)     {}
