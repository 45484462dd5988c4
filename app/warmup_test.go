package app

import (
	"strings"
	"testing"

	"tare/app/action"
)

func startWithWarmUp() (*App, Reply) {
	host := testHost
	host.WarmUp = true
	page := New(host)
	return page, page.Update(Action{Name: action.Start})
}

func TestTheWarmUpEndsAndShowsNothing(t *testing.T) {
	page, reply := startWithWarmUp()
	if !reply.More {
		t.Fatal("the blank page asks for no warm-up")
	}
	for reply.More {
		reply = page.Update(Action{Name: action.Step})
		if reply.Say != "" || reply.Journal != nil || strings.Contains(reply.HTML, "<table") {
			t.Fatalf("it shows: %+v", reply)
		}
	}
	if page.hasServers() || page.warmUp != nil {
		t.Error("it has loaded a list, or would run again")
	}
}

func TestAListEndsTheWarmUp(t *testing.T) {
	page, _ := startWithWarmUp()
	page.Update(Action{Name: action.Fictional})
	if page.warmUp != nil {
		t.Error("it goes on")
	}
}
