package scoring

import (
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/ridge"
)

// Broad holds a least-squares SVM for each of a view's broad terms.
// Its slices have an entry per regression.
type Broad struct {
	*ridge.Regressions
	Columns []int32   // of the view
	Floors  []float32 // the least rate that is believed
	Shares  []float32 // the weights of the rates' log-odds
}

func (b *Broad) addLogOdds(queries, out kernel.Matrix) {
	const least, most = 1e-7, 0.98
	rates, release := kernel.Scratch(queries.Rows, len(b.Columns))
	defer release()
	b.Predict(queries, rates)
	for i := range rates.Rows {
		odds, row := rates.Row(i), out.Row(i)
		for j, floor := range b.Floors {
			rate := min(max(odds[j], floor, least), most)
			odds[j] = rate / (1 - rate)
		}
		kernel.Log(odds)
		for j, column := range b.Columns {
			row[column] += b.Shares[j] * odds[j]
		}
	}
}

// only returns what [View.Only] keeps, or nil if that is nothing.
func (b *Broad) only(columns []int32) *Broad {
	if b == nil {
		return nil
	}
	var kept, moved []int32
	for j, column := range b.Columns {
		if to, ok := slices.BinarySearch(columns, column); ok {
			kept, moved = append(kept, int32(j)), append(moved, int32(to))
		}
	}
	if kept == nil {
		return nil
	}
	return &Broad{b.Only(kept), moved, pick(b.Floors, kept), pick(b.Shares, kept)}
}
