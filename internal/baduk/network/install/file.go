package install

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/system/disk"
)

// Path returns where a data folder keeps its network, as the file came.
func Path(dataDir string) string { return filepath.Join(dataDir, "go-network.gz") }

// Kept returns the network of a data folder, or nil if it has none.
func Kept(dataDir string) (*network.Network, error) {
	n, err := network.Load(Path(dataDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return n, err
}

// Keep makes a file the network of a data folder. After an error the folder has the one it had.
func Keep(dataDir string, file io.Reader) (n *network.Network, err error) {
	disk.RemoveStaleDrafts(dataDir, time.Minute) // what a crash left may be large
	err = disk.Replace(Path(dataDir), 0o666, func(draft *os.File) (err error) {
		_, err = io.Copy(draft, file)
		if err == nil {
			_, err = draft.Seek(0, io.SeekStart)
		}
		if err == nil {
			n, err = network.Read(draft)
		}
		return err
	})
	return n, err
}

// Discard deletes the network of a data folder, if it has one.
func Discard(dataDir string) error {
	if err := os.Remove(Path(dataDir)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Weaker reports whether a network is of the kind that [Small] is, which the built-in one beats.
func Weaker(n *network.Network) bool { return strings.HasPrefix(n.Info().Name, "g170-b6c96-") }
