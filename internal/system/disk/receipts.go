package disk

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// receipt is a digest of the name and content of a file that Kishi wrote, and of what wrote it.
// It tells nobody what the file was.
type receipt [16]byte

func receiptOf(facts ...string) receipt {
	sum := sha256.Sum256([]byte(strings.Join(facts, "\x00")))
	return receipt(sum[:])
}

const (
	// receiptVersion begins each line, since processes append without waiting for each
	// other. A line that is torn or of another version proves nothing, and is skipped.
	receiptVersion = "1 "
	// maxReceiptBytes is enough for some 450,000 files. Past it the older half is forgotten.
	maxReceiptBytes = 32 << 20
)

// receipts is a file of them, a line each. Losing one only makes Kishi ask for --force,
// so a file that cannot be read or written is no error.
type receipts struct {
	path  string
	known map[receipt]bool
	read  int64 // how much of the file is in known
}

func (r *receipts) has(wanted receipt) bool {
	if !r.known[wanted] {
		r.readNewLines()
	}
	return r.known[wanted]
}

// readNewLines reads the lines that any process has added since the last call.
func (r *receipts) readNewLines() {
	file, err := os.Open(r.path)
	if err != nil {
		return
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() < r.read || r.known == nil {
		r.known = map[receipt]bool{}
		r.read = 0
	}
	text, _ := io.ReadAll(io.NewSectionReader(file, r.read, 2*maxReceiptBytes))
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	r.read += int64(len(text))
	for line := range bytes.Lines(text) {
		digits, current := bytes.CutPrefix(bytes.TrimSpace(line), []byte(receiptVersion))
		if sum, err := hex.AppendDecode(nil, digits); current && err == nil && len(sum) == len(receipt{}) {
			r.known[receipt(sum)] = true
		}
	}
}

func (r *receipts) add(all ...receipt) {
	var lines []byte
	for _, one := range all {
		lines = append(lines, receiptVersion...)
		lines = hex.AppendEncode(lines, one[:])
		lines = append(lines, '\n')
	}
	if info, err := os.Stat(r.path); err == nil && info.Size() > maxReceiptBytes {
		r.forgetOlderHalf()
	}
	if file, err := openToAppend(r.path, 0o666); err == nil {
		_, _ = file.Write(lines)
		_ = file.Close()
	}
}

func openToAppend(path string, perm os.FileMode) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, perm)
}

// canAppend makes a private file of receipts if there is none, and reports whether it can be written.
func canAppend(path string) bool {
	_ = os.MkdirAll(filepath.Dir(path), 0o700) // it may be the data folder, which is private
	file, err := openToAppend(path, 0o600)
	return err == nil && file.Close() == nil
}

func (r *receipts) forgetOlderHalf() {
	if text, err := os.ReadFile(r.path); err == nil {
		_, newer, _ := bytes.Cut(text[len(text)/2:], []byte("\n"))
		_ = WriteFile(r.path, newer)
	}
}
