//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tare/internal/testkit/growth"
	"tare/internal/workspace"
)

// BenchmarkGrowth runs each command on inputs that grow tenfold.
func BenchmarkGrowth(b *testing.B) {
	growth.Run(b, func(b *testing.B, in growth.Inputs, meter *growth.Meter) {
		b.Chdir(b.TempDir())
		b.Setenv("HOME", b.TempDir())
		write := func(name, text string) string {
			b.Helper()
			_ = os.MkdirAll(filepath.Dir(name), 0o700) // if it fails, so does the write
			if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
				b.Fatal(err)
			}
			return name
		}
		step := func(name, args string) {
			meter.Step(name, func() {
				if status, _, stderr := tare("", args); status != done && (name != "check" || status == badInput) {
					b.Errorf("%s: status %d: %.300s", name, status, stderr)
				}
			})
		}
		var names []string
		for _, list := range in.Lists {
			names = append(names, write(list.Name, list.Text))
		}
		lists := strings.Join(names, " ")
		saved := write("workspace.json", halfOff(b, names))
		switch {
		case in.Configs != nil:
			config := in.Configs[len(in.Configs)-1]
			step("apply", "apply --client "+in.Client+" "+saved+" "+write(config.Name, config.Text))
		case in.Project != nil:
			for _, f := range in.Project {
				write(f.Name, f.Text)
			}
			step("scan", "scan --client claude-code --yes -o scanned.json")
			step("count the scan", "count scanned.json")
		case in.IsForPlan:
			w, _ := new(terminal).load([]string{saved}) // halfOff wrote it
			meter.Step("copy and read", func() {
				if _, err := workspace.ReadCopied(w.Decided(0).Copy()); err != nil {
					b.Error(err)
				}
			})
			step("count under it", "count "+saved)
		case in.Log.Text != "":
			log := write(in.Log.Name, in.Log.Text)
			step("usage", "usage --tools "+lists+" "+log)
			step("fit to a log", "fit --budget 2000 --usage "+log+" "+lists)
		case in.Requests != "":
			step("search", "search --queries "+write("requests.csv", in.Requests)+" "+lists)
		case in.Result == "":
			step("count", "count --model claude-sonnet-5-5 --client claude-code "+lists)
			step("count as JSON", "count --json --model gpt-4o --client codex "+lists)
			step("count as Markdown", "count --markdown --model qwen3 "+lists)
			step("count a workspace", "count --against "+saved+" "+saved)
			step("check", "check --against "+saved+" "+lists)
			step("search", "search --query read "+lists)
			step("fit", "fit --budget 2000000 --for read "+lists)
			step("trim", "trim "+saved)
		}
	})
}

// halfOff returns a saved workspace of files, with every second tool off.
func halfOff(b *testing.B, files []string) string {
	w, err := new(terminal).load(files)
	if err != nil {
		b.Fatal(err)
	}
	var off []workspace.Tool
	for at, s := range w.Servers {
		for i := 1; i < len(s.Tools); i += 2 {
			off = append(off, workspace.Tool{Server: at, Index: i})
		}
	}
	saved, err := w.Switch(false, off).Save()
	if err != nil {
		b.Fatal(err)
	}
	return saved
}
