package server

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
)

// contentTypes are given outright, since Windows may have others on record.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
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
	for i := 0; err == nil && i < len(names); i++ {
		var data []byte
		data, err = fs.ReadFile(app, names[i])
		if err == nil {
			err = use(data)
		}
	}
	return err
}

// messages joins the message files of a language.
func (s *Server) messages(r *http.Request) (any, error) {
	words := map[string]string{}
	language := r.PathValue("language")
	if strings.ContainsAny(language, `*?[\/.`) {
		return nil, badRequest("%.20q is not a language", language)
	}
	err := eachFile(s.config.App, "messages/"+language+"/*.json", func(data []byte) error { return json.Unmarshal(data, &words) })
	if err == nil && len(words) == 0 {
		err = badRequest("there are no messages in %.20q", language)
	}
	return words, err
}
