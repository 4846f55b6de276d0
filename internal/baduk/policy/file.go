package policy

import (
	"cmp"
	_ "embed"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/kishi/kishi/internal/disk"
	"github.com/kishi/kishi/internal/pages"
	"github.com/kishi/kishi/internal/vector"
)

// The body is the length of the large boards' part in four bytes, that part, and the small
// boards' part.
//
// A part is Zstandard frames. They hold the gates and the values, a signed byte for each
// weight; the number of patterns, in four bytes; and for the patterns in order of key, a
// column of weights and one for each byte of the step from the last key.
var format = disk.Format{
	Name: "a move predictor", Command: "kishi go train-predictor", Header: "Kishi move predictor\n%c", Checksum: binary.BigEndian,
	MaxSize: 3 * int(maxPart), // a part may pack to a little more than its size
}

const (
	rowUnit     = 1.0 / 64
	patternUnit = 1.0 / 16
	rowBytes    = 2 * rows * vector.Width
	// maxPatterns is also where training stops adding them.
	maxPatterns = 1 << 20
	maxPart     = rowBytes + 4 + 5*maxPatterns
)

//go:embed predictor.weights
var builtIn []byte

// BuiltIn returns the model that was trained on strong players' games.
var BuiltIn = sync.OnceValue(func() *Model {
	large, small, _ := split(format.Unchecked(builtIn))
	return &Model{disk.BuiltIn(large, decodePart), disk.BuiltIn(small, decodePart)}
})

func modelOf(large, small *weights) *Model {
	return &Model{func() *weights { return large }, func() *weights { return small }}
}

// Encode returns the model's file.
func (m *Model) Encode() []byte {
	large := m.large().encode()
	return format.Seal(binary.BigEndian.AppendUint32(nil, uint32(len(large))), large, m.small().encode())
}

func quantize(weight, unit float32) byte {
	return byte(int8(min(max(math.Round(float64(weight/unit)), -127), 127)))
}

func (w *weights) encode() []byte {
	packer, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithAllLitEntropyCompression(true), zstd.WithEncoderCRC(false)) // the options are valid
	var data []byte
	for _, row := range slices.Concat(w.gates, w.values) {
		for _, weight := range row {
			data = append(data, quantize(weight, rowUnit))
		}
	}
	entries := slices.DeleteFunc(slices.Clone(w.patterns.entries), func(e entry) bool { return e.key == 0 })
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	part := packer.EncodeAll(binary.BigEndian.AppendUint32(data, uint32(len(entries))), nil)
	var columns [5][]byte
	var previous uint32
	for _, e := range entries {
		columns[0] = append(columns[0], quantize(e.weight, patternUnit))
		for i := range 4 {
			columns[1+i] = append(columns[1+i], byte((e.key-previous)>>(8*i)))
		}
		previous = e.key
	}
	for _, column := range columns {
		part = packer.EncodeAll(column, part)
	}
	return part
}

// Load reads a model's file.
func Load(path string) (*Model, error) { return disk.Load(format, path, Decode) }

var errDamaged = disk.Damaged("its weights do not fit together")

// Decode reads what [Model.Encode] wrote.
func Decode(file []byte) (*Model, error) {
	body, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	largePart, smallPart, ok := split(body)
	if !ok {
		return nil, errDamaged
	}
	large, largeErr := decodePart(largePart)
	small, smallErr := decodePart(smallPart)
	if err := cmp.Or(largeErr, smallErr); err != nil {
		return nil, err
	}
	return modelOf(large, small), nil
}

func split(body []byte) (large, small []byte, ok bool) {
	if len(body) < 4 {
		return nil, nil, false
	}
	parts, size := body[4:], binary.BigEndian.Uint32(body)
	if int64(size) > int64(len(parts)) {
		return nil, nil, false
	}
	return parts[:size], parts[size:], true
}

func decodePart(part []byte) (*weights, error) {
	unpacker, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(2*uint64(maxPart))) // the options are valid
	defer unpacker.Close()
	data, err := unpacker.DecodeAll(part, make([]byte, 0, rowBytes+2*len(part)))
	if err != nil {
		return nil, errDamaged
	}
	return decodeWeights(data)
}

func decodeWeights(data []byte) (*weights, error) {
	if len(data) < rowBytes+4 || len(data) > maxPart {
		return nil, errDamaged
	}
	columns := data[rowBytes+4:]
	n := len(columns) / 5
	if int64(binary.BigEndian.Uint32(data[rowBytes:]))*5 != int64(len(columns)) {
		return nil, errDamaged
	}
	all := pages.Make[vector.Row](2 * rows)
	for r := range all {
		for i, b := range (*[vector.Width]byte)(data[r*vector.Width:]) {
			all[r][i] = float32(int8(b)) * rowUnit
		}
	}
	w := &weights{gates: all[:rows], values: all[rows:], patterns: newDictionary(n)}
	// Hashes are spread evenly. Keys that are not would make each look-up a long walk.
	const longestWalk = 512
	var key, next uint32
	for i := range n {
		step := uint32(columns[n+i]) | uint32(columns[2*n+i])<<8 | uint32(columns[3*n+i])<<16 | uint32(columns[4*n+i])<<24
		home := (key + step) >> w.patterns.shift
		if next = max(next+1, home); key+step <= key || next-home > longestWalk {
			return nil, errDamaged
		}
		key += step
		w.patterns.add(key, float32(int8(columns[i]))*patternUnit)
	}
	return w, nil
}
