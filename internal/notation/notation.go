// Package notation writes JSON in other ways, to compare their tokens.
package notation

import "tare/internal/jsontree"

// Format is a way to write a value.
type Format struct {
	ID, Name string
	// Loses says what can no longer be recovered; it is empty if nothing.
	Loses string
	Write func(*jsontree.Value) string
}

// Base is the place of minified JSON, against which the others are measured.
const Base = 1

// ForData are the formats for any value.
var ForData = []Format{
	{"indented", "Indented JSON", "", jsontree.Indented.Format},
	{"minified", "Minified JSON", "", jsontree.Style{}.Format},
	{"toon", "TOON", "", toonOptions{2, ","}.write},
	{"pipe", "Pipe notation (mcptoon)", "Types and boundaries: nothing is quoted or escaped.", pipe},
}

// ForTools are the formats for an array of tool definitions.
var ForTools = append(ForData[:len(ForData):len(ForData)],
	Format{"signatures", "One signature a line", "All descriptions, nested fields, enums, defaults and limits.", signatures},
	Format{"names", "Names only", "All descriptions and all parameters.", names},
)
