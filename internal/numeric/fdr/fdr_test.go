package fdr

import (
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestRatesAreThoseOfRsPAdjust(t *testing.T) {
	p, want := []float64{0.001, 0.02, 0.021, 0.5, 0.9}, []float64{0.005, 0.035, 0.035, 0.625, 0.9}
	if got := BenjaminiHochberg(len(p), func(i int) float64 { return p[i] }); !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v", got)
	}
}
