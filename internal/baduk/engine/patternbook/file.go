package patternbook

import (
	_ "embed"
	"encoding/binary"
	"math"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/kishi/kishi/internal/system/disk"
)

// The body is Zstandard frames. They hold varints: the numbers of games, samples,
// names and entries; each name's length and bytes; then the entries in order of
// pattern, a column at a time, which packs best.
var format = disk.Format{
	Name: "a pattern book", Command: "kishi go mine", Header: "Kishi pattern book\n%c", Checksum: binary.BigEndian,
	MaxSize: 1 << 30, // room for the patterns of a million games of 19x19
}

// maxRatio bounds how far a file may unpack. An entry packs to no less than 4
// bytes, and brings no more than one name.
const maxRatio = 64

//go:embed masters.book
var builtIn []byte

// BuiltIn returns the book of professional games, which is unpacked at first use.
var BuiltIn = disk.BuiltIn(builtIn, Decode)

// Encode returns the book's file.
func (b *Book) Encode() []byte {
	entries := slices.Clone(b.entries)
	slices.SortFunc(entries, byPattern)
	packer, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderConcurrency(1),
		zstd.WithAllLitEntropyCompression(true), zstd.WithEncoderCRC(false)) // the options are valid
	var part []byte
	for _, n := range []int{b.Games, b.Samples, len(b.sources.ends), len(entries)} {
		part = binary.AppendUvarint(part, uint64(n))
	}

	for i := range b.sources.ends {
		name := b.sources.at(uint32(i))
		part = append(binary.AppendUvarint(part, uint64(len(name))), name...)
	}
	frames := packer.EncodeAll(part, nil)
	var previous Pattern
	for _, column := range []func(Entry) uint64{
		func(e Entry) uint64 {
			step := e.Pattern - previous
			previous = e.Pattern
			return uint64(step)
		},
		func(e Entry) uint64 { return uint64(e.Count) },
		func(e Entry) uint64 { return uint64(e.Wins) },
		func(e Entry) uint64 { return uint64(e.Count - e.Wins - e.Losses) },
		func(e Entry) uint64 { return uint64(e.source) },
	} {
		part = part[:0]
		for _, e := range entries {
			part = binary.AppendUvarint(part, column(e))
		}
		frames = packer.EncodeAll(part, frames)
	}
	return format.Seal(frames)
}

// Load reads a book's file.
func Load(path string) (*Book, error) { return disk.Load(format, path, Decode) }

// Decode reads what [Book.Encode] wrote.
func Decode(file []byte) (*Book, error) {
	frames, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	maxMemory := zstd.WithDecoderMaxMemory(uint64(maxRatio*len(file) + 1<<20))
	unpacker, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), maxMemory) // the options are valid
	defer unpacker.Close()
	body, err := unpacker.DecodeAll(frames, make([]byte, 0, 2*len(file)))
	if err != nil {
		return nil, disk.Damaged(err.Error())
	}
	r := reader{rest: body}
	b := r.book()
	if r.damaged || len(r.rest) > 0 {
		return nil, disk.Damaged("its entries do not fit together")
	}
	return b, nil
}

// reader takes numbers from a book's body.
type reader struct {
	rest    []byte
	damaged bool
}

// below returns the next number, or 0 if that is missing or not below the limit.
func (r *reader) below(limit uint64) uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n >= limit {
		r.damaged = true
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *reader) book() *Book {
	const columns = 5
	b := &Book{Games: int(r.below(math.MaxInt)), Samples: int(r.below(math.MaxInt))}
	sources := r.below(uint64(len(r.rest)))
	entries := make([]Entry, r.below(uint64(len(r.rest)/columns+1)))
	for range sources {
		size := r.below(min(maxName+1, uint64(len(r.rest))))
		if r.damaged || size > uint64(len(r.rest)) || uint64(len(b.sources.text))+size > math.MaxUint32 {
			r.damaged = true
			return nil
		}
		b.sources.add(string(r.rest[:size]))
		r.rest = r.rest[size:]
	}

	var previous Pattern
	for i := range entries {
		step := Pattern(r.below(uint64(patternLimit - previous)))
		previous += step
		entries[i].Pattern = previous
		r.damaged = r.damaged || step == 0
	}

	for i := range entries {
		entries[i].Count = uint32(r.below(math.MaxUint32))
		r.damaged = r.damaged || entries[i].Count == 0
	}
	for i, e := range entries {
		entries[i].Wins = uint32(r.below(uint64(e.Count) + 1))
	}

	for i, e := range entries {
		entries[i].Losses = e.Count - e.Wins - uint32(r.below(uint64(e.Count-e.Wins)+1))
	}
	for i := range entries {
		entries[i].source = uint32(r.below(sources))
	}
	if r.damaged {
		return nil
	}
	b.fill(entries)
	return b
}
