// Package logistic fits small logistic regressions.
package logistic

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"rnago/internal/numeric/kernel"
)

// Logit returns the log-odds of a probability, kept finite.
func Logit(p float32) float32 {
	const margin = 1e-7
	q := min(max(float64(p), margin), 1-margin)
	return float32(math.Log(q / (1 - q)))
}

// Sigmoid is the inverse of [Logit].
func Sigmoid(logOdds float32) float32 { return float32(1 / (1 + math.Exp(-float64(logOdds)))) }

// Cases collects what a regression is fitted to. The zero value is empty.
type Cases struct {
	columns  [][]float32 // by feature
	outcomes []float32
	weights  []float32
}

// Add records a case that counts weight times.
func (c *Cases) Add(features []float32, outcome bool, weight float32) {
	if c.columns == nil {
		c.columns = make([][]float32, len(features))
	}
	for i, value := range features {
		c.columns[i] = append(c.columns[i], value)
	}
	var y float32
	if outcome {
		y = 1
	}
	c.outcomes = append(c.outcomes, y)
	c.weights = append(c.weights, weight)
}

// Fit returns the coefficients w of the first len(guess) features that minimise
//
//	log loss + penalty/2 · ‖w − guess‖²
//
// by Newton's method with step halving. Without cases that is the guess.
func (c *Cases) Fit(guess []float32, penalty float64) []float32 {
	const (
		maxSteps  = 50
		tolerance = 1e-3
	)
	w := append([]float32(nil), guess...)
	if len(c.outcomes) == 0 {
		return w
	}
	fitted := c.probabilities(w)
	loss := c.loss(fitted, w, guess, penalty)
	for range maxSteps {
		step := c.newtonStep(fitted, w, guess, penalty)
		for {
			if kernel.Dot(step, step) < tolerance*tolerance {
				return w
			}
			next := append([]float32(nil), w...)
			kernel.Axpy(1, step, next)
			fitted = c.probabilities(next)
			if nextLoss := c.loss(fitted, next, guess, penalty); nextLoss < loss {
				w, loss = next, nextLoss
				break
			}
			kernel.Scale(0.5, step)
		}
	}
	return w
}

func (c *Cases) probabilities(w []float32) []float32 {
	p := make([]float32, len(c.outcomes))
	for i := range w {
		kernel.Axpy(w[i], c.columns[i], p)
	}
	kernel.Sigmoid(p)
	return p
}

func (c *Cases) loss(fitted, w, guess []float32, penalty float64) (loss float64) {
	for i, p := range fitted {
		if c.outcomes[i] == 0 {
			p = 1 - p
		}
		loss -= float64(c.weights[i]) * math.Log(float64(max(p, 1e-12)))
	}
	for i := range w {
		off := float64(w[i] - guess[i])
		loss += penalty / 2 * off * off
	}
	return loss
}

// newtonStep returns the step to the minimum of the loss's quadratic
// approximation, or a zero step if rounding has left that without one.
func (c *Cases) newtonStep(fitted, w, guess []float32, penalty float64) []float32 {
	n := len(w)
	gradient, hessian := mat.NewVecDense(n, nil), mat.NewSymDense(n, nil)
	curved := make([]float32, len(fitted))
	for i := range n {
		slope := penalty * float64(guess[i]-w[i])
		for k, p := range fitted {
			x := c.weights[k] * c.columns[i][k]
			slope += float64(x * (c.outcomes[k] - p))
			curved[k] = x * p * (1 - p)
		}
		gradient.SetVec(i, slope)
		for j := range i + 1 {
			hessian.SetSym(j, i, float64(kernel.Dot(curved, c.columns[j])))
		}
		hessian.SetSym(i, i, hessian.At(i, i)+penalty)
	}
	step := make([]float32, n)
	var solution mat.VecDense
	if solution.SolveVec(hessian, gradient) == nil {
		for i := range step {
			step[i] = float32(solution.AtVec(i))
		}
	}
	return step
}
