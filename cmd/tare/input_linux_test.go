package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// newTerminal returns a terminal at which some keys have been typed, and its other
// end, from which what it shows can be read.
func newTerminal(t *testing.T, keys string) (device, keyboard *os.File) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	check(err)
	t.Cleanup(func() { keyboard.Close() })
	check(unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	check(err)
	device, err = os.OpenFile("/dev/pts/"+strconv.Itoa(number), os.O_RDWR|unix.O_NOCTTY, 0)
	check(err)
	t.Cleanup(func() { device.Close() })
	_, err = keyboard.WriteString(keys)
	check(err)
	return device, keyboard
}

func TestReadingFromATerminalSaysHowToEnd(t *testing.T) {
	const list, ctrlD = `{"name":"ping","inputSchema":{}}` + "\n", "\x04"
	var stdout, stderr strings.Builder
	device, _ := newTerminal(t, list+ctrlD)
	status := run([]string{"count", "-"}, device, &stdout, &stderr)
	if status != done || !strings.Contains(stdout.String(), "for 1 tool") || !strings.Contains(stderr.String(), "Ctrl-D") {
		t.Errorf("got %d, %q and %q", status, &stdout, &stderr)
	}
	if _, _, piped := tare(list, "count -"); strings.Contains(piped, "Ctrl-D") {
		t.Errorf("a pipe gets %q", piped)
	}
}

func TestAtATerminalALongListEndsWithTheVerdict(t *testing.T) {
	var list strings.Builder
	for i := range 30 {
		fmt.Fprintf(&list, `{"name":"t%d","inputSchema":{}}`+"\n", i)
	}
	device, screen := newTerminal(t, "")
	run([]string{"count", "-"}, strings.NewReader(list.String()), device, io.Discard)
	device.Close()
	shown, _ := io.ReadAll(screen) // a closed terminal ends with an error
	_, piped, _ := tare(list.String(), "count -")
	if strings.Count(string(shown), "Nothing to fix") != 2 || strings.Count(piped, "Nothing to fix") != 1 {
		t.Errorf("a terminal gets\n%s\nand a pipe\n%s", shown, piped)
	}
}
