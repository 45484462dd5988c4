package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// visitor is a browser that runs a page which drives itself and posts its result.
type visitor struct {
	name string
	// visit leaves a page open until the test ends.
	visit func(tb testing.TB, url string)
}

var (
	firefox  = visitor{name: "Firefox", visit: visitInFirefox}
	visitors = []visitor{{name: "Chromium", visit: visitInChromium}, firefox}
)

func visitInChromium(tb testing.TB, url string) {
	tb.Helper()
	if err := chromedp.Do(startBrowser(tb), chromedp.Navigate(url)); err != nil {
		tb.Fatal(err)
	}
}

// quietProfile keeps Firefox from calling home.
const quietProfile = `user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.disabled", true);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.aboutwelcome.enabled", false);`

func visitInFirefox(tb testing.TB, url string) {
	tb.Helper()
	program := findProgram(tb, "Firefox", "firefox-esr", "firefox")
	// Firefox's helpers may still write here as it ends, which TempDir would call a failure.
	profile, err := os.MkdirTemp("", "tare-firefox")
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = os.RemoveAll(profile) })
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(quietProfile), 0o600); err != nil {
		tb.Fatal(err)
	}
	cmd := exec.CommandContext(tb.Context(), program, "--headless", "--no-remote", "--profile", profile, url)
	cmd.Env = []string{"HOME=" + profile, "PATH=" + os.Getenv("PATH")}
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = cmd.Wait() }) // it ends by the signal
}

// report visits the first page of a site, and returns what that posts.
func (b visitor) report(tb testing.TB, site http.Handler, patience time.Duration) string {
	tb.Helper()
	posted := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || r.URL.Path != "/result" {
			site.ServeHTTP(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body) // a part of a result fails its check
		posted <- string(body)
	}))
	defer server.Close()
	b.visit(tb, server.URL)
	ctx, stop := context.WithTimeout(tb.Context(), patience)
	defer stop()
	select {
	case text := <-posted:
		return text
	case <-ctx.Done():
		tb.Fatal(b.name + " reported nothing")
		return ""
	}
}

// drive is report for a site of texts by their paths.
func (b visitor) drive(tb testing.TB, served map[string]string) string {
	tb.Helper()
	site := func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, served[r.URL.Path]) }
	return b.report(tb, http.HandlerFunc(site), 3*time.Minute)
}
