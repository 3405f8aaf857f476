package embedding

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func dense(s *Sparse) *mat.Dense {
	m := mat.NewDense(s.Rows, s.Cols, nil)
	for i := range s.Rows {
		columns, values := s.Row(i)
		for k, j := range columns {
			m.Set(i, int(j), float64(values[k]))
		}
	}
	return m
}

// plainPPMI follows the definition with dense matrices.
func plainPPMI(g *Graph, o RestartOptions) *mat.Dense {
	n := g.Len()
	step, start, sum := dense(g.adjacency), mat.NewDense(n, n, nil), mat.NewDense(n, n, nil)
	for i := range n {
		if g.Degree(i) > 0 {
			floats.Scale(1/floats.Sum(step.RawRowView(i)), step.RawRowView(i))
			start.Set(i, i, 1)
		}
	}
	p := mat.DenseCopyOf(start)
	for range o.Steps {
		p.Mul(p, step)
		p.Apply(func(i, j int, v float64) float64 { return o.Continue*v + (1-o.Continue)*start.At(i, j) }, p)
		sum.Add(sum, p)
	}
	total, rowSums, colSums := mat.Sum(sum), make([]float64, n), make([]float64, n)
	for i := range n {
		rowSums[i], colSums[i] = mat.Sum(sum.RowView(i)), mat.Sum(sum.ColView(i))
	}
	sum.Apply(func(i, j int, v float64) float64 {
		if v == 0 {
			return 0
		}
		return max(0, math.Log(v*total/(rowSums[i]*colSums[j])))
	}, sum)
	return sum
}

func TestPPMIFollowsItsDefinition(t *testing.T) {
	for _, nodes := range []int{30, 402} { // the larger is sparse enough for two pushed steps
		for _, o := range []RestartOptions{{1, 0.5, 0}, {2, 0.9, 0}, {3, 0.5, 0}, {5, 0.7, 0}, {3, 1, 7}} {
			t.Run(fmt.Sprint(nodes, o), func(t *testing.T) {
				g := planted(nodes)
				got, err := PPMI(t.Context(), g, o)
				must(t, err)
				want := plainPPMI(g, o)
				for i := 0; o.Keep > 0 && i < nodes; i++ {
					row := want.RawRowView(i)
					last := slices.Sorted(slices.Values(row))[nodes-o.Keep]
					for j, v := range row {
						if v < last {
							row[j] = 0
						}
					}
				}
				if !mat.EqualApprox(dense(got), want, 1e-5) {
					t.Error("differs from the dense computation")
				}
			})
		}
	}
}

func TestSVDAgreesWithLAPACK(t *testing.T) {
	ofPlanted, err := PPMI(t.Context(), planted(300), DefaultRestartOptions())
	must(t, err)
	rankOne := collect(50, 70, func(add func(row, column int32, value float32)) {
		for k := range int32(50 * 70) {
			add(k/70, k%70, float32(k/70*(k%70)))
		}
	})
	empty := &Sparse{Rows: 3, Cols: 3, Starts: make([]int, 4)}
	for name, test := range map[string]struct {
		a          *Sparse
		dimensions int
	}{"truncated": {ofPlanted, communities}, "whole": {ofPlanted, 310}, "rank one": {rankOne, 5}, "zero": {empty, 2}} {
		t.Run(name, func(t *testing.T) {
			vectors, values, err := SVD(t.Context(), test.a, test.dimensions, 1)
			must(t, err)
			var exact mat.SVD
			var u mat.Dense
			exact.Factorize(dense(test.a), mat.SVDThinU)
			exact.UTo(&u)
			want := exact.Values(nil)
			want = want[:min(len(want), test.dimensions)]
			tolerance := 2e-3 * want[0]
			for d, value := range want {
				if !(math.Abs(float64(values[d])-value) <= tolerance) {
					t.Errorf("singular value %d is %g, want %g", d, values[d], value)
				}
			}
			// Signs are arbitrary, so compare U S Uᵀ.
			for i := 0; i < vectors.Rows; i += 7 {
				for j := range vectors.Rows {
					var difference float64
					for d, value := range want {
						difference += float64(vectors.Row(i)[d]*vectors.Row(j)[d]) - u.At(i, d)*value*u.At(j, d)
					}
					if !(math.Abs(difference) <= tolerance/5) {
						t.Fatalf("rows %d and %d: the product is off by %g", i, j, difference)
					}
				}
			}
		})
	}
}
