// Package modelfile makes a model from a local model's own files: a GGUF file,
// or a tokenizer.json with a chat template.
package modelfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"tare/internal/base/display"
	"tare/internal/intake/paste"
	"tare/internal/model"
	"tare/internal/model/modelfile/chat"
	"tare/internal/model/tokens"
)

// Parts is the files of one model, as far as they have been added. It never
// changes, and the zero Parts has none.
type Parts struct {
	vocabulary *vocabulary
	// template was given apart from the vocabulary, and wins over the one in a GGUF.
	template     string
	templateRank templateRank
	templateFile string
	// name and context are from a config.
	name    string
	context int
	// used and startedOver are about the file that was added last.
	used        int64
	startedOver bool
}

// vocabulary is what a GGUF header or a tokenizer.json holds.
type vocabulary struct {
	tokenizer *tokens.Tokenizer
	// doubt says why its counts are no more than estimates, if so.
	doubt          string
	name, template string
	context        int
	fromOllama     bool
}

// templateRank says which of two templates wins: the higher, or else the later.
type templateRank int

const (
	fromTokenizerConfig templateRank = iota
	fromTemplateJSON
	fromTemplateFile
)

// Add returns the parts with one more file, of which name may be the path. Of a
// GGUF file it reads only the header. A second vocabulary starts another model,
// and nothing of the first is kept. After an error the parts are as before.
func (p Parts) Add(name string, file io.ReaderAt, size int64) (Parts, error) {
	next := p
	next.used, next.startedOver = size, false
	if err := next.add(name, file, size); err != nil {
		return p, err
	}
	if next.template != p.template && next.template != "" {
		next.templateFile = display.Name(cmp.Or(nameIn(name), "a pasted template"))
	}
	return next, nil
}

func (p *Parts) add(name string, file io.ReaderAt, size int64) error {
	head, err := io.ReadAll(io.NewSectionReader(file, 0, min(size, HeadBytes)))
	if err != nil {
		return err
	}
	kind := kindOf(name, head)
	switch {
	case kind == ggufPart && !isGGUF(head):
		return errors.New("this is no GGUF file, or its download did not finish")
	case kind == ggufPart:
		return p.addGGUF(name, file, size)
	case kind == tokenizerPart:
		start := int64(len(head) - len(bytes.TrimPrefix(head, []byte(byteOrderMark))))
		return p.addTokenizer(name, io.NewSectionReader(file, start, size-start), size)
	case size > mostConfigBytes:
		return errNoPart
	}
	data, err := io.ReadAll(io.NewSectionReader(file, 0, size))
	if err != nil {
		return err
	}
	text, err := paste.Decode(data)
	if err != nil {
		return errNoPart
	}
	if isGoTemplate(text) {
		return errGoTemplate
	}
	if kind == noPart {
		kind = kindOfText(text)
	}
	switch kind {
	case configPart:
		return p.addConfig(text)
	case templatePart:
		p.setTemplate(text, fromTemplateFile)
		return nil
	}
	return errNoPart
}

var errNoPart = errors.New("this is no part of a model; choose a GGUF file, or a tokenizer.json and a chat template")

var errGoTemplate = errors.New("this is one of Ollama's Go templates, and Tare runs only Jinja; give the model's GGUF file " +
	"alone, with Ollama as the runtime (--runtime ollama)")

func unknownMethod(method string) error {
	return fmt.Errorf("Tare cannot count with this model's kind of tokenizer (“%s”); "+ //nolint:staticcheck // a name
		"choose “Another local model” for an estimate", display.Name(method))
}

func (p *Parts) setVocabulary(v *vocabulary) {
	if p.vocabulary != nil {
		*p = Parts{used: p.used, startedOver: true}
	}
	p.vocabulary = v
}

func (p *Parts) setTemplate(source string, rank templateRank) {
	if rank >= p.templateRank {
		p.template, p.templateRank = source, rank
	}
}

// Used returns how many leading bytes were read of the file that was added last.
// Adding just those, under the same name, gives the same parts.
func (p Parts) Used() int64 { return p.used }

// StartedOver reports whether the file that was added last began another model.
func (p Parts) StartedOver() bool { return p.startedOver }

// Missing says in a sentence what to add next. It is empty once the parts make a model.
func (p Parts) Missing() string {
	switch {
	case p.vocabulary == nil:
		return "The model's vocabulary is missing: add its GGUF file or its tokenizer.json."
	case p.template == "" && p.vocabulary.template == "":
		return "The model's chat template is missing: add its chat_template.jinja or its tokenizer_config.json."
	}
	return ""
}

// Model returns the model, or says why its template cannot be used. Each call
// makes a new one, for which tools are counted anew.
func (p Parts) Model() (model.Model, error) {
	if missing := p.Missing(); missing != "" {
		return model.Model{}, errors.New(missing)
	}
	v := p.vocabulary
	source := cmp.Or(p.template, v.template)
	template, err := chat.Compile(source)
	if err != nil {
		return model.Model{}, model.TemplateRefused(err)
	}
	return model.FromFile(model.File{
		Name:       display.Name(cmp.Or(v.name, p.name, unnamed)),
		Context:    cmp.Or(v.context, p.context),
		Tokenizer:  v.tokenizer,
		Template:   template,
		Doubt:      v.doubt,
		Origin:     model.Origin{Print: model.PrintOf(v.tokenizer, source), Template: p.templateFile},
		FromOllama: v.fromOllama,
	})
}
