package model

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// The limits. KataGo's largest networks have 60 blocks, 768 channels and under 250
// million weights.
const (
	// MaxWeights counts each layer with its channels rounded up to a multiple of
	// channelStep, as it is laid out to be run.
	MaxWeights  = 320_000_000
	maxMillions = MaxWeights / 1_000_000
	channelStep = 32
	// MaxBytes bounds a file, and also what it unpacks to.
	MaxBytes      = 2 << 30
	maxBlocks     = 400 // in all, with those inside others
	maxChannels   = 2048
	maxNesting    = 3
	maxFilterSize = 9
	maxScale      = 1e6

	oldestVersion = 8
	newestVersion = 17
)

// Read reads a network, telling its kind from its content. It goes through the
// file twice, so that a bad one is refused before any weights are allocated.
func Read(file io.ReadSeeker) (*Model, error) {
	if _, err := read(file, false); err != nil {
		return nil, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return ReadTrusted(file)
}

// ReadTrusted is [Read] in one pass, for a file that is known to be sound.
func ReadTrusted(file io.Reader) (*Model, error) { return read(file, true) }

func read(file io.Reader, keepWeights bool) (*Model, error) {
	content, err := decompress(bufio.NewReaderSize(file, bufferSize))
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: content, N: MaxBytes}
	s := &scanner{in: bufio.NewReaderSize(limited, bufferSize), keepWeights: keepWeights, layer: "the header"}
	m := s.model()
	s.end()
	if s.err != nil && limited.N == 0 {
		return nil, fmt.Errorf("the network is too large: it unpacks to more than %d GB", MaxBytes>>30)
	}
	if s.err != nil {
		return nil, s.err
	}
	m.Weights = s.weightCount
	return m, nil
}

// IsHuman tells from its first bytes whether a file is a human-imitation network.
func IsHuman(start []byte) bool {
	content, err := decompress(bufio.NewReader(bytes.NewReader(start)))
	if err != nil {
		return false
	}
	s := &scanner{in: bufio.NewReader(content)}
	return s.header(new(Model))
}

func decompress(file *bufio.Reader) (io.Reader, error) {
	start, err := file.Peek(4)
	switch {
	case len(start) == 0 && err == io.EOF:
		return nil, errors.New("the file is empty")
	case len(start) == 0:
		return nil, err
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return nil, errors.New("this is a zip archive; " +
			"a KataGo network is a .bin.gz or .txt.gz file, which may be inside it")
	case !bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return file, nil
	}
	content, err := gzip.NewReader(file)
	if err != nil {
		return nil, readError(err, "the header")
	}
	return content, nil
}

// readError describes a failure to read a layer.
func readError(err error, layer string) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the network is cut short: the file ends in %s", layer)
	}
	return fmt.Errorf("the network is damaged in %s: %w", layer, err)
}
