package server

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

func TestLibraryRoutes(t *testing.T) {
	s := newTestServer(t, "")
	explore := func(_ context.Context, l *library.Library, _ game.Game, _ game.State, _ empty) (any, error) {
		return l.Shelves()
	}
	s.config.Routes = Library(nil, explore)
	h := s.mux()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, text := range map[string]string{"../<b>.sgf": "(;GM[Wudao]PB[Ann];B[c3])", "bad.sgf": "no"} {
		part, _ := form.CreateFormFile("file", name)
		_, _ = io.WriteString(part, text)
	}
	form.Close()
	for _, c := range []struct {
		route, body string
		status      int
		want        string
	}{
		{"library/add", body.String(), http.StatusOK, `"added":1,"duplicates":0,"failed":1,"errors":["bad.sgf: line 1`},
		{"library/add", body.String()[:body.Len()-20], http.StatusBadRequest, "broke off"},
		{"library/list", `{"filter": {"players": ["ann"]}, "limit": 5}`,
			http.StatusOK, `"games":1,"list":[{"id":1,"game":"wudao"`},
		{"library/list", `{"filter": {"from": "x"}}`, http.StatusBadRequest, "not a date"},
		{"library/open", `{"id": 1}`, http.StatusOK, `{"id":1}`},
		{"library/open", `{"id": 1}`, http.StatusOK, `{"id":1}`}, // the copy is used again
		{"games/1/move", `{"node": 1, "move": "a1"}`, http.StatusOK, ""},
		{"library/open", `{"id": 1}`, http.StatusOK, `{"id":2}`}, // until it is changed
		{"library/open", `{"id": 7}`, http.StatusNotFound, "no such game"},
		{"games/2/explore", "", http.StatusOK, `"board":"5x5","games":1`},
		{"library/remove", "{}", http.StatusBadRequest, "give a filter"},
		{"library/export", `{"filter": {"black": "Bo"}}`, http.StatusBadRequest, "no game"},
	} {
		w := call(h, "POST", "/api/"+c.route, c.body, "Content-Type", form.FormDataContentType())
		if w.Code != c.status || !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%s %.40q gave %d %.200s", c.route, c.body, w.Code, w.Body)
		}
	}
	w := call(h, "POST", "/api/library/export", "{}")
	archive, err := zip.NewReader(bytes.NewReader(w.Body.Bytes()), int64(w.Body.Len()))
	if err != nil || archive.File[0].Name != "000001--b.wudao" {
		t.Errorf("the export is %.200q: %v", w.Body, err)
	}
}
