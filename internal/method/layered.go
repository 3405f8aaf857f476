package method

import (
	"context"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method/mirna"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
)

// layered is the default method: SVMs over two embeddings, with a layer
// above them for each kind of RNA. docs/method.md describes it.
func layered(ctx context.Context, in *Input, s Settings) (Embedded, error) {
	protein, lncRNA, err := embedByKind(ctx, in, s)
	return &layeredVectors{in, s, protein, lncRNA}, err
}

// minRNAs that carry a term get it scored even without an SVM.
const minRNAs = 5

type layeredVectors struct {
	in       *Input
	settings Settings
	protein  kernel.Matrix // from all evidence on proteins
	lncRNA   kernel.Matrix // from the evidence that lncRNAs have too
}

func (v *layeredVectors) LearnProteins(ctx context.Context, proteins labels.Set) (Learned, error) {
	dag := v.in.Ontology
	l := &layeredViews{in: v.in, proteinRates: proteins.Rates(dag)}
	var err error
	if l.protein, err = proteinRecipe.train(ctx, dag, v.protein, proteins, v.settings); err != nil {
		return nil, err
	}
	if l.lncRNA, err = lncRNARecipe.train(ctx, dag, v.lncRNA, proteins, v.settings); err != nil {
		return nil, err
	}
	l.miRNAs, err = mirna.NewStudy(ctx, dag, l.protein, mirna.Tables{Targets: mirna.TargetsIn(v.in.Network), Family: v.in.family, Proteins: proteins})
	return l, err
}

type layeredViews struct {
	in              *Input
	protein, lncRNA *scoring.View
	proteinRates    []float32 // by term
	miRNAs          *mirna.Study
}

func (l *layeredViews) LearnRNAs(ctx context.Context, rnas labels.Set) (Predictor, error) {
	dag, kinds := l.in.Ontology, l.in.Kinds
	terms := dag.Subset(slices.Concat(l.protein.Terms, l.lncRNA.Terms, rnas.CarriedBy(dag, minRNAs)))
	miRNAs, err := l.miRNAs.Fit(ctx, terms, rnas.OfKind(kinds, naming.MiRNA))
	if err != nil {
		return nil, err
	}
	scorer := &scoring.Scorer{Subset: terms, Kinds: kinds, MiRNAs: miRNAs}
	scorer.Heads[naming.Protein] = scoring.Unadjusted(l.protein, terms)
	scorer.Heads[naming.LncRNA] = l.fitLncRNAs(terms, rnas.OfKind(kinds, naming.LncRNA))
	return scorer, nil
}
