// Package install keeps the network that a user has put in place of the built-in one, and
// fetches KataGo's small network when it is asked to.
//
// [Source.Fetch] is in this file, the data folder's file in file.go, and a running app's
// [Home] in home.go.
package install

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

// Source is where a known file is to be had.
type Source struct {
	URL    string
	Size   int
	SHA256 string
	// IdleTimeout is how long the server may stay silent.
	IdleTimeout time.Duration
}

// Small is g170-b6c96, which David J. Wu trained, in a fixed commit of KataGo's repository.
var Small = Source{
	URL: "https://raw.githubusercontent.com/lightvector/KataGo/6a1fc5de9fc253723ac475a0683bf0b9d9b7bd19/" +
		"cpp/tests/models/g170-b6c96-s175395328-d26788732.bin.gz",
	Size:        3_827_339,
	SHA256:      "f5d32604e3675c480c7c8f6aa579a1ea857135628a0afccc8fa56330fbacd38d",
	IdleTimeout: 30 * time.Second,
}

// The ways in which a download fails.
var (
	ErrOffline   = errors.New("the network could not be downloaded")
	ErrWrongFile = errors.New("the download is not the network")
)

// Matches reports whether data is the file.
func (s Source) Matches(data []byte) bool { return fmt.Sprintf("%x", sha256.Sum256(data)) == s.SHA256 }

// Fetch downloads the file and checks it. It tells progress how many bytes each read brought.
func (s Source) Fetch(ctx context.Context, progress func(bytes int)) ([]byte, error) {
	requestCtx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	idle := time.AfterFunc(s.IdleTimeout, func() { cancel(fmt.Errorf("nothing came for %v", s.IdleTimeout)) })
	defer idle.Stop()

	request, err := http.NewRequestWithContext(requestCtx, http.MethodGet, s.URL, nil)
	if err != nil {
		return nil, err
	}
	address := request.URL.Redacted()
	offline := func(cause error) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if wrapper, ok := errors.AsType[*url.Error](cause); ok {
			cause = wrapper.Err
		}
		return fmt.Errorf("%w: %w. Check the connection, or fetch %s in another way", ErrOffline, cause, address)
	}

	// Unasked, the client would unpack a file that a server calls gzip-encoded.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, offline(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		code := response.StatusCode
		return nil, offline(fmt.Errorf("the server answered %d %s", code, http.StatusText(code)))
	}

	data := make([]byte, s.Size+1) // one byte more shows a file that is too long
	received := 0
	for err == nil && received < len(data) {
		var n int
		n, err = response.Body.Read(data[received:])
		received += n
		idle.Reset(s.IdleTimeout)
		progress(n)
	}
	if err != nil && err != io.EOF {
		return nil, offline(err)
	}
	if !s.Matches(data[:received]) {
		return nil, fmt.Errorf("%w: its SHA-256 differs, so something else answered for %s", ErrWrongFile, address)
	}
	return data[:received], nil
}
