package trim

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"tare/internal/catalog"
	"tare/internal/display"
	"tare/internal/jsontree"
	"tare/internal/paste"
	"tare/internal/phrase"
	"tare/internal/tokens"
)

// Result is a tools/call response in parts that add up to Whole.
type Result struct {
	// Whole is the response as minified JSON, less its base64 data. For JSON
	// that is no response, it is all Payload.
	Whole int
	// Payload is the content as the model reads it.
	Payload int
	// Escaping is what writing that content inside JSON strings adds.
	Escaping int
	// Structured is structuredContent, where it stands beside content.
	Structured int
	Envelope   int

	IsResponse, IsError bool
	// IsCopy is set when structuredContent repeats the content.
	IsCopy bool
	// Media names the base64 data that is left out.
	Media []string
	// Value is what was counted; Data is the payload, if that is JSON.
	Value jsontree.Value
	Data  *jsontree.Value
}

// Weigh reads a tools/call response, or any JSON, from pasted text.
func Weigh(text string, encoding *tokens.Encoding) (Result, error) {
	v, err := findResult(text)
	if err != nil {
		return Result{}, err
	}
	var r Result
	r.Value = r.withoutMedia(v, "")
	r.Whole = encoding.Count(r.Value.JSON())
	result := resultIn(&r.Value)
	if result == nil {
		r.Payload, r.Data = r.Whole, &r.Value
		return r, nil
	}
	r.IsResponse, r.IsError = true, result.First("isError", "is_error").True()

	var texts []string
	var data []jsontree.Value
	for block := range result.Get("content").All() {
		text := cmp.Or(block.Get("text"), block.Get("resource").Get("text"))
		if block.Get("type").Str() == "resource_link" {
			r.Payload += encoding.Count(block.JSON())
		} else if text.Str() != "" {
			quoted, plain := text.JSON(), encoding.Count(text.Text)
			r.Payload, r.Escaping = r.Payload+plain, r.Escaping+encoding.Count(quoted[1:len(quoted)-1])-plain
			texts = append(texts, text.Text)
			if held, err := jsontree.Parse(text.Text, paste.MaxDepth); err == nil && held.Len() > 0 {
				data = append(data, held)
			}
		}
	}
	if all := jsontree.NewArray(data...); len(data) > 1 {
		r.Data = &all
	} else if len(data) == 1 {
		r.Data = &data[0]
	}
	if structured := result.First("structuredContent", "structured_content"); structured != nil && result.Get("content").Len() == 0 {
		r.Payload, r.Data = encoding.Count(structured.JSON()), structured
	} else if structured != nil {
		r.Structured, r.IsCopy = encoding.Count(structured.JSON()), repeats(structured, result.Get("content"), texts, r.Data)
	}
	r.Envelope = r.Whole - r.Payload - r.Escaping - r.Structured
	return r, nil
}

// resultIn returns the tools/call result that v is or wraps, or nil.
func resultIn(v *jsontree.Value) *jsontree.Value {
	if r := cmp.Or(v.Get("result"), v); catalog.IsResult(r) || r.Get("structuredContent") != nil {
		return r
	}
	return nil
}

// findResult returns the one result in text or, without any, its one value.
func findResult(text string) (jsontree.Value, error) {
	var results, others []jsontree.Value
	var torn error
	rest, err := paste.Find(text, func(f paste.Found) error {
		if held, err := jsontree.Parse(f.Value.Str(), paste.MaxDepth); err == nil {
			f.Value = held
		}
		if f.Torn != nil && torn == nil {
			torn = f.Torn()
		}
		if resultIn(&f.Value) != nil {
			results = append(results[:min(len(results), 1)], f.Value)
		} else if f.Value.Len() > 0 || f.Whole {
			others = append(others[:min(len(others), 1)], f.Value)
		}
		return nil
	})
	switch {
	case err != nil:
		return jsontree.Value{}, err
	case len(results) == 1 && torn == nil:
		return results[0], nil
	case rest.Broken != nil || torn != nil:
		return jsontree.Value{}, cmp.Or(rest.Broken, torn)
	case len(results) > 1 || len(others) > 1:
		return jsontree.Value{}, errors.New("the text holds several JSON values; paste one result at a time")
	case others != nil:
		return others[0], nil
	}
	if v, err := jsontree.Parse(text, 0); err == nil {
		return v, nil
	}
	return jsontree.Value{}, errors.New("no JSON was found; paste a tools/call response, or any JSON")
}

// withoutMedia empties base64 data, whose length is no token cost.
func (r *Result) withoutMedia(v jsontree.Value, kind string) jsontree.Value {
	if v.Len() == 0 {
		return v
	}
	kind = cmp.Or(v.Get("type").Str(), kind)
	mime := v.First("mimeType", "mime_type").Str()
	v.Items = jsontree.ArrayOf(v.Items, func(m jsontree.Value) jsontree.Value {
		if m.Kind == jsontree.String && (m.Key == "data" && (kind == "image" || kind == "audio") || m.Key == "blob" && kind == "resource") {
			r.Media = append(r.Media, fmt.Sprintf("%s (%s)", display.Clip(cmp.Or(mime, kind), 60), phrase.Count(len(strings.TrimRight(m.Text, "="))*3/4, "byte")))
			m.Text = ""
		}
		return r.withoutMedia(m, kind)
	}).Items
	return v
}

// repeats reports whether structured, or its only member, is the content again.
func repeats(structured, content *jsontree.Value, texts []string, data *jsontree.Value) bool {
	sorted := jsontree.Style{Sorted: true}
	same := func(v *jsontree.Value) bool {
		text := sorted.Format(v)
		return text == sorted.Format(content) || data != nil && text == sorted.Format(data) || len(texts) == 1 && v.Str() == texts[0]
	}
	return same(structured) || structured.Len() == 1 && same(&structured.Items[0])
}
