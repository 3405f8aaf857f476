package classifier

import (
	"math"

	"rnago/internal/numeric/kernel"
)

// levels is the largest multiple of its step that a quantised number can be.
const levels = math.MaxInt8

// coefficientSteps has a step for each class, so that the many coefficients at a bound stay exact.
type coefficientSteps struct{ Positive, Negative float32 }

func (s coefficientSteps) of(coefficient float32) float32 {
	if coefficient > 0 {
		return s.Positive
	}
	return s.Negative
}

// Quantize returns a model whose vectors and coefficients are rounded to 8 bits.
// It predicts as fast, and marshals to about a third of the size.
func (o *OneVsRest) Quantize() *OneVsRest {
	vectors := kernel.NewMatrix(o.Rows(), o.Dimensions())
	steps := make([]float32, o.Rows())
	multiples := make([]int8, o.Dimensions())
	for position, vector := range o.vectors.All() {
		steps[position] = QuantizeVector(multiples, vector)
		for d, multiple := range multiples {
			vectors.Row(position)[d] = float32(multiple) * steps[position]
		}
	}
	machines := make([]machine, o.Len())
	for term := range machines {
		machines[term] = o.machines[term].quantize()
	}
	return newOneVsRest(o.c, o.shuffle, kernel.IntoCenters(vectors, o.vectors.Gamma), steps, machines)
}

// QuantizeVector rounds a vector to 8 bits: vector[d] is about step*multiples[d].
func QuantizeVector(multiples []int8, vector []float32) (step float32) {
	for _, v := range vector {
		step = max(step, v/levels, -v/levels)
	}
	for d, v := range vector {
		multiples[d] = level(v, step)
	}
	return step
}

// quantize carries each rounding error into the next coefficient of the same class. That keeps the
// coefficients' sum near 0; otherwise its drift would shift every decision value the same way.
func (m *machine) quantize() machine {
	q := machine{bias: m.bias, sigmoid: m.sigmoid}
	for _, v := range m.coefficients {
		q.steps.Positive, q.steps.Negative = max(q.steps.Positive, v/levels), max(q.steps.Negative, -v/levels)
	}
	var positiveCarry, negativeCarry float32
	for k, v := range m.coefficients {
		carry, step := &negativeCarry, q.steps.of(v)
		if v > 0 {
			carry = &positiveCarry
		}
		rounded := float32(level(v+*carry, step)) * step
		*carry += v - rounded
		if rounded*v > 0 {
			q.supports, q.coefficients = append(q.supports, m.supports[k]), append(q.coefficients, rounded)
		}
	}
	return q
}

// level returns the multiple of step that is nearest to v.
func level(v, step float32) int8 {
	if step == 0 {
		return 0
	}
	return int8(max(-levels, min(levels, math.Round(float64(v/step)))))
}
