package model

import (
	"cmp"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/wire"
	"rnago/ontology"
)

// A Reader reads a section's columns and checks their indexes against the model.
type Reader struct {
	*wire.Reader
	Model *Model
	err   error
}

// Check makes a non-nil err the section's error, and reports whether err is nil.
func (r *Reader) Check(err error) bool {
	r.err = cmp.Or(r.err, err)
	r.Require(err == nil)
	return err == nil
}

// Nodes reads a column of nodes.
func (r *Reader) Nodes() []naming.Node {
	return wire.Ints(r.Reader, 0, naming.Node(r.Model.Names.Len()-1))
}

// Terms reads a column of terms.
func (r *Reader) Terms() []ontology.Term {
	return wire.Ints(r.Reader, 0, ontology.Term(r.Model.Ontology.Len()-1))
}

// Ascending returns the column, and records a fault unless it ascends strictly.
func Ascending[T ~int32](r *Reader, column []T) []T {
	for i := 1; i < len(column); i++ {
		r.Require(column[i-1] < column[i])
	}
	return column
}

// Sized returns the column if it has n entries, and otherwise records a fault and returns n zeros.
func Sized[T any](r *Reader, column []T, n int) []T {
	if r.Require(len(column) == n); len(column) != n {
		return make([]T, n)
	}
	return column
}

// Counts reads a column of n non-negative integers.
func Counts[T int | int32](r *Reader, n int) []T {
	return Sized(r, wire.Ints[T](r.Reader, 0, math.MaxInt32), n)
}

// AppendFloats appends all the floats' lowest bytes, then their
// second bytes and so on, which compresses better than whole floats.
func AppendFloats(data []byte, values []float32) []byte {
	planes := make([]byte, 4*len(values))
	for i, value := range values {
		for plane := range 4 {
			planes[plane*len(values)+i] = byte(math.Float32bits(value) >> (8 * plane))
		}
	}
	return wire.AppendBytes(data, planes)
}

// Floats reads a column of floats. It accepts only magnitudes at which no sum of their products overflows.
func (r *Reader) Floats() []float32 {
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

// Probabilities reads floats in [0, 1], give or take rounding.
func (r *Reader) Probabilities() []float32 {
	values := r.Floats()
	r.Require(!slices.ContainsFunc(values, func(v float32) bool { return v < 0 || v > 1.01 }))
	return values
}
