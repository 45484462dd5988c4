package trim

import (
	"cmp"
	"errors"
	"slices"

	"tare/internal/base/jsontree"
	"tare/internal/intake/paste"
	"tare/internal/model/tokens"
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
	// AtLeast is set when the result holds an image or other media, which a
	// model pays for by rules of its own. Payload and Whole are then lower bounds.
	AtLeast bool
	// Value is what was counted.
	Value jsontree.Value
	// Data is the payload, if any of it is JSON. Several blocks are an array, in
	// which prose is a string.
	Data *jsontree.Value

	// blocks has the text of each block of content, and structured is structuredContent or nil.
	blocks     []textBlock
	structured *jsontree.Value
	images     []image
}

type textBlock struct {
	text   string
	isLink bool
}

type image struct{ width, height int }

// Weigh reads a tools/call response, or any JSON, from pasted text.
func Weigh(text string, encoding *tokens.Encoding) (Result, error) {
	v, err := findResult(text)
	if err != nil {
		return Result{}, err
	}
	var r Result
	r.Value = r.withoutMedia(v, "")
	r.AtLeast = r.Media != nil
	r.Whole = encoding.Count(r.Value.JSON())
	result := resultIn(&r.Value)
	if result == nil {
		r.Payload, r.Data, r.blocks = r.Whole, &r.Value, []textBlock{{text: r.Value.JSON()}}
		return r, nil
	}
	r.IsResponse = true
	r.IsError = result.First("isError", "is_error").True()

	content := result.Get("content")
	blocks := r.addBlocks(content, encoding)
	if slices.ContainsFunc(blocks, isData) {
		r.Data = oneOrAll(blocks)
	}
	if structured := result.First("structuredContent", "structured_content"); !structured.Is(jsontree.Null) {
		r.structured = structured
	}
	switch structured := r.structured; {
	case structured == nil:
	case content.Len() == 0:
		r.Payload, r.Data = encoding.Count(structured.JSON()), structured
	default:
		r.Structured = encoding.Count(structured.JSON())
		r.IsCopy = repeats(structured, content, blocks)
	}
	r.Envelope = r.Whole - r.Payload - r.Escaping - r.Structured
	return r, nil
}

// addBlocks counts the blocks of a result's content. It returns what the model
// reads of each: parsed if that is JSON, and otherwise as a string.
func (r *Result) addBlocks(content *jsontree.Value, encoding *tokens.Encoding) []jsontree.Value {
	var blocks []jsontree.Value
	for block := range content.All() {
		text := textOf(block)
		switch kind := block.Get("type").Str(); {
		case kind == "resource_link":
			r.Payload += encoding.Count(block.JSON())
			blocks, r.blocks = append(blocks, *block), append(r.blocks, textBlock{text: block.JSON(), isLink: true})
		case text != "":
			quoted, plain := jsontree.NewString(text).JSON(), encoding.Count(text)
			r.Payload += plain
			r.Escaping += encoding.Count(quoted[1:len(quoted)-1]) - plain
			blocks, r.blocks = append(blocks, parsedOrProse(text)), append(r.blocks, textBlock{text: text})
		case kind == "image" || kind == "audio" || kind == "document":
			r.AtLeast = true // also when it is given by a URL
		}
	}
	return blocks
}

func textOf(block *jsontree.Value) string {
	return cmp.Or(block.Get("text"), block.Get("resource").Get("text")).Str()
}

func parsedOrProse(text string) jsontree.Value {
	held, err := jsontree.Parse(text, paste.MaxDepth)
	if err != nil || !isData(held) {
		return jsontree.NewString(text)
	}
	return held
}

func isData(v jsontree.Value) bool { return v.Len() > 0 }

func oneOrAll(values []jsontree.Value) *jsontree.Value {
	if len(values) == 1 {
		return &values[0]
	}
	return new(jsontree.NewArray(values...))
}

// resultIn returns the tools/call result that v is or wraps, or nil. Other JSON
// has a list named content too, so the list must prove itself by its blocks or,
// if it is empty, by what stands around it.
func resultIn(v *jsontree.Value) *jsontree.Value {
	r := cmp.Or(v.Get("result"), v)
	content := r.Get("content")
	switch {
	case r.First("structuredContent", "structured_content") != nil:
		return r
	case !content.Is(jsontree.Array) || r.Get("role") != nil:
		return nil
	case content.Len() > 0 && all(content, isBlock):
		return r
	case content.Len() == 0 && (v.Get("jsonrpc") != nil || all(r, isResultField)):
		return r
	}
	return nil
}

func all(v *jsontree.Value, accept func(*jsontree.Value) bool) bool {
	return !slices.ContainsFunc(v.Items, func(item jsontree.Value) bool { return !accept(&item) })
}

// isBlock reports whether v has the type of a block of content, and what such a block holds.
func isBlock(v *jsontree.Value) bool {
	switch v.Get("type").Str() {
	case "text":
		return v.Get("text") != nil
	case "image", "audio", "document":
		return v.First("data", "source") != nil
	case "resource":
		return v.Get("resource") != nil
	case "resource_link":
		return v.Get("uri") != nil
	}
	return false
}

func isResultField(member *jsontree.Value) bool {
	switch member.Key {
	case "content", "isError", "is_error", "structuredContent", "structured_content", "_meta", "resultType", "tool_use_id":
		return true
	case "meta": // the Python SDK's spelling, and a common name for paging
		return member.Len() == 0
	}
	return member.Key == "type" && member.Text == "tool_result"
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

// repeats reports whether structured, or its only member, is the content again:
// all of it, or its JSON without the prose.
func repeats(structured, content *jsontree.Value, blocks []jsontree.Value) bool {
	originals := []*jsontree.Value{content, oneOrAll(blocks)}
	if data := slices.DeleteFunc(slices.Clone(blocks), func(v jsontree.Value) bool { return !isData(v) }); len(data) > 0 {
		originals = append(originals, oneOrAll(data))
	}
	if content.Len() == 1 {
		originals = append(originals, new(jsontree.NewString(textOf(&content.Items[0]))))
	}
	sorted := jsontree.Style{Sorted: true}
	same := func(v *jsontree.Value) bool {
		text := sorted.Format(v)
		return slices.ContainsFunc(originals, func(original *jsontree.Value) bool { return sorted.Format(original) == text })
	}
	return same(structured) || structured.Len() == 1 && same(&structured.Items[0])
}
