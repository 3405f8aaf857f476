package classifier

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"math"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

func TestTunedMachinesRankUnseenRows(t *testing.T) {
	const seen = 900
	vectors, all := planted(1200, 16, []int{60, 200, 600, 1000}, 0.05)
	positives := make([][]int32, len(all))
	for term, rows := range all {
		cut, _ := slices.BinarySearch(rows, seen)
		positives[term] = rows[:cut]
	}
	model := mustTrain(t, vectors.Slice(0, seen), positives, DefaultOptions())
	scores := decisions(model, vectors)
	for row := range scores.Rows {
		model.Probabilities(scores.Row(row))
	}
	for term, rows := range all {
		var has, lacks float32
		unseen := len(rows) - len(positives[term])
		for row := seen; row < vectors.Rows; row++ {
			if p := scores.Row(row)[term]; slices.Contains(rows, int32(row)) {
				has += p / float32(unseen)
			} else {
				lacks += p / float32(vectors.Rows-seen-unseen)
			}
		}
		if has < 0.75 || lacks > 0.25 {
			t.Errorf("term %d: mean probability %.2f with it, %.2f without", term, has, lacks)
		}
	}
}

// Optimality is checked from the model's own decision values, so without the solver's gradient.
func TestMachinesMeetTheOptimalityConditions(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		rows := rapid.IntRange(2, 90).Draw(rt, "rows")
		vectors, positives := planted(rows, rapid.IntRange(2, 20).Draw(rt, "dimensions"), []int{rapid.IntRange(1, rows-1).Draw(rt, "positives")}, 0.3)
		for row := range rapid.IntRange(0, rows/2).Draw(rt, "near twins") {
			copy(vectors.Row(row), vectors.Row(rows-1-row))
			kernel.Scale(1+float32(row)*1e-7, vectors.Row(row))
		}
		o := fixedOptions(rapid.Float64Range(0.01, 20).Draw(rt, "C"), rapid.Float64Range(0.1, 5).Draw(rt, "gamma"))
		o.MinNegatives = rows
		model := mustTrain(t, vectors, positives, o)
		coefficients, values := maps.Collect(model.Supports(0)), decisions(model, vectors)
		var sum, total float32
		for row := range int32(rows) {
			label, class := float32(-1), rows-len(positives[0])
			if slices.Contains(positives[0], row) {
				label, class = 1, len(positives[0])
			}
			bound := float32(o.C * float64(rows) / float64(2*class))
			alpha, margin := label*coefficients[row], label*values.Data[row]
			if alpha < 0 || alpha > bound*1.0001 || alpha > 0 && margin > 1+Tolerance || alpha < bound*0.9999 && margin < 1-Tolerance {
				rt.Fatalf("row %d has α = %g of %g and margin %g", row, alpha, bound, margin)
			}
			sum, total = sum+coefficients[row], total+alpha
		}
		if max(sum, -sum) > 1e-4*total {
			rt.Fatalf("coefficients sum to %g", sum)
		}
	})
}

func TestFewPositivesNeverInvertProbabilities(t *testing.T) {
	sizes := make([]int, 300)
	for term := range sizes {
		sizes[term] = 1 + term%10
	}
	const pureNoise = 100
	vectors, positives := planted(200, 8, sizes, pureNoise)
	model := mustTrain(t, vectors, positives, fixedOptions(1, 1))
	low, high := slices.Repeat([]float32{-0.1}, model.Len()), slices.Repeat([]float32{0.1}, model.Len())
	model.Probabilities(low)
	model.Probabilities(high)
	for term := range low {
		if !(low[term] < high[term]) {
			t.Errorf("term %d: probability goes from %g to %g as the decision value rises", term, low[term], high[term])
		}
	}
}

func TestRowOrderDoesNotFlipTheSign(t *testing.T) {
	vectors, positives := planted(100, 8, []int{50}, 0)
	o := fixedOptions(1, 1)
	want := decisions(mustTrain(t, vectors, positives, o), vectors)
	for _, positivesFirst := range []bool{true, false} {
		var order, moved []int32
		for _, wanted := range []bool{positivesFirst, !positivesFirst} {
			for row := range int32(vectors.Rows) {
				if slices.Contains(positives[0], row) != wanted {
					continue
				}
				if wanted {
					moved = append(moved, int32(len(order)))
				}
				order = append(order, row)
			}
		}
		got := decisions(mustTrain(t, kernel.CopyRows(vectors, order), [][]int32{moved}, o), vectors)
		if d := largestDifference(got.Data, want.Data); d > 2*Tolerance {
			t.Errorf("positives first = %t: decision values move by %g", positivesFirst, d)
		}
	}
}

func TestModelDependsOnlyOnItsInput(t *testing.T) {
	vectors, positives := planted(400, 12, []int{10, 30, 100, 390}, 0.1)
	want := marshal(t, mustTrain(t, vectors, positives, DefaultOptions()))

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	model := mustTrain(t, vectors, positives, DefaultOptions())
	if !bytes.Equal(marshal(t, model), want) {
		t.Error("the model changed with the number of cores")
	}

	alone := mustTrain(t, vectors, positives[2:3], fixedOptions(model.C(), model.Gamma()))
	if !maps.Equal(maps.Collect(alone.Supports(0)), maps.Collect(model.Supports(2))) {
		t.Error("a machine depends on the other terms")
	}
}

func TestSampleSizes(t *testing.T) {
	for _, c := range []struct{ have, minNegatives, positives, negatives int }{
		{10, 0, 10, 10}, {10, 25, 10, 25}, {60, 0, 30, 30}, {95, 0, 30, 5}, {10, 500, 10, 90},
	} {
		vectors, rows := planted(100, 4, []int{c.have}, 0)
		dataset := shuffledDataset(vectors, 1)
		drawn := dataset.draw(rows[0], Options{MaxPerClass: 30, MinNegatives: c.minNegatives})
		distinct := len(slices.Compact(slices.Sorted(slices.Values(drawn.positions))))
		if drawn.positives != c.positives || drawn.negatives() != c.negatives || distinct != len(drawn.positions) {
			t.Errorf("%+v: drew %d and %d, %d distinct", c, drawn.positives, drawn.negatives(), distinct)
		}
		for i, position := range drawn.positions {
			if slices.Contains(rows[0], dataset.rows[position]) != (drawn.label(i) > 0) {
				t.Errorf("%+v: example %d has the wrong label", c, i)
			}
		}
	}
}

func TestTermsOfOneClass(t *testing.T) {
	vectors, positives := planted(20, 4, []int{0, 20}, 0)
	model := mustTrain(t, vectors, positives, DefaultOptions())
	scores := decisions(model, vectors).Row(3)
	if model.Probabilities(scores); scores[0] > 0.001 || scores[1] < 0.999 {
		t.Errorf("a term of no row and one of every row score %v", scores)
	}
}

func TestTrainRefuses(t *testing.T) {
	vectors, positives := planted(20, 4, []int{5}, 0)
	poisoned := kernel.CopyRows(vectors, []int32{0, 1})
	poisoned.Data[5] = float32(math.NaN())
	for name, c := range map[string]struct {
		vectors   matrix.Dense
		positives [][]int32
		options   Options
	}{
		"no vectors":       {kernel.NewMatrix(0, 4), nil, DefaultOptions()},
		"too many vectors": {kernel.NewMatrix(MaxRows+1, 1), nil, DefaultOptions()},
		"NaN":              {poisoned, nil, DefaultOptions()},
		"repeated row":     {vectors, [][]int32{{1, 1}}, DefaultOptions()},
		"row out of range": {vectors, [][]int32{{20}}, DefaultOptions()},
		"negative C":       {vectors, positives, fixedOptions(-1, 1)},
		"NaN gamma":        {vectors, positives, fixedOptions(1, math.NaN())},
		"empty samples":    {vectors, positives, Options{}},
	} {
		if _, err := Train(t.Context(), c.vectors, c.positives, c.options); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, vectors, positives, DefaultOptions()); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

// Soft targets of 4/5 and 1/5 at ±1 are met exactly by the slope ln 4.
func TestSigmoidOfSeparableValues(t *testing.T) {
	values := heldOut{positives: []float32{3, 3, 3}, negatives: []float32{1, 1, 1, 1, 1, 1}}
	got, _ := values.fit()
	ln4 := float32(math.Log(4))
	if largestDifference([]float32{got.Slope, got.Offset}, []float32{ln4, -2 * ln4}) > 0.01 {
		t.Errorf("got %+v, want slope %g and the midpoint at 2", got, ln4)
	}
}

func TestSolverConvergesDespiteRoundingBetweenTwins(t *testing.T) {
	const size = 120
	vectors, positives := planted(size, 16, []int{size / 2}, 0.1)
	for i := 1; i < size/2; i += 2 {
		copy(vectors.Row(int(positives[0][i])), vectors.Row(int(positives[0][i-1])))
	}
	dataset := shuffledDataset(vectors, 1)
	gram := kernel.NewMatrix(size, size)
	dataset.fillGram(gram, 1, 0, size)
	for i := range size {
		gram.Row(i)[i] += 2e-6
	}
	var s solver
	s.load(gram, dataset.draw(positives[0], DefaultOptions()))
	s.restart(10)
	s.solve(finalTolerance)
	for i := range size {
		for j := range size {
			if gap := s.gradient[i] + s.up[i] - s.gradient[j] + s.down[j]; gap > 1.01*finalTolerance {
				t.Fatalf("examples %d and %d violate optimality by %g", i, j, gap)
			}
		}
	}
}
