package naming

import (
	"slices"
	"sync"

	"rnago/internal/numeric/wire"
)

// A column holds strings in chunks. A stored chunk is unpacked on first use.
type column struct {
	length int
	chunks []lazy[string]
}

// A lazy list exists as items or as packed bytes, and makes the other form when it is first asked for.
type lazy[T any] struct {
	items  func() []T
	packed func() []byte
}

func fromItems[T any](items []T, pack func([]T) []byte) lazy[T] {
	return lazy[T]{func() []T { return items }, sync.OnceValue(func() []byte { return pack(items) })}
}

func fromPacked[T any](packed []byte, unpack func([]byte) []T) lazy[T] {
	return lazy[T]{sync.OnceValue(func() []T { return unpack(packed) }), func() []byte { return packed }}
}

const chunkSize = 1024

func newColumn(all []string) column {
	c := column{length: len(all)}
	for chunk := range slices.Chunk(all, chunkSize) {
		c.chunks = append(c.chunks, fromItems(chunk, func(chunk []string) []byte { return packer().EncodeAll(wire.AppendStrings(nil, chunk), nil) }))
	}
	return c
}

func (c column) at(i int) string { return c.chunks[i/chunkSize].items()[i%chunkSize] }

// between returns a copy of the strings from lo up to hi.
func (c column) between(lo, hi int) []string {
	all := make([]string, hi-lo)
	for i := range all {
		all[i] = c.at(lo + i)
	}
	return all
}

func (c column) appendTo(data []byte) []byte {
	data = wire.AppendInts(data, []int{c.length})
	for _, chunk := range c.chunks {
		data = wire.AppendBytes(data, chunk.packed())
	}
	return data
}

func readColumn(r *wire.Reader) (c column) {
	const longest = 1 << 22
	for _, length := range wire.Ints(r, 0, longest) {
		r.Require(c.length == 0)
		c.length = length
	}
	for range (c.length + chunkSize - 1) / chunkSize {
		c.chunks = append(c.chunks, fromPacked(r.Bytes(), func(packed []byte) []string {
			data, _ := unpacker().DecodeAll(packed, nil)
			chunk := wire.NewReader(data).Strings()
			return append(chunk, make([]string, max(chunkSize-len(chunk), 0))...)
		}))
	}
	return c
}
