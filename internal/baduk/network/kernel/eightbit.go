package kernel

import (
	"encoding/binary"
	"math"
)

// EightBit is a [Set] that can also multiply in eight bits. Each row of activations and
// each column of weights has a scale of its own, so nothing is calibrated or clipped.
// A 3x3 convolution is quantized after its Winograd transform.
type EightBit interface {
	Set
	Format() Format
	// Quantize rounds rows of src, each scaled so that its largest magnitude is at most
	// largest and it keeps to the format's Norm.
	Quantize(dst Bytes, src Matrix, rows, channels int, largest float32)
	// MultiplyBytes is [Set.Multiply] for quantized rows.
	MultiplyBytes(c Matrix, a Bytes, rows int, w ByteWeights, add bool)
}

// Format is what a processor's dot product asks of its operands.
type Format struct {
	// ZeroPoint is the byte that stands for 0 in a quantized row: 128 if the instruction
	// takes activations as unsigned, and 0 if as signed. Weights are always signed.
	ZeroPoint byte
	// LargestWeight is the most that a weight may be in magnitude.
	LargestWeight float32
	// Norm, unless it is 0, says that the sums are kept in 16 bits, one for the first pair
	// of every four channels and one for the second. It bounds the Euclidean norm of either
	// half of a row. By the Cauchy-Schwarz inequality no sum can then overflow.
	Norm float32
}

const (
	// LargestActivation is the most that an activation may be in magnitude.
	LargestActivation = 127
	// WidestBytes is the most channels for which rounding leaves a [Format.Norm] safe.
	WidestBytes = 512
	// leastScale stands in for the scale of a row of zeros.
	leastScale = 1e-15
	// word is how many channels a dot product takes at once, and the size of a scale.
	word = 4
)

// Bytes is quantized rows, each Stride after the last. A row is a float32, its scale, and
// then a byte for each channel.
type Bytes struct {
	Data   []byte
	Stride int
}

// RowBytes returns the room that a quantized row takes.
func RowBytes(channels int) int { return channels + Step }

// From returns the rows from one on.
func (b Bytes) From(row int) Bytes { return Bytes{b.Data[row*b.Stride:], b.Stride} }

// ByteWeights is a quantized matrix laid out for one [EightBit], in panels like [Weights].
// A panel has a word for each column in each of its rows: first the scales, then the
// sums to start from, which cancel the zero point, and then four inputs' weights to a row.
type ByteWeights struct {
	In, Out int
	Data    []uint32
}

// headerRows is how many rows of a panel come before its weights.
const headerRows = 2

// Words returns the length of Data.
func (w ByteWeights) Words() int { return (headerRows + w.In/word) * w.Out }

func (w ByteWeights) panel(column int) []uint32 { return w.Data[(headerRows+w.In/word)*column:] }

// SetPanel quantizes the panel that begins at a column. Src has a row for each of its
// columns, and room must hold as many.
func (w ByteWeights) SetPanel(s EightBit, column int, src Matrix, room Bytes) {
	format, width, panel := s.Format(), s.Panel(), w.panel(column)
	s.Quantize(room, src, width, w.In, format.LargestWeight)
	toSigned := uint32(format.ZeroPoint) * 0x01010101
	for c := range width {
		row := room.From(c).Data[:word+w.In]
		var first, second int32
		for k := range w.In / word {
			four := binary.LittleEndian.Uint32(row[word+word*k:]) ^ toSigned
			panel[(headerRows+k)*width+c] = four
			first += int32(int8(four)) + int32(int8(four>>8))
			second += int32(int8(four>>16)) + int32(int8(four>>24))
		}
		first *= -int32(format.ZeroPoint)
		second *= -int32(format.ZeroPoint)
		panel[c] = binary.LittleEndian.Uint32(row)
		panel[width+c] = uint32(first + second)
		if format.Norm > 0 {
			panel[width+c] = uint32(uint16(first)) | uint32(second)<<16
		}
	}
}

// weight returns an input's weight among those of a column, which begin at its scale.
func weight(column []uint32, width, in int) int32 {
	return int32(int8(column[(headerRows+in/word)*width] >> (in % word * 8)))
}

func (w ByteWeights) column(out, width int) []uint32 { return w.panel(out - out%width)[out%width:] }

// SubtractFrom takes the weights, as they were rounded, from a matrix of the same shape.
func (w ByteWeights) SubtractFrom(s EightBit, floats Weights) {
	width := s.Panel()
	for out := range w.Out {
		column, to := w.column(out, width), floats.Data[(out-out%width)*w.In+out%width:]
		for in := range w.In {
			to[in*width] -= float32(weight(column, width, in)) * math.Float32frombits(column[0])
		}
	}
}

// PlainBytes is the twin in Go of an [EightBit]'s own routines. Its sums are exact, and it
// is slower than [Plain], so it serves only to check the others.
type PlainBytes struct{ EightBit }

// Quantize implements [EightBit].
func (p PlainBytes) Quantize(dst Bytes, src Matrix, rows, channels int, largest float32) {
	format := p.Format()
	for row := range rows {
		values, out := src.Row(row, channels), dst.From(row).Data
		scale := float32(leastScale)
		var squares [2]float32
		for c, x := range values {
			scale = max(scale, max(x, -x)/largest)
			squares[c%word/2] += x * x
		}
		if format.Norm > 0 {
			scale = max(scale, float32(math.Sqrt(float64(max(squares[0], squares[1]))))/format.Norm)
		}
		binary.LittleEndian.PutUint32(out, math.Float32bits(scale))
		for c, x := range values {
			out[word+c] = byte(int(math.RoundToEven(float64(x/scale)))) + format.ZeroPoint
		}
	}
}

// MultiplyBytes implements [EightBit].
func (p PlainBytes) MultiplyBytes(c Matrix, a Bytes, rows int, w ByteWeights, add bool) {
	zero, width := p.Format().ZeroPoint, p.Panel()
	for row := range rows {
		in, out := a.From(row).Data, c.Row(row, w.Out)
		if !add {
			clear(out)
		}
		for column := range out {
			weights := w.column(column, width)
			var sum int32
			for k, x := range in[word:][:w.In] {
				sum += int32(int8(x-zero)) * weight(weights, width, k)
			}
			out[column] += float32(sum) * math.Float32frombits(weights[0]) * math.Float32frombits(binary.LittleEndian.Uint32(in))
		}
	}
}
