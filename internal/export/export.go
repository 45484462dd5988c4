// Package export is the former name of the fragments in package config.
package export

import "tare/internal/config"

// Target is config.Target.
type Target = config.Target

// Targets is config.Targets.
var Targets = config.Targets
