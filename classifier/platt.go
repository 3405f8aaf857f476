package classifier

import "math"

// minSlope keeps a sigmoid rising. With few examples, held-out values can point the wrong way by chance;
// the term then gets probabilities near one half, still in the order of its decision values.
const minSlope = 0.05

// A sigmoid maps a decision value d to the log-odds Slope·d + Offset.
type sigmoid struct{ Slope, Offset float32 }

// heldOut holds decision values of examples that their machine was not trained on.
type heldOut struct{ positives, negatives []float32 }

func (h *heldOut) add(label, decision float32) {
	if label > 0 {
		h.positives = append(h.positives, decision)
	} else {
		h.negatives = append(h.negatives, decision)
	}
}

// fit returns Platt's sigmoid and its mean cross-entropy, with the two classes weighted alike.
// It is Newton's method with backtracking, after Lin, Lin and Weng, Machine Learning 68 (2007).
func (h *heldOut) fit() (sigmoid, float64) {
	if len(h.positives) == 0 || len(h.negatives) == 0 {
		return sigmoid{Slope: 1}, math.Ln2
	}
	const maxEvaluations, converged, ridge = 100, 1e-7, 1e-12
	slope, offset := minSlope, 0.0
	at := h.entropy(slope, offset)
	for shrink, evaluations := 1.0, 0; evaluations < maxEvaluations; evaluations++ {
		dSlope := (at.so*at.o - at.oo*at.s) / (at.ss*at.oo - at.so*at.so + ridge)
		dSlope = max(dSlope, minSlope-slope)
		dOffset := -(at.o + at.so*dSlope) / (at.oo + ridge)
		if -shrink*(at.s*dSlope+at.o*dOffset) < converged {
			break
		}
		if next := h.entropy(slope+shrink*dSlope, offset+shrink*dOffset); next.value < at.value {
			slope, offset, at, shrink = slope+shrink*dSlope, offset+shrink*dOffset, next, 1
		} else {
			shrink /= 2
		}
	}
	return sigmoid{float32(slope), float32(offset)}, at.value
}

// derivatives holds a function's value with its first and second derivatives by slope (s) and offset (o).
type derivatives struct{ value, s, o, ss, so, oo float64 }

func (h *heldOut) entropy(slope, offset float64) (e derivatives) {
	// Platt's soft targets keep the slope finite when the classes are separable.
	smoothing := 1 / float64(min(len(h.positives), len(h.negatives))+2)
	addClass := func(decisions []float32, target float64) {
		weight := 0.5 / float64(len(decisions))
		for _, decision := range decisions {
			d := float64(decision)
			z := slope*d + offset
			tail := math.Exp(-math.Abs(z))
			p := 1 / (1 + tail)
			if z < 0 {
				p = 1 - p
			}
			residual, variance := weight*(p-target), weight*p*(1-p)
			e.value += weight * (max(z, 0) - target*z + math.Log(1+tail))
			e.s += residual * d
			e.o += residual
			e.ss += variance * d * d
			e.so += variance * d
			e.oo += variance
		}
	}
	addClass(h.positives, 1-smoothing)
	addClass(h.negatives, smoothing)
	return e
}
