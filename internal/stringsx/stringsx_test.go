package stringsx_test

import (
	"fmt"

	"tare/internal/stringsx"
)

func ExampleContainsAny() {
	fmt.Println(stringsx.ContainsAny("a tool", "list", "too"), stringsx.ContainsAny("a tool", "list", "lot"))
	// Output: true false
}

func ExampleHasAnyPrefix() {
	fmt.Println(stringsx.HasAnyPrefix("a tool", "the", "a "), stringsx.HasAnyPrefix("a tool", "tool"))
	// Output: true false
}

func ExampleHasAnySuffix() {
	fmt.Println(stringsx.HasAnySuffix("a tool", "list", "tool"), stringsx.HasAnySuffix("a tool", "a "))
	// Output: true false
}

func ExampleDistinct() {
	texts := []string{"b", "", "b", "a", " a"}
	fmt.Printf("%q of %q\n", stringsx.Distinct(texts), texts)
	// Output: ["b" "" "a" " a"] of ["b" "" "b" "a" " a"]
}

func ExampleDistinctTrimmed() {
	fmt.Printf("%q\n", stringsx.DistinctTrimmed([]string{"b\n", " ", "b", "a", " a"}))
	// Output: ["b" "a"]
}
