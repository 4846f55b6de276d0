package server

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/level"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

const (
	// mostParked is half of the six connections that a browser shares among its tabs.
	mostParked  = 3
	longestWait = 10 * time.Second
	mostListed  = 200
	// uploadTimeout is enough for the largest record over a slow wireless link.
	uploadTimeout = 5 * time.Minute
)

// nothing is the body of a request or an answer that has none.
type nothing struct{}

type created struct {
	ID int64 `json:"id"`
}

func (s *Server) catalogue(*http.Request) (any, error) {
	type entry struct {
		game.Info
		Engines []string      `json:"engines"`
		Formats []string      `json:"formats"`
		Kinds   []string      `json:"kinds"`
		Lessons []game.Lesson `json:"lessons"`
	}
	var games []entry
	for _, g := range s.config.Games {
		e := entry{Info: g.Info(), Engines: s.engines.Outside(g), Kinds: g.Kinds(), Lessons: g.Lessons()}
		for _, format := range g.Formats() {
			if format.Write != nil {
				e.Formats = append(e.Formats, format.Extensions[0])
			}
		}
		games = append(games, e)
	}
	extensions := record.Reader{Games: s.config.Games}.Walker(nil).Extensions
	return map[string]any{"version": s.config.Version, "levels": level.Top, "largest_record": opengame.LargestText, "extensions": extensions, "games": games}, nil
}

func (s *Server) quitting(*http.Request) (any, error) {
	s.askQuit()
	return nothing{}, nil
}

func (s *Server) list(r *http.Request) (any, error) {
	return s.db.List(store.Filter{
		Game: r.URL.Query().Get("game"), Text: r.URL.Query().Get("text"),
		Offset: numberOr(r, "offset", 0), Limit: min(max(numberOr(r, "limit", mostListed), 0), mostListed),
	})
}

func (s *Server) create(_ *http.Request, q opengame.New) (any, error) {
	id, err := s.hall.Create(q)
	return created{id}, err
}

func (s *Server) delete(r *http.Request) (any, error) {
	id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64) // there is no game 0
	return nothing{}, s.hall.Delete(id)
}

func (s *Server) upload(w http.ResponseWriter, r *http.Request) {
	s.receive(w, r, opengame.LargestText, func(body io.Reader) (any, error) {
		id, err := s.hall.Import(r.URL.Query().Get("name"), body)
		return created{id}, err
	})
}

// receive answers a request whose body is a file of up to so many bytes.
func (s *Server) receive(w http.ResponseWriter, r *http.Request, limit int64, read func(io.Reader) (any, error)) {
	answer(func(r *http.Request) (any, error) {
		select {
		case s.importing <- struct{}{}:
			defer func() { <-s.importing }()
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(uploadTimeout)) // as in decode
		if r.ContentLength > limit {
			return nil, &http.MaxBytesError{Limit: limit}
		}
		body := http.MaxBytesReader(w, r.Body, limit)
		defer io.Copy(io.Discard, body) // a browser takes no answer until it has sent its whole file
		return read(body)
	})(w, r)
}

func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	var file opengame.File
	err := s.withTable(r, func(t *opengame.Table) (err error) {
		file, err = t.File(number(r, "node"), r.URL.Query().Get("format"), switchedOn(r, "annotated"))
		return err
	})
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Kishi-Extension", url.PathEscape(file.Extension))
	if len(file.Warnings) > 0 {
		w.Header().Set("Kishi-Warnings", url.PathEscape(strings.Join(file.Warnings, "\n")))
	}
	send(w, http.StatusOK, "application/octet-stream", file.Data)
}

func frame(r *http.Request, t *opengame.Table, _ nothing) (any, error) {
	return t.Frame(opengame.Look{Node: number(r, "node"), Toward: number(r, "toward"), Overlays: strings.Split(r.URL.Query().Get("overlays"), ",")})
}

// changes gives a game's stamp. It waits for a new one if few others are waiting,
// and otherwise says that it did not, so that the page rests before it asks again.
func (s *Server) changes(r *http.Request, t *opengame.Table, _ nothing) (any, error) {
	seen, waited := r.URL.Query().Get("seen"), false
	select {
	case s.parked <- struct{}{}:
		defer func() { <-s.parked }()
		waited = seen != ""
	default:
		seen = ""
	}
	ctx, cancel := context.WithTimeout(r.Context(), longestWait)
	defer cancel()
	return map[string]any{"stamp": t.Watch(ctx, seen), "waited": waited}, nil
}

func records(r *http.Request, t *opengame.Table, _ nothing) (any, error) {
	return t.Records(r.URL.Query().Get("text"))
}

func command(r *http.Request, t *opengame.Table, q opengame.Command) (any, error) {
	return t.Do(r.PathValue("command"), q)
}
