package modelfile

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"tare/internal/base/stdx"
)

// HeadBytes is how much of the start of an input [IsPart] wants to see.
const HeadBytes = 1024

type kind int

const (
	noPart kind = iota
	ggufPart
	tokenizerPart
	templatePart
	configPart // JSON that may hold a template or a context length
)

// IsPart reports whether an input is part of a model, from its name, which may
// be a path or empty, and its first [HeadBytes].
func IsPart(name string, head []byte) bool { return kindOf(name, head) != noPart }

// IsVocabulary reports whether a part is a GGUF file or a tokenizer.json. Of
// files that come together it is added first, since it can start another model.
func IsVocabulary(name string, head []byte) bool {
	kind := kindOf(name, head)
	return kind == ggufPart || kind == tokenizerPart
}

const byteOrderMark = "\xEF\xBB\xBF"

// isGGUF wants the version too, whose first byte is no character of a text.
func isGGUF(head []byte) bool {
	rest, found := bytes.CutPrefix(head, []byte(ggufMagic))
	return found && (len(rest) == 0 || rest[0] < '\t')
}

// kindOf goes by the content where that tells, since browsers rename downloads.
func kindOf(name string, head []byte) kind {
	name = strings.ToLower(stdx.BaseName(name))
	text := bytes.TrimSpace(bytes.TrimPrefix(head, []byte(byteOrderMark)))
	starts := func(prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }
	hasKey := func(key string) bool { return bytes.Contains(text, []byte(`"`+key+`":`)) }
	switch {
	case isGGUF(head), strings.HasSuffix(name, ".gguf"):
		return ggufPart
	case starts("{%"), starts("{{"), starts("{#"), slices.Contains([]string{".jinja", ".jinja2", ".j2"}, path.Ext(name)):
		return templatePart
	case isGoTemplate(string(text)): // so that it is refused by its name
		return templatePart
	case name == "tokenizer.json":
		return tokenizerPart
	case !starts("{"), slices.ContainsFunc([]string{"tools", "properties", "mcpServers", "role"}, hasKey):
		return noPart
	case hasKey("added_tokens") && hasKey("truncation"):
		return tokenizerPart
	case strings.HasPrefix(name, "tokenizer_config"), strings.HasPrefix(name, "chat_template"),
		hasKey("chat_template"), hasKey("added_tokens_decoder"),
		hasKey("architectures"), strings.HasPrefix(name, "config") && hasKey("model_type"):
		return configPart
	}
	return noPart
}

// goAction finds one of the fields that Ollama gives a template.
var goAction = stdx.Pattern(`\{\{-?\s*((if|range|with|or|and|not)\s+)*\$?\.(Tools|Messages|System|Prompt|Response)\b`)

// isGoTemplate reports whether a text is Ollama's template or a Modelfile with one, and no
// Jinja or JSON that quotes one.
func isGoTemplate(text string) bool {
	before, _, hasAction := strings.Cut(text, "{{")
	return hasAction && !strings.Contains(text, "{%") && !stdx.ContainsAny(before, "{", "---", "```") && goAction().MatchString(text)
}

// InFolder returns the files to add for the model in a folder, given the paths
// of the files directly in it. It returns none if the folder holds no chat
// model, as is so for a sentence-transformers model, and several GGUF files if
// it holds several models.
func InFolder(paths []string) []string {
	named := func(accept func(name string) bool) []string {
		return slices.DeleteFunc(slices.Sorted(slices.Values(paths)), func(p string) bool {
			return !accept(strings.ToLower(stdx.BaseName(p)))
		})
	}
	oneOf := func(names ...string) []string {
		return named(func(name string) bool { return slices.Contains(names, name) })
	}
	template := oneOf("chat_template.jinja", "chat_template.json")
	tokenizer := oneOf("tokenizer.json")
	switch {
	case len(oneOf("vocab.txt")) > 0:
		return nil
	case len(tokenizer) > 0:
		return slices.Concat(tokenizer, oneOf("config.json", "tokenizer_config.json"), template)
	}
	models := named(isFirstGGUF)
	if len(models) == 0 {
		return nil
	}
	return slices.Concat(models, template)
}

// isFirstGGUF passes over a split model's later parts, and a vision projector.
func isFirstGGUF(name string) bool {
	stem, found := strings.CutSuffix(name, ".gguf")
	_, part := cutPartNumber(stem)
	return found && !strings.Contains(stem, "mmproj") && (part == "" || part == "00001")
}

// kindOfText tells a file that the user has named as part of a model, where its
// name and start do not.
func kindOfText(text string) kind {
	isJSON := strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), "{")), `"`)
	switch {
	case isJSON && (strings.Contains(text, `"chat_template"`) || strings.Contains(text, `"max_position_embeddings"`)):
		return configPart
	case !isJSON && strings.Contains(text, "{%"):
		return templatePart
	}
	return noPart
}
