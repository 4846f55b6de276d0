package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/app/messages"
)

// contentTypes are fixed here, since the Windows registry may give others.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// assets serves the app's files, and all of its style sheets joined as app.css.
func assets(app fs.FS) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		var data []byte
		var err error
		switch name {
		case "":
			name = "index.html"
			data, err = fs.ReadFile(app, name)
		case "app.css":
			err = eachFile(app, "css/*.css", func(sheet []byte) error {
				data = append(data, sheet...)
				return nil
			})
		default:
			data, err = fs.ReadFile(app, name)
		}
		if err != nil {
			noRoute(w, r)
			return
		}
		if contentType, known := contentTypes[path.Ext(name)]; known {
			w.Header().Set("Content-Type", contentType)
		}
		w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(data)))
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}
}

func eachFile(app fs.FS, pattern string, use func([]byte) error) error {
	names, err := fs.Glob(app, pattern)
	if err != nil {
		return err
	}
	for _, name := range names {
		data, err := fs.ReadFile(app, name)
		if err != nil {
			return err
		}
		if err := use(data); err != nil {
			return err
		}
	}
	return nil
}

// messages joins the message files of a language.
func (s *Server) messages(r *http.Request) (any, error) {
	return asBadRequest(messages.Load(s.config.App, r.PathValue("language")))
}
