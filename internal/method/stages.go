package method

import (
	"context"

	"rnago/classifier"
	"rnago/internal/data/labels"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
)

// A Servable is a method that ends in scorers, which a model can store. Its stages are those of any [Method].
type Servable func(context.Context, *Input, Settings) (ProteinStage, error)

// A ProteinStage learns from the proteins' labels.
type ProteinStage func(ctx context.Context, proteins labels.Set) (RNAStage, error)

// An RNAStage learns from the RNAs' labels.
type RNAStage struct {
	Fit      func(ctx context.Context, rnas labels.Set) (model.Predictor, error)
	Settings UsedSettings
}

// UsedSettings are the settings as a method has applied them.
type UsedSettings struct {
	Settings
	// Spaces holds the options of each feature space's SVMs, with the C and γ that were chosen.
	Spaces map[scoring.SpaceName]classifier.Options
}

// Embed is the [Method].
func (m Servable) Embed(ctx context.Context, in *Input, s Settings) (Embedded, error) {
	return m(ctx, in, s)
}

// LearnProteins implements [Embedded].
func (learn ProteinStage) LearnProteins(ctx context.Context, proteins labels.Set) (Learned, error) {
	return learn(ctx, proteins)
}

// LearnRNAs implements [Learned].
func (s RNAStage) LearnRNAs(ctx context.Context, rnas labels.Set) (Predictor, error) {
	return s.Fit(ctx, rnas)
}
