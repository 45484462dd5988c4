package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// Go's linker leaves the runs of zeros out of a module's data, which makes
// 100,000 segments of it. Their offsets compress worse than the zeros would, and
// a browser takes a tenth of the page's start to go through them.

// segment is bytes to put at an offset of the module's memory.
type segment struct {
	offset int
	data   []byte
}

const (
	headerBytes = 8
	dataSection = 11
	constOpcode = 0x41
	endOpcode   = 0x0B
	// longestGap is the most zeros that are written out.
	longestGap = 4096
)

var errModule = errors.New("the compiled engine is not laid out as expected")

// joinSegments returns a module that starts with the same memory, from few segments.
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
			section = writeSegments(closeGaps(segments))
		}
		joined = appendSized(append(joined, id), section)
	}
	return joined, nil
}

func closeGaps(segments []segment) []segment {
	var joined []segment
	for _, s := range segments {
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			gap := s.offset - last.offset - len(last.data)
			if 0 <= gap && gap <= longestGap {
				last.data = append(append(last.data, make([]byte, gap)...), s.data...)
				continue
			}
		}
		joined = append(joined, segment{offset: s.offset, data: bytes.Clone(s.data)})
	}
	return joined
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
		if err != nil || !bytes.Equal(start, []byte{0, constOpcode}) || !bytes.Equal(end, []byte{endOpcode}) {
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

func writeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = binary.AppendUvarint(append(section, 0, constOpcode), uint64(s.offset))
		if last := &section[len(section)-1]; *last&0x40 != 0 { // that bit would be a minus sign
			*last |= 0x80
			section = append(section, 0)
		}
		section = appendSized(append(section, endOpcode), s.data)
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

func appendSized(b, data []byte) []byte {
	return append(binary.AppendUvarint(b, uint64(len(data))), data...)
}
