package handover

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tare/internal/usage"
	"tare/internal/workspace"
)

const markup = "</script><script>alert(1)</script>"

func withMarkup(t *testing.T) workspace.Workspace {
	t.Helper()
	file, err := workspace.Read("s.json", `{"tools":[{"name":"a","description":"`+markup+`","inputSchema":{}}]}`)
	if err != nil {
		t.Fatal(err)
	}
	w, err := workspace.Workspace{}.Add(file)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func serve(t *testing.T, contents Contents) *Site {
	t.Helper()
	site, err := Serve("<p>page</p>\n", contents)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(site.Close)
	return site
}

func (s *Site) request(t *testing.T, method, path, host string) (status int, header http.Header, body string) {
	t.Helper()
	conn, err := net.Dial("tcp", s.host)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, _ = io.WriteString(conn, method+" "+path+" HTTP/1.1\r\nHost: "+host+"\r\n\r\n") // then no response comes
	response, err := http.ReadResponse(bufio.NewReader(conn), &http.Request{Method: method})
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header, string(data)
}

func TestOnlyTheOneRequestGetsAnything(t *testing.T) {
	site := serve(t, Contents{Workspace: withMarkup(t)})
	status, header, body := site.request(t, "GET", site.path, site.host)
	if status != http.StatusOK || header.Get("Cache-Control") != "no-store" || !strings.Contains(body, "handed-workspace") {
		t.Errorf("status %d, %v\n%s", status, header, body)
	}
	if strings.Contains(body, "alert") || !strings.HasPrefix(site.Address, "http://127.0.0.1:") || site.path == serve(t, Contents{}).path {
		t.Errorf("%s has\n%s", site.Address, body)
	}
	for name, r := range map[string]struct{ method, path, host string }{
		"the root":       {"GET", "/", site.host},
		"a part":         {"GET", site.path[:len(site.path)-1], site.host},
		"a path below":   {"GET", site.path + "/", site.host},
		"a query":        {"GET", site.path + "?a", site.host},
		"another host":   {"GET", site.path, strings.Replace(site.host, "127.0.0.1", "rebound.test", 1)},
		"another port":   {"GET", site.path, "127.0.0.1"},
		"POST":           {"POST", site.path, site.host},
		"HEAD":           {"HEAD", site.path, site.host},
		"OPTIONS of all": {"OPTIONS", "*", site.host},
	} {
		if status, _, body := site.request(t, r.method, r.path, r.host); status != http.StatusNotFound || body != "" {
			t.Errorf("%s: status %d\n%s", name, status, body)
		}
	}
}

func TestTheWorkspaceDoesNotWaitForTheLogs(t *testing.T) {
	proceed := make(chan struct{})
	site := serve(t, Contents{Logs: ReadLogs(func() *usage.Logs { <-proceed; return nil })})
	response, err := http.Get(site.Address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	for !strings.Contains(lines.Text(), `"resume"`) {
		if !lines.Scan() {
			t.Fatal("the document has ended before the page could start")
		}
	}
	close(proceed)
	if !lines.Scan() || !strings.Contains(lines.Text(), "handed-logs") {
		t.Errorf("the document ends with %q", lines.Text())
	}
}

func TestAWorkspacesPathAsTerminalsWriteIt(t *testing.T) {
	home := t.TempDir()
	path := filepath.Join(home, "my plan (1).json")
	saved, _ := withMarkup(t).Save()
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{path, "'" + path + "' ", `"` + path + `"`, `~/my\ plan\ \(1\).json`, saved} {
		if _, err := ReadPlan(line, home); err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
	for _, line := range []string{"hunter2", home, saved[:len(saved)/2], `{"password": "hunter2"}`} {
		if _, err := ReadPlan(line, home); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestTheAddressForTheBrowserWorksOnce(t *testing.T) {
	site := serve(t, Contents{})
	path := strings.TrimPrefix(site.Launch, "http://"+site.host)
	first, header, _ := site.request(t, "GET", path, site.host)
	second, _, _ := site.request(t, "GET", path, site.host)
	if first != http.StatusSeeOther || header.Get("Location") != site.path || second != http.StatusNotFound {
		t.Errorf("status %d to %s, and then %d", first, header.Get("Location"), second)
	}
}
