package book

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// A book's file is the signature, a byte for the version, Zstandard frames, and the
// CRC-32 of all those. The frames hold varints: the numbers of games, samples,
// names and entries; each name's length and bytes; then the entries in order of
// pattern, a column at a time, which packs best.
const (
	signature = "Kishi pattern book\n"
	version   = 1
	// MaxFileSize has room for the patterns of a million games of 19x19.
	MaxFileSize = 1 << 30
	// maxRatio bounds how far a file may unpack. An entry packs to no less than 4
	// bytes, and brings no more than one name.
	maxRatio = 64
)

//go:embed masters.book
var builtIn []byte

// BuiltIn returns the book of professional games, which is unpacked at first use.
var BuiltIn = sync.OnceValue(func() *Book {
	b, err := Decode(builtIn)
	if err != nil {
		panic(err)
	}
	return b
})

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
	file := packer.EncodeAll(part, append([]byte(signature), version))
	var previous Pattern
	for _, column := range []func(Entry) uint64{
		func(e Entry) (step uint64) { step, previous = uint64(e.Pattern-previous), e.Pattern; return step },
		func(e Entry) uint64 { return uint64(e.Count) },
		func(e Entry) uint64 { return uint64(e.Wins) },
		func(e Entry) uint64 { return uint64(e.Count - e.Wins - e.Losses) },
		func(e Entry) uint64 { return uint64(e.source) },
	} {
		part = part[:0]
		for _, e := range entries {
			part = binary.AppendUvarint(part, column(e))
		}
		file = packer.EncodeAll(part, file)
	}
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// Load reads a book's file.
func Load(path string) (*Book, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// The signature comes first, so that a wrong file is not read to its end.
	var data bytes.Buffer
	if _, err = data.ReadFrom(io.LimitReader(file, int64(len(signature)))); data.String() == signature {
		_, err = data.ReadFrom(io.LimitReader(file, MaxFileSize))
	}
	if err != nil {
		return nil, err
	}
	b, err := Decode(data.Bytes())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// Decode reads what [Book.Encode] wrote.
func Decode(file []byte) (*Book, error) {
	const header = len(signature) + 1
	end := len(file) - crc32.Size
	switch {
	case !bytes.HasPrefix(file, []byte(signature)):
		return nil, errors.New(`it is not a pattern book; "kishi go mine" makes one from game records`)
	case len(file) > MaxFileSize:
		return nil, fmt.Errorf("the book is larger than the limit of %d MB; mine it with a higher --min-count", MaxFileSize>>20)
	case end >= header && file[header-1] != version:
		return nil, fmt.Errorf("the book is of version %d, and this Kishi reads version %d; mine it again", file[header-1], version)
	case end < header || binary.BigEndian.Uint32(file[end:]) != crc32.ChecksumIEEE(file[:end]):
		return nil, errors.New("the book is damaged or cut short, since its checksum is wrong; copy or mine it again")
	}
	unpacker, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(uint64(maxRatio*len(file)+1<<20))) // the options are valid
	defer unpacker.Close()
	body, err := unpacker.DecodeAll(file[header:end], make([]byte, 0, 2*len(file)))
	if err != nil {
		return nil, fmt.Errorf("the book is damaged: %w", err)
	}
	r := reader{rest: body}
	b := r.book()
	if r.damaged || len(r.rest) > 0 {
		return nil, errors.New("the book is damaged: its entries do not fit together")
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
		entries[i].Pattern, r.damaged = previous, r.damaged || step == 0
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
