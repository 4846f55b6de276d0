package server

import (
	"crypto/subtle"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

const tokenCookie = "kishi-token"

// guard keeps out other sites' pages and, without the token, other machines.
func guard(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-cache")

		switch {
		// A site that points its own name at this machine is the same origin as
		// far as the browser knows, but it sends its own name as the host. With a
		// token any name will do, since such a site does not have it.
		case token == "" && !isLoopback(r.Host):
			fail(w, http.StatusForbidden, errors.New("this server answers only to localhost and loopback addresses"))
		case !sameOrigin(r):
			fail(w, http.StatusForbidden, errors.New("requests from other sites are refused"))
		case token != "" && r.Method == http.MethodGet && matches(r.URL.Query().Get("token"), token):
			// The token moves to a cookie, to keep it out of the address bar.
			http.SetCookie(w, &http.Cookie{Name: tokenCookie, Value: token, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case token != "" && !matches(presentedToken(r), token):
			h.Set("WWW-Authenticate", "Bearer")
			fail(w, http.StatusUnauthorized, errors.New("open the address that kishi serve printed: it holds the access token"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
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
	return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
}
