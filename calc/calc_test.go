package calc_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"tare/calc"
)

func Example() {
	in, err := calc.Parse([7]string{"10", "20", "200", "30", "500", "800", "4"})
	if err != nil {
		panic(err)
	}
	r, err := calc.Compare(in)
	if err != nil {
		panic(err)
	}
	percent, _ := r.Percent()
	fmt.Println(r.Eager, r.Routed, r.Difference, percent, r.MostSelected)
	// Output: 40000 2400 37600 94 191
}

func TestOutcomes(t *testing.T) {
	for _, c := range []struct {
		in               calc.Input
		difference, most int64
		percent          string
	}{
		{calc.Input{10, 20, 200, 30, 500, 800, 192}, 0, 191, "0"},
		{calc.Input{10, 20, 200, 30, 500, 800, 193}, -200, 191, "-0.50"},
		{calc.Input{1, 1, 100, 0, 100, 0, 0}, 0, -1, "0"},
		{calc.Input{1, 1, 20000, 0, 19999, 0, 0}, 1, 0, "0.01"},
		{calc.Input{1, 1, 20000, 0, 20001, 0, 0}, -1, -1, "-0.01"},
		{calc.Input{1, 1, 20001, 0, 20002, 0, 0}, -1, -1, "0"},
		{calc.Input{0, 0, 0, 0, 5, 0, 0}, -5, -1, ""},
		{calc.Input{100, 1000, 1000, 0, 0, 0, 100000}, 0, 99999, "0"},
	} {
		r, err := calc.Compare(c.in)
		percent, ok := r.Percent()
		if err != nil || r.Difference != c.difference || r.MostSelected != c.most || percent != c.percent ||
			ok != (c.percent != "") {
			t.Errorf("%v: got %+v, %q, %v", c.in, r, percent, err)
		}
	}
}

func TestRefusedSpellings(t *testing.T) {
	for text, cause := range map[string]string{
		"": "Blank", "  ": "Blank", "1,000": "comma", "1e3": "exponent", "+5": "plus", "-1": "negative",
		"1.0": "decimal", "10000000": "seven", "00000001": "seven", "1000001": "1,000,000", "５": "digits", "1 0": "digits",
	} {
		_, err := calc.Parse([7]string{" 1 ", "0000001", text, "1000000", "0", "0", "0"})
		var faults calc.FieldErrors
		if !errors.As(err, &faults) || len(faults) != 1 || faults[0].Field != calc.Average ||
			!strings.Contains(faults[0].Cause, cause) {
			t.Errorf("%q: got %v, want a cause with %q", text, err, cause)
		}
	}
}

func TestAgreesWithBigArithmetic(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	product := func(ns ...int64) *big.Int {
		p := big.NewInt(1)
		for _, n := range ns {
			p.Mul(p, big.NewInt(n))
		}
		return p
	}
	limit, accepted := big.NewInt(100_000_000), 0
	for range 20_000 {
		var in calc.Input
		for i := range in {
			in[i] = rng.Int64N([]int64{2, 12, 300, 1_000_001}[rng.IntN(4)])
		}
		eager, routed := product(in[0], in[1], in[2]), new(big.Int)
		for _, part := range []*big.Int{product(in[0], in[3]), product(in[4]), product(in[5]), product(in[6], in[2])} {
			routed.Add(routed, part)
		}
		r, err := calc.Compare(in)
		if in[6] > in[0]*in[1] {
			if !errors.As(err, new(calc.FieldErrors)) {
				t.Fatalf("%v: too many selected, got %v", in, err)
			}
			continue
		}
		if errors.Is(err, calc.ErrEagerTooLarge) != (eager.Cmp(limit) > 0) ||
			errors.Is(err, calc.ErrRoutedTooLarge) != (routed.Cmp(limit) > 0) {
			t.Fatalf("%v: limits: %v", in, err)
		}
		if err != nil || eager.Sign() == 0 {
			continue
		}
		accepted++
		// FloatString rounds halves away from zero.
		want := new(big.Rat).SetFrac(product(eager.Int64()-routed.Int64(), 100), eager).FloatString(2)
		want = strings.TrimSuffix(strings.Replace(want, "-0.00", "0.00", 1), ".00")
		if got, _ := r.Percent(); r.Eager != eager.Int64() || r.Routed != routed.Int64() || got != want {
			t.Fatalf("%v: got %+v and %s, want %v, %v and %s", in, r, got, eager, routed, want)
		}
		routedWith := func(selected int64) int64 { return r.Routed - r.Selected + selected*in[2] }
		if r.MostSelected >= 0 && routedWith(r.MostSelected) >= r.Eager || routedWith(r.MostSelected+1) < r.Eager {
			t.Fatalf("%v: %d is not the last count that saves", in, r.MostSelected)
		}
	}
	if accepted < 1000 {
		t.Fatalf("only %d inputs were in range", accepted)
	}
}
