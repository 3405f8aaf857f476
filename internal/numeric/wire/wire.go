// Package wire writes and reads columns of integers and strings as varints.
// Reading allocates no more than a small multiple of the input, whatever lengths it claims.
package wire

import (
	"encoding/binary"
	"errors"
)

// ErrCorrupt reports data that the Append functions cannot have written.
var ErrCorrupt = errors.New("corrupt data")

// An Integer is a type that a column can hold.
type Integer interface {
	~int8 | ~uint8 | ~int32 | ~int
}

// AppendInts appends a column of integers.
func AppendInts[T Integer](data []byte, column []T) []byte {
	data = binary.AppendVarint(data, int64(len(column)))
	for _, value := range column {
		data = binary.AppendVarint(data, int64(value))
	}
	return data
}

// AppendStrings appends a column of strings: their lengths, then their bytes.
func AppendStrings(data []byte, column []string) []byte {
	lengths := make([]int32, len(column))
	for i, s := range column {
		lengths[i] = int32(len(s))
	}
	data = AppendInts(data, lengths)
	for _, s := range column {
		data = append(data, s...)
	}
	return data
}

// AppendBytes appends a run of bytes after its length.
func AppendBytes(data, run []byte) []byte {
	return append(binary.AppendVarint(data, int64(len(run))), run...)
}

// A Reader reads columns in the order written. After a fault all columns are empty.
type Reader struct {
	data   []byte
	failed bool
}

// NewReader returns a reader of data. Only [Reader.Bytes] returns anything that refers to data.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Require records a fault unless ok.
func (r *Reader) Require(ok bool) {
	if !ok {
		r.data, r.failed = nil, true
	}
}

// Close returns [ErrCorrupt] if there was a fault or if data is left.
func (r *Reader) Close() error {
	if r.failed || len(r.data) > 0 {
		return ErrCorrupt
	}
	return nil
}

// length reads the length of something that takes at least so many bytes.
func (r *Reader) length() int {
	length, size := binary.Varint(r.data)
	if r.Require(size > 0 && length >= 0 && length <= int64(len(r.data)-size)); r.failed {
		return 0
	}
	r.data = r.data[size:]
	return int(length)
}

// Bytes reads a run of bytes, without copying it.
func (r *Reader) Bytes() []byte {
	n := r.length()
	run := r.data[:n:n]
	r.data = r.data[n:]
	return run
}

// Ints reads a column of integers, each of which must be in [low, high].
func Ints[T Integer](r *Reader, low, high T) []T {
	column, size := make([]T, r.length()), 0
	for i := range column {
		value, n := binary.Varint(r.data[size:])
		if r.Require(n > 0 && int64(low) <= value && value <= int64(high)); r.failed {
			return nil
		}
		column[i] = T(value)
		size += n
	}
	r.data = r.data[size:]
	return column
}

// Strings reads a column of strings.
func (r *Reader) Strings() []string {
	const maxLength = 1 << 24
	lengths := Ints[int32](r, 0, maxLength)
	total := 0
	for _, length := range lengths {
		total += int(length)
	}
	if r.Require(total <= len(r.data)); r.failed {
		return nil
	}
	text := string(r.data[:total])
	r.data = r.data[total:]
	column := make([]string, len(lengths))
	for i, length := range lengths {
		column[i], text = text[:length], text[length:]
	}
	return column
}
