//go:build js && wasm

package simd_test

import (
	"syscall/js"
	"testing"

	"tare/internal/bert"
	"tare/internal/bert/berttest"
	"tare/internal/bert/simd"
)

// These tests need a host that sets tare.memory. Package web runs them in Node and in the browsers.

func start(tb testing.TB) bert.Kernel {
	tb.Helper()
	kernel, err := simd.Start(js.Global().Get("tare").Get("memory"))
	if err != nil {
		tb.Fatal(err)
	}
	return kernel
}

func TestAgreesWithPlainGo(t *testing.T) { berttest.CheckKernel(t, start(t)) }

func TestReferenceCases(t *testing.T) { berttest.CheckReference(t, start(t)) }

func BenchmarkPass(b *testing.B) {
	model := berttest.PublishedFiles(b, bert.Embedder).Model(b, start(b))
	input := model.Text(berttest.BenchmarkText())
	for b.Loop() {
		model.Run(input, nil)
	}
}
