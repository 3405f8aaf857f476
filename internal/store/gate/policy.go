package gate

import (
	"fmt"
	"strings"
)

// Promotion says when a new model becomes the current one.
type Promotion string

// The kinds of promotion.
const (
	Gated  Promotion = "gated"
	Always Promotion = "always"
	Never  Promotion = "never"
)

// Set parses a promotion, in any letter case.
func (p *Promotion) Set(word string) error {
	*p = Promotion(strings.ToLower(word))
	if *p != Gated && *p != Always && *p != Never {
		return fmt.Errorf("promotion must be %s, %s or %s", Gated, Always, Never)
	}
	return nil
}

// A Policy says which models are held back. Each limit is from 0 to 1.
type Policy struct {
	Promotion Promotion
	// FmaxDrop limits the fall in an accuracy figure. It is widened for a benchmark with few cases.
	FmaxDrop float64
	// RNALoss limits the share of miRNAs, or of lncRNAs, that is lost.
	RNALoss float64
	// Loss limits the share that is lost of anything else: a source's rows, terms, labels or edges.
	Loss float64
	// Change limits the share of a source's records that is replaced. The RNAs' lists may keep half as much.
	Change float64
}

// DefaultPolicy holds back a model that is clearly worse than the current one.
func DefaultPolicy() Policy {
	return Policy{Promotion: Gated, FmaxDrop: 0.02, RNALoss: 0.05, Loss: 0.1, Change: 0.5}
}

// Validate reports a setting that is out of range.
func (p Policy) Validate() error {
	for _, limit := range []float64{p.FmaxDrop, p.RNALoss, p.Loss, p.Change} {
		if !(limit >= 0 && limit <= 1) {
			return fmt.Errorf("the gate's limits must be from 0 to 1, not %g", limit)
		}
	}
	return p.Promotion.Set(string(p.Promotion))
}
