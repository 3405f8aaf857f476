package method

import (
	"context"

	"rnago/internal/data/labels"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/logistic"
	"rnago/internal/numeric/ridge"
	"rnago/internal/progress"
	"rnago/ontology"
)

// A recipe says how the default method trains one of its views.
type recipe struct {
	negatives int // that a term's C-SVM gets at least
	// These set up the least-squares SVMs of broad terms.
	landmarks      int
	gamma, penalty float32
	evenShare      float32 // the number of proteins at which a term's two SVMs count alike
}

// Expression says less than the protein network, so its view leans on smoother estimates.
var (
	proteinRecipe = recipe{negatives: 150, landmarks: 3000, gamma: 1, penalty: 0.5, evenShare: 30}
	lncRNARecipe  = recipe{negatives: 300, landmarks: 1000, gamma: 1, penalty: 3, evenShare: 250}
)

const (
	// A term is broad if so many proteins carry it.
	broadProteins = 60
	// Its least-squares SVM sees all of them, so its C-SVM needs no more than this.
	layeredPerClass = 500
)

// train returns a view whose log-odds hold for any protein, not only for a balanced sample.
func (r recipe) train(ctx context.Context, dag *ontology.DAG, vectors kernel.Matrix, proteins labels.Set, s Settings) (*scoring.View, error) {
	o := s.svm()
	o.MinNegatives, o.MaxPerClass = max(o.MinNegatives, r.negatives), min(o.MaxPerClass, layeredPerClass)
	view, err := trainView(ctx, dag, vectors, proteins, o)
	if err != nil {
		return nil, err
	}
	proteins = proteins.Filter(view.Places)
	rates, counts := proteins.Rates(dag), proteins.Counts(dag)
	for column, term := range view.Terms {
		view.Offset[column] += logistic.Logit(rates[term])
	}

	stage := progress.Begin(ctx, "least-squares SVMs", len(labels.Aspects))
	defer stage.End()
	broad := &scoring.Broad{Regressions: ridge.New(kernel.CopyRows(vectors, view.Proteins), r.landmarks, r.gamma, s.Seed)}
	for _, aspect := range labels.Aspects {
		var terms []ontology.Term
		for column, term := range view.Terms {
			if dag.Aspect(term) != aspect || counts[term] < broadProteins {
				continue
			}
			share := float32(counts[term]) / (float32(counts[term]) + r.evenShare)
			view.Offset[column] *= 1 - share
			view.Slope[column] *= 1 - share
			terms, broad.Columns = append(terms, term), append(broad.Columns, int32(column))
			broad.Shares, broad.Floors = append(broad.Shares, share), append(broad.Floors, rates[term]/4)
		}
		if len(terms) > 0 {
			// A protein that nobody has curated in the aspect is no evidence against its terms.
			curated := proteins.InAspect(dag, aspect)
			if err := broad.Fit(ctx, kernel.CopyRows(vectors, curated.Nodes()), curated.Positives(terms), r.penalty); err != nil {
				return nil, err
			}
		}
		stage.Add(1)
	}
	if len(broad.Columns) > 0 {
		view.Broad = broad
	}
	return view, nil
}
