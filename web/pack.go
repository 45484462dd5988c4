package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"slices"
)

// The page carries its engine and vocabularies as text. static/unpack.js
// reverses each step of this file.

func zip(data []byte) []byte {
	var zipped bytes.Buffer
	w, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression) // the level is valid, and a Buffer takes every write
	_, _ = w.Write(data)
	_ = w.Close()
	return zipped.Bytes()
}

// toText writes each 6 bytes as 7 digits of base 116, which is an eighth
// shorter than base64. The first character says how many zeros fill up the
// last 6 bytes.
func toText(data []byte) string {
	const groupBytes, groupDigits, base = 6, 7, 116
	filling := (groupBytes - len(data)%groupBytes) % groupBytes
	text := []byte{'0' + byte(filling)}
	for group := range slices.Chunk(data, groupBytes) {
		var word [8]byte
		copy(word[:], group)
		number := binary.LittleEndian.Uint64(word[:])
		for range groupDigits {
			text = append(text, digit(byte(number%base)))
			number /= base
		}
	}
	return string(text)
}

// digit returns the character for a value: the last 116 of ASCII, in order. An
// HTML parser keeps them all but two, which control characters stand in for.
func digit(value byte) byte {
	switch c := value + 12; c {
	case '\r':
		return 1
	case '<':
		return 2
	default:
		return c
	}
}

// toPairs rewrites a vocabulary from the form that [tokens.NewSet] describes
// into one that compresses a quarter better. After the 256 single bytes, each
// token is two earlier ones joined. Their ranks follow in three columns: the
// low 16 bits of the first, those of the second, and a byte with the high bits
// of both.
func toPairs(vocabulary []byte) []byte {
	count := binary.LittleEndian.Uint32(vocabulary)
	lengths, text := vocabulary[4:4+count], string(vocabulary[4+count:])
	ranks := make(map[string]int, count)
	var singles, firsts, seconds, highs []byte
	for rank, length := range lengths {
		token := text[:length]
		text = text[length:]
		if length == 1 {
			singles = append(singles, token...)
		} else {
			first, second := halves(token, ranks)
			firsts = binary.LittleEndian.AppendUint16(firsts, uint16(first))
			seconds = binary.LittleEndian.AppendUint16(seconds, uint16(second))
			highs = append(highs, byte(first>>16<<4|second>>16))
		}
		ranks[token] = rank
	}
	return slices.Concat(singles, firsts, seconds, highs)
}

// halves returns the ranks of two tokens that join into token. Low ranks are
// the commonest, so it takes the lowest.
func halves(token string, ranks map[string]int) (first, second int) {
	first, second = len(ranks), len(ranks)
	for cut := 1; cut < len(token); cut++ {
		before, hasBefore := ranks[token[:cut]]
		after, hasAfter := ranks[token[cut:]]
		if hasBefore && hasAfter && max(before, after) < max(first, second) {
			first, second = before, after
		}
	}
	return first, second
}
