package method

import (
	"context"
	"fmt"
	"slices"

	"rnago/classifier"
	"rnago/internal/data/labels"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// MinProteins must carry a term for it to be learned from proteins.
const MinProteins = 10

// TrainableTerms returns the terms that get an SVM, given the labels of the
// proteins in the network. It fails if there are none.
func TrainableTerms(dag *ontology.DAG, proteins labels.Set) ([]ontology.Term, error) {
	counts := proteins.Counts(dag)
	terms := slices.DeleteFunc(proteins.CarriedBy(dag, MinProteins), func(term ontology.Term) bool {
		return int(counts[term]) == len(proteins) // nothing to tell it from
	})
	if len(terms) == 0 {
		return nil, fmt.Errorf("no term is carried by %d or more, but not all, of the %d annotated proteins in the network", MinProteins, len(proteins))
	}
	return terms, nil
}

// trainView trains an SVM per term on the labelled proteins that have a vector.
// The view's log-odds are Platt's, which hold for a balanced sample.
func trainView(ctx context.Context, dag *ontology.DAG, vectors kernel.Matrix, proteins labels.Set, o classifier.Options) (*scoring.View, error) {
	view := &scoring.View{Vectors: vectors}
	proteins = proteins.Filter(view.Places)
	view.Proteins = proteins.Nodes()
	var err error
	if view.Terms, err = TrainableTerms(dag, proteins); err != nil {
		return nil, err
	}
	view.Bank, err = classifier.Train(ctx, kernel.CopyRows(vectors, view.Proteins), proteins.Positives(view.Terms), o)
	if err != nil {
		return nil, err
	}
	view.Offset = make([]float32, len(view.Terms))
	view.Bank.LogOdds(view.Offset)
	for column := range view.Terms {
		view.Slope = append(view.Slope, view.Bank.Slope(column))
	}
	return view, nil
}
