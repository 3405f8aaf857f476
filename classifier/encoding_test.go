package classifier

import (
	"bytes"
	"slices"
	"testing"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

func smallBanks(tb testing.TB) (matrix.Dense, []*OneVsRest) {
	vectors, positives := planted(12, 3, []int{0, 3, 6}, 0.1)
	bank := mustTrain(tb, vectors, positives, fixedOptions(1, 1))
	return vectors, []*OneVsRest{bank, bank.Quantize()}
}

func TestStoredBankIsTheSame(t *testing.T) {
	vectors, banks := smallBanks(t)
	for _, bank := range banks {
		data := marshal(t, bank)
		var read OneVsRest
		if err := read.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(decisions(&read, vectors).Data, decisions(bank, vectors).Data) || !bytes.Equal(marshal(t, &read), data) {
			t.Error("the bank changed in storage")
		}
		for length := range data {
			if new(OneVsRest).UnmarshalBinary(data[:length]) == nil {
				t.Errorf("accepted the first %d of %d bytes", length, len(data))
			}
		}
	}
}

func FuzzUnmarshalBinary(f *testing.F) {
	_, banks := smallBanks(f)
	for _, bank := range banks {
		f.Add(marshal(f, bank))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var bank OneVsRest
		if bank.UnmarshalBinary(data) != nil {
			return
		}
		for _, size := range []int{1, kernel.SparseLanes} {
			decisions(&bank, kernel.NewMatrix(size, bank.Dimensions()))
		}
		if stored := marshal(t, &bank); len(stored) > len(data) {
			t.Errorf("%d bytes grew to %d", len(data), len(stored))
		}
	})
}
