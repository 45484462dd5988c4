package modelfile

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"tare/internal/base/display"
	"tare/internal/model/tokens"
)

const ggufMagic = "GGUF"

// The limits of a GGUF header. Real ones stay under a quarter of each.
const (
	mostHeaderBytes = 128 << 20
	mostKeys        = 1 << 16
	mostStringBytes = 4 << 20
)

// The types of a GGUF value that are read; sizeOfType knows the others.
const (
	typeUint32  = 4
	typeInt32   = 5
	typeFloat32 = 6
	typeBool    = 7
	typeString  = 8
	typeArray   = 9
	typeUint64  = 10
	typeInt64   = 11
)

// sizeOfType holds the least bytes that a value of each type takes.
var sizeOfType = [...]uint64{1, 1, 2, 2, 4, 4, 4, 1, 8, 12, 8, 8, 8}

var (
	errCutOff  = errors.New("this GGUF file is cut off or damaged: its header claims more than the file holds")
	errDamaged = errors.New("this GGUF file is damaged: its header does not follow the format")
	errTooBig  = errors.New("this GGUF file is damaged, or larger than any known: its header is past Tare's limits")
)

// header holds the values of a GGUF header that a count needs.
type header struct {
	texts          map[string]string
	numbers        map[string]uint64
	tokens, merges tokens.Words
	scores, types  []uint32
}

// headerReader reads from the start of a file. After an error it returns zeros.
// Memory is taken as values arrive, never for a count that the header claims.
type headerReader struct {
	in   *bufio.Reader
	size int64 // of the file
	used int64
	err  error
}

func (r *headerReader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// has reports whether there is room for count values of a size.
func (r *headerReader) has(count, size uint64) bool {
	switch {
	case count > uint64(r.size-r.used)/size:
		r.fail(errCutOff)
	case count*size > uint64(mostHeaderBytes-r.used):
		r.fail(errTooBig)
	}
	return r.err == nil
}

// bytes returns the next n, which are valid until the next read.
func (r *headerReader) bytes(n uint64) []byte {
	if !r.has(n, 1) {
		return nil
	}
	if n > mostStringBytes {
		r.fail(errTooBig)
		return nil
	}
	if int(n) > r.in.Size() {
		long := make([]byte, n)
		_, err := io.ReadFull(r.in, long)
		r.advance(n, err)
		return long
	}
	data, err := r.in.Peek(int(n))
	_, _ = r.in.Discard(len(data)) // they are in the buffer
	r.advance(n, err)
	return data
}

func (r *headerReader) skip(n uint64) {
	if r.has(n, 1) {
		_, err := r.in.Discard(int(n))
		r.advance(n, err)
	}
}

func (r *headerReader) advance(n uint64, err error) {
	r.used += int64(n)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutOff
	}
	r.fail(err)
}

// number reads a little-endian number of a size.
func (r *headerReader) number(size uint64) uint64 {
	var padded [8]byte
	copy(padded[:], r.bytes(size))
	if r.err != nil {
		return 0
	}
	return binary.LittleEndian.Uint64(padded[:])
}

func (r *headerReader) text() []byte { return r.bytes(r.number(8)) }

func (r *headerReader) kind() uint64 {
	kind := r.number(4)
	if kind >= uint64(len(sizeOfType)) {
		r.fail(errDamaged)
		return 0
	}
	return kind
}

// readHeader returns a file's header, and how many bytes that takes.
func readHeader(file io.ReaderAt, size int64) (*header, int64, error) {
	const buffer = 256 << 10 // each read of a file is slow in a page
	r := &headerReader{in: bufio.NewReaderSize(io.NewSectionReader(file, 0, size), buffer), size: size}
	r.skip(uint64(len(ggufMagic)))
	version := r.number(4)
	if r.err == nil && version != 2 && version != 3 {
		return nil, 0, fmt.Errorf("this file is GGUF version %d, and Tare reads versions 2 and 3", version)
	}
	r.skip(8) // the number of tensors
	keys := r.number(8)
	const leastEntry = 8 + 4 + 1
	if r.has(keys, leastEntry) && keys > mostKeys {
		r.fail(errTooBig)
	}
	h := &header{texts: map[string]string{}, numbers: map[string]uint64{}}
	for ; keys > 0 && r.err == nil; keys-- {
		r.entry(h)
	}
	return h, r.used, r.err
}

func (r *headerReader) entry(h *header) {
	key := string(r.text())
	switch kind := r.kind(); kind {
	case typeString:
		if strings.HasPrefix(key, "tokenizer.huggingface.") { // a whole tokenizer.json
			r.skip(r.number(8))
			return
		}
		h.texts[key] = string(r.text())
	case typeArray:
		r.array(h, key)
	case typeUint32, typeInt32, typeUint64, typeInt64, typeBool:
		h.numbers[key] = r.number(sizeOfType[kind])
	default:
		r.skip(sizeOfType[kind])
	}
}

func (r *headerReader) array(h *header, key string) {
	kind, count := r.kind(), r.number(8)
	if !r.has(count, sizeOfType[kind]) {
		return
	}
	switch {
	case kind == typeArray:
		r.fail(errDamaged) // llama.cpp refuses lists of lists too
	case kind == typeString && key == "tokenizer.ggml.tokens":
		h.tokens = r.words(count)
	case kind == typeString && key == "tokenizer.ggml.merges":
		h.merges = r.words(count)
	case kind == typeString:
		for ; count > 0 && r.err == nil; count-- {
			r.skip(r.number(8))
		}
	case kind == typeFloat32 && key == "tokenizer.ggml.scores":
		h.scores = r.numbers(count)
	case (kind == typeInt32 || kind == typeUint32) && key == "tokenizer.ggml.token_type":
		h.types = r.numbers(count)
	default:
		r.skip(count * sizeOfType[kind])
	}
}

func (r *headerReader) words(count uint64) tokens.Words {
	if count > tokens.MostWords {
		r.fail(errTooBig)
	}
	var words tokens.Words
	for ; count > 0 && r.err == nil; count-- {
		count -= r.bufferedWords(&words, count-1)
		words.Add(r.text())
	}
	return words
}

// bufferedWords takes up to most words that are whole in the buffer, and returns
// how many. Reading each by itself takes a dozen calls, which are slow in WebAssembly.
func (r *headerReader) bufferedWords(words *tokens.Words, most uint64) (taken uint64) {
	buffered, _ := r.in.Peek(r.in.Buffered()) // that reads nothing
	rest := buffered
	for ; taken < most && len(rest) >= 8; taken++ {
		length := binary.LittleEndian.Uint64(rest)
		if length > uint64(len(rest)-8) {
			break
		}
		words.Add(rest[8 : 8+length])
		rest = rest[8+length:]
	}
	r.skip(uint64(len(buffered) - len(rest)))
	return taken
}

func (r *headerReader) numbers(count uint64) []uint32 {
	if count > tokens.MostWords {
		r.fail(errTooBig)
	}
	var numbers []uint32
	for count > 0 && r.err == nil {
		batch := min(count, 1024)
		for data := r.bytes(4 * batch); len(data) >= 4; data = data[4:] {
			numbers = append(numbers, binary.LittleEndian.Uint32(data))
		}
		count -= batch
	}
	return numbers
}

// addGGUF takes the vocabulary, template and name of a GGUF file.
func (p *Parts) addGGUF(path string, file io.ReaderAt, size int64) error {
	h, used, err := readHeader(file, size)
	if err != nil {
		return err
	}
	v, err := h.vocabulary()
	if err != nil {
		return err
	}
	v.name = nameOfGGUF(h.texts["general.name"], path)
	v.fromOllama = strings.HasPrefix(nameIn(path), "sha256") && isHash(nameIn(path))
	v.template = cmp.Or(h.texts["tokenizer.chat_template.tool_use"], h.texts["tokenizer.chat_template"])
	v.context = int(min(h.numbers[h.texts["general.architecture"]+".context_length"], math.MaxInt32))
	p.setVocabulary(v)
	p.used = used
	return nil
}

// The kinds of token that are matched whole.
const (
	unknownToken     = 2
	controlToken     = 3
	userDefinedToken = 4
)

func (h *header) vocabulary() (*vocabulary, error) {
	count := h.tokens.Len()
	if count == 0 {
		return nil, errors.New("this GGUF file holds no vocabulary; choose the model itself, or its first part")
	}
	if h.types != nil && len(h.types) != count || h.scores != nil && len(h.scores) != count {
		return nil, errDamaged
	}
	v := &vocabulary{}
	spec := tokens.Spec{Tokens: h.tokens, Merges: h.merges, Specials: h.specials()}
	switch method := h.texts["tokenizer.ggml.model"]; method {
	case "gpt2":
		pre := h.texts["tokenizer.ggml.pre"]
		var known bool
		spec.Split, spec.KeepWhole, known = splitNamed(pre)
		if !known {
			v.doubt = "Tare does not know its way to split text (“" + display.Name(cmp.Or(pre, "default")) + "”)"
		}
	case "gemma4":
		spec.Split = tokens.SplitLines
	case "llama":
		spec.Scores = make([]float32, count)
		for i, bits := range h.scores {
			spec.Scores[i] = math.Float32frombits(bits)
		}
		prefix, stated := h.numbers["tokenizer.ggml.add_space_prefix"]
		if prefix != 0 || !stated {
			spec.Prefix = tokens.PrefixAlways
		}
	default:
		return nil, unknownMethod(method)
	}
	if spec.Scores == nil && spec.Merges.Len() == 0 {
		return nil, errors.New("this GGUF file is damaged: its vocabulary has no merges")
	}
	v.tokenizer = tokens.NewTokenizer(spec)
	return v, nil
}

func (h *header) specials() []tokens.Special {
	// The format has no place for this, so llama.cpp goes by the model's name.
	name := strings.ToLower(h.texts["general.name"])
	isPhi3 := strings.Contains(name, "phi-3") || strings.Contains(name, "phi3")
	var specials []tokens.Special
	for i, kind := range h.types {
		if kind != unknownToken && kind != controlToken && kind != userDefinedToken {
			continue
		}
		text := string(h.tokens.At(i))
		strips := isPhi3 && text != "<unk>" && text != "<s>" && text != "<|endoftext|>"
		specials = append(specials, tokens.Special{Text: text, StripRight: strips})
	}
	return specials
}

// splitNamed returns the split for a value of tokenizer.ggml.pre, or else the most common one.
func splitNamed(pre string) (split tokens.Split, keepWhole, known bool) {
	switch pre {
	case "llama-bpe", "llama3", "lfm2", "falcon3", "pixtral":
		return tokens.SplitCl100k, true, true
	case "glm4", "dbrx":
		return tokens.SplitCl100k, false, true
	case "qwen2", "deepseek-r1-qwen":
		return tokens.SplitCl100kDigits, false, true
	case "qwen35":
		return tokens.SplitCl100kMarks, false, true
	case "gpt-4o", "llama4":
		return tokens.SplitO200k, false, true
	case "tekken":
		return tokens.SplitTekken, true, true
	}
	return tokens.SplitCl100k, false, false
}
