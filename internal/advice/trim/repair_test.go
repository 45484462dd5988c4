package trim

import (
	"math/rand/v2"
	"strings"
	"testing"

	"tare/internal/advice/check"
	"tare/internal/measure/measuretest"
)

func TestRepairedToolsAreAccepted(t *testing.T) {
	for _, c := range []struct{ name, schema, model, client, want string }{
		{
			name: "an array without items", model: "gpt-5.5",
			schema: `{"type":"object","properties":{"a":{"type":["array","null"]}}}`,
			want:   `{"type":"object","properties":{"a":{"type":["array","null"],"items":{}}}}`,
		},
		{name: "no root type", model: "gpt-5.5", schema: `{"properties":{}}`, want: `{"properties":{},"type":"object"}`},
		{name: "no properties", model: "gpt-4.1", schema: `{"type":"object"}`, want: `{"type":"object","properties":{}}`},
		{name: "PHP's empty properties", model: "gpt-5.5", schema: `{"type":"object","properties":[]}`, want: `{"type":"object","properties":{}}`},
		{
			name: "true as a schema", model: "o200k", client: "opencode",
			schema: `{"type":"object","properties":{"a":true}}`, want: `{"type":"object","properties":{"a":{}}}`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			sheet := measuretest.Sheet(t, "s", `{"name":"t","inputSchema":`+c.schema+`}`, c.model, c.client)
			repaired := Repairs.Apply(sheet.Rows[0].Tool)
			if got := repaired.Schema.JSON(); got != c.want {
				t.Errorf("got %s", got)
			}
			before, after := check.Rejections(sheet), check.Rejections(measuretest.Sheet(t, "s", repaired.JSON.JSON(), c.model, c.client))
			if len(before) == 0 || len(after) > 0 {
				t.Errorf("rejections before: %+v\nafter: %+v", before, after)
			}
		})
	}
}

// looseSchema makes a schema that often needs a repair, next to what could make one go wrong.
func looseSchema(rng *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	if depth > 2 {
		return pick(`true`, `false`, `{}`, `{"type":"array"}`, `{"type":"string"}`, `{"$ref":"#"}`)
	}
	inner := func() string { return looseSchema(rng, depth+1+rng.IntN(2)) }
	object := `"properties":{"a":` + inner() + `,"x":` + inner() + `}`
	if depth == 0 {
		return `{` + pick(``, `"type":"object",`, `"type":["object","null"],`) +
			pick(object, object+`,"required":["a"]`, `"additionalProperties":`+inner(), `"allOf":[{`+object+`}],"unevaluatedProperties":false`) + `}`
	}
	return `{` + pick(
		`"type":"object",`+object,
		`"type":"array","prefixItems":[`+inner()+`]`,
		`"allOf":[{"type":"array"}],"unevaluatedItems":`+inner(),
		`"not":`+inner(),
		`"anyOf":[`+inner()+`,`+inner()+`]`,
	) + `}`
}

func anyValue(rng *rand.Rand, depth int) any {
	switch kind := rng.IntN(4); {
	case depth == 0 || kind == 0 && depth < 3:
		return map[string]any{strings.Fields("a x y")[rng.IntN(3)]: anyValue(rng, depth+1)}
	case kind == 1 && depth < 3:
		return []any{anyValue(rng, depth+1), anyValue(rng, depth+1)}[:rng.IntN(3)]
	}
	return []any{nil, "text", 1.0}[rng.IntN(3)]
}

func TestRepairsKeepTheMeaning(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	verdicts := map[bool]int{}
	for range 400 {
		tool := sheetOf(t, `{"name":"t","inputSchema":`+looseSchema(rng, 0)+`}`).Rows[0].Tool
		repaired := Repairs.Apply(tool)
		if repaired == tool {
			continue
		}
		before, err := compile(tool.Schema)
		if err != nil {
			t.Fatal(err)
		}
		after, err := compile(repaired.Schema)
		if err != nil || Repairs.Apply(repaired) != repaired {
			t.Fatalf("%s is invalid, or needs another repair: %v", repaired.Schema.JSON(), err)
		}
		for range argumentsPerTool {
			v := anyValue(rng, 0)
			accepted := before.Validate(v) == nil
			verdicts[accepted]++
			if accepted != (after.Validate(v) == nil) {
				t.Fatalf("%v, accepted: %v by\n%s and not so by\n%s", v, accepted, tool.Schema.JSON(), repaired.Schema.JSON())
			}
		}
	}
	if min(verdicts[true], verdicts[false]) < 1000 {
		t.Errorf("too few arguments of one verdict to show anything: %v", verdicts)
	}
}
