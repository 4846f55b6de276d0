package model

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"
)

const (
	bufferSize    = 1 << 16
	maxWordBytes  = 256
	maxSpaceBytes = 1024 // bytes of white space
	binaryMark    = "@BIN@"
)

// scanner reads words and numbers. After its first error it reads only zeros.
type scanner struct {
	in *bufio.Reader
	// keepWeights is false for the pass that only validates the file.
	keepWeights bool
	version     int
	layer       string // where it is, for messages

	// These count what has been read, for the limits.
	weightCount, paddedWeights, blockCount int

	text []byte // the last word
	err  error
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}

func (s *scanner) damaged(format string, args ...any) {
	s.fail("%w", readError(fmt.Errorf(format, args...), s.layer))
}

func (s *scanner) unsupported(format string, args ...any) {
	s.fail("the network is not supported: "+format, args...)
}

// skipSpace moves to the next word.
func (s *scanner) skipSpace() error {
	for range maxSpaceBytes {
		b, err := s.in.ReadByte()
		if err != nil {
			return err
		}
		if !isSpace(b) {
			return s.in.UnreadByte()
		}
	}
	return fmt.Errorf("it has over %d blanks in a row", maxSpaceBytes)
}

func isSpace(b byte) bool { return b == ' ' || b >= '\t' && b <= '\r' }

// word returns the next word, which is valid until the one after.
func (s *scanner) word() []byte {
	s.text = s.text[:0]
	if s.err != nil {
		return nil
	}
	err := s.skipSpace()
	for err == nil && len(s.text) <= maxWordBytes {
		var b byte
		b, err = s.in.ReadByte()
		if err == io.EOF || err == nil && isSpace(b) {
			return s.text
		}
		s.text = append(s.text, b)
	}
	if err != nil {
		s.fail("%w", readError(err, s.layer))
	}
	s.damaged("it has a word of over %d bytes", maxWordBytes)
	return nil
}

// layerName reads the name of a layer.
func (s *scanner) layerName() {
	name := s.word()
	if s.err == nil {
		s.layer = fmt.Sprintf("layer %.60q", name)
	}
}

// unexpected refuses a word, which the end of the file may have cut in two.
func (s *scanner) unexpected(word []byte, wanted string) {
	if _, err := s.in.Peek(1); err != nil {
		s.fail("%w", readError(err, s.layer))
	}
	s.damaged("it has %.20q where %s belongs", word, wanted)
}

func (s *scanner) integer() int {
	word := s.word()
	n, err := strconv.Atoi(string(word))
	if err != nil {
		s.unexpected(word, "a whole number")
		return 0
	}
	return n
}

// count reads a number of things, from 1 to limit.
func (s *scanner) count(things string, limit int) int {
	n := s.integer()
	if n > limit {
		s.fail("the network is too large: %s has %d %s, and the most is %d", s.layer, n, things, limit)
	} else if n < 1 {
		s.damaged("it has %d %s", n, things)
	}
	if s.err != nil {
		return 0
	}
	return n
}

// expect reads a number of things that earlier layers have decided.
func (s *scanner) expect(things string, want int) {
	if s.integer() != want {
		s.unexpected(s.text, fmt.Sprintf("%d, the number of %s,", want, things))
	}
}

// option reads one that is off or on. A later KataGo may give it other values.
func (s *scanner) option() bool {
	n := s.integer()
	if n != 0 && n != 1 {
		s.newerOption()
	}
	return n == 1
}

func (s *scanner) newerOption() { s.unsupported("%s has an option newer than this Kishi", s.layer) }

// reserved reads options that no network has yet.
func (s *scanner) reserved(n int) {
	for range n {
		if s.integer() != 0 {
			s.newerOption()
		}
	}
}

func (s *scanner) float() float32 {
	word := s.word()
	x, err := strconv.ParseFloat(string(word), 32)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		s.unexpected(word, "a finite number")
		return 0
	}
	return float32(x)
}

// convWeights reads the weights of a convolution whose sizes are known.
func (s *scanner) convWeights(size, in, out int) Conv {
	pad := func(channels int) int { return (channels + channelStep - 1) / channelStep * channelStep }
	s.paddedWeights += size * size * pad(in) * pad(out)
	if s.paddedWeights > MaxWeights {
		s.fail("the network is too large: it needs room for over %d million weights", maxMillions)
	}
	return Conv{Size: size, In: in, Out: out, Weights: s.floats(size * size * in * out)}
}

// floats reads n weights, as text or as little-endian bytes after a mark.
func (s *scanner) floats(n int) (weights []float32) {
	s.weightCount += n
	if s.err != nil {
		return nil
	}
	if s.keepWeights {
		weights = make([]float32, n)
	}
	if err := s.skipSpace(); err != nil {
		s.fail("%w", readError(err, s.layer))
		return weights
	}

	mark, _ := s.in.Peek(len(binaryMark))
	if string(mark) == binaryMark {
		s.discard(len(mark))
		s.binary(weights, n)
		return weights
	}
	if mark[0] == binaryMark[0] && len(mark) < len(binaryMark) {
		s.fail("%w", readError(io.EOF, s.layer))
	}
	for i := 0; i < n && s.err == nil; i++ {
		x := s.float()
		if s.keepWeights {
			weights[i] = x
		}
	}
	return weights
}

func (s *scanner) binary(weights []float32, n int) {
	const exponent = 0xff << 23 // all ones in infinities and NaN
	for done := 0; done < n; {
		data, err := s.in.Peek(min(4*(n-done), bufferSize))
		if err != nil {
			s.fail("%w", readError(err, s.layer))
			return
		}
		for rest := data; len(rest) >= 4; rest = rest[4:] {
			bits := binary.LittleEndian.Uint32(rest)
			if bits&exponent == exponent {
				s.damaged("a weight is not a finite number")
				return
			}
			if s.keepWeights {
				weights[done] = math.Float32frombits(bits)
			}
			done++
		}
		s.discard(len(data))
	}
}

// discard passes over bytes that have been peeked at, which cannot fail.
func (s *scanner) discard(n int) { _, _ = s.in.Discard(n) }

// end reads to the end, where a compressed file has its checksum.
func (s *scanner) end() {
	if s.err != nil {
		return
	}
	err := s.skipSpace()
	if err == nil {
		s.damaged("the file goes on after it, the last layer")
	} else if err != io.EOF {
		s.fail("%w", readError(err, "its last bytes"))
	}
}
