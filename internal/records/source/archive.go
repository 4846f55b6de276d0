package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/kishi/kishi/internal/records/charset"
)

// The limits of an archive, with any archives inside it. A million games take
// about 2 GB, and records shrink at most some 50 times.
const (
	MaxUnpacked = 16 << 30
	MaxRatio    = 200       // of unpacked bytes to packed, once past freeBytes
	freeBytes   = 128 << 20 // two files of the largest size
	maxNesting  = 4         // a .tar.gz counts twice
	// maxPipedZip bounds a zip that must be held in memory, as its index is at its end.
	maxPipedZip = 512 << 20
)

const tarBlock = 512

var archiveExtensions = []string{".zip", ".tar", ".tgz"}

var errTooLarge = fmt.Errorf("the archive unpacks to more than the limit of %d GB, or of %d times its size",
	MaxUnpacked>>30, MaxRatio)

// budget guards against a zip bomb: it counts the bytes that go into an archive's readers and come out.
type budget struct {
	packed, unpacked int64
	depth            int
}

func (b *budget) exceeded() bool {
	return b.unpacked > min(MaxUnpacked, max(freeBytes, b.packed*MaxRatio))
}

// countingReader counts what is read through it, and fails once the budget is exceeded.
type countingReader struct {
	io.Reader
	count  *int64
	budget *budget
}

func (m countingReader) Read(p []byte) (int, error) {
	if m.budget.exceeded() {
		return 0, errTooLarge
	}
	n, err := m.Reader.Read(p)
	*m.count += int64(n)
	return n, err
}

func (b *budget) unpacking(in io.Reader) io.Reader { return countingReader{in, &b.unpacked, b} }

// unpacker returns the way to open an archive that begins with head, or nil for
// an ordinary file. It is given the file both as it came, and with head put back.
func (v *walk) unpacker(head []byte) func(f File, raw, in io.Reader, b *budget) error {
	var open func(f File, raw, in io.Reader, b *budget) error
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		open = v.gzip
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("PK\x05\x06")):
		open = v.zip
	case isTar(head):
		open = v.tar
	case isOtherArchive(head):
		return func(File, io.Reader, io.Reader, *budget) error {
			return errors.New("unpack this archive first: Kishi reads only .zip and .tar.gz")
		}
	default:
		return nil
	}
	return func(f File, raw, in io.Reader, b *budget) error {
		if b == nil {
			b = new(budget)
			in = countingReader{in, &b.packed, b}
		}
		if b.depth == maxNesting {
			return fmt.Errorf("archives are nested deeper than the limit of %d", maxNesting)
		}
		b.depth++
		err := open(f, raw, in, b)
		b.depth--
		switch {
		case b.exceeded():
			return errTooLarge
		case errors.Is(err, io.ErrUnexpectedEOF):
			return errors.New("the archive is cut short")
		case err != nil:
			return fmt.Errorf("the archive cannot be read: %w", err)
		}
		return nil
	}
}

// isTar goes by the checksum of the first header, since old archives have no other sign.
func isTar(head []byte) bool {
	const sumAt, sumSize = 148, 8
	if len(head) < tarBlock {
		return false
	}
	sum := sumSize * uint64(' ')
	for i, c := range head {
		if i < sumAt || i >= sumAt+sumSize {
			sum += uint64(c)
		}
	}
	written, err := strconv.ParseUint(strings.Trim(string(head[sumAt:sumAt+sumSize]), " \x00"), 8, 32)
	return err == nil && written == sum
}

// otherArchives has the magic numbers of RAR, 7z, xz, bzip2 and Zstandard.
var otherArchives = []string{"Rar!\x1a", "7z\xbc\xaf", "\xfd7zXZ", "BZh9", "\x28\xb5\x2f\xfd"}

func isOtherArchive(head []byte) bool {
	return slices.ContainsFunc(otherArchives, func(sign string) bool { return bytes.HasPrefix(head, []byte(sign)) })
}

func (v *walk) gzip(f File, _, in io.Reader, b *budget) error {
	unzipped, err := gzip.NewReader(in)
	if err != nil {
		return err
	}
	f.Path = strings.TrimSuffix(f.Path, ".gz")
	v.stream(f, b.unpacking(unzipped), b)
	return nil
}

// member returns a file of an archive. Its name may be in any encoding.
func member(archive File, name string) File {
	if text, err := charset.Decode([]byte(name), "", ""); err == nil {
		name = text.UTF8
	}
	name = safePath(name)
	f := File{Name: archive.Name + "/" + name, Path: name}
	if !archive.Named {
		f.Path = path.Join(archive.Path, name)
	}
	return f
}

func (v *walk) tar(f File, _, in io.Reader, b *budget) error {
	for archive := tar.NewReader(in); !v.stopped; {
		header, err := archive.Next()
		if err == io.EOF {
			_, err = io.Copy(io.Discard, in) // the checksum of a .tar.gz comes last
			return err
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return err
		}
		if inner := member(f, header.Name); header.Typeflag == tar.TypeReg && v.wanted(inner.Path) {
			v.stream(inner, archive, b)
		}
	}
	return nil
}

// seekable returns a zip as its reader needs it.
func seekable(raw, in io.Reader) (io.ReaderAt, int64, error) {
	if file, ok := raw.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, info.Size(), nil
		}
	}
	data, err := readAll(in, maxPipedZip)
	return bytes.NewReader(data), int64(len(data)), err
}

func (v *walk) zip(f File, raw, in io.Reader, b *budget) error {
	at, size, err := seekable(raw, in)
	if err != nil {
		return err
	}
	if b.depth == 1 {
		b.packed = size
	}
	archive, err := zip.NewReader(at, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	// The index gives the sizes, so too large an archive is refused before any is unpacked.
	declared := *b
	for _, entry := range archive.File {
		if entry.UncompressedSize64 <= uint64(v.MaxFile) && v.wanted(safePath(entry.Name)) {
			declared.unpacked += int64(entry.UncompressedSize64)
		}
	}
	if declared.exceeded() {
		*b = declared
	}
	for _, entry := range archive.File {
		if v.stopped || b.exceeded() {
			break
		}
		if inner := member(f, entry.Name); entry.Mode().IsRegular() && v.wanted(inner.Path) {
			v.zipMember(inner, entry, b)
		}
	}
	return nil
}

func (v *walk) zipMember(f File, entry *zip.File, b *budget) {
	const encrypted = 1 // a bit of the flags
	if entry.Flags&encrypted != 0 {
		v.emit(f, errors.New("the file is locked with a password"))
		return
	}
	in, err := entry.Open()
	if err != nil {
		v.emit(f, err)
		return
	}
	defer in.Close()
	v.stream(f, b.unpacking(in), b)
}
