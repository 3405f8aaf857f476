package ridge

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/numeric/kernel"
)

func randomMatrix(random *rand.Rand, rows, cols int) kernel.Matrix {
	m := kernel.NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(random.NormFloat64())
	}
	return m
}

func TestTheInvertedFactorWhitensTheMatrix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 70).Draw(t, "n")
		points := randomMatrix(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), n, 2*n+3)
		factor, whitened, identity := kernel.NewMatrix(n, n), kernel.NewMatrix(n, points.Cols), kernel.NewMatrix(n, n)
		kernel.MulNT(factor, points, points)
		if !invertFactor(factor, 1e-6) {
			t.Fatal("a positive definite matrix was refused")
		}
		kernel.MulNN(whitened, factor, points)
		kernel.MulNT(identity, whitened, whitened)
		for i := range n {
			identity.Row(i)[i]--
		}
		if off := kernel.Dot(identity.Data, identity.Data); !(off < 1e-6) {
			t.Fatalf("T·S·Tᵀ is %g from the identity", off)
		}
	})
}

func TestFitEstimatesTheLocalRate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	rate := func(x []float32) float64 { return 0.8 * math.Exp(-float64(kernel.Dot(x, x))/2) }
	vectors := randomMatrix(random, 6000, 2)
	var positives []int32
	for i := range vectors.Rows {
		if random.Float64() < rate(vectors.Row(i)) {
			positives = append(positives, int32(i))
		}
	}
	r := New(vectors, 300, 0.5, 1)
	if err := r.Fit(t.Context(), vectors, [][]int32{positives}, 3); err != nil {
		t.Fatal(err)
	}
	queries := kernel.AsMatrix(4, 2, []float32{0, 0, 1, 0, -1, 1, 0, -2})
	rates := kernel.NewMatrix(queries.Rows, 1)
	r.Predict(queries, rates)
	for i, got := range rates.Data {
		if want := rate(queries.Row(i)); math.Abs(float64(got)-want) > 0.06 {
			t.Errorf("the rate at %v is %.3f, want about %.3f", queries.Row(i), got, want)
		}
	}
}

// Proteins without edges have nearly the same vector, which leaves the system singular in 32 bits.
func TestFitSurvivesCoincidingVectors(t *testing.T) {
	vectors := randomMatrix(rand.New(rand.NewPCG(1, 1)), 12_000, 1)
	var positives []int32
	for i, v := range vectors.Data {
		if vectors.Data[i] = 1e-3*v + float32(3*(i%2)); i%2 == 1 && i%5 > 0 {
			positives = append(positives, int32(i))
		}
	}
	r := New(vectors, 600, 1, 1)
	if err := r.Fit(t.Context(), vectors, [][]int32{positives}, 0.5); err != nil {
		t.Fatal(err)
	}
	rates := kernel.NewMatrix(2, 1)
	r.Predict(kernel.AsMatrix(2, 1, []float32{0, 3}), rates)
	if !(math.Abs(float64(rates.Data[0])) < 0.02 && math.Abs(float64(rates.Data[1])-0.8) < 0.02) {
		t.Errorf("the rates are %v, want 0 and 0.8", rates.Data)
	}
}
