package method

import (
	"context"

	"rnago/embedding"
	"rnago/internal/data/labels"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
)

// pmiRGO is DeepWalk on the whole network: Deng, Wang and Zhang, Frontiers in Genetics 10:3, 2019.
func pmiRGO(ctx context.Context, in *Input, s Settings) (Embedded, error) {
	s.Walk.Seed = s.Seed
	vectors, err := embedding.DeepWalk(ctx, in.Network.Graph(nil), s.Walk)
	return OverVectors(in, vectors, s), err
}

// dngrGO is a restart walk, PPMI and a denoising autoencoder on the whole network.
func dngrGO(ctx context.Context, in *Input, s Settings) (Embedded, error) {
	s.DNGR.Seed = s.Seed
	vectors, err := embedding.DNGR(ctx, in.Network.Graph(nil), s.DNGR)
	return OverVectors(in, vectors, s), err
}

// OverVectors returns the papers' classifier over any embedding: an SVM per term, trained on
// proteins alone, whose probabilities hold for a balanced sample. It scales vectors, which
// has a row per node, to unit length in place.
func OverVectors(in *Input, vectors kernel.Matrix, s Settings) Embedded {
	for i := range vectors.Rows {
		kernel.Normalize(vectors.Row(i))
	}
	return papers{in, vectors, s}
}

type papers struct {
	in       *Input
	vectors  kernel.Matrix
	settings Settings
}

func (p papers) LearnProteins(ctx context.Context, proteins labels.Set) (Learned, error) {
	view, err := trainView(ctx, p.in.Ontology, p.vectors, proteins, p.settings.svm())
	if err != nil {
		return nil, err
	}
	return proteinsOnly{p.in, view}, nil
}

// proteinsOnly learns nothing from RNAs.
type proteinsOnly struct {
	in   *Input
	view *scoring.View
}

func (p proteinsOnly) LearnRNAs(context.Context, labels.Set) (Predictor, error) {
	terms := p.in.Ontology.Subset(p.view.Terms)
	head := scoring.Unadjusted(p.view, terms)
	return &scoring.Scorer{Subset: terms, Kinds: p.in.Kinds, Heads: [3]*scoring.Head{head, head, head}}, nil
}

// Precomputed returns the papers' classifier over given vectors, a row per node.
// As with any method, a node without an edge is not scored.
func Precomputed(vectors kernel.Matrix) Method {
	return func(_ context.Context, in *Input, s Settings) (Embedded, error) {
		graph := in.Network.Graph(nil)
		for node := range vectors.Rows {
			if graph.Degree(node) == 0 {
				clear(vectors.Row(node))
			}
		}
		return OverVectors(in, vectors, s), nil
	}
}
