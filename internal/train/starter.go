package train

import (
	"context"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/eval/metric"
	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// A Fidelity compares a compact model with the unrounded scorer that it was made from, for one kind of RNA.
type Fidelity struct {
	Kind naming.Kind
	RNAs int
	// Largest and Mean are the differences in score, over all RNAs and the terms that either scores 0.01 or more.
	Largest, Mean float64
	// Fmax is in biological process, on the curated RNAs. It is not cross-validated: only its change matters.
	FmaxBefore, FmaxAfter float64
}

// Starter trains the default method and returns its compact model, with what compacting cost.
func Starter(ctx context.Context, sourcesYAML string, s method.Settings) (*model.Model, []Fidelity, error) {
	full, scorer, err := trainNamed(ctx, sourcesYAML, method.Default, s)
	if err != nil {
		return nil, nil, err
	}
	compact, err := full.Compact()
	if err != nil {
		return nil, nil, err
	}
	var fidelities []Fidelity
	for _, kind := range []naming.Kind{naming.MiRNA, naming.LncRNA} {
		rnas := full.OfKind(kind)
		f := Fidelity{Kind: kind, RNAs: len(rnas)}
		f.Largest, f.Mean = differences(scorer, compact, rnas)
		truth := full.Labels().OfKind(full.Names.Kinds(), kind).InAspect(full.Ontology, ontology.BiologicalProcess)
		f.FmaxBefore, f.FmaxAfter = metric.ProcessFmax(full.Ontology, scorer, truth), metric.ProcessFmax(full.Ontology, compact, truth)
		fidelities = append(fidelities, f)
	}
	return compact, fidelities, nil
}

func predict(p method.Predictor, nodes []naming.Node) kernel.Matrix {
	scores := kernel.NewMatrix(len(nodes), p.Terms().Len())
	p.Predict(nodes, scores)
	return scores
}

func differences(a, b method.Predictor, nodes []naming.Node) (largest, mean float64) {
	var compared int
	for batch := range slices.Chunk(nodes, 64) {
		others := predict(b, batch).Data
		for i, score := range predict(a, batch).Data {
			if max(score, others[i]) >= 0.01 {
				difference := math.Abs(float64(score - others[i]))
				largest, mean, compared = max(largest, difference), mean+difference, compared+1
			}
		}
	}
	return largest, mean / float64(max(compared, 1))
}
