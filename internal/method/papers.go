package method

import (
	"context"

	"rnago/embedding"
	"rnago/internal/data/labels"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
)

// pmiRGO is DeepWalk on the whole network: Deng, Wang and Zhang, Frontiers in Genetics 10:3, 2019.
func pmiRGO(ctx context.Context, in *Input, s Settings) (ProteinStage, error) {
	vectors, err := embedding.DeepWalk(ctx, in.Network.Graph(nil), s.used().Walk)
	return OverVectors(in, vectors, s), err
}

// dngrGO is a restart walk, PPMI and a denoising autoencoder on the whole network.
func dngrGO(ctx context.Context, in *Input, s Settings) (ProteinStage, error) {
	vectors, err := embedding.DNGR(ctx, in.Network.Graph(nil), s.used().DNGR)
	return OverVectors(in, vectors, s), err
}

// OverVectors returns the papers' classifier over any embedding: an SVM per term, trained on
// proteins alone. It scales vectors, which has a row per node, to unit length in place.
func OverVectors(in *Input, vectors kernel.Matrix, s Settings) ProteinStage {
	for i := range vectors.Rows {
		kernel.Normalize(vectors.Row(i))
	}
	return func(ctx context.Context, proteins labels.Set) (RNAStage, error) {
		used := s.used()
		space, err := trainSpace(ctx, scoring.ProteinSpace, in.Ontology, vectors, proteins, used)
		return RNAStage{Settings: used, Fit: func(context.Context, labels.Set) (model.Predictor, error) {
			scorer := scoring.Uncalibrated(space, in.Ontology.Subset(space.Terms))
			scorer.UnitVectors = true
			return model.NewPredictor(scorer.Terms, in.Kinds, [...]model.Scorer{scorer, scorer, scorer}), nil
		}}, err
	}
}

// Precomputed returns the papers' classifier over given vectors, a row per node.
// As with any method, a node without an edge is not scored.
func Precomputed(vectors kernel.Matrix) Servable {
	return func(_ context.Context, in *Input, s Settings) (ProteinStage, error) {
		graph := in.Network.Graph(nil)
		for node := range vectors.Rows {
			if graph.Degree(node) == 0 {
				clear(vectors.Row(node))
			}
		}
		return OverVectors(in, vectors, s), nil
	}
}
