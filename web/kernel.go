package main

import (
	"encoding/base64"

	"tare/internal/bert/simd/module"
)

// kernelScript gives the worker the module of the vector kernel.
func kernelScript() string {
	return `const kernelBase64 = "` + base64.StdEncoding.EncodeToString(module.Bytes()) + "\";\n"
}
