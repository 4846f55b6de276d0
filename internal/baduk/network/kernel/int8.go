package kernel

import (
	"encoding/binary"
	"math"
)

// Int8Set is a [Set] that can also multiply in int8. Quantization is symmetric and dynamic: each row
// of activations and each column of weights has a scale of its own, so nothing is calibrated or
// clipped. A 3x3 convolution is quantized after its Winograd input transform.
type Int8Set interface {
	Set
	Format() Int8Format
	// Quantize rounds rows of src, each scaled so that its largest magnitude is at most
	// limit and it keeps to the format's MaxL2Norm.
	Quantize(dst Int8Matrix, src Matrix, rows, channels int, limit float32)
	// MultiplyInt8 is [Set.Multiply] for quantized rows. The result is in floats again.
	MultiplyInt8(c Matrix, a Int8Matrix, rows int, w Int8Weights, add bool)
}

// Int8Format is what a processor's dot product asks of its operands.
type Int8Format struct {
	// ZeroPoint is the byte that stands for 0 in a quantized row: 128 if the instruction
	// takes activations as unsigned, and 0 if as signed. Weights are always signed.
	ZeroPoint byte
	// MaxWeight bounds the magnitude of a quantized weight.
	MaxWeight float32
	// MaxL2Norm, unless it is 0, says that the accumulators have 16 bits, one for the first pair
	// of every four channels and one for the second. It bounds the Euclidean norm of either
	// half of a row. By the Cauchy-Schwarz inequality no accumulator can then overflow.
	MaxL2Norm float32
}

const (
	// MaxActivation bounds the magnitude of a quantized activation.
	MaxActivation = 127
	// MaxInt8Channels is the most channels for which rounding leaves [Int8Format.MaxL2Norm] safe.
	MaxInt8Channels = 512
	// minScale stands in for the scale of a row of zeros.
	minScale = 1e-15
	// wordBytes is how many channels a dot product takes at once, and the size of a scale.
	wordBytes = 4
)

// Int8Matrix is quantized rows, each Stride bytes after the last. A row is its scale, as a float32,
// and then a byte for each channel.
type Int8Matrix struct {
	Data   []byte
	Stride int
}

// Int8RowBytes returns the size of a quantized row, with its scale and padding.
func Int8RowBytes(channels int) int { return channels + ChannelStep }

// NewInt8Matrix allocates so many quantized rows.
func NewInt8Matrix(rows, channels int) Int8Matrix {
	stride := Int8RowBytes(channels)
	return Int8Matrix{Data: make([]byte, rows*stride), Stride: stride}
}

// From returns the rows from one on.
func (m Int8Matrix) From(row int) Int8Matrix { return Int8Matrix{m.Data[row*m.Stride:], m.Stride} }

// Int8Weights is a quantized matrix packed for one [Int8Set], in panels like [Weights]. Each row of a
// panel has a word for each column: first the scales, then the accumulators' initial values, which
// cancel the zero point, and then four inputs' weights to a row.
type Int8Weights struct {
	In, Out int
	Data    []uint32
}

// headerRows is how many rows of a panel come before its weights.
const headerRows = 2

func (w Int8Weights) panelRows() int { return headerRows + w.In/wordBytes }

// Words returns the length of Data.
func (w Int8Weights) Words() int { return w.panelRows() * w.Out }

// panel returns the data from the panel that begins at a column.
func (w Int8Weights) panel(column int) []uint32 { return w.Data[w.panelRows()*column:] }

// SetPanel quantizes the panel that begins at a column. Src has a row for each of the panel's
// columns, and scratch must hold as many.
func (w Int8Weights) SetPanel(s Int8Set, column int, src Matrix, scratch Int8Matrix) {
	format := s.Format()
	width := s.PanelWidth()
	s.Quantize(scratch, src, width, w.In, format.MaxWeight)

	panel := w.panel(column)
	toSigned := uint32(format.ZeroPoint) * 0x01010101
	for c := range width {
		row := scratch.From(c).Data[:wordBytes+w.In]
		panel[c] = binary.LittleEndian.Uint32(row) // the scale

		var firstPairs, secondPairs int32
		for k := range w.In / wordBytes {
			four := binary.LittleEndian.Uint32(row[wordBytes+wordBytes*k:]) ^ toSigned
			panel[(headerRows+k)*width+c] = four
			firstPairs += int32(int8(four)) + int32(int8(four>>8))
			secondPairs += int32(int8(four>>16)) + int32(int8(four>>24))
		}

		// sum((a+zeroPoint)*w) is too high by zeroPoint*sum(w), so the accumulators start that low.
		firstPairs *= -int32(format.ZeroPoint)
		secondPairs *= -int32(format.ZeroPoint)
		if format.MaxL2Norm > 0 {
			panel[width+c] = uint32(uint16(firstPairs)) | uint32(secondPairs)<<16
		} else {
			panel[width+c] = uint32(firstPairs + secondPairs)
		}
	}
}

// int8Column is the weights of one output, within their panel.
type int8Column struct {
	words      []uint32
	panelWidth int
}

func (w Int8Weights) column(out, panelWidth int) int8Column {
	within := out % panelWidth
	return int8Column{words: w.panel(out - within)[within:], panelWidth: panelWidth}
}

func (c int8Column) scale() float32 { return math.Float32frombits(c.words[0]) }

func (c int8Column) weight(in int) int32 {
	four := c.words[(headerRows+in/wordBytes)*c.panelWidth]
	return int32(int8(four >> (in % wordBytes * 8)))
}

// SubtractFrom takes the dequantized weights from a matrix of the same shape.
func (w Int8Weights) SubtractFrom(s Int8Set, floats Weights) {
	width := s.PanelWidth()
	for out := range w.Out {
		column := w.column(out, width)
		within := out % width
		dst := floats.Data[(out-within)*w.In+within:]
		for in := range w.In {
			dst[in*width] -= float32(column.weight(in)) * column.scale()
		}
	}
}
