package model

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strconv"
	"strings"

	"tare/internal/base/display"
	"tare/internal/intake/catalog"
	"tare/internal/model/modelfile/chat"
	"tare/internal/model/tokens"
)

// File is what a local model's own files hold.
type File struct {
	// Name is fit to show.
	Name string
	// Context is the length that the model was trained for, or 0.
	Context   int
	Tokenizer *tokens.Tokenizer
	Template  *chat.Template
	// Doubt says why the tokenizer's counts are only estimates, if they are.
	Doubt string
	// Origin tells this vocabulary and template from others.
	Origin Origin
	// FromOllama is set for a file that is named as those in Ollama's store are.
	FromOllama bool
}

// Origin is what a workspace keeps of a model's files, to know them again.
type Origin struct {
	// Print is a hash of the template and of how the vocabulary splits a sample.
	Print string
	// Template is the name of the template's file, if that came apart from the vocabulary.
	Template string
}

// PrintOf returns an Origin's Print.
func PrintOf(tokenizer *tokens.Tokenizer, template string) string {
	hash := crc32.NewIEEE()
	fmt.Fprint(hash, tokenizer.Starts(sampleText), strings.TrimSpace(strings.ReplaceAll(template, "\r\n", "\n")))
	return strconv.FormatUint(uint64(hash.Sum32()), 16)
}

// Origin returns that of a model from a file, and else the zero Origin.
func (m Model) Origin() Origin {
	if !m.HasFile() {
		return Origin{}
	}
	return m.Family.own.Origin
}

// AnotherLocal is the id of the model that stands for any local one.
const AnotherLocal = "local"

const filePrefix = "file/"

// FileID returns the id of the model from a file with a name. It has no colon,
// at which earlier releases cut a setting's key.
func FileID(name string) string { return filePrefix + strings.ReplaceAll(name, ":", "-") }

// FileName returns the name in the id of a model from a file.
func FileName(id string) (name string, isFile bool) { return strings.CutPrefix(id, filePrefix) }

// FromFile returns the model that counts with a file's template and tokenizer.
// It refuses a template that runs out of control on sample tools.
func FromFile(file File) (Model, error) {
	layout, err := findLayout(file.Template)
	if err != nil {
		return Model{}, TemplateRefused(err)
	}
	own := &ownFile{File: file, layout: layout, skips: map[string]bool{}, bare: file.Tokenizer.Count(file.Template.Bare())}
	m := own.model(own.render)
	if overhead, written := own.overhead(m.Family); written {
		m.prompt = overhead
	}
	return m, nil
}

// TemplateRefused explains to the user why a chat template cannot be used.
func TemplateRefused(cause error) error {
	return &refusal{cause: cause}
}

type refusal struct{ cause error }

func (r *refusal) Unwrap() error { return r.cause }

func (r *refusal) Error() string {
	return fmt.Sprintf("the model's chat template cannot be used: %s; add another template, or choose another model",
		display.Name(r.cause.Error()))
}

// ownFile is what makes a family one model's own.
type ownFile struct {
	File
	layout layout
	bare   int // the tokens of the prompt without tools
	// skips remembers, by name, whether the template passes over a parameter.
	skips map[string]bool
}

// model returns the model whose tools are written by render.
func (o *ownFile) model(render func(*catalog.Tool) Text) Model {
	standIn, _ := Find(AnotherLocal, "") // it is in the table
	f := &Family{Name: o.Name, Vocabulary: tokens.O200k, render: render, own: o}
	sampled := 0
	for _, tool := range sampleTools() {
		sampled += f.Count(nil, f.Render(tool)).Sum()
	}
	f.ToolScale = ratio(sampled, sampleToolTokens)
	f.TextScale = ratio(o.Tokenizer.Count(sampleText), sampleTextTokens)
	return Model{
		ID:      FileID(o.Name),
		Name:    o.Name,
		Vendor:  Local,
		Family:  f,
		Window:  min(standIn.Window, cmp.Or(o.Context, standIn.Window)),
		Trained: o.Context,
		prompt:  standIn.prompt,
	}
}

func ratio(a, b int) float64 { return math.Round(100*float64(a)/float64(b)) / 100 }

// overhead returns what the prompt with one tool costs beyond that tool.
func (o *ownFile) overhead(f *Family) (overhead int, written bool) {
	tool := sampleTools()[0]
	text := f.Render(tool)
	prompt, err := o.Template.Render([]*chat.Tool{offered(tool)})
	if err != nil || text.Unwritten != nil {
		return 0, false
	}
	return o.Tokenizer.Count(prompt.Text) - o.bare - f.Count(nil, text).Sum(), true
}

// HasFile reports whether the model counts with its own file.
func (m Model) HasFile() bool { return m.Family != nil && m.Family.own != nil }

// Doubt says why the tokenizer from a model's file gives only estimates, or is empty.
func (m Model) Doubt() string {
	if !m.HasFile() {
		return ""
	}
	return m.Family.own.Doubt
}

// WithoutTemplate returns a model from a file as it is counted once its template
// has been refused: every tool is written as Qwen3's template would.
func (m Model) WithoutTemplate() Model {
	own := *m.Family.own
	own.Template = nil
	without := own.model(renderQwen)
	without.Runtime = m.Runtime
	return without
}

// HasTemplate reports whether tools are written by the template from the model's file.
func (m Model) HasTemplate() bool { return m.HasFile() && m.Family.own.Template != nil }

// ErrLeftOut is why a tool is unwritten if the prompt is the same without it.
var ErrLeftOut = errors.New("it leaves the tool out")

// IsRunaway reports whether a template was stopped at one of its limits.
func IsRunaway(err error) bool { return errors.Is(err, chat.ErrRunaway) }
