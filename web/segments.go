package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"

	"tare/internal/wasmbytes"
)

// Go's linker leaves the runs of zeros out of a module's data, which makes
// 100,000 segments of it. Their offsets compress worse than the zeros would, and
// a browser has to go through them one by one.

// segment is bytes to put at an offset of the module's memory.
type segment struct {
	offset int
	data   []byte
}

const (
	headerBytes = 8
	dataSection = 11
)

var errModule = errors.New("the compiled engine is not laid out as expected")

// joinSegments returns a module that starts with the same memory, from one segment.
func joinSegments(module []byte) ([]byte, error) {
	rest := bytes.NewBuffer(module)
	joined := bytes.Clone(rest.Next(headerBytes))
	for rest.Len() > 0 {
		id, _ := rest.ReadByte() // there is one
		section, err := readSized(rest)
		if err != nil {
			return nil, err
		}
		if id == dataSection {
			segments, err := readSegments(bytes.NewBuffer(section))
			if err != nil {
				return nil, err
			}
			section = writeSegments(asOne(segments))
		}
		joined = append(append(joined, id), wasmbytes.Sized(section)...)
	}
	return joined, nil
}

// asOne returns the segment that fills memory as all of some do, in their order.
func asOne(segments []segment) segment {
	start, end := math.MaxInt, 0
	for _, s := range segments {
		start, end = min(start, s.offset), max(end, s.offset+len(s.data))
	}
	memory := make([]byte, end)
	for _, s := range segments {
		copy(memory[s.offset:], s.data)
	}
	start = min(start, end)
	return segment{offset: start, data: memory[start:]}
}

func readSegments(section *bytes.Buffer) ([]segment, error) {
	count, err := binary.ReadUvarint(section)
	if err != nil {
		return nil, errModule
	}
	segments := make([]segment, count)
	for i := range segments {
		start := section.Next(2)
		offset, err := binary.ReadUvarint(section) // it is signed, but never negative
		end := section.Next(1)
		if err != nil || !bytes.Equal(start, []byte{0, wasmbytes.ConstOpcode}) || !bytes.Equal(end, []byte{wasmbytes.EndOpcode}) {
			return nil, errModule
		}
		data, err := readSized(section)
		if err != nil {
			return nil, err
		}
		segments[i] = segment{offset: int(offset), data: data}
	}
	return segments, nil
}

func writeSegments(segments ...segment) []byte {
	section := wasmbytes.Unsigned(len(segments))
	for _, s := range segments {
		section = append(append(section, 0), wasmbytes.Const(s.offset)...)
		section = append(append(section, wasmbytes.EndOpcode), wasmbytes.Sized(s.data)...)
	}
	return section
}

func readSized(b *bytes.Buffer) ([]byte, error) {
	size, err := binary.ReadUvarint(b)
	if err != nil || size > uint64(b.Len()) {
		return nil, errModule
	}
	return b.Next(int(size)), nil
}
