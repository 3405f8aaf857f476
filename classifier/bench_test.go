package classifier

import (
	"fmt"
	"math"
	"sync"
	"testing"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// humanSized has about as many proteins, terms and labels as the human data.
var humanSized = sync.OnceValues(func() (matrix.Dense, [][]int32) {
	sizes := make([]int, 740)
	for term := range sizes {
		sizes[term] = int(min(15000, 10*math.Pow(float64(len(sizes))/float64(term+1), 1.4)))
	}
	vectors, distinct := planted(16500, 256, sizes, 0.2)
	var positives [][]int32
	for skip := range 10 {
		for _, rows := range distinct {
			positives = append(positives, rows[skip*len(rows)/100:])
		}
	}
	return vectors, positives
})

func BenchmarkTrain(b *testing.B) {
	vectors, positives := humanSized()
	for b.Loop() {
		mustTrain(b, vectors, positives, DefaultOptions())
	}
}

func BenchmarkServe(b *testing.B) {
	vectors, positives := humanSized()
	model := mustTrain(b, vectors, positives, fixedOptions(1, 1)).Quantize()
	for _, size := range []int{1, 64} {
		b.Run(fmt.Sprint("decide", size), func(b *testing.B) {
			out := kernel.NewMatrix(size, model.Len())
			for b.Loop() {
				model.Decide(vectors.Slice(0, size), out)
			}
		})
	}
	b.Run("unmarshal", func(b *testing.B) {
		data := marshal(b, model)
		for b.Loop() {
			if err := new(OneVsRest).UnmarshalBinary(data); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(len(data))/1e6, "MB")
	})
}
