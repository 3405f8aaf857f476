package expression

import (
	"math"
	"slices"

	"rnago/internal/numeric/kernel"
)

// CountScales returns the factors, by sample, that turn raw counts, a row for each gene, into counts per million.
// It returns nil for what is not counts: TPM, FPKM, logarithms, and tables of a few genes.
//
// Samples are scaled by the median of their ratios to each gene's geometric mean (Anders and Huber, Genome Biology 11:R106,
// 2010), so that a few genes that fill a library do not depress the rest. The median sample then adds up to a million.
func CountScales(values kernel.Matrix) []float32 {
	const fewestGenes, million = 100, 1e6
	totals, whole := make([]float64, values.Cols), true
	for i := range values.Rows {
		for sample, v := range values.Row(i) {
			if v < 0 {
				return nil
			}
			totals[sample], whole = totals[sample]+float64(v), whole && v == float32(int64(v))
		}
	}
	if values.Rows < fewestGenes || !whole && median(slices.Clone(totals)) < 2*million {
		return nil
	}
	factors := sizeFactors(values, totals)
	for sample := range totals {
		totals[sample] /= factors[sample]
	}
	scale, scales := million/max(median(totals), 1), make([]float32, values.Cols)
	for sample, factor := range factors {
		scales[sample] = float32(scale / factor)
	}
	return scales
}

// Rescale multiplies rows, which lie end to end, by their samples' factors.
func Rescale(values, scales []float32) {
	for row := range slices.Chunk(values, len(scales)) {
		for sample, scale := range scales {
			row[sample] *= scale
		}
	}
}

// sizeFactors uses up to 2,000 genes that nearly every sample has. With too few of those, it uses the totals.
func sizeFactors(values kernel.Matrix, totals []float64) []float64 {
	const fewest, most = 20, 2000
	var common []int
	for i := range values.Rows {
		zeros := 0
		for _, v := range values.Row(i) {
			if v == 0 {
				zeros++
			}
		}
		if 20*zeros <= values.Cols {
			common = append(common, i)
		}
	}
	logRatios, used := make([][]float64, values.Cols), min(len(common), most)
	for k := range used {
		row := values.Row(common[k*len(common)/used])
		var sum, n float64
		for _, v := range row {
			if v > 0 {
				sum, n = sum+math.Log(float64(v)), n+1
			}
		}
		for sample, v := range row {
			if v > 0 {
				logRatios[sample] = append(logRatios[sample], math.Log(float64(v))-sum/n)
			}
		}
	}
	factors, usual := make([]float64, values.Cols), max(median(slices.Clone(totals)), 1)
	for sample, ratios := range logRatios {
		if factors[sample] = max(totals[sample], 1) / usual; len(ratios) >= fewest {
			factors[sample] = math.Exp(median(ratios))
		}
	}
	return factors
}

// median sorts the values.
func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
