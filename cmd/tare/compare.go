package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/pflag"

	"tare/calc"
	"tare/internal/answer"
	"tare/internal/phrase"
)

var compareFlags = [...]string{"servers", "tools-per-server", "average", "roster", "dispatcher", "discovery", "selected"}

// compareJSON is the output of compare --json. Released fields never change.
type compareJSON struct {
	Eager        int64          `json:"eager"`
	Routed       int64          `json:"routed"`
	Roster       int64          `json:"roster"`
	Dispatcher   int64          `json:"dispatcher"`
	Discovery    int64          `json:"discovery"`
	Selected     int64          `json:"selected"`
	Difference   int64          `json:"difference"`
	Percent      jsontext.Value `json:"percent"`
	MostSelected *int64         `json:"mostSelected"`
}

func compareCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	var texts [7]string
	for i, name := range compareFlags {
		flags.StringVar(&texts[i], name, "", calc.Field(i).String()+", a whole number `N` from 0 to 1000000")
	}
	asJSON := flags.Bool("json", false, "print JSON")
	return func(files []string) error {
		if len(files) > 0 {
			return errors.New("compare takes no file; see tare compare --help")
		}
		in, err := calc.Parse(texts)
		var r calc.Result
		if err == nil {
			r, err = calc.Compare(in)
		}
		if faults, ok := errors.AsType[calc.FieldErrors](err); ok {
			var lines []string
			for _, f := range faults {
				lines = append(lines, "--"+compareFlags[f.Field]+": "+f.Cause)
			}
			return errors.New(strings.Join(lines, "\n      "))
		} else if err != nil {
			return err
		}
		if !*asJSON {
			fmt.Fprintf(&t.out, "eager       %12s\nrouted      %12s\n  roster    %12s\n  dispatcher%12s\n  discovery %12s\n  selected  %12s\ndifference  %12s  %s\n\n%s\n%s\n",
				phrase.Number(r.Eager), phrase.Number(r.Routed), phrase.Number(r.Roster), phrase.Number(r.Dispatcher), phrase.Number(r.Discovery),
				phrase.Number(r.Selected), phrase.Number(r.Difference), answer.Percent(r), answer.Outcome(r), answer.BreakEven(r))
			return nil
		}
		out := compareJSON{r.Eager, r.Routed, r.Roster, r.Dispatcher, r.Discovery, r.Selected, r.Difference, jsontext.Value("null"), nil}
		if percent, ok := r.Percent(); ok {
			out.Percent = jsontext.Value(percent)
		}
		if r.MostSelected >= 0 {
			out.MostSelected = &r.MostSelected
		}
		return t.printJSON(out)
	}
}
