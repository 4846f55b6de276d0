package model

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// HeadVersion is that of the files of heads, and of the features that they were trained on.
const HeadVersion = 1

const headSignature = "kishi-head"

// Head is a small residual network that was trained on the frozen trunk of another. It gives one
// number for each point. The format is Kishi's own, with layers written as in KataGo's.
type Head struct {
	// Trunk is the checksum of the network that it was trained on.
	Trunk string
	// InitialConv is 1x1. Its inputs are the trunk's channels, and then other features.
	InitialConv Conv
	Blocks      []Block
	TipNorm     Norm
	FinalConv   Conv
}

// ReadHead reads what training/masters.py writes.
func ReadHead(file io.Reader) (*Head, error) {
	content, err := decompress(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}
	s := &scanner{
		in:          bufio.NewReaderSize(io.LimitReader(content, MaxBytes), bufferSize),
		keepWeights: true,
		version:     newestVersion,
		layer:       "the header",
	}
	if string(s.word()) != headSignature {
		return nil, errors.New("this is not a policy head that training/masters.py wrote")
	}
	version := s.integer()
	if s.err == nil && version != HeadVersion {
		return nil, fmt.Errorf("the head has version %d, and Kishi reads %d", version, HeadVersion)
	}

	h := &Head{Trunk: string(s.word())}
	inputs := s.count("channels", maxChannels)
	blocks := s.count("blocks", maxBlocks)
	h.InitialConv = s.conv(inputs, anyChannels)
	if h.InitialConv.Size != 1 {
		s.unsupported("%s is not 1x1", s.layer)
	}
	width := h.InitialConv.Out
	h.Blocks = s.blocks(blocks, width, 1)
	h.TipNorm = s.norm(width)
	h.FinalConv = s.conv(width, 1)
	s.end()
	if s.err != nil {
		return nil, s.err
	}
	return h, nil
}
