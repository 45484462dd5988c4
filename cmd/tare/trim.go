package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"tare/internal/answer"
	"tare/internal/catalog"
	"tare/internal/jsontree"
	"tare/internal/phrase"
	"tare/internal/trim"
)

func trimCommand(t *terminal, flags *pflag.FlagSet) func([]string) error {
	setup := declareSetup(flags)
	return func(files []string) error {
		if len(files) > 1 {
			return errors.New("trim takes one file")
		}
		cost, err := t.measure(setup, files)
		if err != nil {
			return err
		}
		sheet := cost.Sheet
		set := trim.Lossless()
		lists := jsontree.ArrayOf(sheet.Servers, func(s catalog.Server) jsontree.Value { return set.List(s).As(s.Name) })
		out := jsontree.NewObject(lists.Items...)
		if out.Len() == 1 {
			out = out.Items[0]
		}
		fmt.Fprintln(&t.out, jsontree.Indented.Format(&out))
		t.warn(cost.Caveats)
		saved := set.Saving(sheet, nil).Tokens
		fmt.Fprintf(&t.note, "Saves %s, %s: from %s to %s on %s (%s).\n", phrase.Count(saved, "token"), phrase.Percent(saved, sheet.Total),
			phrase.Number(sheet.Total), phrase.Number(sheet.Total-saved), answer.Subject(sheet), answer.Basis(sheet.Exact()))
		return nil
	}
}
