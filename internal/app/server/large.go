package server

import (
	"io"
	"net/http"
	"time"
)

// largeTimeout is enough for some hundreds of megabytes over a slow wireless link.
const largeTimeout = 6 * uploadTimeout

// LargeUpload is [Upload] for a file of up to so many bytes, which its handler does
// not hold in memory.
func LargeUpload(name string, limit int64, handle func(io.Reader) (any, error)) Route {
	return Route{"POST /api/" + name, func(*Server) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(largeTimeout)) // as in decode
			answer(func(r *http.Request) (any, error) {
				if r.ContentLength > limit {
					return nil, &http.MaxBytesError{Limit: limit}
				}
				return blameUnlessRefused(handle(http.MaxBytesReader(w, r.Body, limit)))
			})(w, r)
		}
	}}
}
