package server

import (
	"context"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"github.com/kishi/kishi/internal/app/printing"
	"github.com/kishi/kishi/internal/system/socketowner"
)

// contentPolicy admits no inline style but those of the printed sheets, which the page previews.
var contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self' " + printing.StyleSources() + "; " +
	"img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

const tokenCookie = "kishi-token"

// Access says who is served. The zero value serves the account that runs the server, and no other.
type Access struct {
	// Token admits whoever has it.
	Token string
	// Shared is for a server that other machines can reach. It asks every request for the
	// token, even the owner's, which may come from their own proxy.
	Shared bool
	// Ticket is exchanged for the token, but only on a connection of the owner's. It can
	// therefore be put on a browser's command line, which other accounts can read.
	Ticket string
}

type ownerKey struct{}

// withOwner lets the requests of a connection ask whose it is. The system is asked only once.
func withOwner(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, ownerKey{}, sync.OnceValue(func() bool { return socketowner.Owns(conn) }))
}

// fromOwner reports whether a request comes from the account that runs the server. One that
// came by none of the server's connections was made in this process.
func fromOwner(r *http.Request) bool {
	owns, connected := r.Context().Value(ownerKey{}).(func() bool)
	return !connected || owns()
}

var (
	errForeignHost = errors.New("this server answers only to localhost and loopback addresses")
	errCrossOrigin = errors.New("requests from other sites are refused")
	errNoToken     = errors.New("this request needs the access token: " +
		"open the address with ?token= that kishi serve printed, " +
		"or take the token from the file access-token in its data folder")
)

// guard keeps out other sites' pages and, without the token, other accounts and machines.
func guard(access Access, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-cache")

		switch {
		// DNS rebinding: a site that points its own name at this machine is the same origin
		// as far as the browser knows, but it sends its own name as the host. Where the
		// token is always needed any name will do, since such a site does not have it.
		case !access.Shared && !isLoopback(r.Host):
			writeErrorStatus(w, http.StatusForbidden, errForeignHost)
		case !sameOrigin(r):
			writeErrorStatus(w, http.StatusForbidden, errCrossOrigin)
		case access.isSignIn(r):
			// The token moves to a cookie, to keep it out of the address bar.
			http.SetCookie(w, &http.Cookie{
				Name:     tokenCookie,
				Value:    access.Token,
				Path:     "/",
				HttpOnly: true,
				SameSite: http.SameSiteLaxMode,
			})
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case !access.admits(r):
			h.Set("WWW-Authenticate", "Bearer")
			writeErrorStatus(w, http.StatusUnauthorized, errNoToken)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isSignIn reports whether a request's address has the token, or has the ticket and comes from the owner.
func (a Access) isSignIn(r *http.Request) bool {
	if r.Method != http.MethodGet {
		return false
	}
	offered := r.URL.Query().Get("token")
	if matches(offered, a.Token) {
		return true
	}
	return matches(offered, a.Ticket) && fromOwner(r)
}

// admits reports whether a request has the token, or needs none.
func (a Access) admits(r *http.Request) bool {
	if matches(presentedToken(r), a.Token) {
		return true
	}
	return !a.Shared && fromOwner(r)
}

func isLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	if strings.EqualFold(name, "localhost") {
		return true
	}
	address, err := netip.ParseAddr(name)
	return err == nil && address.IsLoopback()
}

// sameOrigin accepts a request with no Origin: browsers send one with every POST,
// and a GET changes nothing.
func sameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host)
}

func presentedToken(r *http.Request) string {
	if bearer, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return bearer
	}
	if cookie, err := r.Cookie(tokenCookie); err == nil {
		return cookie.Value
	}
	return ""
}

func matches(given, token string) bool {
	return token != "" && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
}
