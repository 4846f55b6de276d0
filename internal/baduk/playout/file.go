package playout

import (
	_ "embed"
	"math"

	"github.com/klauspost/compress/zstd"

	"github.com/kishi/kishi/internal/disk"
)

// The body is a Zstandard frame with its checksum. That holds each weight in sixteenths as a
// signed byte, the large boards' first.
var format = disk.Format{
	Name: "a file of playout policies", Command: "kishi go train-playouts", Header: "Kishi playout policy\n%c", MaxSize: 4 << 20,
}

//go:embed playouts.weights
var builtIn []byte

// BuiltIn returns the policies that package coach trained.
var BuiltIn = disk.BuiltIn(builtIn, Decode)

// Encode returns the policies' file.
func (p Policies) Encode() []byte {
	var data []byte
	for _, policy := range []*Policy{p.Large, p.Small} {
		for _, weight := range &policy.weights {
			data = append(data, byte(int8(math.Round(float64(16*weight)))))
		}
	}
	packer, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1)) // the option is valid
	return format.Seal(packer.EncodeAll(data, nil))
}

// Load reads a file of policies.
func Load(path string) (Policies, error) { return disk.Load(format, path, Decode) }

// Decode reads what [Policies.Encode] wrote.
func Decode(file []byte) (Policies, error) {
	frame, err := format.Open(file)
	if err != nil {
		return Policies{}, err
	}
	unpacker, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(1<<24)) // the options are valid
	defer unpacker.Close()
	data, err := unpacker.DecodeAll(frame, nil)
	if err != nil || len(data) != 2*Features {
		return Policies{}, disk.Damaged("its weights cannot be unpacked")
	}
	return policiesOf(data), nil
}

func policiesOf(data []byte) Policies {
	p := Policies{&Policy{table: listOutlines()}, &Policy{table: listOutlines()}}
	for f := range Features {
		p.Large.Set(f, float32(int8(data[f]))/16)
		p.Small.Set(f, float32(int8(data[Features+f]))/16)
	}
	return p
}
