package metric

import "math"

// Calibration sorts the (case, term) pairs that score 0.01 or more into tenths of the scale.
type Calibration [10]Bin

// A Bin holds the pairs of one tenth of the scale.
type Bin struct {
	Pairs    float64 `json:"pairs"`
	True     float64 `json:"true"`      // how many of them are true
	ScoreSum float64 `json:"score_sum"` // how many should be, by their scores
}

// Predicted is the bin's mean score.
func (b Bin) Predicted() float64 { return divide(b.ScoreSum, b.Pairs) }

// Observed is the share of the bin's pairs that are true.
func (b Bin) Observed() float64 { return divide(b.True, b.Pairs) }

// MinBinPairs is the fewest pairs from which a bin's observed rate is trusted.
const MinBinPairs = 100

// WorstGap returns the largest distance between predicted and observed rate
// among the bins from 0.1 up that hold [MinBinPairs], and whether there is such a bin.
func (c Calibration) WorstGap() (gap float64, ok bool) {
	for _, bin := range c[1:] {
		if bin.Pairs >= MinBinPairs {
			gap, ok = max(gap, math.Abs(bin.Predicted()-bin.Observed())), true
		}
	}
	return gap, ok
}

func (c *Calibration) observe(score float64, isTrue bool) {
	bin := &c[min(int(min(score, 1)*10), len(c)-1)]
	bin.Pairs++
	bin.ScoreSum += score
	if isTrue {
		bin.True++
	}
}

func (c *Calibration) add(other Calibration, share float64) {
	for i, bin := range other {
		c[i].Pairs += share * bin.Pairs
		c[i].True += share * bin.True
		c[i].ScoreSum += share * bin.ScoreSum
	}
}
