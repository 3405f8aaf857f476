package metric

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"rnago/internal/numeric/kernel"
)

// DefaultResamples is enough bootstrap resamples to place an interval's ends
// within about an eighth of the standard error.
const DefaultResamples = 500

// bootstrap returns how often each case (row) is in each sample (column).
// The first sample is the cases themselves. In the others a family appears a
// Poisson(1) number of times that depends only on the family, so that all
// methods and splits see the same resamples.
func bootstrap(families []uint64, resamples int) kernel.Matrix {
	samples := kernel.NewMatrix(len(families), 1+resamples)
	for i, family := range families {
		times := distuv.Poisson{Lambda: 1, Src: rand.NewPCG(family, family)}
		row := samples.Row(i)
		row[0] = 1
		for j := 1; j < len(row); j++ {
			row[j] = float32(times.Rand())
		}
	}
	return samples
}

// The PmiRGO paper tests on 30 random subsets of 50 RNAs.
const subsetCount, subsetSize = 30, 50

// subsets is laid out like [bootstrap]. A subset holds at most half of the cases.
func subsets(cases int) kernel.Matrix {
	samples := kernel.NewMatrix(cases, subsetCount)
	random := rand.New(rand.NewPCG(subsetCount, subsetSize))
	for j := range subsetCount {
		for _, i := range random.Perm(cases)[:min(subsetSize, (cases+1)/2)] {
			samples.Row(i)[j] = 1
		}
	}
	return samples
}

// A Statistic is a measure's value on the cases, followed by its value on each
// resample. It is NaN on a sample that does not define it.
type Statistic []float64

// An Estimate is a value with its 95% bootstrap percentile interval.
// Without resamples the interval is the value itself.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Estimate returns nil if the cases do not define the statistic.
func (s Statistic) Estimate() *Estimate {
	if len(s) == 0 || math.IsNaN(s[0]) {
		return nil
	}
	sorted := slices.DeleteFunc(slices.Clone(s), math.IsNaN)
	slices.Sort(sorted)
	return &Estimate{s[0], stat.Quantile(0.025, stat.Empirical, sorted, nil), stat.Quantile(0.975, stat.Empirical, sorted, nil)}
}

func (s Statistic) minus(other Statistic) Statistic {
	difference := make(Statistic, min(len(s), len(other)))
	for i := range difference {
		difference[i] = s[i] - other[i]
	}
	return difference
}

// meanStatistic averages, sample by sample, the statistics that are defined there.
func meanStatistic(statistics []Statistic) Statistic {
	var sum, count Statistic
	for _, s := range statistics {
		if len(s) > len(sum) {
			sum, count = make(Statistic, len(s)), make(Statistic, len(s))
		}
		for i, value := range s {
			if !math.IsNaN(value) {
				sum[i] += value
				count[i]++
			}
		}
	}
	for i := range sum {
		sum[i] /= count[i]
	}
	return sum
}

// A Difference says how far one method lies above another on the same cases.
// An interval that excludes 0 marks a difference at the 5% level.
type Difference struct {
	Fmax       *Estimate `json:"fmax"`
	TermAUC    *Estimate `json:"term_auc"`
	MatchedAUC *Estimate `json:"matched_auc"`
	// TTestP is the two-sided p-value of the PmiRGO paper's paired t-test on
	// the Fmax of random subsets. The subsets overlap, so it is too small.
	TTestP float64 `json:"t_test_p"`
}

// Compare returns a minus b. Both must assess the same cases in the same order.
func Compare(a, b *Assessment) Difference {
	return Difference{
		Fmax:       a.Fmax.minus(b.Fmax).Estimate(),
		TermAUC:    a.TermAUC.minus(b.TermAUC).Estimate(),
		MatchedAUC: a.MatchedAUC.minus(b.MatchedAUC).Estimate(),
		TTestP:     tTest(Statistic(a.subsetFmax).minus(b.subsetFmax)),
	}
}

// tTest returns the two-sided p-value for a mean difference of 0.
func tTest(differences []float64) float64 {
	mean, deviation := stat.MeanStdDev(differences, nil)
	n := float64(len(differences))
	t := math.Abs(mean) / stat.StdErr(deviation, n)
	if math.IsNaN(t) {
		return 1
	}
	return 2 * distuv.StudentsT{Sigma: 1, Nu: n - 1}.CDF(-t)
}
