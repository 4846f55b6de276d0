package network

import (
	"bytes"
	_ "embed"
	"sync"
)

//go:embed builtin.bin.gz
var builtInFile []byte

// BuiltIn returns Kishi's own network, which the code in training/ distilled from
// David J. Wu's kata1-b28c512nbt.
var BuiltIn = sync.OnceValue(func() *Network {
	n, err := Read(bytes.NewReader(builtInFile))
	if err != nil {
		panic(err) // a test reads the file
	}
	return n
})
