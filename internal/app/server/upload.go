package server

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
)

const (
	// uploadTimeout is enough for the largest record over a slow wireless link.
	uploadTimeout = 5 * time.Minute
	// largeUploadTimeout is enough for some hundreds of megabytes.
	largeUploadTimeout = 6 * uploadTimeout
)

// limitedBody returns the body of a request, which may have so many bytes and take so long.
func limitedBody(w http.ResponseWriter, r *http.Request, limit int64, timeout time.Duration) (io.Reader, error) {
	setReadDeadline(w, time.Now().Add(timeout))
	if r.ContentLength > limit {
		return nil, &http.MaxBytesError{Limit: limit}
	}
	return http.MaxBytesReader(w, r.Body, limit), nil
}

// receiveFile answers a request whose body is a file of up to so many bytes. Such requests
// are read one at a time.
func (s *Server) receiveFile(w http.ResponseWriter, r *http.Request, limit int64, read func(io.Reader) (any, error)) {
	jsonHandler(func(r *http.Request) (any, error) {
		select {
		case s.uploadSlot <- struct{}{}:
			defer func() { <-s.uploadSlot }()
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}

		body, err := limitedBody(w, r, limit, uploadTimeout)
		if err != nil {
			return nil, err
		}
		defer drain(body)
		return read(body)
	})(w, r)
}

// drain reads the rest of a body, since a browser takes no response until it has sent its whole file.
func drain(body io.Reader) {
	_, _ = io.Copy(io.Discard, body) // the handler has reported any failure that matters
}

// idleTimeoutReader is a body that may take any time in all, so long as it never stalls.
type idleTimeoutReader struct {
	io.ReadCloser
	w http.ResponseWriter
}

func (r idleTimeoutReader) Read(data []byte) (int, error) {
	setReadDeadline(r.w, time.Now().Add(ioTimeout))
	defer setReadDeadline(r.w, time.Time{})
	return r.ReadCloser.Read(data)
}

// formFiles yields the files of a multipart form as they arrive, with archives unpacked.
// If the form breaks off, it stops and sets *broken.
func formFiles(form *multipart.Reader, games []game.Game, broken *error) iter.Seq2[source.File, error] {
	walker := record.Reader{Games: games}.Walker(nil)
	return func(yield func(source.File, error) bool) {
		for {
			part, err := form.NextPart()
			if err == io.EOF {
				return
			}
			if err != nil {
				*broken = badRequest("the upload broke off: %w", err)
				return
			}

			name := fmt.Sprintf("%.200s", cmp.Or(part.FileName(), "the text"))
			for file, err := range walker.Unpack(name, part) {
				if !yield(file, err) {
					return
				}
			}
		}
	}
}
