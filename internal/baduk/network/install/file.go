package install

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/system/disk"
)

// Role is what a network is for. A data folder keeps one of each, as the file came.
type Role string

// The roles, by the names of their files.
const (
	Search Role = "go-network.gz"
	Human  Role = "go-human-network.gz"
)

// RoleOf returns the role that a network can take.
func RoleOf(n *network.Network) Role {
	if n.IsHuman() {
		return Human
	}
	return Search
}

// Path returns where a data folder keeps its network.
func (r Role) Path(dataDir string) string { return filepath.Join(dataDir, string(r)) }

// Kept returns the network of a data folder, or nil if it has none.
func (r Role) Kept(dataDir string) (*network.Network, error) {
	n, err := network.Load(r.Path(dataDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return n, err
}

// Discard deletes the network of a data folder, if it has one.
func (r Role) Discard(dataDir string) error {
	err := os.Remove(r.Path(dataDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// headerBytes is more than a network's header takes, compressed or not.
const headerBytes = 1 << 16

// Keep makes a file the data folder's network of its role. After an error the folder has the one it had.
func Keep(dataDir string, file io.Reader) (n *network.Network, err error) {
	buffered := bufio.NewReaderSize(file, headerBytes)
	start, err := buffered.Peek(headerBytes)
	if err != nil && err != io.EOF {
		return nil, err
	}
	role := Search
	if model.IsHuman(start) {
		role = Human
	}

	disk.RemoveStaleDrafts(dataDir, time.Minute) // what a crash left may be large
	err = disk.Replace(role.Path(dataDir), 0o666, func(draft *os.File) (err error) {
		_, err = io.Copy(draft, buffered)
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

// Complete gives a slot the data folder's networks for the roles that it has none in. It tells failed of
// one that cannot be read, which for the human-imitation network is not until that is first needed.
func Complete(slot *network.Slot, dataDir string, failed func(Role, error)) {
	load := func(r Role) *network.Network {
		n, err := r.Kept(dataDir)
		if err != nil {
			failed(r, err)
		}
		return n
	}
	if slot.Other() == nil {
		slot.Put(load(Search))
	}
	_, err := os.Stat(Human.Path(dataDir))
	if err == nil && !slot.HasHuman() {
		slot.PutHuman(func() *network.Network { return load(Human) })
	}
}

// Weaker reports whether a network is of the kind that [Small] is, which the built-in one beats.
func Weaker(n *network.Network) bool { return strings.HasPrefix(n.Info().Name, "g170-b6c96-") }
