package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

const (
	// maxLibraryUpload is enough for the archive of some two million games.
	maxLibraryUpload = 1 << 30
	maxUploadErrors  = 100
	// exploreTimeout ends the search for a pattern so loose that it is everywhere in a huge library.
	exploreTimeout = time.Minute
)

// lazyLibrary is the server's library, which is opened when it is first used.
type lazyLibrary struct {
	mu     sync.Mutex
	opened *library.Library
	// upload has the counts of the upload in progress, if there is one.
	upload *library.Counts
}

func (l *lazyLibrary) open(config Config, indexes map[string]library.Index) (_ *library.Library, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.opened == nil {
		l.opened, err = library.Open(config.Data, config.Games, indexes)
	}
	return l.opened, err
}

func (l *lazyLibrary) close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.opened == nil {
		return nil
	}
	return l.opened.Close()
}

// beginUpload reports whether an upload may begin, which it may not during another.
func (l *lazyLibrary) beginUpload() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.upload != nil {
		return false
	}
	l.upload = new(library.Counts)
	return true
}

// setUpload publishes the progress of the upload, or with nil its end.
func (l *lazyLibrary) setUpload(counts *library.Counts) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.upload = counts
}

func (l *lazyLibrary) uploadCounts() *library.Counts {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.upload
}

// Explorer searches the library for the state at a node.
type Explorer[Q any] func(context.Context, *library.Library, game.Game, game.State, Q) (any, error)

// Library returns the routes of the library, which has indexes by their games' names.
func Library[Q any](indexes map[string]library.Index, explore Explorer[Q]) []Route {
	route := func(name string, handler func(libraryAPI) http.HandlerFunc) Route {
		return postRoute("library/"+name, func(s *Server) http.HandlerFunc { return handler(libraryAPI{s, indexes}) })
	}
	return []Route{
		route("list", func(s libraryAPI) http.HandlerFunc { return libraryHandler(s, s.list) }),
		route("open", func(s libraryAPI) http.HandlerFunc { return libraryHandler(s, s.openGame) }),
		route("remove", func(s libraryAPI) http.HandlerFunc { return libraryHandler(s, s.remove) }),
		route("export", func(s libraryAPI) http.HandlerFunc { return s.export }),
		route("add", func(s libraryAPI) http.HandlerFunc { return s.add }),
		nodeRoute("explore", func(ctx context.Context, s *Server, g game.Game, state game.State, q Q) (any, error) {
			l, err := libraryAPI{s, indexes}.open()
			if err != nil {
				return nil, err
			}
			ctx, cancel := context.WithTimeout(ctx, exploreTimeout)
			defer cancel()
			return explore(ctx, l, g, state, q)
		}),
	}
}

// libraryAPI has the handlers of those routes.
type libraryAPI struct {
	*Server
	indexes map[string]library.Index
}

// open returns the library, with the games that have been played to their end in the app.
func (s libraryAPI) open() (*library.Library, error) {
	l, err := s.library.open(s.config, s.indexes)
	if err != nil {
		return nil, err
	}
	finished, err := s.db.Finished()
	if err != nil {
		return nil, err
	}
	// A full disk must not stop a search, and the next request tries again.
	_ = l.SyncOwnGames(finished, s.games.Record)
	return l, nil
}

// libraryHandler is jsonBodyHandler for a function that needs the library.
func libraryHandler[Q any](s libraryAPI, handle func(*library.Library, Q) (any, error)) http.HandlerFunc {
	return jsonBodyHandler(func(_ *http.Request, q Q) (any, error) {
		l, err := s.open()
		if err != nil {
			return nil, err
		}
		return asUserError(handle(l, q))
	})
}

type libraryListRequest struct {
	Filter library.Filter `json:"filter"`
	Offset int            `json:"offset"`
	Limit  *int           `json:"limit"`
}

type libraryListResponse struct {
	library.Page
	Shelves []library.Shelf `json:"shelves"`
	Adding  *library.Counts `json:"adding,omitempty"`
}

func (s libraryAPI) list(l *library.Library, q libraryListRequest) (any, error) {
	page, err := l.List(q.Filter, q.Offset, pageSize(q.Limit))
	if err != nil {
		return nil, err
	}
	shelves, err := l.Shelves()
	return libraryListResponse{Page: page, Shelves: shelves, Adding: s.library.uploadCounts()}, err
}

// openGame puts a game of the library among the person's games, to be studied.
func (s libraryAPI) openGame(l *library.Library, q gameID) (any, error) {
	r, err := l.Record(q.ID)
	if err != nil {
		return nil, err
	}
	id, err := s.games.AddForStudy(r)
	return gameID{id}, err
}

type libraryRemoveRequest struct {
	Filter library.Filter `json:"filter"`
	All    bool           `json:"all"`
}

func (libraryAPI) remove(l *library.Library, q libraryRemoveRequest) (any, error) {
	if !q.Filter.Narrow() && !q.All {
		return nil, errors.New(`give a filter, or "all"`)
	}
	removed, err := l.Remove(q.Filter)
	return map[string]int{"removed": removed}, err
}

func (s libraryAPI) export(w http.ResponseWriter, r *http.Request) {
	var q struct {
		Filter library.Filter `json:"filter"`
	}
	l, openErr := s.open()
	if err := cmp.Or(openErr, decodeBody(w, r, &q)); err != nil {
		writeError(w, err)
		return
	}

	archive, _, err := l.Zip(q.Filter)
	if err != nil {
		writeError(w, badRequest("%w", err))
		return
	}
	writeBody(w, http.StatusOK, "application/zip", archive)
}

func (s libraryAPI) add(w http.ResponseWriter, r *http.Request) {
	if r.ContentLength > maxLibraryUpload {
		writeError(w, &http.MaxBytesError{Limit: maxLibraryUpload})
		return
	}
	r.Body = http.MaxBytesReader(w, idleTimeoutReader{r.Body, w}, maxLibraryUpload)
	result, err := s.addForm(r)
	drain(r.Body)
	respond(w, result, err)
}

// addForm takes in the files of a form as they arrive.
func (s libraryAPI) addForm(r *http.Request) (any, error) {
	form, err := r.MultipartReader()
	if err != nil {
		return nil, badRequest("send the files as a multipart form: %w", err)
	}
	l, err := s.open()
	if err != nil {
		return nil, err
	}
	if !s.library.beginUpload() {
		return nil, badRequest("other games are being added: wait until they are in")
	}
	defer s.library.setUpload(nil)

	result := struct {
		library.Counts
		Errors []string `json:"errors"`
	}{Errors: []string{}}
	var broken error
	result.Counts, err = l.Add(r.Context(), formFiles(form, s.config.Games, &broken), library.Import{
		Progress: func(now library.Counts) { s.library.setUpload(&now) },
		Warn: func(err error) {
			if len(result.Errors) < maxUploadErrors {
				result.Errors = append(result.Errors, err.Error())
			}
		},
	})
	return result, cmp.Or(err, broken)
}
