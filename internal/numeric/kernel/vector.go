package kernel

import "math"

// Dot returns the sum of x[i]*y[i].
func Dot(x, y []float32) float32 {
	mustFit(len(x) == len(y))
	return active.dot(x, y)
}

// Axpy adds a*x to y.
func Axpy(a float32, x, y []float32) {
	mustFit(len(x) == len(y))
	active.axpy(a, x, y)
}

// Scale multiplies x by a.
func Scale(a float32, x []float32) { active.scale(a, x) }

// AddProduct adds x[i]*y[i] to each z[i].
func AddProduct(z, x, y []float32) {
	mustFit(len(x) == len(z) && len(y) == len(z))
	active.addProduct(z, x, y)
}

// Sigmoid replaces each element v by 1/(1+exp(-v)).
func Sigmoid(x []float32) { active.sigmoid(x) }

// Log replaces each element by its natural logarithm. They must be finite, and 1e-37 or more.
func Log(x []float32) { active.log(x) }

// NoisyOr sets each y[i] to 1-(1-x[i])(1-y[i]), reading negative elements as zero.
func NoisyOr(x, y []float32) {
	mustFit(len(x) == len(y))
	active.noisyOr(x, y)
}

// Normalize scales x to unit length. It leaves a zero vector alone.
func Normalize(x []float32) {
	if squares := Dot(x, x); squares > 0 {
		Scale(float32(1/math.Sqrt(float64(squares))), x)
	}
}

// An AdamStep is one step of Adam (Kingma and Ba 2015, algorithm 1) with the paper's constants.
type AdamStep struct{ rate, epsilon float32 }

const adamBeta1, adamBeta2, adamEpsilon = 0.9, 0.999, 1e-8

// NewAdamStep returns the step with the given number, counted from 1.
func NewAdamStep(rate float64, number int) AdamStep {
	meanBias := 1 - math.Pow(adamBeta1, float64(number))
	rootBias := math.Sqrt(1 - math.Pow(adamBeta2, float64(number)))
	return AdamStep{rate: float32(rate * rootBias / meanBias), epsilon: float32(adamEpsilon * rootBias)}
}

// Apply folds the gradient into its running mean and mean square, and moves the weights downhill.
func (s AdamStep) Apply(weights, mean, square, gradient []float32) {
	mustFit(len(mean) == len(weights) && len(square) == len(weights) && len(gradient) == len(weights))
	active.adam(weights, mean, square, gradient, s.rate, 1-adamBeta1, 1-adamBeta2, s.epsilon)
}
