package certificate

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/solver"
)

// The files of a certificate, which package checker describes.
var format = disk.Format{
	Name:    "a file of lemmas",
	Command: "kishi wudao prove",
	Header:  "kishi wudao lemmas %d size ",
	// Version 2 adds drawBit.
	Upgrades: []func([]byte) ([]byte, error){func(body []byte) ([]byte, error) { return body, nil }},
}

const (
	fileName         = "lemmas-%06d-%d.bin"
	blockHeaderBytes = 12
	blockBytes       = 1 << 20
	// drawBit, in a lemma's position, says that a draw suffices.
	drawBit = 1 << 31
)

// firstLine returns the first line of a certificate for a size of board. Blocks are appended to it.
func firstLine(size int) []byte { return format.Seal(fmt.Appendln(nil, size)) }

// lemmaFiles lists a folder's files so that each rests only on those before it.
func lemmaFiles(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), "lemmas-") && strings.HasSuffix(e.Name(), ".bin") {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths, err
}

// writer appends lemmas to a file of its own, a block at a time, so that a process
// that is killed loses only its last block.
type writer struct {
	path string
	size int

	mu     sync.Mutex
	file   *os.File // made with the first block
	block  []byte
	lemmas uint32 // in the block
	err    error
}

// newWriter returns a writer whose file comes after some others.
func newWriter(dir string, after []string, size int, shard job.Shard) *writer {
	var last, shardOfLast int
	if len(after) > 0 {
		lastName := filepath.Base(after[len(after)-1])
		_, _ = fmt.Sscanf(lastName, fileName, &last, &shardOfLast) // a name without a number counts as 0
	}
	return &writer{
		path:  filepath.Join(dir, fmt.Sprintf(fileName, last+1, max(shard.Index, 1))),
		size:  size,
		block: make([]byte, blockHeaderBytes),
	}
}

func (w *writer) add(l solver.Lemma, script []byte) {
	position := uint64(l.Board)
	if l.DrawSuffices {
		position |= drawBit
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	w.block = binary.LittleEndian.AppendUint64(w.block, position)
	w.block = append(binary.AppendUvarint(w.block, uint64(len(script))), script...)
	w.lemmas++
	if len(w.block) >= blockBytes {
		w.write()
	}
}

func (w *writer) write() {
	if w.file == nil && w.err == nil {
		w.file, w.err = os.OpenFile(w.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if w.err == nil {
			disk.Created(w.path)
			_, w.err = w.file.Write(firstLine(w.size))
		}
	}
	if w.err == nil {
		body := w.block[blockHeaderBytes:]
		for i, word := range [...]uint32{uint32(len(body)), w.lemmas, crc32.ChecksumIEEE(body)} {
			binary.LittleEndian.PutUint32(w.block[4*i:], word)
		}
		_, w.err = w.file.Write(w.block)
	}
	w.block = w.block[:blockHeaderBytes]
	w.lemmas = 0
}

// flush writes what has been added, and returns the first error that there has been.
func (w *writer) flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.lemmas > 0 {
		w.write()
	}
	return w.err
}

func (w *writer) close() error {
	if err := w.flush(); w.file == nil {
		return err
	}
	return errors.Join(w.err, w.file.Sync(), w.file.Close())
}

// readLemmas passes on each whole block of some files, without its scripts.
func readLemmas(ctx context.Context, paths []string, size int, visit func([]solver.Lemma)) error {
	for _, path := range paths {
		if err := readFile(ctx, path, size, visit); err != nil && err != io.EOF && err != io.ErrUnexpectedEOF {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func readFile(ctx context.Context, path string, size int, visit func([]solver.Lemma)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()

	in := bufio.NewReader(file)
	line := make([]byte, len(firstLine(size)))
	if _, err := io.ReadFull(in, line); err != nil {
		return err
	}
	stated, err := format.Open(line)
	if err != nil {
		return err
	}
	if string(stated) != fmt.Sprintln(size) {
		return fmt.Errorf("it is not for a %dx%[1]d board", size)
	}

	block := make([]byte, 2*blockBytes)
	var lemmas []solver.Lemma
	for at := int64(len(line)); ctx.Err() == nil; {
		var head struct{ Bytes, Lemmas, Sum uint32 }
		if err := binary.Read(in, binary.LittleEndian, &head); err != nil || head.Bytes == 0 {
			return err // a power cut can leave zeros at the end
		}
		body := block[:min(int64(head.Bytes), int64(len(block)))]
		if _, err := io.ReadFull(in, body); err != nil {
			return err
		}

		valid := crc32.ChecksumIEEE(body) == head.Sum
		for lemmas = lemmas[:0]; valid && len(body) > 8; {
			length, n := binary.Uvarint(body[8:])
			valid = n > 0 && length <= uint64(len(body)-8-n)
			if valid {
				position := board.Board(binary.LittleEndian.Uint64(body))
				lemmas = append(lemmas, solver.Lemma{Board: position &^ drawBit, DrawSuffices: position&drawBit != 0})
				body = body[8+n+int(length):]
			}
		}
		if !valid || len(body) > 0 {
			const advice = "cut the file off there, and delete any later files of lemmas"
			return fmt.Errorf("the block at byte %d is damaged; %s", at, advice)
		}
		visit(lemmas)
		at += blockHeaderBytes + int64(head.Bytes)
	}
	return job.ErrInterrupted
}
