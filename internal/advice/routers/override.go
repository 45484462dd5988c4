package routers

// Optional is a figure that the user may have entered.
type Optional[T comparable] struct {
	Value T
	Set   bool
}

// Some returns a figure that the user entered.
func Some[T comparable](value T) Optional[T] { return Optional[T]{Value: value, Set: true} }

// Or returns the user's figure, or else preset.
func (o Optional[T]) Or(preset T) T {
	if o.Set {
		return o.Value
	}
	return preset
}

// Override holds the user's own figures for a router. It is comparable, and
// the zero Override changes nothing.
type Override struct {
	// Fixed is indexed by Roster, Dispatcher and Discovery.
	Fixed          [3]Optional[int]
	Once, K, Calls Optional[int]
	Reranks        Optional[bool]
	// MissPercent is from 0 to MostMissPercent.
	MissPercent Optional[float64]
}

// Overrides maps a router's id to the user's figures for it.
type Overrides map[string]Override
