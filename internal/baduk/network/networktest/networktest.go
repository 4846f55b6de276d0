// Package networktest generates tiny networks with random weights, in KataGo's
// format, for tests. They have every kind of layer, and know nothing of Go.
package networktest

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// Name is the name that every generated network gives itself.
const Name = "kishi-tiny"

// The widths are no multiples of a vector, so that padding is tested.
const (
	trunk  = 12
	inner  = 10
	pooled = 4
	head   = 6
)

// Generate returns a convolutional network of a model version from 8 to 17, uncompressed. Its
// weights are the same as text and as binary.
func Generate(version int, text bool) []byte { return newWriter(version, text).convolutional() }

// Human returns a network that imitates people, of version 15 as KataGo's is.
func Human() []byte {
	w := newWriter(15, false)
	w.human = true
	return w.convolutional()
}

func newWriter(version int, text bool) *writer {
	return &writer{version: version, text: text, random: rand.New(rand.NewPCG(1, uint64(version)))}
}

func (w *writer) convolutional() []byte {
	w.start(3)
	w.block(trunk, false)
	w.block(trunk, true)
	w.nested(2, func() {
		w.block(inner, true)
		w.block(inner, false)
	})
	w.norm(trunk)
	w.policyHead()
	w.valueHead()
	return w.Bytes()
}

// start writes all that comes before the blocks.
func (w *writer) start(blocks int) {
	w.line(Name, w.version, 22, 19)
	if w.version >= 13 {
		w.line(20, 15, 10, 25, 40, 0.25, 150)
	}
	w.option(15, w.human)
	w.zeros(15, 7)
	w.line("trunk", blocks, trunk, inner, inner, inner, pooled)
	w.option(15, w.endsInRMS)
	w.zeros(15, 5)
	w.conv(5, 22, trunk)
	w.matrix(19, trunk)
	if w.human {
		w.line(w.name(), 192)
		w.dense(192, inner)
		w.activation()
		w.dense(inner, head)
		w.activation()
		w.matrix(head, trunk)
	}
}

func (w *writer) nested(blocks int, writeBlocks func()) {
	w.line("nested_bottleneck_block", w.name(), blocks)
	w.norm(trunk)
	w.conv(1, trunk, inner)
	writeBlocks()
	w.norm(inner)
	w.conv(1, inner, trunk)
}

// Compress returns data as gzip does.
func Compress(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // writing to memory cannot fail
	_ = w.Close()
	return packed.Bytes()
}

// File writes a network for the length of a test, and returns its path.
func File(t testing.TB, version int) string {
	t.Helper()
	return Save(t, Generate(version, false))
}

// Save is [File] for any network.
func Save(t testing.TB, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tiny.bin.gz")
	if err := os.WriteFile(path, Compress(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type writer struct {
	bytes.Buffer
	version, layers        int
	text, human, endsInRMS bool
	random                 *rand.Rand
}

func (w *writer) line(words ...any) { fmt.Fprintln(w, words...) }

func (w *writer) name() string {
	w.layers++
	return fmt.Sprint("layer", w.layers)
}

// zeros writes the unused options that came with a version.
func (w *writer) zeros(since, n int) {
	for i := 0; i < n && w.version >= since; i++ {
		w.line(0)
	}
}

func (w *writer) option(since int, on bool) {
	if on {
		w.line(1)
	} else {
		w.zeros(since, 1)
	}
}

func (w *writer) floats(n int, mean, radius float64) {
	if !w.text {
		w.WriteString("@BIN@")
	}
	for range n {
		x := float32(mean + radius*(2*w.random.Float64()-1))
		if w.text {
			fmt.Fprint(w, x, " ")
		} else {
			w.Write(binary.LittleEndian.AppendUint32(nil, math.Float32bits(x)))
		}
	}
	w.line()
}

func (w *writer) conv(size, in, out int) {
	w.line(w.name(), size, size, in, out, 1, 1)
	w.floats(size*size*in*out, 0, 2/math.Sqrt(float64(size*size*in)))
}

func (w *writer) matrix(in, out int) {
	w.line(w.name(), in, out)
	w.floats(in*out, 0, 1.5/math.Sqrt(float64(in)))
}

func (w *writer) dense(in, out int) {
	w.matrix(in, out)
	w.line(w.name(), out)
	w.floats(out, 0, 0.3)
}

func (w *writer) norm(width int) {
	scaled := w.layers % 2
	w.line(w.name(), width, 0.001, scaled, 1)
	w.floats(width, 0, 0.3)
	for range 1 + scaled {
		w.floats(width, 1, 0.3)
	}
	w.floats(width, 0, 0.3)
	w.activation()
}

func (w *writer) activation() {
	kinds := []string{"MISH", "RELU", "MISH", "IDENTITY", "SILU"}
	if w.version < 17 {
		kinds = kinds[:3]
	}
	w.line(w.name())
	if w.version >= 11 {
		w.line("ACTIVATION_" + kinds[w.random.IntN(len(kinds))])
	}
}

func (w *writer) block(width int, pools bool) {
	kind := "ordinary_block"
	if pools {
		kind = "gpool_block"
	}
	w.line(kind, w.name())
	w.norm(width)
	w.conv(3, width, inner)
	if pools {
		w.conv(3, width, pooled)
		w.norm(pooled)
		w.matrix(3*pooled, inner)
	}
	w.norm(inner)
	w.conv(3, inner, width)
}

func (w *writer) policyHead() {
	outputs := 1
	if w.version == 16 {
		outputs = 4
	} else if w.version >= 12 {
		outputs = 2
	}
	w.line("policyhead")
	if w.version >= 17 {
		w.line(outputs, 0, 0, 0)
	}
	w.conv(1, trunk, head)
	w.conv(1, trunk, pooled)
	w.norm(pooled)
	w.matrix(3*pooled, head)
	w.norm(head)
	w.conv(1, head, outputs)
	if w.version < 15 {
		w.matrix(3*pooled, outputs)
		return
	}
	w.dense(3*pooled, head)
	w.activation()
	w.matrix(head, outputs)
}

func (w *writer) valueHead() {
	w.line("valuehead")
	w.zeros(17, 3)
	w.conv(1, trunk, head)
	w.norm(head)
	w.dense(3*head, inner)
	w.activation()
	w.dense(inner, 3)
	w.dense(inner, min(4+2*(w.version-8), 6))
	w.conv(1, head, 1)
}
