package gate

import (
	"errors"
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

// A Policy says which models are held back.
type Policy struct {
	Promotion Promotion
	// FmaxDrop is the fall in Fmax, and RNALoss the share of miRNAs or of
	// lncRNAs lost, from which a gated model is not promoted.
	FmaxDrop, RNALoss float64
}

// DefaultPolicy holds back a model that is clearly worse than the current one.
func DefaultPolicy() Policy { return Policy{Promotion: Gated, FmaxDrop: 0.02, RNALoss: 0.05} }

// Validate reports a setting that is out of range.
func (p Policy) Validate() error {
	if !(p.FmaxDrop >= 0 && p.FmaxDrop <= 1 && p.RNALoss >= 0 && p.RNALoss <= 1) {
		return errors.New("the drop in Fmax and the share of RNAs lost must be from 0 to 1")
	}
	return p.Promotion.Set(string(p.Promotion))
}
