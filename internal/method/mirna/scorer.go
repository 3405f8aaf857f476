package mirna

import (
	"context"
	"sync"

	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
)

// Type is the stored type of this package's scorer.
const Type model.ScorerType = "targets"

// A scorer implements [model.Scorer].
type scorer struct {
	// known scores the known miRNAs: by the regression in training, and from a table once stored.
	known interface {
		logOdds(node naming.Node, row func() []float32)
		table(context.Context) (*scoreTable, error)
	}
	kinds      []naming.Kind
	hasTables  bool
	regression func() (*Regression, error)
	positions  []int // at which a new miRNA is scored; nil for all
}

func (s scorer) Score(nodes []naming.Node, row func(i int) []float32) {
	for i, node := range nodes {
		s.known.logOdds(node, func() []float32 { return row(i) })
	}
}

func (s scorer) Only(positions []int) model.Scorer {
	s.positions = append([]int{}, positions...)
	return s
}

func (s scorer) ScoreNew(ctx context.Context, partners []model.Partner, _ func(naming.Node) int, logOdds []float32) error {
	r, err := s.regression()
	if err != nil {
		return err
	}
	var targets Targets
	for _, partner := range partners {
		if s.kinds[partner.Node] == naming.Protein {
			targets.Add(partner.Node, partner.Strong)
		}
	}
	return r.scoreTargets(ctx, targets, s.positions, logOdds)
}

func (s scorer) Explain(ctx context.Context, node naming.Node, _ model.Evidence, position int) (e model.Explanation, err error) {
	if !s.hasTables {
		return model.Explanation{Partial: true}, nil
	}
	r, err := s.regression()
	if err == nil {
		e.Contributors, err = r.explain(ctx, node, position)
	}
	return e, err
}

func (s scorer) Encode(ctx context.Context, sections model.Sections, compact bool) (model.ScorerType, []byte, error) {
	r, err := s.regression()
	if err != nil {
		return Type, nil, err
	}
	table, err := s.known.table(ctx)
	if err != nil {
		return Type, nil, err
	}
	sections[ParametersPart.Name] = r.encode
	if s.hasTables && !compact {
		sections.Add(TargetsPart.Name, encodeTargets(r.index.targets))
	}
	return Type, table.encode(), r.predictor.space.Encode(sections, compact)
}

// ReadScorer reads a stored scorer. Its regression is restored when a new miRNA or an explanation first needs it.
func ReadScorer(r *model.Reader) model.Scorer {
	m := r.Model
	hasTables := TargetsPart.In(m) && model.Annotations.In(m)
	return scorer{known: readScoreTable(r), kinds: m.Names.Kinds(), hasTables: hasTables, regression: sync.OnceValues(func() (*Regression, error) {
		parameters, err := ParametersPart.Of(m)
		if err != nil {
			return nil, err
		}
		var tables *Tables
		if hasTables {
			if err := m.Load(model.Annotations, TargetsPart); err != nil {
				return nil, err
			}
			all, kinds := model.Annotations.Must(m).Labels(m.Ontology), m.Names.Kinds()
			tables = &Tables{TargetsPart.Must(m), m.Names.Family, all.OfKind(kinds, naming.Protein), all.OfKind(kinds, naming.MiRNA)}
		}
		space, err := scoring.LoadSpace(m, scoring.ProteinSpace)
		if err != nil {
			return nil, err
		}
		return restore(m.Ontology, m.Terms(), space, parameters, tables), nil
	})}
}
