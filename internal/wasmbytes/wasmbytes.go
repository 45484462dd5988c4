// Package wasmbytes writes the pieces of WebAssembly's binary format that both
// the vector kernel and the page's build need.
package wasmbytes

import "encoding/binary"

// ConstOpcode starts an i32.const instruction, and EndOpcode ends an expression.
const (
	ConstOpcode = 0x41
	EndOpcode   = 0x0b
)

// Unsigned returns a count, size or index.
func Unsigned(n int) []byte { return binary.AppendUvarint(nil, uint64(n)) }

// Sized returns bytes after their number.
func Sized(data []byte) []byte { return append(Unsigned(len(data)), data...) }

// Const returns the instruction that leaves an integer, which must not be negative.
func Const(n int) []byte {
	digits := Unsigned(n)
	if last := len(digits) - 1; digits[last]&0x40 != 0 { // that bit would be read as a sign
		digits[last] |= 0x80
		digits = append(digits, 0)
	}
	return append([]byte{ConstOpcode}, digits...)
}
