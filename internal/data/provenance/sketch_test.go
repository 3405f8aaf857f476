package provenance

import (
	"math"
	"slices"
	"strconv"
	"testing"
)

func sketchOf(first, last int) (s Sketch) {
	for i := first; i < last; i++ {
		s.Add("gene"+strconv.Itoa(i/7), "term"+strconv.Itoa(i%7))
	}
	return s
}

func TestSketchEstimatesTheRecordsKept(t *testing.T) {
	for _, test := range []struct {
		first, last int
		want        float64
	}{{0, 10_000, 1}, {0, 50_000, 1}, {0, 5000, 0.5}, {2500, 20_000, 0.75}, {10_000, 20_000, 0}, {0, 100, 0.01}} {
		if got, ok := sketchOf(0, 10_000).KeptIn(sketchOf(test.first, test.last)); !ok || math.Abs(got-test.want) > 0.08 {
			t.Errorf("records %d to %d: kept %.2f (%t), want %.2f", test.first, test.last, got, ok, test.want)
		}
	}
	for _, later := range []Sketch{nil, sketchOf(0, 100_000)} {
		if _, ok := sketchOf(0, 300).KeptIn(later); ok {
			t.Errorf("an estimate from %d hashes that barely overlap", len(later))
		}
	}
}

func TestSketchIgnoresOrderAndRepeats(t *testing.T) {
	var reversed Sketch
	for i := 1999; i >= 0; i-- {
		reversed.Add("term"+strconv.Itoa(i/2%7), "gene"+strconv.Itoa(i/2/7))
	}
	if !slices.Equal(reversed, sketchOf(0, 1000)) {
		t.Error("the sketches differ")
	}
}
