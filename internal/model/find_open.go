package model

import (
	"strings"

	"tare/internal/base/stdx"
)

// variantTags may follow the name of an open model without changing its template:
// a size, a quantisation, a date or a format.
const variantTags = `([-:_@.](a?[\d.]+b|i?q\d\w*|b?fp?\d+|\dbit|\d{4}|instruct|latest|gguf|mlx|awq))*$`

var (
	isQwen3   = stdx.Pattern(`^qwen-?3` + variantTags)
	isLlama31 = stdx.Pattern(`^(meta[-.])?llama-?3[-._]1` + variantTags)
	openName  = stdx.Pattern(`qwen|qwq|llama|gpt-oss|gemma|deepseek|[a-z]stral|mixtral|granite|kimi|minimax|` +
		`nemotron|hermes|olmo|smollm|falcon|command-[ar]|\b(phi|glm|lfm)(\b|\d)`)

	localProvider  = stdx.Pattern(`ollama|lm[-_]?studio|llama[-.]?cpp|vllm|mlx|\bhf\.co|huggingface|\blocal\b`)
	parameterCount = stdx.Pattern(`[-:_][\d.]+b\b|\.gguf$`)
)

// matchOpen returns the row for the name of a model with open weights. In a name
// with several, as a distilled model has, the first is the maker's.
func matchOpen(name string) (Model, kinship) {
	switch line := openName().FindString(name); {
	case isQwen3().MatchString(name):
		return localRow("qwen3"), same
	case isLlama31().MatchString(name):
		return localRow("llama3.1"), same
	case strings.HasPrefix(line, "qw"):
		return localRow("qwen3"), related
	case line == "llama":
		return localRow("llama3.1"), related
	case line != "":
		return localRow(AnotherLocal), related
	}
	return Model{}, unrelated
}

func localRow(id string) Model {
	m, _ := row(id) // it is in the table
	return m
}
