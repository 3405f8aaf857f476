package support

import "iter"

// A Figure says how often short lists name a benchmark's roles.
type Figure struct {
	Benchmark string `json:"benchmark"`
	HitRate
	// These are for the cases whose first term has each confidence.
	Low    HitRate `json:"low"`
	Medium HitRate `json:"medium"`
	High   HitRate `json:"high"`
}

// ByConfidence yields "all" with the overall rate, and then each confidence with its own.
func (f Figure) ByConfidence() iter.Seq2[string, HitRate] {
	return func(yield func(string, HitRate) bool) {
		_ = yield("all", f.HitRate) && yield(High.String(), f.High) && yield(Medium.String(), f.Medium) && yield(Low.String(), f.Low)
	}
}

// A HitRate is the share of some cases that have a right term among their first five.
type HitRate struct {
	Cases int     `json:"cases"`
	Hit   float64 `json:"hit"`
	// Chance is the same share when each case is given every other's list.
	Chance float64 `json:"chance"`
}
