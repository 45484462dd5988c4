package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"tare/internal/advice/audit"
	"tare/internal/base/display"
	"tare/internal/measure"
	"tare/internal/report"
)

func checkCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	against := flags.StringArray("against", nil, "show what changed since the tool list in file `OLD`")
	parseLimits := declareLimits(flags)
	skip := flags.StringSlice("skip", nil, "leave out a `TARGET`, by its id in the table")
	accept := flags.StringArray("accept", nil, "let a `FINDING` pass: KIND:TOOL, or a KIND or TOOL alone")
	output := declareFormat(flags)
	setup := declareSetup(flags)
	return func(files []string) error {
		limits, err := parseLimits()
		if err = errors.Join(output.check(), err); err != nil {
			return err
		}
		if err := audit.CheckTargets(*skip); err != nil {
			return fmt.Errorf("--skip: %w", err)
		}
		cost, err := t.measure(setup, files)
		if err != nil {
			return err
		}
		growth, err := t.growth(cost, *against)
		if err != nil {
			return err
		}
		notes := cost.Workspace.Notes
		options := audit.OptionsOf(notes.Get(audit.SkipNote), notes.Get(audit.AcceptNote))
		options.Skip, options.Accept = append(options.Skip, *skip...), append(options.Accept, *accept...)
		c := report.Check{Exceeded: limits.Exceeded(cost.Sheet, growth), Subject: cost.Sheet.Subject(), Growth: growth, Warnings: cost.Caveats}
		var older *measure.Sheet
		if growth != nil {
			older, c.Warnings = growth.Old, slices.Concat(c.Warnings, growth.Caveats)
		}
		c.Audit = audit.Of(cost.AsListed(nil), older, options, nil)
		for _, name := range c.Unmatched {
			c.Warnings = append(c.Warnings, "No finding is named "+display.Name(name)+", so there is nothing to accept.")
		}
		return errors.Join(t.printCheck(c, *output), failure(append(c.Failures(), c.Exceeded...)...))
	}
}

func (t *terminal) printCheck(c report.Check, f format) error {
	switch {
	case f.json:
		return t.printJSON(c.JSON())
	case f.markdown:
		t.out.WriteString(c.Markdown())
	default:
		t.warn(c.Warnings)
		t.out.WriteString(c.Text())
	}
	return nil
}
