package classifier

import (
	"math"
	"slices"
	"sync"
	"testing"

	"rnago/internal/numeric/kernel"
)

func TestDecideFollowsTheFormulaAtAnyBatchSize(t *testing.T) {
	vectors, positives := planted(150, 19, []int{10, 40, 75}, 0.1)
	kernel.Scale(1.5, vectors.Data[:70*19])
	model := mustTrain(t, vectors, positives, fixedOptions(2, 0.7))
	want := kernel.NewMatrix(vectors.Rows, model.Len())
	for query := range vectors.Rows {
		for term := range model.Len() {
			sum := float64(model.machines[term].bias)
			for row, coefficient := range model.Supports(term) {
				var distance float64
				for d, v := range vectors.Row(int(row)) {
					distance += math.Pow(float64(v-vectors.Row(query)[d]), 2)
				}
				sum += float64(coefficient) * math.Exp(-0.7*distance)
			}
			want.Row(query)[term] = float32(sum)
		}
	}
	all := decisions(model, vectors)
	if d := largestDifference(all.Data, want.Data); d > 1e-4 {
		t.Errorf("off by %g", d)
	}
	var callers sync.WaitGroup
	for _, size := range []int{0, 1, 2, 3, 16, 17, 100} {
		callers.Go(func() {
			if got := decisions(model, vectors.Slice(0, size)).Data; !slices.Equal(got, all.Data[:len(got)]) {
				t.Errorf("a batch of %d gives other values", size)
			}
		})
	}
	callers.Wait()
	for query, only := 0, decisions(model.Only([]int32{2, 0}), vectors); query < all.Rows; query++ {
		if got := only.Row(query); got[0] != all.Row(query)[2] || got[1] != all.Row(query)[0] {
			t.Fatalf("two of the machines alone give %v, and among all %v", got, all.Row(query))
		}
	}

	sum := model.machines[1].bias
	for _, c := range model.Contributions(vectors.Row(0), 1) {
		sum += c.Value
	}
	if math.Abs(float64(sum-want.Row(0)[1])) > 1e-4 {
		t.Errorf("contributions add up to %g, want %g", sum, want.Row(0)[1])
	}
}

func TestQuantizedDecisionsStayClose(t *testing.T) {
	vectors, positives := planted(600, 64, []int{10, 50, 300}, 0.1)
	o := fixedOptions(1, 1)
	o.MinNegatives = 100
	exact := mustTrain(t, vectors, positives, o)
	rounded := exact.Quantize()
	if d := largestDifference(decisions(exact, vectors).Data, decisions(rounded, vectors).Data); d == 0 || d > 0.04 {
		t.Errorf("decision values move by %g", d)
	}
	if full, small := len(marshal(t, exact)), len(marshal(t, rounded)); small*3 > full {
		t.Errorf("%d bytes shrink only to %d", full, small)
	}
}
