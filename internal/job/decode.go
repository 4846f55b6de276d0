package job

import (
	"fmt"
	"io"
	"os"
)

// DecodeFile gives decode at most limit bytes of a file, and names the file in its error.
func DecodeFile[T any](path string, limit int, decode func([]byte) (*T, error)) (*T, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(limit)))
	if err != nil {
		return nil, err
	}
	value, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}
