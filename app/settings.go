package app

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"

	"tare/internal/client"
	"tare/internal/measure"
	"tare/internal/model"
	"tare/internal/phrase"
)

const defaultModel = "claude-sonnet-5-5"

func (a *App) set(key, value string) {
	a.fields[key] = value
	switch kind, _, _ := strings.Cut(key, ":"); kind {
	case "calc":
		a.calculatorEdited(key)
	case "filter", "sort":
		delete(a.fields, "page")
	case "page":
		a.reply.Focus = "tools-list-title"
	case "client":
		delete(a.fields, "target")
	}
}

// field returns what was typed or chosen, which may be empty, or the default.
func (a *App) field(key, fallback string) string {
	if value, set := a.fields[key]; set {
		return value
	}
	return fallback
}

func (a *App) flag(key string, fallback bool) bool {
	value, set := a.fields[key]
	return value != "" || !set && fallback
}

func (a *App) setup() measure.Setup {
	m, _ := model.Find(cmp.Or(a.fields["model"], defaultModel), a.fields["api"])
	c, _ := client.Find(a.fields["client"])
	return measure.Setup{Tokens: a.tokens, Model: m, Client: c}
}

// setting is an editable figure. While it has a fault, whatever depends on it
// is withheld.
type setting struct {
	key, label, text, fault string
	value                   float64
}

func (s setting) int() int { return int(s.value) }

func (s setting) input() g.Node { return textField(s.key, s.label, s.text, s.fault, "", "decimal") }

func faultless(settings ...setting) bool {
	for _, s := range settings {
		if s.fault != "" {
			return false
		}
	}
	return true
}

// whole returns a setting that is a whole number, with or without commas.
func (a *App) whole(key, label string, fallback, least, most int) setting {
	s := setting{key: key, label: label, text: a.field(key, phrase.Number(fallback))}
	typed := strings.TrimSpace(s.text)
	n, err := strconv.Atoi(strings.ReplaceAll(typed, ",", ""))
	if err != nil || n < least || n > most || strings.Contains(typed, ",") && typed != phrase.Number(n) {
		s.fault = "Enter a whole number from " + phrase.Number(least) + " to " + phrase.Number(most) + "."
	} else {
		s.value = float64(n)
	}
	return s
}

// optional is whole for a field that may be blank, which gives nil.
func (a *App) optional(key, label string, least, most int) (setting, *int) {
	if strings.TrimSpace(a.fields[key]) == "" {
		return setting{key: key, label: label, text: a.fields[key]}, nil
	}
	s := a.whole(key, label, 0, least, most)
	if s.fault != "" {
		return s, nil
	}
	return s, new(s.int())
}

const mostTokens = 100_000_000

func (a *App) window() setting {
	return a.whole("window:"+a.sheet.Model.ID, "Context window", a.sheet.Model.Window, 1, mostTokens)
}

func (a *App) reserve() setting {
	return a.whole("reserve", "Reserve for prompt and conversation", min(20_000, a.window().int()/4), 0, mostTokens)
}

// prices returns the model's prices as edited, and their fields.
func (a *App) prices() (model.Prices, []setting) {
	p := a.sheet.Model.Prices
	var fields []setting
	for _, f := range []struct {
		key, label string
		price      *float64
	}{{"input", "Input", &p.Input}, {"read", "Cached read", &p.Read}, {"write", "Cache write", &p.Write}, {"output", "Output", &p.Output}} {
		s := setting{key: "price:" + a.sheet.Model.ID + ":" + f.key, label: f.label + ", $ per million"}
		s.text = a.field(s.key, strconv.FormatFloat(*f.price, 'f', -1, 64))
		typed := strings.TrimPrefix(strings.TrimSpace(s.text), "$")
		if d, err := strconv.ParseFloat(typed, 64); err != nil || strings.Trim(typed, "0123456789.") != "" || d > 10_000 {
			s.fault = "Enter dollars with a decimal point, such as 2.5, up to 10000."
		} else {
			*f.price = math.Round(d*1e6) / 1e6
		}
		fields = append(fields, s)
	}
	return p, fields
}

// priceDate says where the prices come from.
func (a *App) priceDate() string {
	if edited, _ := a.prices(); edited != a.sheet.Model.Prices {
		return "your prices"
	}
	return "prices of " + model.PricesDate
}
