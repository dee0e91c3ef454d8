package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/nqueens/nqueens/internal/message"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

var errBusy = refusal{http.StatusServiceUnavailable, message.Errorf("the server is too busy; try again in a moment")}

// guard turns away requests from other sites, and those past maxRequests.
func (s *server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-cache")
		if err := s.checkSender(r); err != nil {
			send(w, r, nil, refusal{http.StatusForbidden, err})
			return
		}
		select {
		case s.requests <- struct{}{}:
			defer func() { <-s.requests }()
			next.ServeHTTP(w, r)
		default:
			send(w, r, nil, errBusy)
		}
	})
}

// checkSender fails for a request that another site made a browser send.
func (s *server) checkSender(r *http.Request) error {
	if !s.isOwnHost(r) {
		return fmt.Errorf("this server does not answer to the host %.80q; "+
			"use the address that nqueens web printed, or give that name to --listen", r.Host)
	}
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return fmt.Errorf("this server answers only its own page, not one from %.80q", origin)
	}
	// A browser sends no Origin for an image or a link. Other sites may link to the page, and no more.
	if site := r.Header.Get("Sec-Fetch-Site"); (site == "cross-site" || site == "same-site") && r.URL.Path != "/" {
		return errors.New("this server answers only its own page, not another site")
	}
	return nil
}

// isOwnHost reports whether r names this server. Any other name may be one
// that a foreign site has pointed at this machine. The port is not compared,
// since a tunnel changes it.
func (s *server) isOwnHost(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	if strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, s.name) {
		return true
	}
	named, err := netip.ParseAddr(host)
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return err == nil && (named.IsLoopback() || ok && named == local.AddrPort().Addr().Unmap())
}

// answer runs a route within the limits on size, time and cores. Its context
// also ends when the client leaves.
func (s *server) answer(route route, w http.ResponseWriter, r *http.Request) (any, error) {
	if r.Method != route.method && (r.Method != http.MethodHead || route.method != http.MethodGet) {
		w.Header().Set("Allow", route.method)
		return nil, refusal{http.StatusMethodNotAllowed,
			fmt.Errorf("%.80q takes %s, not %.20s", r.URL.Path, route.method, r.Method)}
	}
	// The body is read first, so that a slow sender holds no core.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, refusal{http.StatusRequestEntityTooLarge, message.Errorf(
			"the page takes at most %d MiB at once; use nqueens verify or nqueens solve for more", maxBodyBytes>>20)}
	} else if err != nil {
		return nil, fmt.Errorf("the request was cut short: %w", err)
	}
	ctx, cancel := context.WithTimeoutCause(r.Context(), s.requestTime, errBusy)
	defer cancel()
	r = r.WithContext(ctx)
	r.Body = io.NopCloser(bytes.NewReader(body))
	if route.searches {
		select {
		case s.cores <- struct{}{}:
			defer func() { <-s.cores }()
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	return route.answer(r)
}
