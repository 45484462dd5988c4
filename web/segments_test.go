package main

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"tare/internal/wasmbytes"
)

func memoryOf(segments []segment) []byte {
	memory := make([]byte, 1<<17)
	for _, s := range segments {
		copy(memory[s.offset:], s.data)
	}
	return memory
}

func TestJoinedSegmentsMakeTheSameMemory(t *testing.T) {
	const start = "\x00asm\x01\x00\x00\x00" + "\x01\x02ab" // and a section of another kind
	rng := rand.New(rand.NewPCG(4, 9))
	for range 100 {
		var segments []segment
		offset := 0
		for i := range 20 {
			offset = max(0, offset+[]int{-9, 3, 60, 4000}[rng.IntN(4)])
			segments = append(segments, segment{offset: offset, data: bytes.Repeat([]byte{byte(1 + i)}, rng.IntN(4))})
		}
		module, err := joinSegments(slices.Concat([]byte(start), []byte{dataSection}, wasmbytes.Sized(writeSegments(segments...))))
		if err != nil || !bytes.HasPrefix(module, []byte(start)) {
			t.Fatalf("got %q and %v", module, err)
		}
		section, _ := readSized(bytes.NewBuffer(module[len(start)+1:]))
		joined, err := readSegments(bytes.NewBuffer(section))
		if err != nil || len(joined) != 1 || !bytes.Equal(memoryOf(joined), memoryOf(segments)) {
			t.Fatalf("%v became %v: %v", segments, joined, err)
		}
	}
}

func TestAnOffsetIsWrittenAsASignedNumber(t *testing.T) {
	got := writeSegments(segment{offset: 64, data: []byte{7}})
	if want := []byte{1, 0, wasmbytes.ConstOpcode, 0xC0, 0, wasmbytes.EndOpcode, 1, 7}; !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}
