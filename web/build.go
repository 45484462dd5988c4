package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/template"

	"tare/app"
	"tare/app/action"
	"tare/internal/base/version"
	"tare/internal/model/tokens"
	"tare/internal/model/tokens/vocab"
	"tare/internal/retrieval/bert/simd/module"
	"tare/static"
)

// page fills static/index.html.
type page struct {
	Policy, Style, Script, Worker, Page, Notices, Version string
	Payloads                                              []payload
}

// build returns the whole page. Given the same Go release and version it is the same
// bytes on any machine.
func build(flags ...string) ([]byte, error) {
	wasm, runtime, err := compile(flags...)
	if err != nil {
		return nil, err
	}
	notices, err := collectNotices(map[system]string{inBrowser: "tare/wasm"})
	if err != nil {
		return nil, err
	}
	p := page{
		Style: styles(),
		Script: source("payloads.js") + source("morph.js") + source("engine.js") +
			source("folders.js") + source("inputs.js") + source("events.js") + source("treemap.js") + source("handed.js"),
		Worker:  runtime + kernelScript() + source("worker.js"),
		Notices: notices,
		Version: version.String(),
		// The blank page is there before the engine has started.
		Page:     app.New(app.Host{Tokens: vocab.Set()}).Update(app.Action{Name: action.Start}).HTML,
		Payloads: append(packEngine(wasm), packVocabulary(tokens.O200k), packVocabulary(tokens.Cl100k)),
	}
	p.Policy = fmt.Sprintf("default-src 'none'; script-src %s 'wasm-unsafe-eval'; style-src %s; img-src data:; worker-src blob:; form-action 'none'; base-uri 'none'",
		hash(p.Script), hash(p.Style))
	var out bytes.Buffer
	err = template.Must(template.New("").Parse(source("index.html"))).Execute(&out, p)
	return out.Bytes(), err
}

// styles returns the shared stylesheet, and then those of single views.
func styles() string {
	const shared = "style.css"
	all := source(shared)
	names, _ := fs.Glob(static.Files, "*.css") // the pattern is valid
	for _, name := range names {
		if name != shared {
			all += source(name)
		}
	}
	return all
}

// source returns a static file with the line ends that a browser hashes.
func source(name string) string {
	data, err := static.Files.ReadFile(name)
	if err != nil {
		panic(err) // the files are embedded
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// system is what Go builds for.
type system struct{ os, arch string }

var inBrowser = system{os: "js", arch: "wasm"}

// goCommand runs the go command for a system.
func (s system) goCommand(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+s.os, "GOARCH="+s.arch, "CGO_ENABLED=0"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// compile returns the engine, and the script of Go's that runs it.
func compile(flags ...string) (wasm []byte, runtime string, err error) {
	dir, err := os.MkdirTemp("", "tare")
	if err != nil {
		return nil, "", err
	}
	defer os.RemoveAll(dir)
	out := filepath.Join(dir, "tare.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid= " + version.LinkerFlag(), "-o", out}
	// Inlining makes the page much larger, and these do none of the counting.
	for _, packages := range []string{
		"app/...", "internal/answer", "internal/report", "internal/config/...", "internal/start/...", "internal/workspace",
		"internal/handover", "internal/advice/routing", "internal/advice/routers", "internal/advice/fit", "internal/clients/...",
	} {
		args = append(args, "-gcflags=tare/"+packages+"=-l")
	}
	args = append(args, flags...)
	if _, err := inBrowser.goCommand(append(args, "tare/wasm")...); err != nil {
		return nil, "", err
	}
	root, err := inBrowser.goCommand("env", "GOROOT")
	if err != nil {
		return nil, "", err
	}
	script, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, "", err
	}
	wasm, err = os.ReadFile(out)
	return wasm, string(script), err
}

// kernelScript gives the worker the module of the vector kernel.
func kernelScript() string {
	return `const kernelBase64 = "` + base64.StdEncoding.EncodeToString(module.Bytes()) + "\";\n"
}
