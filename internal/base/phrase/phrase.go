// Package phrase writes figures and short lists the same way in the page, the
// reports and the terminal.
package phrase

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"tare/internal/base/stdx"
)

// Number writes n with thousands separators.
func Number[T ~int | ~int64](n T) string {
	s := strconv.FormatInt(int64(n), 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Change writes n with its sign.
func Change(n int) string {
	if n > 0 {
		return "+" + Number(n)
	}
	return Number(n)
}

// Count writes n and a noun that takes "s" in the plural.
func Count[T ~int | ~int64](n T, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Percent writes part as a share of whole. It never rounds a share to 0% or
// 100% that is not exactly that.
func Percent[T ~int | ~float64](part, whole T) string {
	if whole == 0 {
		return "N/A"
	}
	p := 100 * float64(part) / float64(whole)
	switch {
	case part < 0:
		return "-" + strings.Replace(Percent(-part, whole), "<0.1", "0.0", 1)
	case p > 0 && p < 0.05:
		return "<0.1%"
	case p >= 99.95 && p < 100:
		return ">99.9%"
	case p > 0 && p < 9.95, p > 99 && p < 101 && p != 100:
		return strconv.FormatFloat(p, 'f', 1, 64) + "%"
	}
	return Number(int64(math.Round(p))) + "%"
}

// Dollars writes an amount in cents, or to three significant digits below a
// dollar, where cents would hide a difference.
func Dollars(d float64) string {
	if d > 0 && d < 0.9995 {
		s := strconv.FormatFloat(d, 'f', 2-int(math.Floor(math.Log10(d))), 64)
		return "$" + s[:4] + strings.TrimRight(s[4:], "0")
	}
	cents := int64(math.Round(d * 100))
	return "$" + Number(cents/100) + "." + strconv.FormatInt(100+cents%100, 10)[1:]
}

// List joins the first few items and says how many are left out.
func List(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return strings.Join(items[:most], ", ") + " and " + Number(len(items)-most) + " more"
}

// Prefix returns at most the first n bytes of s, never part of a character.
func Prefix(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n]
}

// Capital starts a text with a capital letter.
func Capital(s string) string {
	if s != "" && stdx.IsLower(s[0]) {
		return strings.ToUpper(s[:1]) + s[1:]
	}
	return s
}

// Small undoes Capital.
func Small(s string) string {
	if s != "" && stdx.IsUpper(s[0]) {
		return strings.ToLower(s[:1]) + s[1:]
	}
	return s
}

// Sentence makes a sentence of an error's text.
func Sentence(s string) string {
	if s == "" {
		return s
	}
	s = Capital(s)
	if strings.HasSuffix(s, ".") || strings.HasSuffix(s, ":") {
		return s
	}
	return s + "."
}

// Present returns the sentences that are not empty. It changes a slice that is passed.
func Present(sentences ...string) []string {
	return slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
}
