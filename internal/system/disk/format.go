package disk

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"
)

// lastVersion is the highest that a header can hold: one byte of UTF-8.
const lastVersion = 127

// byteOrderMark is what an editor on Windows may put before a file of text.
const byteOrderMark = "\ufeff"

// CheckVersion refuses a version of a format other than those from 1 to the newest known.
// Files that keep their version themselves, in JSON or SQLite, use it directly.
func CheckVersion(found, newest int) error {
	switch {
	case found > newest:
		const message = "it has version %d, from a newer Kishi, and this one reads up to version %d: update Kishi"
		return fmt.Errorf(message, found, newest)
	case found < 1:
		return fmt.Errorf("its \"version\" should be %d", newest)
	}
	return nil
}

// Format is a kind of file: a header with the version, a body, and perhaps a checksum.
type Format struct {
	// Name is as in "a pattern book", and Command is the one that makes such a file, if one does.
	Name, Command string
	// Header has the version as %d for digits, or as %c for a byte.
	Header string
	// Checksum is the byte order of a closing CRC-32 of all before it. It is nil for
	// text, and for a body that has checksums of its own or is only ever built in.
	Checksum binary.ByteOrder
	// MaxSize bounds a file that [Load] reads, in bytes.
	MaxSize int
	// Upgrades are the format's migrations: each turns the body of a version, from 1, into that
	// of the next. Append, never change: the current version is one more than their number.
	Upgrades []func(body []byte) ([]byte, error)
}

func (f Format) version() int { return len(f.Upgrades) + 1 }

func (f Format) header(version int) []byte { return fmt.Appendf(nil, f.Header, version) }

func (f Format) checksumSize() int {
	if f.Checksum == nil {
		return 0
	}
	return crc32.Size
}

// Seal encodes a file: the header, the body, which may come in parts, and the checksum.
func (f Format) Seal(body ...[]byte) []byte {
	parts := [][]byte{f.header(f.version())}
	parts = append(parts, body...)
	parts = append(parts, make([]byte, f.checksumSize()))
	file := slices.Concat(parts...)
	if f.Checksum != nil {
		end := len(file) - f.checksumSize()
		f.Checksum.PutUint32(file[end:], crc32.ChecksumIEEE(file[:end]))
	}
	return file
}

// parseHeader returns the version of a file, given its first bytes.
func (f Format) parseHeader(start []byte) (int, error) {
	start = bytes.TrimPrefix(start, []byte(byteOrderMark))
	for version := 1; version <= lastVersion; version++ {
		if bytes.HasPrefix(start, f.header(version)) {
			return version, CheckVersion(version, f.version())
		}
	}
	if f.Command == "" {
		return 0, fmt.Errorf("it is not %s", f.Name)
	}
	return 0, fmt.Errorf("it is not %s; %q makes one", f.Name, f.Command)
}

// Open checks a file and returns its body as the current version has it, which unless it
// had to be upgraded is part of the file.
func (f Format) Open(file []byte) (body []byte, err error) {
	version, err := f.parseHeader(file)
	if err != nil {
		return nil, err
	}
	file = bytes.TrimPrefix(file, []byte(byteOrderMark))
	start := len(f.header(version))
	end := len(file) - f.checksumSize()
	if end < start || !f.checksumMatches(file, end) {
		return nil, Damaged("its checksum is wrong")
	}
	body = file[start:end:end]
	for _, upgrade := range f.Upgrades[version-1:] {
		body, err = upgrade(body)
		if err != nil {
			return nil, err
		}
	}
	return body, nil
}

// checksumMatches checks the checksum at an offset, if the format has one.
func (f Format) checksumMatches(file []byte, at int) bool {
	return f.Checksum == nil || f.Checksum.Uint32(file[at:]) == crc32.ChecksumIEEE(file[:at])
}

// Unchecked returns the body of a built-in file of the current version, and reads none of it.
func (f Format) Unchecked(file []byte) []byte {
	return file[len(f.header(f.version())) : len(file)-f.checksumSize()]
}

// Damaged returns the error for a file of the right kind and version that cannot be read.
func Damaged(symptom string) error { return fmt.Errorf("it is damaged or cut short: %s", symptom) }

// Load gives decode the file at a path, and names the file in any error.
func Load[T any](f Format, path string, decode func(file []byte) (T, error)) (value T, err error) {
	in, err := os.Open(path)
	if err != nil {
		return value, err
	}
	defer in.Close()

	// The header comes first, so that a wrong file is not read to its end.
	var file bytes.Buffer
	headerSize := len(byteOrderMark) + len(f.header(lastVersion))
	if _, err := file.ReadFrom(io.LimitReader(in, int64(headerSize))); err != nil {
		return value, err
	}
	if _, err := f.parseHeader(file.Bytes()); err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}

	if _, err := file.ReadFrom(io.LimitReader(in, int64(f.MaxSize+1-file.Len()))); err != nil {
		return value, err
	}
	if file.Len() > f.MaxSize {
		return value, fmt.Errorf("%s: it is larger than %s can be (%d MB)", path, f.Name, f.MaxSize>>20)
	}

	value, err = decode(file.Bytes())
	if err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

// BuiltIn returns a function that decodes an embedded file when it is first called.
func BuiltIn[T any](file []byte, decode func(file []byte) (T, error)) func() T {
	return sync.OnceValue(func() T {
		value, err := decode(file)
		if err != nil {
			panic(err) // a test reads every one
		}
		return value
	})
}
