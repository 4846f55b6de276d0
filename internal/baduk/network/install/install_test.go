package install

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/tools/testenv"
)

var tiny = networktest.Compress(networktest.Generate(8, false))

// serve returns the tiny network's source, on a loopback server.
func serve(t *testing.T, handler http.HandlerFunc) Source {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Source{server.URL, len(tiny), fmt.Sprintf("%x", sha256.Sum256(tiny)), time.Minute}
}

func sending(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.Write(data) }
}

func stalling(w http.ResponseWriter, r *http.Request) {
	w.Write(tiny[:1000])
	w.(http.Flusher).Flush()
	<-r.Context().Done()
}

func waitFor(h *Home, holds func(Status) bool) Status {
	for !holds(h.Status()) {
		time.Sleep(time.Millisecond)
	}
	return h.Status()
}

func TestThePinIsThePublishedFile(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "data/go/networks/g170-b6c96.bin.gz"))
	if err != nil || !Small.Matches(data) || Small.Size != len(data) {
		t.Errorf("the size or the checksum is another file's: %v", err)
	}
}

func TestFetch(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    error
	}{
		"whole": {sending(tiny), nil},
		"called gzip-encoded": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			w.Write(tiny)
		}, nil},
		"login page": {sending([]byte("<html>")), ErrWrongFile},
		"too long":   {sending(bytes.Repeat(tiny, 3)), ErrWrongFile},
		"missing":    {http.NotFound, ErrOffline},
		"cut": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(len(tiny)))
			w.Write(tiny[:100])
		}, ErrOffline},
		"silent":  {stalling, ErrOffline},
		"offline": {http.NotFound, ErrOffline},
	} {
		source, received := serve(t, c.handler), 0
		if name == "silent" {
			source.IdleTimeout = 50 * time.Millisecond
		} else if name == "offline" {
			source.URL = closed.URL
		}
		data, err := source.Fetch(t.Context(), func(n int) { received += n })
		if !errors.Is(err, c.want) || err == nil && (!bytes.Equal(data, tiny) || received != len(tiny)) {
			t.Errorf("%s: %d bytes, and %v", name, received, err)
		}
	}
}

func TestHomeKeepsItsNetwork(t *testing.T) {
	var requests atomic.Int32
	dir, source := t.TempDir(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Write(tiny)
	})
	h := Open(dir, nil, source)
	if s := h.Status(); !s.BuiltIn || s.Weaker || s.Failure != nil || requests.Load() != 0 {
		t.Fatalf("a new home has %+v", s)
	}
	h.Download()
	if s := waitFor(h, func(s Status) bool { return !s.Downloading }); s.BuiltIn || s.Received != s.Size {
		t.Fatalf("after a download: %+v", s)
	}
	err := h.Install(bytes.NewReader(tiny[:5000]))
	if err == nil || !strings.Contains(err.Error(), "cut short") || h.Slot.Other() == nil {
		t.Errorf("half a file: %v", err)
	}
	given, _ := network.Load(networktest.File(t, 15))
	other := Open(dir, given, source)
	if other.Status().Network.Version != 15 || other.Remove(Search) != nil || other.Slot.Other() != nil {
		t.Error("a given network does not come first, or cannot be left")
	}
	if s := Open(dir, nil, source).Status(); s.BuiltIn || s.Network.Version != 8 {
		t.Errorf("opened again: %+v", s)
	}
	err = h.Remove(Search)
	if left, _ := os.ReadDir(dir); err != nil || len(left) > 0 || h.Slot.Other() != nil {
		t.Errorf("removal left %v: %v", left, err)
	}
	if os.WriteFile(Search.Path(dir), tiny[:5000], 0o600) != nil || Open(dir, nil, source).Status().Failure == nil {
		t.Error("a damaged file is not reported")
	}
}

func TestAFileEndsADownload(t *testing.T) {
	h := Open(t.TempDir(), nil, serve(t, stalling))
	h.Download()
	h.Download()
	waitFor(h, func(s Status) bool { return s.Received == 1000 })
	err := h.Install(bytes.NewReader(networktest.Generate(16, true)))
	if s := h.Status(); err != nil || s.Downloading || s.Failure != nil || s.Network.Version != 16 {
		t.Errorf("%+v, %v", s, err)
	}
}

func TestAHumanNetworkIsKeptBesideTheOther(t *testing.T) {
	dir := t.TempDir()
	h := Open(dir, nil, Source{})
	for _, file := range [][]byte{tiny, networktest.Compress(networktest.Human())} {
		err := h.Install(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
	}

	h = Open(dir, nil, Source{})
	s := h.Status()
	if s.Network.Version != 8 || s.Human != networktest.Name || !h.Slot.Human().IsHuman() {
		t.Fatalf("opened again: %+v", s)
	}

	os.WriteFile(Human.Path(dir), tiny[:5000], 0o600)
	h = Open(dir, nil, Source{})
	s = h.Status()
	if s.Failure == nil || s.Human == "" || h.Slot.Human() != nil {
		t.Errorf("a damaged one: %+v", s)
	}
	err := h.Remove(Human)
	s = Open(dir, nil, Source{}).Status()
	if err != nil || h.Slot.HasHuman() || s.Human != "" || s.BuiltIn {
		t.Errorf("after its removal: %+v, %v", s, err)
	}
}
