//go:build !amd64

package guide

// These are never called, since hasAVX2 is false.

func activateAVX2(out, start, rows *row, picks []uint16) {}
func scatterAVX2(rows *row, picks []uint16, step *row)   {}
func addScaledAVX2(to, from *row, scale float32)         {}
func dotAVX2(x, y *row) float32                          { return 0 }
