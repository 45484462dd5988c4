package app

import (
	"testing"

	"tare/app/view"
)

func TestTheRunningTotalLeadsToTheConfigOnceAToolIsOff(t *testing.T) {
	u := userWithNotes(t)
	u.lacks("Get config")
	u.press("add_note", "Trim", "Get config")
	if u.reply.Tab != view.Inspect || u.byID(u.reply.Focus) != u.byID(view.ConfigID+"-title") {
		t.Errorf("it leads to %s in %s", u.reply.Focus, u.reply.Tab)
	}
}

func TestAFileThatBlamesAToolIsNamed(t *testing.T) {
	u := userWithNotes(t)
	u.load(file("error.json", `{"error":{"message":"tools.1.custom.input_schema: invalid"}}`))
	u.shows("error.json was not loaded", "notes/")
}
