package network

import (
	"bytes"
	_ "embed"
	"fmt"
	"hash/crc32"
	"sync"

	"github.com/kishi/kishi/internal/baduk/network/model"
)

//go:embed builtin.bin.gz
var builtInFile []byte

// BuiltIn returns Kishi's own network, which the code in training/ distilled from
// David J. Wu's kata1-b28c512nbt. It runs in int8 where the processor can.
var BuiltIn = sync.OnceValue(loadBuiltIn)

func loadBuiltIn() *Network {
	m, err := model.ReadTrusted(bytes.NewReader(builtInFile))
	if err != nil {
		panic(err) // a test reads the file
	}
	return (&Network{model: m}).With(allKernels()[0])
}

// BuiltInChecksum tells the built-in network from that of another release.
func BuiltInChecksum() string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(builtInFile)) }
