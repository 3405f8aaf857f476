package metric

import (
	"math"

	"rnago/internal/numeric/kernel"
)

const thresholdCount = 99

// thresholds run from 0.01 to 0.99. They are rounded as numpy.arange rounds
// them for CAFA-evaluator, so that the two agree: the sixth, for example, lies
// just above 0.06. The conversion keeps the compiler from fusing the two steps.
var thresholds = func() (t [thresholdCount]float64) {
	for i := range t {
		t[i] = 0.01 + float64(float64(i)*0.01)
	}
	return t
}()

// reached returns how many thresholds are at or below the score.
func reached(score float64) int {
	if !(score >= thresholds[0]) {
		return 0
	}
	n := min(int(min(score, 1)*100)+1, thresholdCount)
	for score < thresholds[n-1] {
		n--
	}
	return n
}

// A quantity is something that a case contributes at each threshold.
// Every threshold measure is a ratio of such quantities' sums over cases.
type quantity int

const (
	counted  quantity = iota // 1
	answered                 // 1 if any term is predicted
	covered                  // 1 if a true term is predicted
	precision
	recall
	weightedAnswered // 1 if the predicted terms have any weight
	weightedPrecision
	weightedRecall
	uncertainty    // the weight of the true terms that are missed
	misinformation // the weight of the false terms that are predicted
	quantityCount
)

// A tally holds each quantity at each threshold, for a case or summed over cases.
type tally []float32

func (t tally) at(q quantity, threshold int) *float32 { return &t[int(q)*thresholdCount+threshold] }

// ratio divides one quantity by another, and gives 0 for 0/0.
func (t tally) ratio(q, by quantity, threshold int) float64 {
	return divide(float64(*t.at(q, threshold)), float64(*t.at(by, threshold)))
}

func divide(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// A mass is a number of terms and their weight.
type mass struct{ count, weight float64 }

func (m *mass) add(count, weight float64) { m.count, m.weight = m.count+count, m.weight+weight }

// tallyCases returns one tally a row. It reads each score once.
func tallyCases[S Score](scope Scope, cases []Case[S]) (kernel.Matrix, Calibration) {
	tallies := kernel.NewMatrix(len(cases), int(quantityCount)*thresholdCount)
	var calibration Calibration
	isTrue := make([]bool, len(scope.Counts))
	for row, c := range cases {
		var truth mass
		for _, term := range c.Truth {
			isTrue[term] = true
			truth.add(1, scope.Weights[term])
		}
		var right, wrong [thresholdCount]mass // by the highest threshold reached
		for i, term := range c.Terms {
			score := float64(c.Scores[i])
			n := reached(score)
			if n == 0 || !scope.Counts[term] {
				continue
			}
			calibration.observe(score, isTrue[term])
			if isTrue[term] {
				right[n-1].add(1, scope.Weights[term])
			} else {
				wrong[n-1].add(1, scope.Weights[term])
			}
		}
		tally(tallies.Row(row)).fill(truth, &right, &wrong)
		for _, term := range c.Truth {
			isTrue[term] = false
		}
	}
	return tallies, calibration
}

func (t tally) fill(truth mass, right, wrong *[thresholdCount]mass) {
	var hits, errs mass
	for i := thresholdCount - 1; i >= 0; i-- {
		hits.add(right[i].count, right[i].weight)
		errs.add(wrong[i].count, wrong[i].weight)
		for q, value := range [quantityCount]float64{
			counted:           1,
			answered:          min(hits.count+errs.count, 1),
			covered:           min(hits.count, 1),
			precision:         divide(hits.count, hits.count+errs.count),
			recall:            hits.count / truth.count,
			weightedAnswered:  min(math.Ceil(hits.weight+errs.weight), 1),
			weightedPrecision: divide(hits.weight, hits.weight+errs.weight),
			weightedRecall:    divide(hits.weight, truth.weight),
			uncertainty:       truth.weight - hits.weight,
			misinformation:    errs.weight,
		} {
			*t.at(quantity(q), i) = float32(value)
		}
	}
}

// sumTallies adds up the cases of each sample, all in one matrix product.
func sumTallies(tallies, samples kernel.Matrix) []tally {
	product := kernel.NewMatrix(samples.Cols, tallies.Cols)
	kernel.MulTN(product, samples, tallies)
	sums := make([]tally, product.Rows)
	for i := range sums {
		sums[i] = product.Row(i)
	}
	return sums
}

// A Point describes the predictions that score at or above a threshold.
type Point struct {
	Threshold float64 `json:"threshold"`
	Precision float64 `json:"precision"` // the mean over answered cases
	Recall    float64 `json:"recall"`    // the mean over all cases
	Coverage  float64 `json:"coverage"`  // the share of cases given at least one true term
	Answered  float64 `json:"answered"`  // the share of cases given any term
}

// F is the harmonic mean of precision and recall.
func (p Point) F() float64 { return divide(2*p.Precision*p.Recall, p.Precision+p.Recall) }

func (p *Point) add(q Point, share float64) {
	p.Threshold += share * q.Threshold
	p.Precision += share * q.Precision
	p.Recall += share * q.Recall
	p.Coverage += share * q.Coverage
	p.Answered += share * q.Answered
}

func (t tally) point(i int) Point {
	return Point{
		Threshold: float64(i+1) / 100,
		Precision: t.ratio(precision, answered, i),
		Recall:    t.ratio(recall, counted, i),
		Coverage:  t.ratio(covered, counted, i),
		Answered:  t.ratio(answered, counted, i),
	}
}

func (t tally) curve() []Point {
	points := make([]Point, thresholdCount)
	for i := range points {
		points[i] = t.point(i)
	}
	return points
}

// bestPoint returns the lowest threshold with the highest F.
func (t tally) bestPoint() Point {
	best := t.point(0)
	for i := range thresholdCount {
		if p := t.point(i); p.F() > best.F() {
			best = p
		}
	}
	return best
}

// optima returns the best of each measure over the thresholds that leave a
// prediction. A tally of no cases has none.
func (t tally) optima() (fmax, weightedFmax, smin float64) {
	if *t.at(counted, 0) == 0 {
		return math.NaN(), math.NaN(), math.NaN()
	}
	smin = math.Inf(1)
	for i := 0; i == 0 || i < thresholdCount && *t.at(answered, i) > 0; i++ {
		weighted := Point{Precision: t.ratio(weightedPrecision, weightedAnswered, i), Recall: t.ratio(weightedRecall, counted, i)}
		fmax, weightedFmax = max(fmax, t.point(i).F()), max(weightedFmax, weighted.F())
		smin = min(smin, math.Hypot(t.ratio(uncertainty, counted, i), t.ratio(misinformation, counted, i)))
	}
	return fmax, weightedFmax, smin
}
