package app

import (
	"strings"
	"testing"
)

const bareArrayList = `{"serverInfo":{"name":"photos"},"tools":[
	{"name":"tag","description":"Tag it.","inputSchema":{"type":"object","properties":{"tags":{"type":"array"}}}}]}`

func TestTheAuthorsCheck(t *testing.T) {
	u := newUser(t)
	u.paste(bareArrayList)
	u.press("For a server's author")
	u.shows("Check failed: rejected by OpenAI")

	u.press("OpenAI")
	u.shows("left out", "tare check --skip openai tools.json", "Check failed")
	u.press("Accept")
	u.shows("Check passed", "--accept rejected:tag")

	reopened := newUser(t)
	reopened.load(file("w.json", u.download("Download workspace")))
	reopened.press("For a server's author")
	reopened.shows("Check passed", "--skip openai --accept")
}

func TestTheVerdictOffersARepairBeforeASwitch(t *testing.T) {
	u := newUser(t)
	u.paste(bareArrayList)
	u.fill("Model", "gpt-5.5")
	if got := u.text("actions"); !strings.Contains(got, "Repair tag") || strings.Contains(got, "switch off") {
		t.Fatalf("got %s", got)
	}
	u.press("Repair")
	u.lacks("will be rejected")
	u.press("For a server's author")
	u.shows("Check failed") // the server itself is as it was
}
