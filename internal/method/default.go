package method

import (
	"context"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method/mirna"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
)

const (
	// minRNAs that carry a term get it scored even without an SVM.
	minRNAs = 5
	// A common term's least-squares SVM sees all its proteins, so its C-SVM takes at most MaxPerClass.
	MaxPerClass = 500
)

// defaultMethod trains SVMs in two feature spaces, and over them a scorer for each kind of RNA.
// docs/method.md describes it.
func defaultMethod(ctx context.Context, in *Input, s Settings) (ProteinStage, error) {
	s.SVM.MaxPerClass = min(s.SVM.MaxPerClass, MaxPerClass)
	proteinVectors, lncRNAVectors, err := embedByKind(ctx, in, s)
	return func(ctx context.Context, proteins labels.Set) (RNAStage, error) {
		dag, used := in.Ontology, s.used()
		protein, err := proteinSpace.train(ctx, dag, proteinVectors, proteins, used)
		if err != nil {
			return RNAStage{}, err
		}
		lncRNA, err := lncRNASpace.train(ctx, dag, lncRNAVectors, proteins, used)
		if err != nil {
			return RNAStage{}, err
		}
		proteinRates := proteins.Rates(dag)
		miRNAs, err := mirna.NewTrainer(ctx, dag, protein, mirna.Tables{Targets: mirna.TargetsIn(in.Network), Family: in.family, Proteins: proteins})
		return RNAStage{Settings: used, Fit: func(ctx context.Context, rnas labels.Set) (model.Predictor, error) {
			terms := dag.Subset(slices.Concat(protein.Terms, lncRNA.Terms, rnas.CarriedBy(dag, minRNAs)))
			miRNAScorer, err := miRNAs.Fit(ctx, terms, in.Kinds, rnas.OfKind(in.Kinds, naming.MiRNA))
			return model.NewPredictor(terms, in.Kinds, [...]model.Scorer{
				naming.Protein: scoring.Uncalibrated(protein, terms),
				naming.LncRNA:  calibrateLncRNAs(dag, lncRNA, terms, proteinRates, rnas.OfKind(in.Kinds, naming.LncRNA)),
				naming.MiRNA:   miRNAScorer,
			}), err
		}}, err
	}, err
}
