// Package kernel holds the float32 loops that the rest of rnago spends its time in.
//
// Every function runs on the calling goroutine and panics if its arguments' shapes disagree.
package kernel

import "math"

// Dot returns the sum of x[i]*y[i].
func Dot(x, y []float32) (sum float32) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

// Axpy adds a*x to y.
func Axpy(a float32, x, y []float32) {
	for i, v := range x {
		y[i] += a * v
	}
}

// Scale multiplies x by a.
func Scale(a float32, x []float32) {
	for i := range x {
		x[i] *= a
	}
}

// Exp replaces each element by its exponential.
func Exp(x []float32) {
	for i, v := range x {
		x[i] = float32(math.Exp(float64(v)))
	}
}

// Sigmoid replaces each element v by 1/(1+exp(-v)).
func Sigmoid(x []float32) {
	for i, v := range x {
		x[i] = float32(1 / (1 + math.Exp(float64(-v))))
	}
}

// Normalize scales x to unit length. It leaves a zero vector alone.
func Normalize(x []float32) {
	if squares := Dot(x, x); squares > 0 {
		Scale(float32(1/math.Sqrt(float64(squares))), x)
	}
}

// MulNT sets c = a·bᵀ.
func MulNT(c, a, b Matrix) {
	for i := range c.Rows {
		for j := range c.Cols {
			c.Row(i)[j] = Dot(a.Row(i), b.Row(j))
		}
	}
}

// MulNN sets c = a·b.
func MulNN(c, a, b Matrix) {
	c.Clear()
	for i := range c.Rows {
		for k, v := range a.Row(i) {
			Axpy(v, b.Row(k), c.Row(i))
		}
	}
}

// MulTN sets c = aᵀ·b.
func MulTN(c, a, b Matrix) {
	c.Clear()
	for k := range a.Rows {
		for i, v := range a.Row(k) {
			Axpy(v, b.Row(k), c.Row(i))
		}
	}
}
