package model

import (
	"context"
	"slices"
	"time"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/method/mirna"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
)

// New makes a model of a scorer that was trained on the data and its network.
// Of info it takes the method, seed, settings and figures, and fills in the rest.
func New(ctx context.Context, info Info, data *source.Dataset, net *network.Network, trained *scoring.Scorer) (*Model, error) {
	m := &Model{
		Info: info, Ontology: data.Ontology, Names: data.Names,
		scorer: new(*trained), evidence: countEvidence(net),
		tables: &tables{data.Annotations, mirna.TargetsIn(net)},
	}
	m.link()
	if layer, ok := trained.MiRNAs.(*mirna.Fitted); ok {
		scores, err := tabulate(ctx, layer, m.OfKind(naming.MiRNA), m.Terms().Len())
		if err != nil {
			return nil, err
		}
		m.miRNAs, m.miRNAScores, m.scorer.MiRNAs = new(layer.Parameters), scores, scores
	}
	m.countBaseRates(labels.New(data.Ontology, data.Annotations))
	if err := m.averageStrata(ctx); err != nil {
		return nil, err
	}
	m.Info.GORelease, m.Info.Sources, m.Info.Terms = data.Ontology.Release(), data.Reports, m.Terms().Len()
	m.Info.MiRNAs, m.Info.LncRNAs, m.Info.Proteins = len(m.OfKind(naming.MiRNA)), len(m.OfKind(naming.LncRNA)), len(m.OfKind(naming.Protein))
	m.Info.Created, m.Info.HasTables = time.Now().UTC().Truncate(time.Second), true
	return m, m.setVersion()
}

func (m *Model) countBaseRates(all labels.Set) {
	dag := m.Ontology
	amongProteins := all.OfKind(m.scorer.Kinds, naming.Protein).Rates(dag)
	for kind := range m.baseRates {
		curated := all.OfKind(m.scorer.Kinds, naming.Kind(kind))
		counts, cases := curated.Counts(dag), curated.CountByAspect(dag)
		for _, term := range m.Terms().Terms() {
			rate := labels.Blend(int(counts[term]), cases[dag.Aspect(term)], amongProteins[term])
			if dag.IsRoot(term) {
				rate = 1
			}
			m.baseRates[kind] = append(m.baseRates[kind], rate)
		}
	}
}

// averageStrata estimates each stratum's mean scores from an even sample of its RNAs.
func (m *Model) averageStrata(ctx context.Context) error {
	const batchSize, sampleSize = 64, 512
	members := make([][]naming.Node, 2*strataPerKind)
	for _, node := range m.rnas {
		members[m.Stratum(node)] = append(members[m.Stratum(node)], node)
	}
	var total int
	for s, all := range members {
		sample := make([]naming.Node, min(len(all), sampleSize))
		for i := range sample {
			sample[i] = all[i*len(all)/len(sample)]
		}
		members[s], total = sample, total+len(sample)
	}
	stage := progress.Begin(ctx, "typical scores", total)
	defer stage.End()
	m.typical = make([][]float32, len(members))
	return parallel.For(ctx, len(members), func(s int) {
		if len(members[s]) == 0 {
			return
		}
		m.typical[s] = make([]float32, m.Terms().Len())
		scores := kernel.NewMatrix(batchSize, m.Terms().Len())
		for batch := range slices.Chunk(members[s], batchSize) {
			m.Predict(batch, scores.Slice(0, len(batch)))
			for i := range batch {
				kernel.Axpy(1/float32(len(members[s])), scores.Row(i), m.typical[s])
			}
			stage.Add(int64(len(batch)))
		}
	})
}

// Compact returns the model without source tables and with vectors and coefficients
// rounded to 8 bits. It keeps every term and RNA.
func (m *Model) Compact() (*Model, error) {
	c := new(*m)
	c.tables, c.Info.HasTables, c.Info.Quantized = nil, false, true
	c.scorer = new(*m.scorer)
	quantized := map[*scoring.View]*scoring.View{}
	for _, view := range m.views() {
		quantized[view] = new(*view)
		quantized[view].Bank = view.Bank.Quantize()
	}
	for kind, head := range m.scorer.Heads {
		if head != nil {
			c.scorer.Heads[kind] = &scoring.Head{View: quantized[head.View], Offset: head.Offset, Scale: head.Scale}
		}
	}
	if err := c.setVersion(); err != nil {
		return nil, err
	}
	// Storing is what rounds the vectors.
	data, err := c.Encode()
	if err != nil {
		return nil, err
	}
	return Decode(data)
}

// views returns the distinct views of the heads.
func (m *Model) views() (views []*scoring.View) {
	for _, head := range m.scorer.Heads {
		if head != nil && !slices.Contains(views, head.View) {
			views = append(views, head.View)
		}
	}
	return views
}
