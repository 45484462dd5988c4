package handover

import (
	"crypto/rand"
	"crypto/subtle"
	"io"
	"log"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

// Site is the document, being served.
type Site struct {
	// Address cannot be guessed.
	Address string
	// Launch leads to Address, but only once. It is for a browser's arguments, which other users can read.
	Launch string

	server        *http.Server
	host, path    string
	page, opening string
	logs          *LateLogs
	launchPath    string
	isLaunched    atomic.Bool
}

// Serve serves a page with its contents on loopback, until Close.
func Serve(page string, contents Contents) (*Site, error) {
	opening, err := contents.opening()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Site{host: listener.Addr().String(), path: "/" + rand.Text(), page: page, opening: opening, logs: contents.Logs}
	s.launchPath = "/" + rand.Text()
	s.Address, s.Launch = "http://"+s.host+s.path, "http://"+s.host+s.launchPath
	s.server = &http.Server{
		Handler:                      http.HandlerFunc(s.answer),
		ReadHeaderTimeout:            10 * time.Second,
		DisableGeneralOptionsHandler: true,
		ErrorLog:                     log.New(io.Discard, "", 0), // it would write into the prompt
	}
	go func() { _ = s.server.Serve(listener) }() // Close ends it
	return s, nil
}

// Close stops serving. A page that has been loaded goes on working.
func (s *Site) Close() { _ = s.server.Close() }

func (s *Site) answer(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	asksFor := func(path string) bool { // another host is a site whose name was pointed at this machine
		return r.Method == http.MethodGet && r.Host == s.host && subtle.ConstantTimeCompare([]byte(r.RequestURI), []byte(path)) == 1
	}
	if asksFor(s.launchPath) && !s.isLaunched.Swap(true) {
		http.Redirect(w, r, s.path, http.StatusSeeOther)
		return
	}
	if !asksFor(s.path) {
		w.WriteHeader(http.StatusNotFound)
		return
	}
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "frame-ancestors 'none'") // the page states the rest itself
	header.Set("Cross-Origin-Resource-Policy", "same-origin")

	// A browser puts what follows a page's end into its body. One that has left reads no error.
	_, _ = io.WriteString(w, s.page)
	_, _ = io.WriteString(w, s.opening)
	if s.logs == nil {
		return
	}
	_ = http.NewResponseController(w).Flush()
	select {
	case <-s.logs.read:
		_, _ = io.WriteString(w, element("handed-logs", s.logs.saved))
	case <-r.Context().Done():
	}
}
