package method

import (
	"context"
	"fmt"
	"slices"

	"rnago/classifier"
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/logistic"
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

// trainSpace trains an SVM per term on the labelled proteins that have a vector, and records
// its options in s.Spaces. Platt's log-odds hold for a balanced sample, so each term's prior log-odds are added.
func trainSpace(ctx context.Context, name scoring.SpaceName, dag *ontology.DAG, vectors kernel.Matrix, proteins labels.Set, s UsedSettings) (*scoring.FeatureSpace, error) {
	space := &scoring.FeatureSpace{Name: name}
	proteins = proteins.Filter(func(node naming.Node) bool { return scoring.HasVector(vectors, node) })
	space.Proteins = proteins.Nodes()
	var err error
	if space.Terms, err = TrainableTerms(dag, proteins); err != nil {
		return nil, err
	}
	space.SVMs, err = classifier.Train(ctx, kernel.CopyRows(vectors, space.Proteins), proteins.Positives(space.Terms), s.SVM)
	if err != nil {
		return nil, err
	}
	space.Place(vectors)
	s.SVM.C, s.SVM.Gamma = space.SVMs.C(), space.SVMs.Gamma()
	s.Spaces[name] = s.SVM
	space.Offset = make([]float32, len(space.Terms))
	space.SVMs.LogOdds(space.Offset)
	rates := proteins.Rates(dag)
	for column, term := range space.Terms {
		space.Offset[column] += logistic.Logit(rates[term])
		space.Slope = append(space.Slope, space.SVMs.Slope(column))
	}
	return space, nil
}
