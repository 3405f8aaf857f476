package kernel

import "math"

// SMOLanes divides the length of every slice given to [StepAndSelect] and [SelectPartner].
const SMOLanes = 8

// MinCurvature stands in for 1-similarity where two points coincide.
const MinCurvature = 1e-7

// StepAndSelect subtracts step*(first-second) from gradient, then returns the first index at which
// gradient+barrier is largest. A barrier is 0 or -Inf; the result is -1 if all are -Inf.
func StepAndSelect(gradient, first, second, barrier []float32, step float32) int {
	n := len(gradient)
	mustFit(n > 0 && n%SMOLanes == 0 && len(first) == n && len(second) == n && len(barrier) == n)
	return active.stepAndSelect(gradient, first, second, barrier, step)
}

// SelectPartner considers the gaps top-gradient+barrier that are positive. It returns the first index
// at which gap²/(1-similarity) is largest, or -1 if there is none.
func SelectPartner(gradient, similarity, barrier []float32, top float32) int {
	n := len(gradient)
	mustFit(n > 0 && n%SMOLanes == 0 && len(similarity) == n && len(barrier) == n)
	return active.selectPartner(gradient, similarity, barrier, top, MinCurvature)
}

func stepAndSelectGo(gradient, first, second, barrier []float32, step float32) int {
	index, best := -1, float32(math.Inf(-1))
	for i := range gradient {
		gradient[i] -= step * (first[i] - second[i])
		if v := gradient[i] + barrier[i]; v > best {
			index, best = i, v
		}
	}
	return index
}

func selectPartnerGo(gradient, similarity, barrier []float32, top, minCurvature float32) int {
	index, best := -1, float32(0)
	for i, g := range gradient {
		gap := top - g + barrier[i]
		if gap <= 0 {
			continue
		}
		if gain := gap * gap / max(1-similarity[i], minCurvature); gain > best {
			index, best = i, gain
		}
	}
	return index
}
