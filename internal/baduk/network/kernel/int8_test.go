package kernel

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// plainInt8 is the twin in Go of an [Int8Set]'s own routines. Its sums are exact.
type plainInt8 struct{ Int8Set }

func (p plainInt8) Quantize(dst Int8Matrix, src Matrix, rows, channels int, limit float32) {
	format := p.Format()
	for row := range rows {
		values := src.Row(row, channels)
		scale := float32(minScale)
		var squares [2]float32
		for c, x := range values {
			scale = max(scale, max(x, -x)/limit)
			squares[c%wordBytes/2] += x * x
		}
		if format.MaxL2Norm > 0 {
			scale = max(scale, float32(math.Sqrt(float64(max(squares[0], squares[1]))))/format.MaxL2Norm)
		}

		out := dst.From(row).Data
		binary.LittleEndian.PutUint32(out, math.Float32bits(scale))
		for c, x := range values {
			out[wordBytes+c] = byte(int(math.RoundToEven(float64(x/scale)))) + format.ZeroPoint
		}
	}
}

func (p plainInt8) MultiplyInt8(c Matrix, a Int8Matrix, rows int, w Int8Weights, add bool) {
	zeroPoint := p.Format().ZeroPoint
	for row := range rows {
		in := a.From(row).Data
		out := c.Row(row, w.Out)
		if !add {
			clear(out)
		}
		for i := range out {
			column := w.column(i, p.PanelWidth())
			var sum int32
			for k, x := range in[wordBytes:][:w.In] {
				sum += int32(int8(x-zeroPoint)) * column.weight(k)
			}
			out[i] += float32(sum) * column.scale() * rowScale(in)
		}
	}
}

func rowScale(row []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(row)) }

func filled(rows, channels int, value func(row, channel int) float32) Matrix {
	m := Matrix{Data: make([]float32, rows*channels), Stride: channels}
	for i := range m.Data {
		m.Data[i] = value(i/channels, i%channels)
	}
	return m
}

func quantized(s Int8Set, m Matrix, rows int) Int8Matrix {
	b := NewInt8Matrix(rows, m.Stride)
	s.Quantize(b, m, rows, m.Stride, MaxActivation)
	return b
}

// The twin divides where the assembly multiplies, so a number that is all but halfway may go either way.
func TestQuantize(t *testing.T) {
	const rows, channels = 9, 3 * ChannelStep
	if len(Int8Sets()) == 0 {
		t.Skip("this processor has no int8 kernels")
	}
	m := operands{rand.New(rand.NewPCG(3, 4))}.matrix(rows, channels)
	clear(m.Row(1, channels))
	for _, s := range Int8Sets() {
		quantize := func(s Int8Set) Int8Matrix {
			stride := Int8RowBytes(channels)
			b := Int8Matrix{Data: slices.Repeat([]byte{0x55}, (rows+1)*stride), Stride: stride}
			s.Quantize(b, m, rows, channels, MaxActivation)
			return b
		}
		got, want := quantize(s), quantize(plainInt8{s})
		for row := range rows + 1 {
			x, y := got.From(row).Data[:got.Stride], want.From(row).Data
			scale := func(row []byte) float64 { return float64(rowScale(row)) }
			if !(math.Abs(scale(x)/scale(y)-1) < 1e-6) {
				t.Fatalf("%s, row %d: the scale is %v, and by the twin %v", s.Name(), row, scale(x), scale(y))
			}
			for c, b := range x[wordBytes:] {
				written := row < rows && c < channels
				halfway := written && math.Abs(math.Remainder(float64(m.Row(row, channels)[c])/scale(y), 1)) > 0.4999
				if b != y[wordBytes+c] && !halfway {
					t.Fatalf("%s, row %d: byte %d is %d, and by the twin %d", s.Name(), row, c, b, y[wordBytes+c])
				}
			}
		}
	}
}

// The rows of equal numbers and of lone ones give the largest sums that a format allows.
func TestMultiplyInt8(t *testing.T) {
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
	if len(Int8Sets()) == 0 {
		t.Skip("this processor has no int8 kernels")
	}
	shapes := []shape{
		{1, 32, 32}, {2, 64, 32}, {3, 96, 96}, {4, 192, 32}, {25, 96, 64}, {6, 32, 32}, {70, MaxInt8Channels, 32},
	}
	for _, s := range Int8Sets() {
		for _, shape := range shapes {
			rows := shape.rows
			in, out := shape.in, shape.out
			a, columns := filled(rows, in, value), filled(out, in, value)
			w := Int8Weights{In: in, Out: out}
			w.Data = make([]uint32, w.Words())
			for column := 0; column < out; column += s.PanelWidth() {
				w.SetPanel(s, column, columns.From(column, 0), quantized(s, columns, out))
			}
			product := func(multiplier, quantizer Int8Set) []float32 {
				c := filled(rows, out, func(int, int) float32 { return 5 })
				multiplier.MultiplyInt8(c, quantized(quantizer, a, rows), rows, w, false)
				multiplier.MultiplyInt8(c, quantized(quantizer, a, rows), rows, w, true)
				return c.Data
			}
			twin := plainInt8{s}
			got := product(s, s)
			exact := product(twin, s)
			plain := product(twin, twin)
			for i := range got {
				x, y := a.Row(i/out, in), columns.Row(i%out, in)
				off := func(other float64) float64 {
					return math.Abs(float64(got[i])-other) / (2*math.Sqrt(dot(x, x)*dot(y, y)) + 1e-9)
				}
				floats := 2 * dot(x, y)
				if off(float64(exact[i])) > 1e-6 || off(float64(plain[i])) > 0.004 || off(floats) > 0.1 {
					t.Fatalf("%s, %v, sum %d: %v, by the twin %v and %v, in floats %v",
						s.Name(), shape, i, got[i], exact[i], plain[i], floats)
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
