package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"slices"

	"tare/internal/model/tokens"
	"tare/internal/model/tokens/vocab"
)

// The page carries its engine and vocabularies gzipped, as base64 in HTML comments: a browser
// reads a comment faster than any element, and decodes base64 natively. static/payloads.js
// unpacks them.

// payload is one such comment.
type payload struct{ Name, Text string }

// packEngine cuts the engine into parts, so that the worker can unpack the first
// while the browser is still reading the others. An empty one marks the end.
func packEngine(wasm []byte) []payload {
	const partBytes = 256 << 10
	var parts []payload
	for part := range slices.Chunk(zip(wasm), partBytes) {
		parts = append(parts, payload{Name: "engine", Text: base64.StdEncoding.EncodeToString(part)})
	}
	return append(parts, payload{Name: "engine"})
}

func packVocabulary(name tokens.Vocabulary) payload {
	return payload{Name: string(name), Text: base64.StdEncoding.EncodeToString(zip(toPairs(vocab.Pack(name))))}
}

func zip(data []byte) []byte {
	var zipped bytes.Buffer
	w, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression) // the level is valid, and a Buffer takes every write
	_, _ = w.Write(data)
	_ = w.Close()
	return zipped.Bytes()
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
