package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// pagePolicy lets the page load its own files, and nothing else.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard keeps out other sites' pages, and whoever lacks the token.
func guard(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", pagePolicy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		switch {
		// Any site can point a name of its own at this machine, but cannot know the token.
		case token == "" && !isLoopbackName(r.Host):
			writeError(w, refuse(http.StatusForbidden, "without a token, the server answers only to localhost and loopback addresses"))
		case isFromOtherSite(r):
			writeError(w, refuse(http.StatusForbidden, "pages of other sites may not use this server"))
		case token != "" && r.URL.Path != healthPath && !hasToken(r, token):
			h.Set("WWW-Authenticate", `Basic realm="triplescore", charset="UTF-8"`)
			writeError(w, refuse(http.StatusUnauthorized, "send the token as a bearer token, or as the password of any user name"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isLoopbackName(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}

// isFromOtherSite goes by what browsers say of a request. It lets anyone link to the page and the report.
func isFromOtherSite(r *http.Request) bool {
	site, origin := r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Origin")
	switch {
	case site == "same-origin":
		return false
	case origin != "":
		return origin != "http://"+r.Host && origin != "https://"+r.Host
	case r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document" && (r.URL.Path == "/" || r.URL.Path == reportPath):
		return false
	}
	return site != "" && site != "none"
}

func hasToken(r *http.Request, token string) bool {
	_, given, _ := r.BasicAuth()
	if scheme, rest, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		given = rest
	}
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}
