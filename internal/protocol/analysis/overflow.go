package analysis

import (
	"bufio"
	"io"
	"os"
	"slices"
	"unsafe"
)

// Past either of these, no more is read until the overflow has emptied.
const (
	maxOverflowBytes    = 1 << 30
	maxTerminationBytes = 1 << 20
)

// overflow keeps the lines of queries in a temporary file while the queue is full. The input can then
// still be read, and an action behind them be carried out at once. The zero value is empty.
type overflow struct {
	file   *os.File
	reader *bufio.Reader
	// The lines that wait are between these offsets.
	start, end int64

	// terminations are those that came after the oldest line, and offsets has the end of the file at each.
	terminations     []termination
	offsets          []int64
	terminationBytes int
}

func (o *overflow) empty() bool { return o.start == o.end }

func (o *overflow) full() bool {
	return o.end > maxOverflowBytes || o.terminationBytes > maxTerminationBytes
}

// push adds a line. If that fails, those before it are still whole.
func (o *overflow) push(line string) error {
	if o.file == nil {
		file, err := os.CreateTemp("", "kishi-queries-")
		if err != nil {
			return err
		}
		_ = os.Remove(file.Name()) // so that none is left by a kill, on systems that let an open file go
		o.file = file
		o.reader = bufio.NewReader(nil)
	}
	written, err := o.file.WriteAt([]byte(line+"\n"), o.end)
	if err == nil {
		o.end += int64(written)
	}
	return err
}

// pop takes out the oldest line, and returns it with the terminations that came after it.
func (o *overflow) pop() (line string, later []termination, err error) {
	o.reader.Reset(io.NewSectionReader(o.file, o.start, o.end-o.start))
	line, err = o.reader.ReadString('\n')
	o.start += int64(len(line))
	first, _ := slices.BinarySearch(o.offsets, o.start)
	later = o.terminations[first:]
	if o.empty() {
		o.clear()
	}
	return line, later, err
}

// terminate keeps a termination for the lines that are waiting now.
func (o *overflow) terminate(n termination) {
	if o.empty() {
		return
	}
	o.terminations = append(o.terminations, n)
	o.offsets = append(o.offsets, o.end)
	o.terminationBytes += int(unsafe.Sizeof(n)) + len(n.turns)*int(unsafe.Sizeof(0))
	if n.id != nil {
		o.terminationBytes += stringBytes + len(*n.id)
	}
}

// clear drops the lines and the file.
func (o *overflow) clear() {
	if o.file != nil {
		o.file.Close()
		_ = os.Remove(o.file.Name()) // it may have gone already
	}
	*o = overflow{}
}
