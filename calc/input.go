package calc

import (
	"strconv"
	"strings"
)

// Field names one of the seven counts.
type Field int

// The seven fields, in the order of a form.
const (
	Servers Field = iota
	ToolsPerServer
	Average
	Roster
	Dispatcher
	Discovery
	Selected
)

var labels = [...]string{
	"Servers", "Tools per server", "Average schema tokens", "Roster tokens per server",
	"Dispatcher tokens", "Discovery tokens", "Selected tools",
}

// String returns the field's label, such as "Tools per server".
func (f Field) String() string {
	if f < 0 || int(f) >= len(labels) {
		return "Field(" + strconv.Itoa(int(f)) + ")"
	}
	return labels[f]
}

// Input holds the counts of one model call, indexed by [Field].
type Input [7]int64

const (
	maxField  = 1_000_000
	maxDigits = 7
)

// FieldError is a fault in one field.
type FieldError struct {
	Field Field
	Cause string
}

// FieldErrors lists every field at fault, in field order.
type FieldErrors []FieldError

func (e FieldErrors) Error() string {
	lines := make([]string, len(e))
	for i, f := range e {
		lines[i] = f.Field.String() + ": " + f.Cause
	}
	return strings.Join(lines, "\n")
}

// Parse reads the seven fields as typed. Each takes at most seven ASCII
// digits, worth 0 to 1,000,000; spaces around them are ignored, and blank is
// not zero. The error, if any, is a [FieldErrors].
func Parse(texts [7]string) (Input, error) {
	var in Input
	var errs FieldErrors
	for i, text := range texts {
		text = strings.TrimSpace(text)
		if cause := spellingFault(text); cause != "" {
			errs = append(errs, FieldError{Field(i), cause})
			continue
		}
		in[i], _ = strconv.ParseInt(text, 10, 64) // seven digits always parse
		if in[i] > maxField {
			errs = append(errs, FieldError{Field(i), outOfRange})
		}
	}
	if errs != nil {
		return Input{}, errs
	}
	return in, nil
}

const outOfRange = "Enter a number from 0 to 1,000,000."

func spellingFault(text string) string {
	other := strings.Trim(text, "0123456789")
	switch {
	case text == "":
		return "Enter a number. Blank is not zero: type 0 for none."
	case other == "" && len(text) > maxDigits:
		return "Use at most seven digits; the limit is 1,000,000."
	case other == "":
		return ""
	case text[0] == '-':
		return "Use digits only, with no minus sign: a count cannot be negative."
	case text[0] == '+':
		return "Use digits only, with no plus sign."
	case strings.Contains(other, ","):
		return "Use digits only, with no comma."
	case strings.Contains(other, "."):
		return "Use a whole number, with no decimal point."
	case strings.EqualFold(other, "e"):
		return "Write the digits out, with no exponent."
	}
	return "Use only the digits 0 to 9."
}

func (in Input) check() error {
	var errs FieldErrors
	for i, n := range in {
		if n < 0 || n > maxField {
			errs = append(errs, FieldError{Field(i), outOfRange})
		}
	}
	if errs != nil {
		return errs
	}
	if tools := in[Servers] * in[ToolsPerServer]; in[Selected] > tools {
		message := "This may not exceed servers × tools per server, which is " + strconv.FormatInt(tools, 10) + "."
		return FieldErrors{{Selected, message}}
	}
	return nil
}
