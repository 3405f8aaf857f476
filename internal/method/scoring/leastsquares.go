package scoring

import (
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/ridge"
)

// LeastSquares holds a least-squares SVM for each of a feature space's common terms. Each estimates
// its term's local rate. The slices have an entry per regression.
type LeastSquares struct {
	*ridge.Regressions
	Columns []int32   // of the feature space
	Floors  []float32 // lower bounds of the rates
	Shares  []float32 // weights of the rates' log-odds
	// All rates are also clipped to these bounds.
	MinRate, MaxRate float32
}

func (ls *LeastSquares) addLogOdds(queries, out kernel.Matrix) {
	rates, release := kernel.Scratch(queries.Rows, len(ls.Columns))
	defer release()
	ls.Predict(queries, rates)
	for i := range rates.Rows {
		odds, row := rates.Row(i), out.Row(i)
		for j, floor := range ls.Floors {
			rate := min(max(odds[j], floor, ls.MinRate), ls.MaxRate)
			odds[j] = rate / (1 - rate)
		}
		kernel.Log(odds)
		for j, column := range ls.Columns {
			row[column] += ls.Shares[j] * odds[j]
		}
	}
}

// only returns what [FeatureSpace.Only] keeps, or nil if that is nothing.
func (ls *LeastSquares) only(columns []int32) *LeastSquares {
	if ls == nil {
		return nil
	}
	var kept, moved []int32
	for j, column := range ls.Columns {
		if to, ok := slices.BinarySearch(columns, column); ok {
			kept, moved = append(kept, int32(j)), append(moved, int32(to))
		}
	}
	if kept == nil {
		return nil
	}
	return &LeastSquares{ls.Only(kept), moved, pick(ls.Floors, kept), pick(ls.Shares, kept), ls.MinRate, ls.MaxRate}
}
