package install

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/kishi/kishi/internal/baduk/network"
)

// Home is the network of a running app. It is safe for concurrent use.
type Home struct {
	// Slot holds the network in use.
	Slot   network.Slot
	dir    string
	source Source

	installMu sync.Mutex // held while the file and the slot change
	// given is the role, if any, in which the slot's network is not the file's.
	given Role

	// mu guards the state of the download.
	mu       sync.Mutex
	cancel   context.CancelFunc // of the download under way
	received int
	failure  error
	done     chan struct{} // closed when the download has ended
}

// Open returns the home in a data folder. It begins with the given network, if that
// is not nil, and otherwise with those that it has kept. Trouble with those is in its [Status].
func Open(dataDir string, given *network.Network, source Source) *Home {
	h := &Home{dir: dataDir, source: source}
	if given != nil {
		h.given = RoleOf(given)
		h.Slot.Put(given)
	}
	Complete(&h.Slot, dataDir, func(_ Role, err error) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.failure = err
	})
	return h
}

// Status is what a home has and does.
type Status struct {
	Network     network.Info `json:"network"`
	BuiltIn     bool         `json:"built_in,omitempty"`
	Weaker      bool         `json:"weaker,omitempty"` // than the built-in one
	Downloading bool         `json:"downloading,omitempty"`
	Received    int          `json:"received"` // bytes, out of Size
	Size        int          `json:"size"`
	// Human names the human-imitation network, or its file if that cannot be read.
	Human string `json:"human,omitempty"`
	// Failure is why the last download, or the loading of the kept file, failed.
	Failure error `json:"-"`
}

// Status does not wait for a download or an upload.
func (h *Home) Status() Status {
	human := ""
	if h.Slot.HasHuman() {
		human = string(Human)
	}
	if n := h.Slot.Human(); n != nil {
		human = n.Info().Name
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	n := h.Slot.Network()
	return Status{
		Network:     n.Info(),
		BuiltIn:     n != h.Slot.Other(),
		Weaker:      Weaker(n),
		Downloading: h.cancel != nil,
		Received:    h.received,
		Size:        h.source.Size,
		Human:       human,
		Failure:     h.failure,
	}
}

// Failure is that of [Status], but does not load the built-in network.
func (h *Home) Failure() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.failure
}

// Install keeps a network and begins to use it, in place of any download. After an
// error the network is the one it was.
func (h *Home) Install(file io.Reader) error {
	h.Stop()
	return h.install(file)
}

func (h *Home) install(file io.Reader) error {
	h.installMu.Lock()
	defer h.installMu.Unlock()
	n, err := Keep(h.dir, file)
	if err != nil {
		return err
	}
	if h.given == RoleOf(n) {
		h.given = ""
	}
	h.Slot.Put(n)
	return nil
}

// Remove goes back to the built-in network, or to no human-imitation one. It deletes the kept
// file, unless another was in use.
func (h *Home) Remove(r Role) error {
	h.Stop()
	h.installMu.Lock()
	defer h.installMu.Unlock()
	if h.given != r {
		err := r.Discard(h.dir)
		if err != nil {
			return err
		}
	}
	if r == Human {
		h.Slot.PutHuman(nil)
	} else {
		h.Slot.Put(nil)
	}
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
	h.cancel = cancel
	h.received = 0
	h.failure = nil
	h.done = make(chan struct{})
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
		h.cancel = nil
		if ctx.Err() == nil {
			h.failure = err
		}
		close(h.done)
	}()
}

// Stop ends any download and waits for that, and forgets the last failure.
func (h *Home) Stop() {
	h.mu.Lock()
	cancel, done := h.cancel, h.done
	h.failure = nil
	if cancel != nil {
		cancel()
	}
	h.mu.Unlock()
	if cancel != nil {
		<-done
	}
}
