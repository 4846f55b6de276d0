package kernel

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func filled(rows, channels int, value func(row, channel int) float32) Matrix {
	m := Matrix{Data: make([]float32, rows*channels), Stride: channels}
	for i := range m.Data {
		m.Data[i] = value(i/channels, i%channels)
	}
	return m
}

func quantized(s EightBit, m Matrix, rows int) Bytes {
	b := Bytes{Data: make([]byte, rows*RowBytes(m.Stride)), Stride: RowBytes(m.Stride)}
	s.Quantize(b, m, rows, m.Stride, LargestActivation)
	return b
}

// The twin divides where the assembly multiplies, so a number that is all but halfway may go either way.
func TestQuantize(t *testing.T) {
	const rows, channels = 9, 3 * Step
	if len(EightBitSets()) == 0 {
		t.Skip("this processor has no eight-bit kernels")
	}
	m := numbers{rand.New(rand.NewPCG(3, 4))}.matrix(rows, channels)
	clear(m.Row(1, channels))
	for _, s := range EightBitSets() {
		quantize := func(s EightBit) Bytes {
			b := Bytes{Data: slices.Repeat([]byte{0x55}, (rows+1)*RowBytes(channels)), Stride: RowBytes(channels)}
			s.Quantize(b, m, rows, channels, LargestActivation)
			return b
		}
		got, want := quantize(s), quantize(PlainBytes{s})
		for row := range rows + 1 {
			x, y := got.From(row).Data[:got.Stride], want.From(row).Data
			scale := func(row []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(row))) }
			if !(math.Abs(scale(x)/scale(y)-1) < 1e-6) {
				t.Fatalf("%s, row %d: the scale is %v, and by the twin %v", s.Name(), row, scale(x), scale(y))
			}
			for c, b := range x[word:] {
				halfway := row < rows && c < channels && math.Abs(math.Remainder(float64(m.Row(row, channels)[c])/scale(y), 1)) > 0.4999
				if b != y[word+c] && !halfway {
					t.Fatalf("%s, row %d: byte %d is %d, and by the twin %d", s.Name(), row, c, b, y[word+c])
				}
			}
		}
	}
}

// The rows of equal numbers and of lone ones give the largest sums that a format allows.
func TestProductsOfBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	value := func(row, channel int) float32 {
		switch row % 7 {
		case 1:
			return 3
		case 2:
			return -float32(channel % 4 / 2)
		case 3:
			return float32(max(2-channel/2*2, 0))
		case 4:
			return 0
		}
		return float32(random.NormFloat64())
	}
	if len(EightBitSets()) == 0 {
		t.Skip("this processor has no eight-bit kernels")
	}
	for _, s := range EightBitSets() {
		for _, shape := range [][3]int{{1, 32, 32}, {2, 64, 32}, {3, 96, 96}, {4, 192, 32}, {25, 96, 64}, {6, 32, 32}, {70, WidestBytes, 32}} {
			rows, in, out := shape[0], shape[1], shape[2]
			a, columns := filled(rows, in, value), filled(out, in, value)
			w := ByteWeights{In: in, Out: out}
			w.Data = make([]uint32, w.Words())
			for column := 0; column < out; column += s.Panel() {
				w.SetPanel(s, column, columns.From(column, 0), quantized(s, columns, out))
			}
			product := func(multiplier, quantizer EightBit) []float32 {
				c := filled(rows, out, func(int, int) float32 { return 5 })
				multiplier.MultiplyBytes(c, quantized(quantizer, a, rows), rows, w, false)
				multiplier.MultiplyBytes(c, quantized(quantizer, a, rows), rows, w, true)
				return c.Data
			}
			twin := PlainBytes{s}
			got, exact, plain := product(s, s), product(twin, s), product(twin, twin)
			for i := range got {
				x, y := a.Row(i/out, in), columns.Row(i%out, in)
				off := func(other float64) float64 {
					return math.Abs(float64(got[i])-other) / (2*math.Sqrt(dot(x, x)*dot(y, y)) + 1e-9)
				}
				if slices.Max([]float64{off(float64(exact[i])) / 1e-6, off(float64(plain[i])) / 0.004, off(2*dot(x, y)) / 0.1}) > 1 {
					t.Fatalf("%s, %v, sum %d: %v, by the twin %v and %v, in floats %v", s.Name(), shape, i, got[i], exact[i], plain[i], 2*dot(x, y))
				}
			}
		}
	}
}

func dot(x, y []float32) (sum float64) {
	for i := range x {
		sum += float64(x[i]) * float64(y[i])
	}
	return sum
}
