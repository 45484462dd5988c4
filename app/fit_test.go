package app

import (
	"slices"
	"testing"
)

const twoServers = `{
"disk":[
 {"name":"read_file","description":"Read a file.","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{}}},
 {"name":"edit_file","description":"Edit a file.","inputSchema":{}},
 {"name":"delete_file","description":"Delete a file.","inputSchema":{}}],
"post":[
 {"name":"list_mail","description":"List mail.","inputSchema":{}},
 {"name":"send_mail","description":"Send mail.","inputSchema":{}}]}`

func fitting(t *testing.T) *user {
	u := newUser(t)
	u.load(file("tools.json", twoServers))
	u.fill("Model", "o200k")
	u.press("By need")
	return u
}

func (u *user) hasOn(tools ...string) {
	u.Helper()
	for _, tool := range []string{"read_file", "edit_file", "delete_file", "list_mail", "send_mail"} {
		if u.isOn(tool) != slices.Contains(tools, tool) {
			u.Errorf("%s is on: %v", tool, u.isOn(tool))
		}
	}
}

func TestAFitIsCorrectedByTicks(t *testing.T) {
	u := fitting(t)
	u.fill("What you do", "refactor my code\nfeed the zebra")
	u.shows(`diskfor "refactor"`, `"feed the zebra" chose no server`, "assumed to allow")
	u.press("post")
	u.fill("Tools of post", "read-only")
	u.press("edit_file")
	u.shows("edit_filestruck out")
	u.survivesACrash()
	u.press("Keep these 2 tools")
	u.hasOn("read_file", "list_mail")
	u.shows("40 tokens on every call") // as trimmed
}

func TestASecondFitChoosesAmongWhatTheFirstLeftOut(t *testing.T) {
	u := fitting(t)
	u.press("Close", "send_mail", "By need")
	u.fill("What you do", "refactor my code")
	u.press("Keep these")
	saved := u.download("Download workspace")

	u = newUser(t)
	u.load(file("workspace.json", saved))
	u.press("By need")
	u.fill("What you do", "answer my mail")
	u.shows("you switched them off: send_mail", "the 1 tool that you switched off")
	u.press("Keep these")
	u.hasOn("list_mail")
}
