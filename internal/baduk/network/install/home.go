package install

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/disk"
)

// Path returns where a data folder keeps its network, as the file came.
func Path(dataDir string) string { return filepath.Join(dataDir, "go-network.gz") }

// Home is the network of a running app. It is safe for concurrent use.
type Home struct {
	// Slot holds the network in use, if there is one.
	Slot   network.Slot
	path   string
	source Source

	changing sync.Mutex // held while the file and the slot change
	stored   bool       // the slot's network is the file's

	mu       sync.Mutex
	cancel   context.CancelFunc // of the download under way
	received int
	failure  error
	done     chan struct{} // closed when the download has ended
}

// Open returns the home in a data folder. It begins with the given network, or if that
// is nil with the one that it has kept. Trouble with that is in its [Status].
func Open(dataDir string, given *network.Network, source Source) *Home {
	h := &Home{path: Path(dataDir), source: source}
	if given == nil {
		h.stored = true
		if given, h.failure = network.Load(h.path); errors.Is(h.failure, fs.ErrNotExist) {
			h.failure = nil
		}
	}
	h.use(given)
	return h
}

func (h *Home) use(n *network.Network) {
	if n != nil {
		n.Prepare()
	}
	h.Slot.Store(n)
}

// Status is what a home has and does.
type Status struct {
	Network     *network.Info `json:"network,omitempty"`
	Downloading bool          `json:"downloading,omitempty"`
	Received    int           `json:"received"` // bytes, out of Size
	Size        int           `json:"size"`
	// Failure is why the last download, or the loading of the kept file, failed.
	Failure error `json:"-"`
}

// Status returns at once.
func (h *Home) Status() Status {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := Status{Downloading: h.cancel != nil, Received: h.received, Size: h.source.Size, Failure: h.failure}
	if n := h.Slot.Load(); n != nil {
		s.Network = new(n.Info())
	}
	return s
}

// Install keeps a network and begins to use it, in place of any download. After an
// error the network is the one it was.
func (h *Home) Install(file io.Reader) error {
	h.Stop()
	return h.install(file)
}

func (h *Home) install(file io.Reader) error {
	h.changing.Lock()
	defer h.changing.Unlock()
	disk.Sweep(filepath.Dir(h.path), time.Minute) // what a crash left may be large
	var n *network.Network
	err := disk.Replace(h.path, 0o666, func(draft *os.File) (err error) {
		if _, err = io.Copy(draft, file); err == nil {
			_, err = draft.Seek(0, io.SeekStart)
		}
		if err == nil {
			n, err = network.Read(draft)
		}
		return err
	})
	if err == nil {
		h.stored = true
		h.use(n)
	}
	return err
}

// Remove goes back to no network. It deletes the kept file, unless another was in use.
func (h *Home) Remove() error {
	h.Stop()
	h.changing.Lock()
	defer h.changing.Unlock()
	if h.stored {
		if err := os.Remove(h.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	h.use(nil)
	return nil
}

// Download begins to fetch and install the source's network, unless that is under way.
func (h *Home) Download() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cancel != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	h.cancel, h.received, h.failure, h.done = cancel, 0, nil, make(chan struct{})
	go func() {
		defer cancel()
		data, err := h.source.Fetch(ctx, func(n int) {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.received += n
		})
		if err == nil {
			err = h.install(bytes.NewReader(data))
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.cancel = nil; ctx.Err() == nil {
			h.failure = err
		}
		close(h.done)
	}()
}

// Stop ends any download and waits for that, and forgets the last failure.
func (h *Home) Stop() {
	h.mu.Lock()
	cancel, done := h.cancel, h.done
	if h.failure = nil; cancel != nil {
		cancel()
	}
	h.mu.Unlock()
	if cancel != nil {
		<-done
	}
}
