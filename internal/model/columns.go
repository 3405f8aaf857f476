package model

import (
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/wire"
	"rnago/ontology"
)

// A shape holds the sizes that a section's indexes and lengths must respect.
type shape struct{ nodes, terms, scored int }

func (s shape) anyNodes(r *wire.Reader) []naming.Node {
	return wire.Ints(r, 0, naming.Node(s.nodes-1))
}

func (s shape) anyTerms(r *wire.Reader) []ontology.Term {
	return wire.Ints(r, 0, ontology.Term(s.terms-1))
}

func (s shape) ascendingNodes(r *wire.Reader) []naming.Node { return ascending(r, s.anyNodes(r)) }

func (s shape) ascendingTerms(r *wire.Reader) []ontology.Term { return ascending(r, s.anyTerms(r)) }

func ascending[T ~int32](r *wire.Reader, column []T) []T {
	r.Require(slices.IsSorted(column) && len(slices.Compact(slices.Clone(column))) == len(column))
	return column
}

// sized returns the column if it has n entries, and otherwise records a fault and returns n zeros.
func sized[T any](r *wire.Reader, column []T, n int) []T {
	if r.Require(len(column) == n); len(column) != n {
		return make([]T, n)
	}
	return column
}

func readCounts[T int | int32](r *wire.Reader, n int) []T {
	return sized(r, wire.Ints[T](r, 0, math.MaxInt32), n)
}

// appendFloats appends all the floats' lowest bytes, then their
// second bytes and so on, since like bytes together compress better.
func appendFloats(data []byte, values []float32) []byte {
	planes := make([]byte, 4*len(values))
	for i, value := range values {
		for plane := range 4 {
			planes[plane*len(values)+i] = byte(math.Float32bits(value) >> (8 * plane))
		}
	}
	return wire.AppendBytes(data, planes)
}

// readFloats accepts only numbers so moderate that no sum of their products overflows.
func readFloats(r *wire.Reader) []float32 {
	const largest = 1e9
	planes := r.Bytes()
	n := len(planes) / 4
	values, moderate := make([]float32, n), true
	for i := range values {
		values[i] = math.Float32frombits(uint32(planes[i]) | uint32(planes[n+i])<<8 | uint32(planes[2*n+i])<<16 | uint32(planes[3*n+i])<<24)
		moderate = moderate && values[i] >= -largest && values[i] <= largest
	}
	r.Require(moderate && len(planes)%4 == 0)
	return values
}

// readShares reads floats in [0, 1], give or take rounding.
func readShares(r *wire.Reader) []float32 {
	values := readFloats(r)
	r.Require(!slices.ContainsFunc(values, func(v float32) bool { return v < 0 || v > 1.01 }))
	return values
}

// columns turns a reader of columns into a reader of a section.
func columns(name sectionName, read func(*wire.Reader)) sectionReader {
	return sectionReader{name, func(data []byte) error {
		r := wire.NewReader(data)
		read(r)
		return r.Close()
	}}
}
