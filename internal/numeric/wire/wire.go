// Package wire writes and reads columns of integers, strings and fixed-size values.
// Reading allocates no more than a small multiple of the input, whatever lengths it claims.
package wire

import (
	"encoding/binary"
	"errors"
	"math"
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

// AppendGaps appends ascending indices, without their count, as the number of indices skipped before each.
func AppendGaps(data []byte, indices []uint16) []byte {
	next := uint16(0)
	for _, index := range indices {
		data, next = binary.AppendUvarint(data, uint64(index-next)), index+1
	}
	return data
}

// A Reader reads columns in the order written. After a fault all columns are empty.
type Reader struct {
	data   []byte
	failed bool
}

// NewReader returns a reader of data. Only [Reader.Bytes] and [Reader.Next] return slices of data.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Require records a fault unless ok.
func (r *Reader) Require(ok bool) {
	if !ok {
		r.data, r.failed = nil, true
	}
}

// Failed reports whether there was a fault.
func (r *Reader) Failed() bool { return r.failed }

// More reports whether any data is left.
func (r *Reader) More() bool { return len(r.data) > 0 }

// Close returns [ErrCorrupt] if there was a fault or if data is left.
func (r *Reader) Close() error {
	if r.failed || len(r.data) > 0 {
		return ErrCorrupt
	}
	return nil
}

// length reads a count of items, each of which takes at least one byte.
func (r *Reader) length() int {
	length, size := binary.Varint(r.data)
	if r.Require(size > 0 && length >= 0 && length <= int64(len(r.data)-size)); r.failed {
		return 0
	}
	r.data = r.data[size:]
	return int(length)
}

// Bytes reads a run of bytes, without copying it.
func (r *Reader) Bytes() []byte { return r.Next(uint64(r.length())) }

// Next reads n bytes, without copying them.
func (r *Reader) Next(n uint64) (run []byte) {
	if r.Require(n <= uint64(len(r.data))); !r.failed {
		run, r.data = r.data[:n:n], r.data[n:]
	}
	return run
}

// Value reads a fixed-size value in the little-endian form of [binary.Write].
func Value[T comparable](r *Reader) (value T) {
	_, err := binary.Decode(r.Next(uint64(binary.Size(value))), binary.LittleEndian, &value)
	r.Require(err == nil)
	return value
}

// Values is [Value] for count values.
func Values[T comparable](r *Reader, count uint64) []T {
	size := uint64(binary.Size(*new(T)))
	if r.Require(count <= uint64(len(r.data))/size); r.failed {
		return nil
	}
	values := make([]T, count)
	_, err := binary.Decode(r.Next(count*size), binary.LittleEndian, values)
	r.Require(err == nil)
	return values
}

// Gaps fills indices with what [AppendGaps] wrote. Each must be below limit, which is at most 2¹⁶.
func (r *Reader) Gaps(indices []uint16, limit uint64) {
	next, rest := uint64(0), r.data
	for k := range indices {
		gap, size := binary.Uvarint(rest)
		if size <= 0 || gap >= limit-next {
			r.Require(false)
			return
		}
		indices[k], next, rest = uint16(next+gap), next+gap+1, rest[size:]
	}
	r.data = rest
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

// Text is a column of strings that takes 4 bytes for each, where a slice of them takes 16.
type Text struct {
	all  string
	ends []int32
}

// Len returns the number of strings.
func (t Text) Len() int { return len(t.ends) }

// At returns string i.
func (t Text) At(i int) string {
	if i == 0 {
		return t.all[:t.ends[0]]
	}
	return t.all[t.ends[i-1]:t.ends[i]]
}

// Text reads a column of strings.
func (r *Reader) Text() Text {
	const maxLength = 1 << 24
	ends, total := Ints[int32](r, 0, maxLength), 0
	for i, length := range ends {
		total += int(length)
		ends[i] = int32(total)
	}
	r.Require(total <= math.MaxInt32)
	if all := string(r.Next(uint64(total))); !r.failed {
		return Text{all, ends}
	}
	return Text{}
}

// Strings is [Reader.Text] as a slice.
func (r *Reader) Strings() []string {
	text := r.Text()
	if r.failed {
		return nil
	}
	column := make([]string, text.Len())
	for i := range column {
		column[i] = text.At(i)
	}
	return column
}
