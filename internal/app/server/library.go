package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
)

const (
	// mostUploaded is enough for the archive of some two million games.
	mostUploaded = 1 << 30
	mostErrors   = 100
	// longestSearch ends one for a pattern so loose that it is everywhere in a huge library.
	longestSearch = time.Minute
)

// shelf is the server's library, which is opened when it is first used.
type shelf struct {
	mu      sync.Mutex
	library *library.Library
	// adding has the counts of the upload under way, if there is one.
	adding *library.Counts
}

func (sh *shelf) close() error {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	if sh.library == nil {
		return nil
	}
	return sh.library.Close()
}

// Library returns the routes of the library, whose explorer is given the state at a node.
func Library[Q any](indexes map[string]library.Index, explore func(context.Context, *library.Library, game.Game, game.State, Q) (any, error)) []Route {
	route := func(pattern string, handler func(librarian) http.HandlerFunc) Route {
		return Route{pattern, func(s *Server) http.HandlerFunc { return handler(librarian{s, indexes}) }}
	}
	return []Route{
		route("POST /api/library/list", func(s librarian) http.HandlerFunc { return inLibrary(s, s.list) }),
		route("POST /api/library/open", func(s librarian) http.HandlerFunc { return inLibrary(s, s.show) }),
		route("POST /api/library/remove", func(s librarian) http.HandlerFunc { return inLibrary(s, removeGames) }),
		route("POST /api/library/export", func(s librarian) http.HandlerFunc { return s.export }),
		route("POST /api/library/add", func(s librarian) http.HandlerFunc { return s.add }),
		nodeRoute("explore", func(ctx context.Context, s *Server, g game.Game, state game.State, q Q) (any, error) {
			l, err := librarian{s, indexes}.open()
			if err != nil {
				return nil, err
			}
			ctx, cancel := context.WithTimeout(ctx, longestSearch)
			defer cancel()
			return explore(ctx, l, g, state, q)
		}),
	}
}

type librarian struct {
	*Server
	indexes map[string]library.Index
}

// open returns the library, with the games that have been played to their end in the app.
func (s librarian) open() (l *library.Library, err error) {
	s.shelf.mu.Lock()
	if s.shelf.library == nil {
		s.shelf.library, err = library.Open(s.config.Data, s.config.Games, s.indexes)
	}
	l = s.shelf.library
	s.shelf.mu.Unlock()
	if err != nil {
		return nil, err
	}
	finished, err := s.db.Finished()
	if err == nil {
		// A full disk must not stop a search, and the next request tries again.
		_ = l.Follow(finished, s.hall.Record)
	}
	return l, err
}

func inLibrary[Q any](s librarian, handle func(*library.Library, Q) (any, error)) http.HandlerFunc {
	return accept(func(_ *http.Request, q Q) (any, error) {
		l, err := s.open()
		if err != nil {
			return nil, err
		}
		return blameUnlessRefused(handle(l, q))
	})
}

type filtered struct {
	Filter library.Filter `json:"filter"`
}

func (s librarian) list(l *library.Library, q struct {
	filtered
	Offset int  `json:"offset"`
	Limit  *int `json:"limit"`
}) (any, error) {
	page, err := l.List(q.Filter, q.Offset, min(max(*cmp.Or(q.Limit, new(mostListed)), 0), mostListed))
	shelves, shelvesErr := l.Shelves()
	s.shelf.mu.Lock()
	defer s.shelf.mu.Unlock()
	return struct {
		library.Page
		Shelves []library.Shelf `json:"shelves"`
		Adding  *library.Counts `json:"adding,omitempty"`
	}{page, shelves, s.shelf.adding}, cmp.Or(err, shelvesErr)
}

// show puts a game of the library among the person's games, to be studied.
func (s librarian) show(l *library.Library, q created) (any, error) {
	r, err := l.Record(q.ID)
	if err != nil {
		return nil, err
	}
	id, err := s.hall.Study(r)
	return created{id}, err
}

func removeGames(l *library.Library, q struct {
	filtered
	All bool `json:"all"`
}) (any, error) {
	if !q.Filter.Narrow() && !q.All {
		return nil, errors.New(`give a filter, or "all"`)
	}
	removed, err := l.Remove(q.Filter)
	return map[string]int{"removed": removed}, err
}

func (s librarian) export(w http.ResponseWriter, r *http.Request) {
	var q filtered
	var archive []byte
	l, err := s.open()
	err = cmp.Or(err, decode(w, r, &q))
	if err == nil {
		archive, _, err = l.Zip(q.Filter)
		_, err = blameClient(nil, err)
	}
	if err != nil {
		refuse(w, err)
		return
	}
	send(w, http.StatusOK, "application/zip", archive)
}

// patient gives a client time for each part of a long upload.
type patient struct {
	io.ReadCloser
	control *http.ResponseController
}

func (p patient) Read(data []byte) (int, error) {
	_ = p.control.SetReadDeadline(time.Now().Add(ioTimeout)) // as in decode
	defer p.control.SetReadDeadline(time.Time{})
	return p.ReadCloser.Read(data)
}

// count sets the counts of the upload under way, and reports whether there already was one.
func (sh *shelf) count(now *library.Counts, onlyFirst bool) (had bool) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	had = sh.adding != nil
	if !had || !onlyFirst {
		sh.adding = now
	}
	return had
}

// add takes in the files of a form as they arrive.
func (s librarian) add(w http.ResponseWriter, r *http.Request) {
	answer(func(r *http.Request) (any, error) {
		if r.ContentLength > mostUploaded {
			return nil, &http.MaxBytesError{Limit: mostUploaded}
		}
		r.Body = http.MaxBytesReader(w, patient{r.Body, http.NewResponseController(w)}, mostUploaded)
		defer io.Copy(io.Discard, r.Body) // as in receive
		form, err := r.MultipartReader()
		if err != nil {
			return nil, badRequest("send the files as a multipart form: %w", err)
		}
		l, err := s.open()
		if err != nil {
			return nil, err
		}
		if s.shelf.count(new(library.Counts), true) {
			return nil, badRequest("other games are being added: wait until they are in")
		}
		defer s.shelf.count(nil, false)

		var broken error
		walker := record.Reader{Games: s.config.Games}.Walker(nil)
		files := func(yield func(source.File, error) bool) {
			for {
				part, err := form.NextPart()
				if err != nil {
					if err != io.EOF {
						broken = badRequest("the upload broke off: %w", err)
					}
					return
				}
				for file, err := range walker.Unpack(fmt.Sprintf("%.200s", cmp.Or(part.FileName(), "the text")), part) {
					if !yield(file, err) {
						return
					}
				}
			}
		}
		result := struct {
			library.Counts
			Errors []string `json:"errors"`
		}{Errors: []string{}}
		result.Counts, err = l.Add(r.Context(), files, library.Import{
			Progress: func(now library.Counts) { s.shelf.count(&now, false) },
			Warn: func(err error) {
				if len(result.Errors) < mostErrors {
					result.Errors = append(result.Errors, err.Error())
				}
			},
		})
		return result, cmp.Or(err, broken)
	})(w, r)
}
