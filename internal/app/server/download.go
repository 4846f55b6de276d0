package server

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/kishi/kishi/internal/app/opengame"
)

// The routes that answer with a file.

func (s *Server) downloadRoutes() map[string]http.HandlerFunc {
	return map[string]http.HandlerFunc{
		"GET /api/games/{id}/file": s.download,
	}
}

func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	var file opengame.File
	err := s.withGame(r, func(og *opengame.Game) (err error) {
		file, err = og.File(queryInt(r, "node"), r.URL.Query().Get("format"), queryBool(r, "annotated"))
		return err
	})
	if err != nil {
		writeError(w, err)
		return
	}
	writeFile(w, "application/octet-stream", file)
}

func writeFile(w http.ResponseWriter, contentType string, file opengame.File) {
	w.Header().Set("Kishi-Extension", url.PathEscape(file.Extension))
	if len(file.Warnings) > 0 {
		w.Header().Set("Kishi-Warnings", url.PathEscape(strings.Join(file.Warnings, "\n")))
	}
	writeBody(w, http.StatusOK, contentType, file.Data)
}
