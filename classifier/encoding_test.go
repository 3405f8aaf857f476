package classifier

import (
	"bytes"
	"slices"
	"testing"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

func smallModels(tb testing.TB) (matrix.Dense, []*OneVsRest) {
	vectors, positives := planted(12, 3, []int{0, 3, 6}, 0.1)
	model := mustTrain(tb, vectors, positives, fixedOptions(1, 1))
	return vectors, []*OneVsRest{model, model.Quantize()}
}

func TestStoredModelIsTheSame(t *testing.T) {
	vectors, models := smallModels(t)
	for _, model := range models {
		data := marshal(t, model)
		var read OneVsRest
		if err := read.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(decisions(&read, vectors).Data, decisions(model, vectors).Data) || !bytes.Equal(marshal(t, &read), data) {
			t.Error("the model changed in storage")
		}
		for length := range data {
			if new(OneVsRest).UnmarshalBinary(data[:length]) == nil {
				t.Errorf("accepted the first %d of %d bytes", length, len(data))
			}
		}
	}
}

func FuzzUnmarshalBinary(f *testing.F) {
	_, models := smallModels(f)
	for _, model := range models {
		f.Add(marshal(f, model))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var model OneVsRest
		if model.UnmarshalBinary(data) != nil {
			return
		}
		for _, size := range []int{1, kernel.SparseLanes} {
			decisions(&model, kernel.NewMatrix(size, model.Dimensions()))
		}
		if stored := marshal(t, &model); len(stored) > len(data) {
			t.Errorf("%d bytes grew to %d", len(data), len(stored))
		}
	})
}
