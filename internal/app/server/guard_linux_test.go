package server

import (
	"context"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"
)

// clientOf returns one whose sockets belong to an account.
func clientOf(uid int) *http.Client {
	dialer := net.Dialer{Control: func(_, _ string, conn syscall.RawConn) (err error) {
		_ = conn.Control(func(fd uintptr) { err = syscall.Fchown(int(fd), uid, -1) })
		return err
	}}
	return &http.Client{
		Transport:     &http.Transport{DialContext: dialer.DialContext},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func TestAnotherAccountNeedsTheToken(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can connect as another account")
	}
	const owner, other = 0, 54321
	const token, ticket = "the-access-token", "the-ticket"
	addresses := map[bool]string{}
	for _, shared := range []bool{false, true} {
		s := newTestServer(t, "")
		s.Handler = guard(Access{Token: token, Ticket: ticket, Shared: shared}, s.mux())
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		served := make(chan error)
		go func() { served <- s.Serve(ctx, listener) }()
		t.Cleanup(func() {
			stop()
			<-served
		})
		addresses[shared] = "http://" + listener.Addr().String()
	}
	for _, c := range []struct {
		shared          bool
		uid             int
		request, bearer string
		want            int
	}{
		{false, owner, "GET /api/games", "", 200},
		{false, owner, "GET /api/games", "a stale token", 200},
		{false, other, "GET /", "", 401},
		{false, other, "GET /api/games", "", 401},
		{false, other, "POST /api/games/1/delete", "", 401},
		{false, other, "POST /api/quit", "wrong", 401},
		{false, other, "GET /api/games", token, 200},
		{false, other, "GET /?token=" + token, "", 303},
		{true, owner, "GET /api/games", "", 401},
		{true, owner, "GET /?token=" + ticket, "", 303},
		{true, other, "GET /?token=" + ticket, "", 401},
		{true, other, "GET /api/games", ticket, 401},
	} {
		method, target, _ := strings.Cut(c.request, " ")
		r, _ := http.NewRequest(method, addresses[c.shared]+target, nil)
		if c.bearer != "" {
			r.Header.Set("Authorization", "Bearer "+c.bearer)
		}
		response, err := clientOf(c.uid).Do(r)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		cookie := response.Header.Get("Set-Cookie")
		if response.StatusCode != c.want || strings.Contains(cookie, token) != (c.want == 303) {
			t.Errorf("%+v: got %d, with the cookie %q", c, response.StatusCode, cookie)
		}
	}
}
