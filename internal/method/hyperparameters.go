package method

import (
	"context"

	"rnago/internal/data/labels"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/ridge"
	"rnago/internal/progress"
	"rnago/ontology"
)

// hyperparameters say how the default method trains one of its feature spaces.
type hyperparameters struct {
	name      scoring.SpaceName
	negatives int // that a term's C-SVM gets at least
	// These set up the least-squares SVMs of common terms.
	landmarks      int
	gamma, penalty float32
	evenShare      float32 // the number of proteins at which a term's two SVMs count alike
}

// Expression is noisier than the protein network, so its space is regularised more.
var (
	proteinSpace = hyperparameters{name: scoring.ProteinSpace, negatives: 150, landmarks: 3000, gamma: 1, penalty: 0.5, evenShare: 30}
	lncRNASpace  = hyperparameters{name: scoring.LncRNASpace, negatives: 300, landmarks: 1000, gamma: 1, penalty: 3, evenShare: 250}
)

// A term is common if so many proteins carry it.
const commonProteins = 60

// train adds a least-squares SVM to the C-SVM of each common term.
func (h hyperparameters) train(ctx context.Context, dag *ontology.DAG, vectors kernel.Matrix, proteins labels.Set, s UsedSettings) (*scoring.FeatureSpace, error) {
	s.SVM.MinNegatives = max(s.SVM.MinNegatives, h.negatives)
	space, err := trainSpace(ctx, h.name, dag, vectors, proteins, s)
	if err != nil {
		return nil, err
	}
	proteins = proteins.Filter(space.Places)
	rates, counts := proteins.Rates(dag), proteins.Counts(dag)

	stage := progress.Begin(ctx, "least-squares SVMs", len(labels.Aspects))
	defer stage.End()
	ls := &scoring.LeastSquares{Regressions: ridge.New(kernel.CopyRows(vectors, space.Proteins), h.landmarks, h.gamma, s.Seed), MinRate: 1e-7, MaxRate: 0.98}
	for _, aspect := range labels.Aspects {
		var terms []ontology.Term
		for column, term := range space.Terms {
			if dag.Aspect(term) != aspect || counts[term] < commonProteins {
				continue
			}
			share := float32(counts[term]) / (float32(counts[term]) + h.evenShare)
			space.Offset[column] *= 1 - share
			space.Slope[column] *= 1 - share
			terms, ls.Columns = append(terms, term), append(ls.Columns, int32(column))
			ls.Shares, ls.Floors = append(ls.Shares, share), append(ls.Floors, rates[term]/4)
		}
		if len(terms) > 0 {
			// A protein that nobody has curated in the aspect is no evidence against its terms.
			curated := proteins.InAspect(dag, aspect)
			if err := ls.Fit(ctx, kernel.CopyRows(vectors, curated.Nodes()), curated.Positives(terms), h.penalty); err != nil {
				return nil, err
			}
		}
		stage.Add(1)
	}
	if len(ls.Columns) > 0 {
		space.LeastSquares = ls
	}
	return space, nil
}
