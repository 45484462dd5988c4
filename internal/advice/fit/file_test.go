package fit_test

import (
	"bytes"
	"errors"
	"testing"

	"tare/internal/advice/fit"
	"tare/internal/intake/catalog"
	"tare/internal/measure"
	"tare/internal/model/modelfile"
	"tare/internal/model/modelfile/modeltest"
)

func TestAPlanKeepsToTheBudgetWhereTheOverheadVaries(t *testing.T) {
	const template = `Hi{% if tools %}{% if tools | length < 5 %}These are few tools, so use each of them with care.` +
		`{% endif %}{% for t in tools %}{{ t | tojson }}{% endfor %}{% endif %}.`
	file := modeltest.Tiny(template).GGUF()
	parts, partsErr := modelfile.Parts{}.Add("", bytes.NewReader(file), int64(len(file)))
	m, modelErr := parts.Model()
	servers, err := catalog.Read("", tools)
	if err := errors.Join(partsErr, modelErr, err); err != nil {
		t.Fatal(err)
	}
	sheet := measure.Setup{Model: m}.Measure(servers, nil)
	plans := 0
	for budget := 0; budget < sheet.Full; budget += 7 {
		plan, err := choose(sheet, fit.Request{Budget: budget, Lines: []string{"mail", "file", "chart"}})
		if errors.Is(err, fit.ErrNothingFits) {
			continue
		}
		if err != nil {
			t.Fatal(err)
		}
		plans++
		total := measure.Setup{Model: m}.Measure(switchedAs(sheet, plan), nil).Total
		if total > budget || total != plan.Total {
			t.Errorf("budget %d: the plan says %d, and comes to %d", budget, plan.Total, total)
		}
	}
	if plans == 0 {
		t.Error("no budget gave a plan")
	}
}
