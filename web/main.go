// Command web builds the page, dist/index.html, and with -serve serves it on
// loopback. Run it from the repository's root.
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"
)

func main() {
	serve := flag.Bool("serve", false, "serve the page on 127.0.0.1 after building it")
	port := flag.Int("port", 8642, "the port to serve on; a free one is taken if it is in use")
	flag.Parse()
	if err := run(*serve, *port); err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func run(serve bool, port int) error {
	html, err := build()
	if err != nil {
		return err
	}
	if err := os.MkdirAll("dist", 0o755); err != nil {
		return err
	}
	if err := os.WriteFile("dist/index.html", html, 0o644); err != nil {
		return err
	}
	fmt.Printf("Wrote dist/index.html, %d bytes.\n", len(html))
	if !serve {
		return nil
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return err
	}
	fmt.Printf("Tare is at http://%s/ (Ctrl+C stops it)\n", listener.Addr())
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(html) })
	return (&http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}).Serve(listener)
}
