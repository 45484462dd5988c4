// Package handover gives the page a workspace without letting it make a request: the
// workspace travels inside the one document that the browser fetches from loopback.
// static/handed.js is the other end.
package handover

import (
	"encoding/base64"
	"errors"

	"tare/internal/usage"
	"tare/internal/workspace"
)

// Page returns the page that was built into this program.
func Page() (string, error) {
	if page == "" {
		return "", errors.New("this tare was built without its page. In the clone, run: make install")
	}
	return page, nil
}

// Contents is what the page is given.
type Contents struct {
	// Workspace may have no server.
	Workspace workspace.Workspace
	// ShowsChanges is set if its scan found tools other than they were.
	ShowsChanges bool
	// TakesPlan is set if the terminal waits for a plan.
	TakesPlan bool
	// Logs is nil unless logs are being read.
	Logs *LateLogs
}

// workspaceText is all that the page learns of a workspace. It must hold no config and no secret.
func workspaceText(w workspace.Workspace) (string, error) {
	if text, err := w.SaveWithTexts(); err == nil {
		return text, nil
	}
	return w.Save() // the texts may be what is over the limit
}

// opening returns the elements with which the page can start. The last one says so.
func (c Contents) opening() (string, error) {
	text, err := workspaceText(c.Workspace)
	if err != nil {
		return "", err
	}
	elements := element("handed-workspace", text)
	if c.ShowsChanges {
		earlier, err := c.Workspace.Rescanned.Before.Save()
		if err != nil {
			return "", err
		}
		elements += element("handed-earlier", earlier)
	}
	if c.TakesPlan {
		elements += element("handed-terminal", "")
	}
	if c.Logs != nil {
		elements += element("await-logs", "")
	}
	return elements + element("resume", ""), nil
}

// element names one of the page's actions, and holds its input. As base64, no text
// can end the element or be taken for markup. The line end shows that it is whole.
func element(action, text string) string {
	return `<script type="application/octet-stream" data-handed="` + action + `">` +
		base64.StdEncoding.EncodeToString([]byte(text)) + "</script>\n"
}

// LateLogs are logs that the page does not wait for. They follow at the document's end.
type LateLogs struct {
	read chan struct{}
	// saved is what is kept of them, or empty.
	saved string
}

// ReadLogs calls read in a goroutine of its own.
func ReadLogs(read func() *usage.Logs) *LateLogs {
	l := &LateLogs{read: make(chan struct{})}
	go func() {
		defer close(l.read)
		if logs := read(); !logs.Empty() {
			l.saved = logs.SaveForPage().JSON()
		}
	}()
	return l
}
