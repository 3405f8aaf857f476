package logistic

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFitRecoversTheCoefficientsThatMadeTheData(t *testing.T) {
	want := []float32{-2, 1.5, -0.5}
	random := rand.New(rand.NewPCG(1, 1))
	var cases Cases
	for range 50_000 {
		x := []float32{1, float32(random.NormFloat64()), float32(random.NormFloat64())}
		cases.Add(x, random.Float32() < Sigmoid(want[0]+want[1]*x[1]+want[2]*x[2]), 1)
	}
	got := cases.Fit([]float32{5, -5, 5}, 0.01) // so far off that plain Newton steps diverge
	for i := range want {
		if math.Abs(float64(got[i]-want[i])) > 0.06 {
			t.Fatalf("fitted %v, want %v", got, want)
		}
	}
}

func TestAWeightCountsAsRepeats(t *testing.T) {
	var cases Cases
	cases.Add([]float32{1}, true, 100)
	cases.Add([]float32{1}, false, 300)
	if got := Sigmoid(cases.Fit([]float32{0}, 1e-3)[0]); math.Abs(float64(got)-0.25) > 1e-3 {
		t.Errorf("fitted a rate of %v, want 0.25", got)
	}
}

func TestFitWithoutCasesIsTheGuess(t *testing.T) {
	guess := []float32{0, 1}
	if got := new(Cases).Fit(guess, 1); !slices.Equal(got, guess) {
		t.Errorf("fitted %v, want %v", got, guess)
	}
}
