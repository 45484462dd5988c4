package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// chromedp cannot drive Firefox, so a page around Tare does, and posts what it
// saw. Firefox restores form fields on reload unless they opt out.
const firefoxDriver = `<!doctype html><iframe src="/tare" width="1200" height="800"></iframe><script>
const frame = document.querySelector("iframe");
const $ = (selector) => frame.contentDocument.querySelector(selector);
const idle = async () => { do await new Promise((done) => setTimeout(done, 50)); while (!$("html[data-idle]")); };
const change = (el, value, event) => { el.value = value; el.dispatchEvent(new Event(event, { bubbles: true })); return idle(); };
const click = (selector) => { $(selector).click(); return idle(); };
onload = async () => {
  let seen;
  try {
    await idle();
    await change($("#set-model"), "o200k", "change");
    await change($("#tool-list"), await (await fetch("/notes")).text(), "input");
    await click("[data-submit=tool-list]");
    seen = [$("#total").textContent];
    await change($("#tool-list"), "left over", "input");
    await click("#tab-calculator");
    await click("[data-act=fill-example]");
    seen.push($("#comparison .verdict").firstChild.data.trim());
    await new Promise((done) => { frame.onload = done; frame.contentWindow.location.reload(); });
    await idle();
    await click("#tab-calculator");
    seen.push([...frame.contentDocument.querySelectorAll("form input, textarea")].map((el) => el.value).join("") || "blank", $("#set-model").value);
  } catch (error) {
    seen = [error];
  }
  fetch("/seen", { method: "POST", body: seen.join("|") });
};
</script>`

// quietProfile keeps Firefox from calling home.
const quietProfile = `user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.disabled", true);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.aboutwelcome.enabled", false);`

func TestTheMainJobInFirefox(t *testing.T) {
	firefox := findProgram(t, "Firefox", "firefox-esr", "firefox")
	html, err := built()
	if err != nil {
		t.Fatal(err)
	}
	// Firefox's helpers may still write here as it ends, which t.TempDir would call a failure.
	profile, err := os.MkdirTemp("", "tare-firefox")
	defer os.RemoveAll(profile)
	if err == nil {
		err = os.WriteFile(filepath.Join(profile, "user.js"), []byte(quietProfile), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	text, total := notes(t)
	seen := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.URL.Path == "/seen" {
			seen <- string(body)
		}
		_, _ = io.WriteString(w, map[string]string{"/": firefoxDriver, "/tare": string(html), "/notes": text}[r.URL.Path])
	}))
	defer server.Close()

	ctx, stop := context.WithTimeout(t.Context(), 3*time.Minute)
	cmd := exec.CommandContext(ctx, firefox, "--headless", "--no-remote", "--profile", profile, server.URL)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 10*time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { stop(); _ = cmd.Wait() }()
	select {
	case got := <-seen:
		if want := fmt.Sprint(total, "|Routing saves 37,600 tokens on this call.|blank|claude-sonnet-5-5"); got != want {
			t.Errorf("saw %q, want %q", got, want)
		}
	case <-ctx.Done():
		t.Error("Firefox reported nothing")
	}
}
