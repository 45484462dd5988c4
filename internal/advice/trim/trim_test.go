package trim

import (
	"strings"
	"testing"

	"tare/internal/measure"
	"tare/internal/measure/measuretest"
	"tare/internal/model/tokens"
	"tare/internal/model/tokens/vocab"
	"tare/internal/testkit/reference"
)

func sheetOf(t *testing.T, text string) *measure.Sheet {
	t.Helper()
	return measuretest.Sheet(t, "s", text, "o200k", "")
}

const oneSentence, parametersAndExamples Set = 1 << 4, 1<<5 | 1<<6

func TestChanges(t *testing.T) {
	const draft7, unchanged = `"$schema":"http://json-schema.org/draft-07/schema#"`, ""
	const lookalikes = `{"properties":{"title":{"const":{"title":"title"}},` +
		`"description":{"default":{"description":"A. B.","examples":1}},"$defs":{"enum":[{"$schema":"x"}]},"examples":{}}}`
	lighter := Lossless() &^ Repairs
	for _, c := range []struct {
		set          Set
		schema, want string
	}{
		{everyChange &^ Repairs, lookalikes, unchanged},
		{lighter, `{` + draft7 + `,"title":"get_itArguments","properties":{"user_id":{"title":"User Id"},` +
			`"q":{"title":"Query"}}}`, `{"properties":{"user_id":{},"q":{"title":"Query"}}}`},
		{lighter, `{"items":{"$ref":"#/$defs/a~1b/items"},"default":{"$ref":"#/$defs/d"},"$defs":{"a/b":{"items":{},` +
			`"not":{"$ref":"#/$defs/c"}},"c":{},"d":{"$ref":"#/$defs/d"}}}`,
			`{"items":{"$ref":"#/$defs/a~1b/items"},"default":{"$ref":"#/$defs/d"},"$defs":{"a/b":{"items":{},` +
				`"not":{"$ref":"#/$defs/c"}},"c":{}}}`},
		{lighter, `{` + draft7 + `,"definitions":{"a":{"items":[{}]}}}`, `{}`},
		{lighter, `{"$ref":"#anchor","$defs":{"a":{"$anchor":"anchor"}}}`, unchanged},
		{lighter, `{"$ref":"#/x/y","x":{"y":{"$ref":"#/$defs/a"}},"$defs":{"a":{}}}`, unchanged},
		{lighter, `{` + draft7 + `,"items":[{"type":"string"}]}`, unchanged},
		{lighter, `{` + draft7 + `,"items":{"$ref":"#","maxItems":1}}`, unchanged},
		{lighter, `{"$schema":"http://json-schema.org/draft-04/schema#"}`, unchanged},
		{oneSentence, `{"description":"An id, e.g. v1.2, wrapped\nhere. More.","items":{"description":"查询。其他"}}`,
			`{"description":"An id, e.g. v1.2, wrapped\nhere.","items":{"description":"查询。"}}`},
		{parametersAndExamples, `{"items":{"description":"x","examples":[1],"type":"string"}}`, `{"items":{"type":"string"}}`},
	} {
		tool := sheetOf(t, `{"name":"get_it","inputSchema":`+c.schema+`}`).Rows[0].Tool
		got := c.set.Apply(tool)
		if c.want == unchanged && got != tool || c.want != unchanged && got.Schema.JSON() != c.want ||
			tool.Schema.JSON() != c.schema {
			t.Errorf("%s\n got %s\nwant %s", c.schema, got.Schema.JSON(), c.want)
		}
	}
}

func TestNotion(t *testing.T) {
	sheet := sheetOf(t, string(reference.Read(t, "catalogs/notion.json")))
	saving := Set(1).Saving(sheet, nil)
	if w := FindWaste(sheet, nil)[0]; w.Kind != "Unused definitions" || w.Tokens != saving.Tokens {
		t.Errorf("first comes %s with %d tokens, and the trim saves %d", w.Kind, w.Tokens, saving.Tokens)
	}
	if after := sheetOf(t, Set(1).List(sheet.Servers[0]).JSON()); 2*saving.Tokens <= sheet.Total ||
		after.Total != sheet.Total-saving.Tokens {
		t.Errorf("saves %d of %d, and the download counts %d", saving.Tokens, sheet.Total, after.Total)
	}
}

func TestWasteAndTheTrimGiveOneSize(t *testing.T) {
	definitions := `"$defs":{"d":{"description":"` + strings.Repeat("same ", 50) + `"}}`
	list := `[{"name":"a","inputSchema":{"properties":{"p":{"$ref":"#/$defs/d"}},` + definitions + `}},
		{"name":"b","inputSchema":{` + definitions + `}},{"name":"c","inputSchema":{` + definitions + `}}]`
	for _, modelID := range []string{"o200k", "claude-opus-5", "qwen3"} {
		sheet := measuretest.Sheet(t, "s", list, modelID, "")
		got, want := FindWaste(sheet, nil)[0], unusedDefinitions.Saving(sheet, nil).Tokens
		if got.Title() != "Unused definitions in 2 tools" || got.Tokens != want {
			t.Errorf("%s: got %s with %d tokens, want %d", modelID, got.Title(), got.Tokens, want)
		}
	}
}

func TestAParagraphThatDescriptionsShareIsListedOnce(t *testing.T) {
	paragraph := strings.Repeat("Sign in before you call this, and never guess at an id. ", 2) + strings.Repeat("word ", 60) + "end."
	var tools []string
	for _, verb := range []string{"get", "list", "close", "move", "tag"} {
		tools = append(tools, `{"name":"`+verb+`","description":"Does `+verb+`.\n\n`+paragraph+`","inputSchema":{"type":"object"}}`)
	}
	all := "[" + strings.Join(tools, ",") + "]"
	sheet := sheetOf(t, all)
	got := FindWaste(sheet, nil)
	if len(got) != 1 || got[0].Kind != "Repeated paragraph" || len(got[0].Rows) != 5 || got[0].Value.Text != paragraph {
		t.Fatalf("got %+v", got)
	}
	if want := sheet.Total - sheetOf(t, strings.ReplaceAll(all, paragraph, "")).Total; got[0].Tokens != want {
		t.Errorf("it is said to cost %d, and cutting it saves %d", got[0].Tokens, want)
	}
}

func TestAFailedCallsPartsAddUpToItsText(t *testing.T) {
	const text = `{"result":{"content":[{"type":"text","text":"No file \"a\"."}],"isError":true}}`
	e := vocab.Set().Get(tokens.O200k)
	r, err := Weigh(text, e)
	if err != nil || !r.IsError || r.Data != nil || r.Payload != e.Count(`No file "a".`) {
		t.Errorf("got %+v, %v", r, err)
	}
	if sum := r.Payload + r.Escaping + r.Structured + r.Envelope; sum != r.Whole || sum != e.Count(text) {
		t.Errorf("the parts of %+v add up to %d, want %d", r, sum, e.Count(text))
	}
}

func TestWaste(t *testing.T) {
	shared := `{"description":"` + strings.Repeat("same ", 20) + `"}`
	list := `[{"name":"a","inputSchema":{"properties":{"p":` + shared + `,"q":` + shared + `}}},
		{"name":"b","inputSchema":{"properties":{"r":` + shared + `,"e":{"enum":["` + strings.Repeat("x y ", 80) + `"]}}}}]`
	sheet := sheetOf(t, list)
	got := FindWaste(sheet, nil)
	if len(got) != 2 || got[0].Kind != "Long enum" || got[1].Kind != "Repeated sub-schema" || len(got[1].Rows) != 2 ||
		got[1].Tokens != sheet.Total-sheetOf(t, strings.ReplaceAll(list, shared, "{}")).Total {
		t.Errorf("got %+v", got)
	}
}

func TestReferenceResults(t *testing.T) {
	e := vocab.Set().Get(tokens.O200k)
	for _, file := range reference.Glob(t, "results/*.json") {
		text := strings.TrimSpace(string(reference.Read(t, file)))
		r, err := Weigh(text, e)
		if err != nil || r.Payload+r.Escaping+r.Structured+r.Envelope != r.Whole || min(r.Payload, r.Escaping) < 0 ||
			r.Envelope < 10 || r.Envelope > 60 {
			t.Errorf("%s: %+v, %v", file, r, err)
		}
		hasImage, isError := strings.Contains(file, "image"), strings.Contains(file, "error")
		if (r.Whole == e.Count(text)) == hasImage || (r.Media != nil) != hasImage || r.IsCopy == isError ||
			r.IsError != isError || (r.Data == nil) != (hasImage || isError) {
			t.Errorf("%s: whole %d of %d, media %v, copy %v, error %v", file, r.Whole, e.Count(text), r.Media, r.IsCopy,
				r.IsError)
		}
	}
}

func TestWeigh(t *testing.T) {
	e := vocab.Set().Get(tokens.O200k)
	r, err := Weigh("event: message\ndata: "+
		`{"result":{"content":[{"type":"text","text":"{\"a\": 1}"}],"structuredContent":{"a":2}}}`, e)
	if err != nil || r.Payload != e.Count(`{"a": 1}`) || r.Structured != e.Count(`{"a":2}`) || r.IsCopy ||
		r.Data.JSON() != `{"a":1}` {
		t.Errorf("got %+v, %v", r, err)
	}
	if r, err := Weigh(`[1, 2]`, e); err != nil || r.IsResponse || r.Payload != e.Count("[1,2]") {
		t.Errorf("plain JSON: %+v, %v", r, err)
	}
	for text, want := range map[string]string{`{"a": [{"b": 1}, {"c"`: "cut off", `{"a":1} {"b":2}`: "several",
		"hello": "no JSON", `{"a":1 "b":{"c":2}}`: "column 8"} {
		if _, err := Weigh(text, e); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func FuzzWeigh(f *testing.F) {
	f.Add(`{"result":{"content":[{"type":"text","text":"[{\"a\":1}]"},{"type":"resource",` +
		`"resource":{"blob":"AA=="}}],"structuredContent":{"r":[]}}}`)
	f.Add(`meta=None content=[TextContent(type='text', text='x')] isError=False`)
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := Weigh(text, vocab.Set().Get(tokens.O200k)); err == nil && r.Whole < 1 {
			t.Fatalf("%+v", r)
		}
	})
}
